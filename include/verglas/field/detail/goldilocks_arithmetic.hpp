// Arithmetic modulo 2^64 - 2^32 + 1, on plain words. There 2^64 is 2^32 - 1, and 2^96 is -1.
#pragma once

#include <cstdint>

#include "verglas/field/uint.hpp"

namespace verglas::detail {

/// Operands are any words. Results are below p, except those of the `loose` functions.
struct GoldilocksArithmetic {
  using Word = std::uint64_t;
  static constexpr Word p = 0xffffffff00000001;
  static constexpr Word wrap = 0 - p;  ///< What a carry out of the word is worth.

  /// A mask, because GCC would branch on a choice, and carries are unpredictable.
  VERGLAS_INLINE static constexpr Word wrap_if(bool carried) {
    return (0 - static_cast<Word>(carried)) >> 32;
  }

  /// For b at most p.
  VERGLAS_INLINE static constexpr Word loose_add(Word a, Word b) { return a + b + wrap_if(a + b < b); }
  /// For b at most p. The result is below p if a is.
  VERGLAS_INLINE static constexpr Word loose_subtract(Word a, Word b) { return a - b - wrap_if(a < b); }

  VERGLAS_INLINE static constexpr Word loose_reduce(DoubleWord x) {
    const auto high = static_cast<Word>(x >> 64);
    return loose_add(loose_subtract(static_cast<Word>(x), high >> 32), (high & wrap) * wrap);
  }

  VERGLAS_INLINE static constexpr Word reduce(Word a) { return a >= p ? a - p : a; }
  VERGLAS_INLINE static constexpr Word from_plain(Word a) { return a; }
  VERGLAS_INLINE static constexpr Word to_plain(Word a) { return reduce(a); }
  VERGLAS_INLINE static constexpr Word add(Word a, Word b) {
    return loose_subtract(reduce(a), p - reduce(b));
  }
  VERGLAS_INLINE static constexpr Word subtract(Word a, Word b) {
    return loose_subtract(reduce(a), reduce(b));
  }
  VERGLAS_INLINE static constexpr Word multiply(Word a, Word b) {
    return reduce(loose_reduce(DoubleWord{a} * b));
  }

  /// The second product has room for one more word.
  VERGLAS_INLINE static constexpr Word sum_of_products(Word a, Word b, Word c, Word d) {
    return reduce(loose_reduce(DoubleWord{c} * d + loose_reduce(DoubleWord{a} * b)));
  }
};

}  // namespace verglas::detail
