// Montgomery arithmetic for x86-64 on moduli too long for its registers: the chains run through memory.
#pragma once

#include <cstdint>

#include "verglas/field/detail/instruction_set.hpp"
#include "verglas/field/detail/modulus.hpp"
#include "verglas/field/detail/x86_chains.hpp"

namespace verglas::detail {

/// With 3p < R, no row carries beyond its top word.
template <class M>
inline constexpr bool suits_long_x86 = is_long<M> && M::headroom >= 3;

/// The interface and the contracts of WordArithmetic.
template <class M>
class LongX86Arithmetic {
  using Integer = typename M::Integer;
  static constexpr int n = M::words;

 public:
  VERGLAS_OUTLINE static Integer add(const Integer& a, const Integer& b) {
    Integer sum;
    x86::combine_long<n, false>(sum.word, a.word, b.word);
    return reduce_once(sum.word);
  }

  VERGLAS_OUTLINE static Integer subtract(const Integer& a, const Integer& b) {
    return difference(a.word, b.word);
  }

  VERGLAS_INLINE static Integer multiply(const Integer& a, const Integer& b) {
    return products<false>(a, b, a, b);
  }
  VERGLAS_INLINE static Integer square(const Integer& a) { return multiply(a, a); }

  VERGLAS_INLINE static Integer sum_of_products(const Integer& a, const Integer& b, const Integer& c,
                                                const Integer& d) {
    return products<true>(a, b, c, d);
  }

 private:
  static constexpr Integer zero_and_p[2] = {{}, M::p};

  /// a - b, plus p if that is negative, without a branch.
  VERGLAS_INLINE static Integer difference(const std::uint64_t* a, const std::uint64_t* b) {
    Integer result;
    const bool borrow = x86::combine_long<n, true>(result.word, a, b);
    x86::combine_long<n, false>(result.word, result.word, zero_and_p[borrow ? 1 : 0].word);
    return result;
  }

  /// Maps [0, 2p) to [0, p).
  VERGLAS_INLINE static Integer reduce_once(const std::uint64_t* words) {
    return difference(words, M::p.word);
  }

  /// a b / R, plus c d / R if `Both`.
  template <bool Both>
  VERGLAS_OUTLINE static Integer products(const Integer& a, const Integer& b, const Integer& c,
                                          const Integer& d) {
    std::uint64_t total[2 * n] = {};
    VERGLAS_NO_UNROLL
    for (int i = 0; i < n; ++i) {
      add_row(total + i, a.word[i], b);
      if constexpr (Both) add_row(total + i, c.word[i], d);
      add_row(total + i, total[i] * M::negated_inverse, M::p);
    }
    return reduce_once(total + n);
  }

  /// The n + 1 words of `total` += x y.
  VERGLAS_INLINE static void add_row(std::uint64_t* total, std::uint64_t x, const Integer& y) {
    if (active_instruction_set != InstructionSet::portable) return x86::add_long_product<n>(total, x, y.word);
    DoubleWord sum = 0;
    VERGLAS_UNROLL
    for (int j = 0; j < n; ++j) {
      sum = (sum >> 64) + total[j] + DoubleWord{x} * y.word[j];
      total[j] = static_cast<std::uint64_t>(sum);
    }
    total[n] += static_cast<std::uint64_t>(sum >> 64);
  }
};

}  // namespace verglas::detail
