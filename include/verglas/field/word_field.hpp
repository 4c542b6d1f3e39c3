// Prime fields whose elements are one machine word.
#pragma once

#include <concepts>
#include <cstdint>

#include "verglas/field/power.hpp"
#include "verglas/field/traits.hpp"
#include "verglas/field/uint.hpp"

namespace verglas {

/// An element of the field that `Params` declares with
///
///     static constexpr const char* name;   // in lower case, as on the command line
///     static constexpr int generator;      // of the multiplicative group; it fixes the roots of unity
///     using Engine;                        // the modulus, the stored form and the arithmetic on it
///
/// It has the interface of PrimeField, and is stored as Plonky2 and Plonky3 store it. Operands may be any
/// word that those libraries leave unreduced; results are always below p.
template <class Params>
class WordField {
 public:
  using Parameters = Params;
  using Engine = typename Params::Engine;
  using Word = typename Engine::Word;
  using Integer = UInt<1>;

  static constexpr const char* name = Params::name;
  static constexpr int bit_count = detail::bit_length(Engine::p);
  /// The largest k for which 2^k divides p - 1.
  static constexpr int two_adicity = Integer{Engine::p - 1}.trailing_zeros();

  WordField() = default;

  /// Reduces `value`, which may be negative, modulo p.
  template <std::integral T>
    requires(sizeof(T) <= 8)
  VERGLAS_INLINE constexpr explicit WordField(T value) {
    const auto word = static_cast<std::uint64_t>(value);
    const bool negative = std::signed_integral<T> && word >> 63 != 0;
    *this = negative ? -WordField{Integer{0 - word}} : WordField{Integer{word}};
  }

  /// Reduces `value`, which may be p or above, modulo p.
  VERGLAS_INLINE constexpr explicit WordField(const Integer& value)
      : stored_{Engine::from_plain(static_cast<Word>(value.word[0] % Engine::p))} {}

  /// Takes the stored form as it is.
  VERGLAS_INLINE static constexpr WordField from_stored(Word stored) { return {Stored{}, stored}; }
  VERGLAS_INLINE static constexpr Integer modulus() { return Integer{{Engine::p}}; }
  VERGLAS_INLINE static constexpr WordField one() { return WordField{1}; }
  VERGLAS_INLINE static constexpr WordField generator() { return WordField{Params::generator}; }

  /// A uniform element, from a callable that returns 64 uniform bits.
  template <class Generator>
  VERGLAS_HD static constexpr WordField random(Generator& next_word) {
    static_assert(sizeof(next_word()) == 8, "the generator must return 64 bits");
    for (;;) {
      const auto stored = static_cast<Word>(next_word() >> (64 - bit_count));
      if (stored < Engine::p) return from_stored(stored);
    }
  }

  /// The value in [0, p).
  VERGLAS_INLINE constexpr Integer integer() const { return Integer{{Engine::to_plain(stored_)}}; }
  VERGLAS_INLINE constexpr Word stored() const { return stored_; }
  VERGLAS_INLINE constexpr WordField reduced() const { return from_stored(Engine::reduce(stored_)); }
  VERGLAS_INLINE constexpr bool is_zero() const { return Engine::reduce(stored_) == 0; }

  friend VERGLAS_INLINE constexpr bool operator==(WordField a, WordField b) {
    return Engine::reduce(a.stored_) == Engine::reduce(b.stored_);
  }

  friend VERGLAS_INLINE constexpr WordField operator+(WordField a, WordField b) {
    return from_stored(Engine::add(a.stored_, b.stored_));
  }

  friend VERGLAS_INLINE constexpr WordField operator-(WordField a, WordField b) {
    return from_stored(Engine::subtract(a.stored_, b.stored_));
  }

  friend VERGLAS_INLINE constexpr WordField operator*(WordField a, WordField b) {
    return from_stored(Engine::multiply(a.stored_, b.stored_));
  }

  /// Division by zero gives zero.
  friend VERGLAS_HD constexpr WordField operator/(WordField a, WordField b) { return a * b.inverse(); }

  /// a b + c d, with one reduction where the field has room for it.
  friend VERGLAS_INLINE constexpr WordField sum_of_products(WordField a, WordField b, WordField c,
                                                            WordField d) {
    return from_stored(Engine::sum_of_products(a.stored_, b.stored_, c.stored_, d.stored_));
  }

  VERGLAS_INLINE constexpr WordField operator-() const { return WordField{} - *this; }
  VERGLAS_INLINE constexpr WordField& operator+=(WordField other) { return *this = *this + other; }
  VERGLAS_INLINE constexpr WordField& operator-=(WordField other) { return *this = *this - other; }
  VERGLAS_INLINE constexpr WordField& operator*=(WordField other) { return *this = *this * other; }
  VERGLAS_INLINE constexpr WordField& operator/=(WordField other) { return *this = *this / other; }
  VERGLAS_INLINE constexpr WordField doubled() const { return *this + *this; }
  VERGLAS_INLINE constexpr WordField squared() const { return *this * *this; }

  /// Zero gives zero.
  VERGLAS_HD constexpr WordField inverse() const { return power(*this, Engine::p - 2); }

 private:
  struct Stored {};
  VERGLAS_INLINE constexpr WordField(Stored /*tag*/, Word stored) : stored_{stored} {}

  Word stored_;
};

}  // namespace verglas
