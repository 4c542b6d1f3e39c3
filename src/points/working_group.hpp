// The form of a group that this folder's functors compute in.
#pragma once

#include <cstring>
#include <type_traits>

#include "verglas/field/traits.hpp"
#include "verglas/points.hpp"

namespace verglas::detail {

/// F, with the same layout, where every operation is a call. To generic code it is an extension of degree
/// one.
template <class F>
struct CalledField {
  using Base = F;
#ifdef __CUDA_ARCH__
  using Operand = F;  // by value, so that it travels in registers
#else
  using Operand = const F&;
#endif

  F value;

  VERGLAS_INLINE constexpr F& operator[](int /*i*/) { return value; }
  VERGLAS_INLINE constexpr const F& operator[](int /*i*/) const { return value; }

  VERGLAS_INLINE static CalledField one() { return {F::one()}; }
  VERGLAS_INLINE bool is_zero() const { return value.is_zero(); }
  VERGLAS_INLINE bool operator==(const CalledField& other) const { return value == other.value; }

  VERGLAS_INLINE CalledField operator+(const CalledField& other) const { return add(value, other.value); }
  VERGLAS_INLINE CalledField operator-(const CalledField& other) const {
    return subtract(value, other.value);
  }
  VERGLAS_INLINE CalledField operator*(const CalledField& other) const {
    return multiply(value, other.value);
  }
  VERGLAS_INLINE CalledField operator*(const PrimeOf<F>& factor) const { return {value * factor}; }
  VERGLAS_INLINE CalledField operator-() const { return CalledField{} - *this; }
  VERGLAS_INLINE CalledField& operator-=(const CalledField& other) { return *this = *this - other; }
  VERGLAS_INLINE CalledField& operator*=(const CalledField& other) { return *this = *this * other; }
  VERGLAS_INLINE CalledField doubled() const { return *this + *this; }
  VERGLAS_INLINE CalledField squared() const { return square(value); }
  VERGLAS_INLINE CalledField inverse() const { return invert(value); }
  VERGLAS_INLINE CalledField conjugate() const { return {value.conjugate()}; }

  friend VERGLAS_INLINE CalledField sum_of_products(const CalledField& a, const CalledField& b,
                                                    const CalledField& c, const CalledField& d) {
    return a * b + c * d;
  }

 private:
  VERGLAS_OUTLINE static CalledField add(Operand a, Operand b) { return {a + b}; }
  VERGLAS_OUTLINE static CalledField subtract(Operand a, Operand b) { return {a - b}; }
  VERGLAS_OUTLINE static CalledField multiply(Operand a, Operand b) { return {a * b}; }
  VERGLAS_OUTLINE static CalledField square(Operand a) { return {a.squared()}; }
  VERGLAS_OUTLINE static CalledField invert(Operand a) { return {a.inverse()}; }
};

template <class G>
struct CalledGroup : G {
  using Field = CalledField<typename G::Field>;
  static constexpr Field b{G::b};
  static constexpr Field generator_x{G::generator_x};
  static constexpr Field generator_y{G::generator_y};
};

/// Its points have the layout of G's. A call costs little beside a product in a wide field, and formulas made
/// of calls compile several times faster.
template <class G>
using Working = std::conditional_t<(sizeof(typename G::Field) > 48), CalledGroup<G>, G>;

template <class G>
View<const Affine<Working<G>>> working(const View<const Affine<G>>& points) {
  return retyped<const Affine<Working<G>>>(points);
}

/// Between a value over G and the same over Working<G>.
template <class To, class From>
VERGLAS_INLINE To same_bytes(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(static_cast<void*>(&to), &from, sizeof to);
  return to;
}

}  // namespace verglas::detail
