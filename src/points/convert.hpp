// Changes of coordinates, and of their form.
#pragma once

#include <cstddef>

#include "points/point_array.hpp"
#include "points/validation.hpp"
#include "points/working_group.hpp"
#include "runtime/shares.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::detail {

/// Every change that needs no inversion: the output is Affine only if the input is.
template <class G>
struct ConvertPoints {
  PointArray from;
  PointArray to;

  VERGLAS_HD void operator()(std::size_t i) const {
    if (to.kind == PointKind::affine) return to.set(i, from.get<Affine<G>>(i));
    const Jacobian<G> point = read(i);
    if (to.kind == PointKind::jacobian) return to.set(i, point);
    const Xyzz<G> xyzz = point.xyzz();
    if (to.kind == PointKind::xyzz) return to.set(i, xyzz);
    to.set(i, Homogeneous<G>::from(xyzz));
  }

  VERGLAS_INLINE Jacobian<G> read(std::size_t i) const {
    if (from.kind == PointKind::affine) return Jacobian<G>::from(from.get<Affine<G>>(i));
    if (from.kind == PointKind::jacobian) return from.get<Jacobian<G>>(i);
    if (from.kind == PointKind::xyzz) return Jacobian<G>::from(from.get<Xyzz<G>>(i));
    return from.get<Homogeneous<G>>(i).jacobian();
  }
};

/// Montgomery's trick, with one inversion for each share. Until its turn comes, the x of an output holds the
/// product of the denominators before it.
template <class G>
struct NormalizeShares {
  using Field = typename G::Field;

  PointArray from;
  PointArray to;
  Shares shares;

  VERGLAS_HD void operator()(std::size_t share) const {
    const std::size_t length = shares.length(share);
    std::size_t i = shares.first(share);
    Field product = Field::one();
    VERGLAS_NO_UNROLL
    for (std::size_t k = 0; k < length; ++k, i += shares.step()) {
      if (is_infinity(i)) continue;
      to.set(i, product);
      product *= denominator(i);
    }
    Field inverse = product.inverse();
    VERGLAS_NO_UNROLL
    for (std::size_t k = 0; k < length; ++k) {
      i -= shares.step();
      if (is_infinity(i)) {
        to.set(i, Affine<G>{});
      } else {
        to.set(i, affine(i, inverse * to.get<Field>(i)));
        inverse *= denominator(i);
      }
    }
  }

  VERGLAS_INLINE bool is_infinity(std::size_t i) const {
    return from.get<Field>(i, 2).is_zero() || denominator(i).is_zero();
  }

  /// The last coordinate: z, or zzz.
  VERGLAS_INLINE Field denominator(std::size_t i) const {
    return from.get<Field>(i, from.kind == PointKind::xyzz ? 3 : 2);
  }

  VERGLAS_INLINE Affine<G> affine(std::size_t i, const Field& inverse) const {
    if (from.kind == PointKind::jacobian) return from.get<Jacobian<G>>(i).affine(inverse);
    if (from.kind == PointKind::xyzz) return from.get<Xyzz<G>>(i).affine(inverse);
    return from.get<Homogeneous<G>>(i).affine(inverse);
  }
};

/// Item i of `from` to item i of `to`. They do not overlap, or each item is the same bytes in both.
template <class G>
void transfer(const Context& ctx, const PointArray& from, const PointArray& to, std::size_t items) {
  if (to.kind != PointKind::affine || from.kind == PointKind::affine) {
    return for_each(ctx, items, ConvertPoints<G>{from, to});
  }
  constexpr std::size_t worth_an_inversion = 8;
  const Shares shares = Shares::of(ctx, items, worth_an_inversion);
  for_each(ctx, shares.count, NormalizeShares<G>{from, to, shares});
}

template <class G>
void Points<G>::convert(const Context& ctx, const char* name, const PointBatch& in, const PointBatch& out) {
  require_elementwise(name, "the input", in.bytes, out.bytes);
  PointCall call{ctx, name};
  const auto piece = [&](const Context& lane, Range range) {
    convert(lane, name, part_of(in, range), part_of(out, range));
  };
  if (mapped_in_pieces(ctx, name, out.bytes, {NamedArray{in.bytes, "the input"}}, 0, piece)) return;
  const PointArray to = call.output_points(out);
  transfer<Working<G>>(ctx, call.input_points(in), to, out.bytes.count);
  call.finish_points();
}

/// An item is one element of the prime field F.
template <class F>
struct ChangeForm {
  PointArray from;
  PointArray to;
  std::size_t per_point;
  F factor;

  VERGLAS_HD void operator()(std::size_t item) const {
    const std::size_t i = item / per_point;
    to.set(i, from.get<F>(i, item % per_point) * factor, item % per_point);
  }
};

template <class G>
void Points<G>::change_form(const Context& ctx, bool to_montgomery, const PointBatch& in,
                            const PointBatch& out) {
  using F = PrimeOf<typename G::Field>;
  const char* name = to_montgomery ? "from_integers" : "to_integers";
  require_elementwise(name, "the input", in.bytes, out.bytes);
  PointCall call{ctx, name};
  const PointArray to = call.output_points(out);
  const std::size_t per_point = out.bytes.width / sizeof(F);
  // A product divides by R, and its first operand may have any value.
  const F factor = F::from_montgomery(to_montgomery ? F::Constants::r_squared : typename F::Integer{1});
  for_each(ctx, out.bytes.count * per_point, ChangeForm<F>{call.input_points(in), to, per_point, factor});
  call.finish_points();
}

}  // namespace verglas::detail
