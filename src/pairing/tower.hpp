// The field of a pairing's values: Fq6 = Fq2[v] / (v^3 - twist), and Fq12 = Fq6[w] / (w^2 - v).
#pragma once

#include <array>

#include "verglas/field/power.hpp"
#include "verglas/field/quadratic_extension.hpp"

namespace verglas::detail {

/// c0 + c1 v + c2 v^2. The formulas are those of Devegili, O hEigeartaigh, Scott and Dahab, ePrint 2006/471.
template <class C>
struct Fq6 {
  using Fq2 = typename C::G2::Field;

  Fq2 c0;
  Fq2 c1;
  Fq2 c2;

  VERGLAS_OUTLINE static Fq2 times_twist(const Fq2& a) {
    static_assert(C::twist[1] == 1, "the twist must be u plus an integer");
    const Fq2 times_u{times<Fq2::non_residue>(a.c1), a.c0};
    if constexpr (C::twist[0] == 0) {
      return times_u;
    } else {
      return times<C::twist[0]>(a) + times_u;
    }
  }

  /// a0 b1 + a1 b0 by one product, given a0 b0 and a1 b1.
  VERGLAS_OUTLINE static Fq2 cross(const Fq2& a0, const Fq2& a1, const Fq2& b0, const Fq2& b1,
                                   const Fq2& a0_b0, const Fq2& a1_b1) {
    return (a0 + a1) * (b0 + b1) - a0_b0 - a1_b1;
  }

  VERGLAS_OUTLINE Fq6 operator+(const Fq6& b) const { return {c0 + b.c0, c1 + b.c1, c2 + b.c2}; }
  VERGLAS_OUTLINE Fq6 operator-(const Fq6& b) const { return {c0 - b.c0, c1 - b.c1, c2 - b.c2}; }
  VERGLAS_OUTLINE Fq6 operator*(const Fq2& b) const { return {c0 * b, c1 * b, c2 * b}; }
  Fq6 operator-() const { return Fq6{} - *this; }
  Fq6 times_v() const { return {times_twist(c2), c0, c1}; }

  VERGLAS_OUTLINE Fq6 operator*(const Fq6& b) const {
    const Fq2 t0 = c0 * b.c0;
    const Fq2 t1 = c1 * b.c1;
    const Fq2 t2 = c2 * b.c2;
    return {t0 + times_twist(cross(c1, c2, b.c1, b.c2, t1, t2)),
            cross(c0, c1, b.c0, b.c1, t0, t1) + times_twist(t2), cross(c0, c2, b.c0, b.c2, t0, t2) + t1};
  }

  /// The product with b0 + b1 v.
  VERGLAS_OUTLINE Fq6 times_linear(const Fq2& b0, const Fq2& b1) const {
    const Fq2 t0 = c0 * b0;
    const Fq2 t1 = c1 * b1;
    return {t0 + times_twist(c2 * b1), cross(c0, c1, b0, b1, t0, t1), c2 * b0 + t1};
  }

  Fq6 inverse() const {
    const Fq6 adjugate{c0 * c0 - times_twist(c1 * c2), times_twist(c2 * c2) - c0 * c1, c1 * c1 - c0 * c2};
    return adjugate * (*this * adjugate).c0.inverse();
  }
};

/// even + odd w.
template <class C>
struct Fq12 {
  using Half = Fq6<C>;
  using Fq2 = typename Half::Fq2;
  using Fq = typename Fq2::Base;

  Half even{Fq2::one(), {}, {}};
  Half odd{};

  static constexpr Fq2 twist{Fq{C::twist[0]}, Fq{C::twist[1]}};

  /// w^(k (p - 1)) for each k below 6.
  static const std::array<Fq2, 6>& frobenius_factors() {
    static const std::array<Fq2, 6> factors = [] {
      auto sixth = Fq::modulus();
      sixth.divide(6);
      std::array<Fq2, 6> powers{Fq2::one(), power(twist, sixth)};
      for (std::size_t k = 2; k < powers.size(); ++k) powers[k] = powers[k - 1] * powers[1];
      return powers;
    }();
    return factors;
  }

  /// Karatsuba's product, from those of the even halves, of the odd halves, and of the halves' sums.
  static Fq12 combine(const Half& evens, const Half& odds, const Half& sums) {
    return {evens + odds.times_v(), sums - evens - odds};
  }

  VERGLAS_OUTLINE Fq12 operator*(const Fq12& b) const {
    return combine(even * b.even, odd * b.odd, (even + odd) * (b.even + b.odd));
  }

  Fq12 squared() const {
    const Half cross = even * odd;
    return {(even + odd) * (even + odd.times_v()) - cross - cross.times_v(), cross + cross};
  }

  /// The power p^6, which in the cyclotomic subgroup is the inverse.
  Fq12 conjugate() const { return {even, -odd}; }

  Fq12 inverse() const {
    const Half factor = (even * even - (odd * odd).times_v()).inverse();
    return {even * factor, -odd * factor};
  }

  /// The power p.
  VERGLAS_OUTLINE Fq12 frobenius() const {
    const auto term = [](const Fq2& c, std::size_t k) { return c.conjugate() * frobenius_factors()[k]; };
    return {{even.c0.conjugate(), term(even.c1, 2), term(even.c2, 4)},
            {term(odd.c0, 1), term(odd.c1, 3), term(odd.c2, 5)}};
  }

  /// For an element whose order divides p^4 - p^2 + 1. With s = w^3, and a, b and c in Fq2[s], the square of
  /// a + b w + c w^2 is (3 a^2 - 2 a') + (3 s c^2 + 2 b') w + (3 b^2 - 2 c') w^2, where ' negates s (Granger
  /// and Scott, ePrint 2009/565).
  VERGLAS_OUTLINE Fq12 cyclotomic_squared() const {
    const auto [a0, a1] = square_in_fq4(even.c0, odd.c1);
    const auto [b0, b1] = square_in_fq4(odd.c0, even.c2);
    const auto [c0, c1] = square_in_fq4(even.c1, odd.c2);
    const Half even_squares{a0, b0, c0};
    const Half odd_squares{Half::times_twist(c1), a1, b1};
    const Half difference = even_squares - even;
    const Half sum = odd_squares + odd;
    return {difference + difference + even_squares, sum + sum + odd_squares};
  }

 private:
  VERGLAS_OUTLINE static std::array<Fq2, 2> square_in_fq4(const Fq2& low, const Fq2& high) {
    const Fq2 low_squared = low.squared();
    const Fq2 high_squared = high.squared();
    return {low_squared + Half::times_twist(high_squared),
            (low + high).squared() - low_squared - high_squared};
  }
};

}  // namespace verglas::detail
