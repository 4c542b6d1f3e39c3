// Arithmetic modulo 2^31 - 1, on plain words.
#pragma once

#include <cstdint>

#include "verglas/base/bits.hpp"

namespace verglas::detail {

/// Operands are at most p, and results below it.
struct MersenneArithmetic {
  using Word = std::uint32_t;
  static constexpr Word p = 0x7fffffff;

  /// For a below 2p.
  VERGLAS_INLINE static constexpr Word reduce(Word a) { return lesser(a, a - p); }
  VERGLAS_INLINE static constexpr Word from_plain(Word a) { return a; }
  VERGLAS_INLINE static constexpr Word to_plain(Word a) { return reduce(a); }
  VERGLAS_INLINE static constexpr Word add(Word a, Word b) { return reduce(reduce(a) + b); }
  VERGLAS_INLINE static constexpr Word subtract(Word a, Word b) { return add(a, p - b); }

  VERGLAS_INLINE static constexpr Word multiply(Word a, Word b) {
    const std::uint64_t product = std::uint64_t{a} * b;
    return reduce((static_cast<Word>(product) & p) + static_cast<Word>(product >> 31));
  }

  VERGLAS_INLINE static constexpr Word sum_of_products(Word a, Word b, Word c, Word d) {
    return reduce(multiply(a, b) + multiply(c, d));
  }
};

}  // namespace verglas::detail
