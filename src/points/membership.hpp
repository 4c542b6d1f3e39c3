// Whether a point is on the curve and in the subgroup, by endomorphisms.
//
// Any group: take the shortest (a, b) with a + b lambda = 0 mod r. Then a^2 - a b + b^2 = r, so the
// endomorphism a + b phi has degree r, and its kernel is the group and nothing else. On BLS12 this is the
// test of Scott (ePrint 2021/1130, section 6).
//
// The G2 of a pairing with the seed x has a test half as long, by the twisted Frobenius map psi:
//
//     BLS12   psi(P) = x P                                        Scott, section 4
//     BN      (x + 1) P + psi(x P) + psi^2(x P) = psi^3(2 x P)    Dai, Lin, Zhao and Zhou, ePrint 2022/348
//
// These are sound if their degree shares no factor but r with the order of the curve, which
// tests/points/membership_test.cpp proves for every group of the catalogue.
#pragma once

#include "verglas/points.hpp"

namespace verglas::detail {

/// The number plus - minus, where no two neighbouring digits are both nonzero.
template <int Words>
struct NonAdjacent {
  UInt<Words> plus;
  UInt<Words> minus;

  VERGLAS_INLINE int digit(int bit) const { return plus.bit(bit) ? 1 : minus.bit(bit) ? -1 : 0; }
};

/// With Q = (parts[0] + parts[1] phi) P, the test is that the sum of psi^i(terms[i].q Q + terms[i].p P) is
/// infinity. It can be copied into a kernel.
template <class G>
struct Membership {
  using Field = typename G::Field;
  using Scalar = typename G::Scalar;
  using Integer = typename Scalar::Integer;
  using Part = NonAdjacent<Integer::word_count>;

  struct Term {
    int q;
    int p;
  };

  Part parts[2]{};
  int bits = 0;
  Term terms[4] = {{1, 0}};
  int term_count = 1;
  PrimeOf<Field> beta{};
  Affine<G> psi{};  ///< What multiplies each conjugated coordinate.

  /// Derived on first use, in membership_constants.hpp.
  static const Membership& get();

  /// `point` may be any bytes.
  VERGLAS_HD points::Flaw flaw(const Affine<G>& point, points::Check within) const {
    VERGLAS_UNROLL
    for (int i = 0; i < degree_of<Field>; ++i) {
      const auto p = PrimeOf<Field>::modulus();
      if (coefficient(point.x, i).montgomery() >= p || coefficient(point.y, i).montgomery() >= p)
        return points::Flaw::coordinate;
    }
    if (!is_on_curve(point)) return points::Flaw::off_curve;
    if constexpr (!G::whole_curve) {
      if (within == points::Check::subgroup && !contains(point)) return points::Flaw::outside_subgroup;
    }
    return points::Flaw::none;
  }

 private:
  /// Jacobian's formulas are right for every point of the curve, whatever its order.
  VERGLAS_HD bool contains(const Affine<G>& point) const {
    const Field xs[2] = {point.x, point.x * beta};
    Jacobian<G> multiple{};
    VERGLAS_NO_UNROLL
    for (int bit = bits - 1; bit >= 0; --bit) {
      multiple = multiple.doubled();
      VERGLAS_NO_UNROLL
      for (int k = 0; k < 2; ++k) {
        if (const int digit = parts[k].digit(bit); digit != 0)
          multiple += Affine<G>{xs[k], digit < 0 ? -point.y : point.y};
      }
    }
    if constexpr (degree_of<Field> == 2) multiple = combine(multiple, Jacobian<G>::from(point));
    return multiple.is_infinity();
  }

  /// Horner's rule in psi.
  VERGLAS_HD Jacobian<G> combine(const Jacobian<G>& q, const Jacobian<G>& p) const {
    Jacobian<G> sum{};
    VERGLAS_NO_UNROLL
    for (int i = term_count - 1; i >= 0; --i) {
      sum = {sum.x.conjugate() * psi.x, sum.y.conjugate() * psi.y, sum.z.conjugate()};
      for (Term left = terms[i]; left.q != 0 || left.p != 0;) {
        const bool of_q = left.q != 0;
        const int sign = (of_q ? left.q : left.p) < 0 ? -1 : 1;
        const Jacobian<G> term = of_q ? q : p;
        sum += sign < 0 ? -term : term;
        (of_q ? left.q : left.p) -= sign;
      }
    }
    return sum;
  }
};

}  // namespace verglas::detail
