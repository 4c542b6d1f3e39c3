// Extensions of degree four by a binomial.
#pragma once

#include "verglas/field/quadratic_extension.hpp"

namespace verglas {

/// c0 + c1 u + c2 u^2 + c3 u^3, where u^4 = NonResidue is not a square in `BaseField`, and p = 1 mod 4.
template <class BaseField, int NonResidue>
struct QuarticExtension {
  using Base = BaseField;
  static constexpr int degree = 4;
  static constexpr int non_residue = NonResidue;
  static constexpr const char* name = detail::extension_name<Base, 4>.text;

  Base c0;
  Base c1;
  Base c2;
  Base c3;

  VERGLAS_INLINE static constexpr QuarticExtension one() { return {Base::one(), Base{}, Base{}, Base{}}; }

  /// A uniform element, from a callable that returns 64 uniform bits.
  template <class Generator>
  VERGLAS_HD static constexpr QuarticExtension random(Generator& next_word) {
    return {Base::random(next_word), Base::random(next_word), Base::random(next_word),
            Base::random(next_word)};
  }

  VERGLAS_INLINE constexpr Base& operator[](int i) { return i == 0 ? c0 : i == 1 ? c1 : i == 2 ? c2 : c3; }
  VERGLAS_INLINE constexpr const Base& operator[](int i) const {
    return i == 0 ? c0 : i == 1 ? c1 : i == 2 ? c2 : c3;
  }
  VERGLAS_INLINE constexpr bool is_zero() const { return *this == QuarticExtension{}; }

  friend VERGLAS_INLINE constexpr bool operator==(const QuarticExtension& a, const QuarticExtension& b) {
    return a.c0 == b.c0 && a.c1 == b.c1 && a.c2 == b.c2 && a.c3 == b.c3;
  }

  friend VERGLAS_INLINE constexpr QuarticExtension operator+(const QuarticExtension& a,
                                                             const QuarticExtension& b) {
    return {a.c0 + b.c0, a.c1 + b.c1, a.c2 + b.c2, a.c3 + b.c3};
  }

  friend VERGLAS_INLINE constexpr QuarticExtension operator-(const QuarticExtension& a,
                                                             const QuarticExtension& b) {
    return {a.c0 - b.c0, a.c1 - b.c1, a.c2 - b.c2, a.c3 - b.c3};
  }

  friend VERGLAS_INLINE constexpr QuarticExtension operator*(const QuarticExtension& a,
                                                             const QuarticExtension& b) {
    const Base w1 = detail::times<NonResidue>(b.c1);
    const Base w2 = detail::times<NonResidue>(b.c2);
    const Base w3 = detail::times<NonResidue>(b.c3);
    return {a.dot(b.c0, w3, w2, w1), a.dot(b.c1, b.c0, w3, w2), a.dot(b.c2, b.c1, b.c0, w3),
            a.dot(b.c3, b.c2, b.c1, b.c0)};
  }

  friend VERGLAS_INLINE constexpr QuarticExtension operator*(const QuarticExtension& a, const Base& b) {
    return {a.c0 * b, a.c1 * b, a.c2 * b, a.c3 * b};
  }

  /// Division by zero gives zero.
  friend VERGLAS_HD constexpr QuarticExtension operator/(const QuarticExtension& a,
                                                         const QuarticExtension& b) {
    return a * b.inverse();
  }

  friend VERGLAS_INLINE constexpr QuarticExtension sum_of_products(const QuarticExtension& a,
                                                                   const QuarticExtension& b,
                                                                   const QuarticExtension& c,
                                                                   const QuarticExtension& d) {
    return a * b + c * d;
  }

  VERGLAS_INLINE constexpr QuarticExtension operator-() const { return {-c0, -c1, -c2, -c3}; }
  VERGLAS_INLINE constexpr auto& operator+=(const QuarticExtension& other) { return *this = *this + other; }
  VERGLAS_INLINE constexpr auto& operator-=(const QuarticExtension& other) { return *this = *this - other; }
  VERGLAS_INLINE constexpr auto& operator*=(const QuarticExtension& other) { return *this = *this * other; }
  VERGLAS_INLINE constexpr auto& operator/=(const QuarticExtension& other) { return *this = *this / other; }
  VERGLAS_INLINE constexpr QuarticExtension doubled() const { return *this + *this; }
  VERGLAS_INLINE constexpr QuarticExtension squared() const { return *this * *this; }

  /// Zero gives zero. With v = u^2, (even + odd u)(even - odd u) = even^2 - odd^2 v lies in the field of v.
  VERGLAS_HD constexpr QuarticExtension inverse() const {
    using Half = QuadraticExtension<Base, NonResidue>;
    const Half even{c0, c2};
    const Half odd{c1, c3};
    const Half odd_squared = odd.squared();
    const Half scale =
        (even.squared() - Half{detail::times<NonResidue>(odd_squared.c1), odd_squared.c0}).inverse();
    const Half new_even = even * scale;
    const Half new_odd = -odd * scale;
    return {new_even.c0, new_odd.c0, new_even.c1, new_odd.c1};
  }

 private:
  VERGLAS_INLINE constexpr Base dot(const Base& b0, const Base& b1, const Base& b2, const Base& b3) const {
    return sum_of_products(c0, b0, c1, b1) + sum_of_products(c2, b2, c3, b3);
  }
};

}  // namespace verglas
