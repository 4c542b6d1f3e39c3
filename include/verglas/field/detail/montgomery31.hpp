// Arithmetic modulo a prime of 31 bits, in Montgomery form with R = 2^32.
#pragma once

#include <cstdint>

#include "verglas/base/bits.hpp"
#include "verglas/field/detail/modulus.hpp"

namespace verglas::detail {

/// Operands and results are below p.
template <std::uint32_t Modulus>
struct Montgomery31 {
  using Word = std::uint32_t;
  static constexpr Word p = Modulus;
  static constexpr Word p_inverse = static_cast<Word>(0 - negated_inverse(p));  ///< Modulo R.
  static constexpr Word r_squared = static_cast<Word>((0 - std::uint64_t{p}) % p);
  static_assert(p >> 30 == 1);

  /// From [-p, p), as a wrapped word, to [0, p).
  VERGLAS_INLINE static constexpr Word lift(Word x) { return lesser(x, x + p); }

  /// x / R, for x below p R.
  VERGLAS_INLINE static constexpr Word divide_by_r(std::uint64_t x) {
    const std::uint64_t same_low_word = std::uint64_t{static_cast<Word>(x) * p_inverse} * p;
    return lift(static_cast<Word>(x >> 32) - static_cast<Word>(same_low_word >> 32));
  }

  VERGLAS_INLINE static constexpr Word reduce(Word a) { return a; }
  VERGLAS_INLINE static constexpr Word from_plain(Word a) { return multiply(a, r_squared); }
  VERGLAS_INLINE static constexpr Word to_plain(Word a) { return divide_by_r(a); }
  VERGLAS_INLINE static constexpr Word add(Word a, Word b) { return lesser(a + b, a + b - p); }
  VERGLAS_INLINE static constexpr Word subtract(Word a, Word b) { return lift(a - b); }
  /// One of the two may be any word.
  VERGLAS_INLINE static constexpr Word multiply(Word a, Word b) { return divide_by_r(std::uint64_t{a} * b); }

  VERGLAS_INLINE static constexpr Word sum_of_products(Word a, Word b, Word c, Word d) {
    return divide_by_r(std::uint64_t{a} * b + std::uint64_t{c} * d);
  }
};

}  // namespace verglas::detail
