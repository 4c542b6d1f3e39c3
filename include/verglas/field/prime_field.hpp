// Prime fields of any width, in Montgomery form.
#pragma once

#include <concepts>
#include <cstdint>

#include "verglas/field/detail/binary_gcd.hpp"
#include "verglas/field/detail/host_arithmetic.hpp"
#include "verglas/field/detail/limb_arithmetic.hpp"
#include "verglas/field/detail/word_arithmetic.hpp"
#include "verglas/field/traits.hpp"
#include "verglas/field/uint.hpp"

namespace verglas {

namespace detail {

/// An engine's products behind calls.
template <class Engine, class Integer>
struct Called {
#ifdef __CUDA_ARCH__
  using Operand = Integer;  // by value, so that it travels in registers
#else
  using Operand = const Integer&;
#endif

  VERGLAS_OUTLINE static Integer multiply(Operand a, Operand b) { return Engine::multiply(a, b); }
  VERGLAS_OUTLINE static Integer square(Operand a) { return Engine::square(a); }
  VERGLAS_OUTLINE static Integer sum_of_products(Operand a, Operand b, Operand c, Operand d) {
    return Engine::sum_of_products(a, b, c, d);
  }
};

/// Wraps a field's parameters to have its products inlined. A call costs at most 5% and compiles many times
/// faster, so only the innermost loops ask for this.
template <class Params>
struct WithInlinedProducts : Params {
  static constexpr bool inlined_products = true;
};

}  // namespace detail

/// An element of the field that `Params` declares with
///
///     static constexpr const char* name;   // in lower case, as on the command line
///     static constexpr UInt<N> modulus;    // an odd prime p
///     static constexpr int generator;      // of the multiplicative group; it fixes the roots of unity
///
/// It is stored as x R mod p in [0, p), with R = 2^(64 N), as arkworks, gnark-crypto and blst store it.
/// `PrimeField{}` is zero. All of it works in constant expressions and in device code, in variable time.
template <class Params>
class PrimeField {
 public:
  using Parameters = Params;
  using Constants = detail::Modulus<Params>;
  /// A plain integer as wide as the modulus.
  using Integer = typename Constants::Integer;

  static constexpr const char* name = Params::name;
  static constexpr int bit_count = Constants::bits;
  /// The largest k for which 2^k divides p - 1.
  static constexpr int two_adicity = (Constants::p - Integer{1}).trailing_zeros();

  PrimeField() = default;

  /// Reduces `value`, which may be negative, modulo p.
  template <std::integral T>
    requires(sizeof(T) <= 8)
  VERGLAS_HD constexpr explicit PrimeField(T value) {
    const auto word = static_cast<std::uint64_t>(value);
    const bool negative = std::signed_integral<T> && word >> 63 != 0;
    *this = negative ? -PrimeField{Integer{0 - word}} : PrimeField{Integer{word}};
  }

  /// Reduces `value`, which may be p or above, modulo p.
  VERGLAS_HD constexpr explicit PrimeField(const Integer& value) {
    constexpr Integer r_squared = Constants::r_squared;
    *this = from_montgomery(value) * from_montgomery(r_squared);
  }

  /// Takes the stored form as it is. `stored` must be below p.
  VERGLAS_INLINE static constexpr PrimeField from_montgomery(const Integer& stored) {
    return {Stored{}, stored};
  }

  VERGLAS_INLINE static constexpr Integer modulus() {
    constexpr Integer p = Constants::p;
    return p;
  }

  VERGLAS_INLINE static constexpr PrimeField one() {
    constexpr Integer r = Constants::r;
    return from_montgomery(r);
  }

  VERGLAS_HD static constexpr PrimeField generator() {
    constexpr PrimeField value{Params::generator};
    return value;
  }

  /// A uniform element, from a callable that returns 64 uniform bits.
  template <class Generator>
  VERGLAS_HD static constexpr PrimeField random(Generator& next_word) {
    static_assert(sizeof(next_word()) == 8, "the generator must return 64 bits");
    Integer stored{};
    do {
      for (std::uint64_t& word : stored.word) word = next_word();
      stored.word[Integer::word_count - 1] >>= Integer::bit_count - bit_count;
    } while (stored >= modulus());
    return from_montgomery(stored);
  }

  /// The value in [0, p).
  VERGLAS_HD constexpr Integer integer() const { return (*this * from_montgomery(Integer{1})).stored_; }
  VERGLAS_INLINE constexpr const Integer& montgomery() const { return stored_; }
  VERGLAS_INLINE constexpr bool is_zero() const { return stored_.is_zero(); }

  friend VERGLAS_INLINE constexpr bool operator==(const PrimeField& a, const PrimeField& b) {
    return a.stored_ == b.stored_;
  }

  friend VERGLAS_INLINE constexpr PrimeField operator+(const PrimeField& a, const PrimeField& b) {
    if (detail::constant_evaluated()) return from_montgomery(Portable::add(a.stored_, b.stored_));
    return from_montgomery(Native::add(a.stored_, b.stored_));
  }

  friend VERGLAS_INLINE constexpr PrimeField operator-(const PrimeField& a, const PrimeField& b) {
    if (detail::constant_evaluated()) return from_montgomery(Portable::subtract(a.stored_, b.stored_));
    return from_montgomery(Native::subtract(a.stored_, b.stored_));
  }

  friend VERGLAS_INLINE constexpr PrimeField operator*(const PrimeField& a, const PrimeField& b) {
    if (detail::constant_evaluated()) return from_montgomery(Portable::multiply(a.stored_, b.stored_));
    return from_montgomery(Products::multiply(a.stored_, b.stored_));
  }

  /// Division by zero gives zero.
  friend VERGLAS_HD constexpr PrimeField operator/(const PrimeField& a, const PrimeField& b) {
    return a * b.inverse();
  }

  /// a b + c d, for about three quarters of the cost of two products.
  friend VERGLAS_INLINE constexpr PrimeField sum_of_products(const PrimeField& a, const PrimeField& b,
                                                             const PrimeField& c, const PrimeField& d) {
    if (detail::constant_evaluated()) return a * b + c * d;
    return from_montgomery(Products::sum_of_products(a.stored_, b.stored_, c.stored_, d.stored_));
  }

  VERGLAS_INLINE constexpr PrimeField operator-() const { return PrimeField{} - *this; }
  VERGLAS_INLINE constexpr PrimeField& operator+=(const PrimeField& other) { return *this = *this + other; }
  VERGLAS_INLINE constexpr PrimeField& operator-=(const PrimeField& other) { return *this = *this - other; }
  VERGLAS_INLINE constexpr PrimeField& operator*=(const PrimeField& other) { return *this = *this * other; }
  VERGLAS_INLINE constexpr PrimeField& operator/=(const PrimeField& other) { return *this = *this / other; }
  VERGLAS_INLINE constexpr PrimeField doubled() const { return *this + *this; }

  VERGLAS_INLINE constexpr PrimeField squared() const {
    if (detail::constant_evaluated()) return from_montgomery(Portable::multiply(stored_, stored_));
    return from_montgomery(Products::square(stored_));
  }

  /// Zero gives zero.
  VERGLAS_HD constexpr PrimeField inverse() const {
    return from_montgomery(detail::BinaryGcd<Constants, GcdDigit>::invert(stored_));
  }

 private:
  using Portable = detail::WordArithmetic<Constants>;
#ifdef __CUDA_ARCH__
  using Native = detail::LimbArithmetic<Constants>;
  using GcdDigit = std::int32_t;
#else
  using Native = detail::HostArithmetic<Constants>;
  using GcdDigit = std::int64_t;
#endif

  static constexpr bool inlined_products = requires { Params::inlined_products; };
  using Products = std::conditional_t<inlined_products, Native, detail::Called<Native, Integer>>;

  struct Stored {};
  VERGLAS_INLINE constexpr PrimeField(Stored /*tag*/, const Integer& stored) : stored_{stored} {}

  Integer stored_;
};

namespace detail {

template <class F>
struct InlinedField {
  using type = F;
};

template <class Params>
struct InlinedField<PrimeField<Params>> {
  using type = PrimeField<WithInlinedProducts<Params>>;
};

/// The twin of a prime field, with the same layout, whose products are inlined. Other fields are their own.
template <class F>
using Inlined = typename InlinedField<F>::type;

}  // namespace detail
}  // namespace verglas
