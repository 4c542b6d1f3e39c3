// Extensions of degree two.
#pragma once

#include <concepts>

#include "verglas/field/detail/extension.hpp"

namespace verglas {

/// c0 + c1 u, where u^2 = NonResidue is not a square in `BaseField`.
template <class BaseField, auto NonResidue>
struct QuadraticExtension {
  using Base = BaseField;
  static constexpr int degree = 2;
  static constexpr auto non_residue = NonResidue;
  static constexpr const char* name = detail::extension_name<PrimeOf<Base>, 2 * degree_of<Base>>.text;

  Base c0;
  Base c1;

  VERGLAS_INLINE static constexpr QuadraticExtension one() { return {Base::one(), Base{}}; }

  /// A uniform element, from a callable that returns 64 uniform bits.
  template <class Generator>
  VERGLAS_HD static constexpr QuadraticExtension random(Generator& next_word) {
    return {Base::random(next_word), Base::random(next_word)};
  }

  VERGLAS_INLINE constexpr Base& operator[](int i) { return i == 0 ? c0 : c1; }
  VERGLAS_INLINE constexpr const Base& operator[](int i) const { return i == 0 ? c0 : c1; }
  VERGLAS_INLINE constexpr bool is_zero() const { return c0.is_zero() && c1.is_zero(); }

  friend VERGLAS_INLINE constexpr bool operator==(const QuadraticExtension& a, const QuadraticExtension& b) {
    return a.c0 == b.c0 && a.c1 == b.c1;
  }

  friend VERGLAS_INLINE constexpr QuadraticExtension operator+(const QuadraticExtension& a,
                                                               const QuadraticExtension& b) {
    return {a.c0 + b.c0, a.c1 + b.c1};
  }

  friend VERGLAS_INLINE constexpr QuadraticExtension operator-(const QuadraticExtension& a,
                                                               const QuadraticExtension& b) {
    return {a.c0 - b.c0, a.c1 - b.c1};
  }

  friend VERGLAS_INLINE constexpr QuadraticExtension operator*(const QuadraticExtension& a,
                                                               const QuadraticExtension& b) {
    return {sum_of_products(a.c0, b.c0, detail::times<NonResidue>(a.c1), b.c1),
            sum_of_products(a.c0, b.c1, a.c1, b.c0)};
  }

  friend VERGLAS_INLINE constexpr QuadraticExtension operator*(const QuadraticExtension& a, const Base& b) {
    return {a.c0 * b, a.c1 * b};
  }

  template <std::same_as<PrimeOf<Base>> Prime>
    requires ExtensionField<Base>
  VERGLAS_INLINE constexpr QuadraticExtension operator*(const Prime& b) const {
    return {c0 * b, c1 * b};
  }

  /// Division by zero gives zero.
  friend VERGLAS_HD constexpr QuadraticExtension operator/(const QuadraticExtension& a,
                                                           const QuadraticExtension& b) {
    return a * b.inverse();
  }

  friend VERGLAS_INLINE constexpr QuadraticExtension sum_of_products(const QuadraticExtension& a,
                                                                     const QuadraticExtension& b,
                                                                     const QuadraticExtension& c,
                                                                     const QuadraticExtension& d) {
    return a * b + c * d;
  }

  VERGLAS_INLINE constexpr QuadraticExtension operator-() const { return {-c0, -c1}; }
  VERGLAS_INLINE constexpr auto& operator+=(const QuadraticExtension& other) { return *this = *this + other; }
  VERGLAS_INLINE constexpr auto& operator-=(const QuadraticExtension& other) { return *this = *this - other; }
  VERGLAS_INLINE constexpr auto& operator*=(const QuadraticExtension& other) { return *this = *this * other; }
  VERGLAS_INLINE constexpr auto& operator/=(const QuadraticExtension& other) { return *this = *this / other; }
  VERGLAS_INLINE constexpr QuadraticExtension doubled() const { return *this + *this; }
  VERGLAS_INLINE constexpr QuadraticExtension conjugate() const { return {reduced(c0), -c1}; }

  /// Two products, from (c0 + c1)(c0 + n c1) = c0^2 + n c1^2 + (n + 1) c0 c1.
  VERGLAS_INLINE constexpr QuadraticExtension squared() const {
    const Base cross = c0 * c1;
    if constexpr (!std::integral<decltype(NonResidue)>) {
      return {sum_of_products(c0, c0, detail::times<NonResidue>(c1), c1), cross.doubled()};
    } else if constexpr (NonResidue == -1) {
      return {(c0 + c1) * (c0 - c1), cross.doubled()};
    } else {
      return {(c0 + c1) * (c0 + detail::times<NonResidue>(c1)) - detail::times<NonResidue + 1>(cross),
              cross.doubled()};
    }
  }

  /// The product with the conjugate.
  VERGLAS_HD constexpr Base norm() const { return c0.squared() - detail::times<NonResidue>(c1.squared()); }

  /// Zero gives zero.
  VERGLAS_HD constexpr QuadraticExtension inverse() const { return conjugate() * norm().inverse(); }
};

}  // namespace verglas
