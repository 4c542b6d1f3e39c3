// Each point times its own scalar.
#pragma once

#include <cstddef>

#include "msm/endomorphism.hpp"
#include "points/convert.hpp"
#include "points/eisenstein.hpp"
#include "points/scalar_array.hpp"
#include "verglas/field/detail/extension.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::detail {

/// The entries of EisensteinDigits times one point, scaled to one common z.
///
/// Their x and y are affine points of the curve whose b is z^6 times the group's. No formula uses b, so a
/// product is made there with mixed additions, and its z multiplied by this one at the end: no inversion is
/// needed.
template <class G>
class SmallMultiples {
  using Field = typename G::Field;
  static constexpr int count = EisensteinDigits::entry_count;

 public:
  /// Meloni's additions of points with the same z ("New point addition formulae for ECC applications", 2007).
  /// Each multiplies z by a ratio, and leaves the step, a unit times the point, with the new z.
  VERGLAS_INLINE SmallMultiples(const Jacobian<G>& point, const EisensteinDigits& digits,
                                const PrimeOf<Field>& beta) {
    Affine<G> step{point.x, point.y};
    Affine<G> sum = step;
    VERGLAS_NO_UNROLL
    for (int i = 1; i < count; ++i) {
      const Unit bend = digits.bend(i);
      VERGLAS_NO_UNROLL
      for (int turn = 0; turn < bend.turns; ++turn) step.x = step.x * beta;
      if (bend.negative) step = -step;

      const bool tangent = i == 1;
      const Field run = tangent ? sum.y.doubled() : sum.x - step.x;
      const Field rise = tangent ? times<3>(sum.x.squared()) : sum.y - step.y;
      const Field run_squared = run.squared();
      const Field run_cubed = run * run_squared;
      step = {step.x * run_squared, step.y * run_cubed};
      entries_[i - 1] = {{sum.x, run}, sum.y};
      sum.x = rise.squared() - step.x.doubled();
      if (!tangent) sum.x -= run_cubed;
      sum.y = rise * (step.x - sum.x) - step.y;
    }

    Field ratio = Field::one();
    VERGLAS_NO_UNROLL
    for (int i = count - 1; i >= 0; --i) {
      if (i < count - 1) {
        ratio *= entries_[i].x[1];
        const Field ratio_squared = ratio.squared();
        sum = {entries_[i].x[0] * ratio_squared, entries_[i].y * ratio_squared * ratio};
      }
      entries_[i] = {{sum.x, sum.x * beta}, sum.y};
    }
    z_ = point.z * ratio;
  }

  VERGLAS_INLINE const Field& z() const { return z_; }

  /// For a digit that is not zero. The three cube roots of unity sum to zero, which gives the third x.
  VERGLAS_INLINE Affine<G> operator[](EisensteinDigits::Digit digit) const {
    const Entry& entry = entries_[digit.entry()];
    const Unit unit = digit.unit();
    return {unit.turns == 2 ? -(entry.x[0] + entry.x[1]) : entry.x[unit.turns],
            unit.negative ? -entry.y : entry.y};
  }

 private:
  struct Entry {
    Field x[2];  ///< x and beta x; but while the table is made, x and the ratio of the next z to this one.
    Field y;
  };

  Entry entries_[count];
  Field z_;
};

/// In place. Every thread runs the same sequence of doublings and additions, whatever its digits.
template <class G>
struct MultiplyPoints {
  using Integer = typename G::Scalar::Integer;

  ScalarArray<typename G::Scalar> scalars;
  Strided<Jacobian<G>> points;
  Endomorphism<G> endomorphism = Endomorphism<G>::get();
  EisensteinDigits digits{};

  /// A half is within a small factor of the square root of r.
  static constexpr int max_digits = EisensteinDigits::max_length(G::Scalar::bit_count / 2 + 2);

  VERGLAS_HD void operator()(std::size_t i) const {
    const auto scalar = scalars[i];
    const Jacobian<G> point = points[i];
    if (point.is_infinity() || (scalar.magnitude == Integer{1} && !scalar.negative)) return;
    const auto halves = endomorphism.splitter.split(scalar);
    EisensteinDigits::Digit recoded[max_digits];
    const int length = digits.recode(halves.part[0], halves.part[1], recoded);
    if (length == 0) return points.set(i, {});

    const SmallMultiples<G> table{point, digits, endomorphism.beta};
    Jacobian<G> sum{};
    VERGLAS_NO_UNROLL
    for (int k = length - 1; k >= 0; --k) {
      if (!recoded[k].is_zero()) sum += table[recoded[k]];
      if (k == 0) break;
      VERGLAS_NO_UNROLL
      for (int bit = 0; bit < EisensteinDigits::window_bits; ++bit) sum = sum.doubled();
    }
    sum.z *= table.z();
    points.set(i, sum);
  }
};

template <class G>
void Points<G>::multiply(const Context& ctx, const Multipliers& scalars, const PointBatch& in,
                         const PointBatch& out) {
  using W = Working<G>;
  require_elementwise("multiply", "the input", in.bytes, out.bytes);
  require_scalars_for(scalars, out);
  write_in_pieces(ctx, "multiply", out, transfer<W>,
                  [&](PointCall& call, Range piece, const PointArray& work) {
                    const auto multipliers = ScalarArray<typename G::Scalar>::of(call, scalars, piece);
                    transfer<W>(ctx, call.input_points(part_of(in, piece)), work, piece.count);
                    for_each(ctx, piece.count, MultiplyPoints<W>{multipliers, work.as<Jacobian<W>>()});
                  });
}

}  // namespace verglas::detail
