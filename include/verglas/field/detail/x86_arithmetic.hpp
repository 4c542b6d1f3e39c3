// Montgomery arithmetic for x86-64, on mulx and adx where the processor has them.
#pragma once

#include <cstdint>
#include <utility>

#include "verglas/field/detail/instruction_set.hpp"
#include "verglas/field/detail/word_arithmetic.hpp"
#include "verglas/field/detail/x86_chains.hpp"

namespace verglas::detail {

/// Whether sums below 2p fit the words, and the words fit the registers.
template <class M>
inline constexpr bool suits_x86 = M::headroom >= 2 && M::words <= x86::longest_chain;

template <class M, class Indices = std::make_integer_sequence<int, M::words>>
class X86Arithmetic;

/// The interface and the contracts of WordArithmetic. `Word` lists the indices of the words: a loop over them
/// would be unrolled too late to keep them in registers.
template <class M, int... Word>
class X86Arithmetic<M, std::integer_sequence<int, Word...>> {
  using Integer = typename M::Integer;
  static constexpr int n = M::words;

 public:
  VERGLAS_INLINE static Integer add(const Integer& a, const Integer& b) {
    Integer sum = copy_of(a.word);
    x86::add<n>(sum.word, b.word);
    return reduce_once(sum.word);
  }

  VERGLAS_INLINE static Integer subtract(const Integer& a, const Integer& b) {
    Integer difference = copy_of(a.word);
    const std::uint64_t borrow = x86::subtract<n>(difference.word, b.word);
    const Integer lift{{(M::p.word[Word] & borrow)...}};
    x86::add<n>(difference.word, lift.word);
    return copy_of(difference.word);
  }

  VERGLAS_INLINE static Integer multiply(const Integer& a, const Integer& b) {
    if (!has_adx()) return copy_of(portable_multiply(a, b).word);
    Total total;
    ((total.template add_row<Word == 0>(a.word[Word], b.word), total.drop_word()), ...);
    return reduce_once(total.word);
  }

  VERGLAS_INLINE static Integer square(const Integer& a) {
    if constexpr (M::headroom < 3) return multiply(a, a);
    if (!has_adx()) return copy_of(portable_multiply(a, a).word);
    Integer factor = copy_of(a.word);
    x86::add<n>(factor.word, a.word);
    Total total;
    ((add_square_row<Word>(total, a, factor), total.drop_word()), ...);
    return reduce_once(total.word);
  }

  VERGLAS_INLINE static Integer sum_of_products(const Integer& a, const Integer& b, const Integer& c,
                                                const Integer& d) {
    if constexpr (M::headroom < 3) return add(multiply(a, b), multiply(c, d));
    if (!has_adx()) return add(portable_multiply(a, b), portable_multiply(c, d));
    Total total;
    ((total.template add_row<Word == 0>(a.word[Word], b.word),
      total.template add_row<false>(c.word[Word], d.word), total.drop_word()),
     ...);
    return reduce_once(total.word);
  }

 private:
  /// Between rows it stays below p plus the multiplicands, which must leave it below R.
  struct Total {
    std::uint64_t word[n + 1];

    /// Adds x y, less the words of y below `Lowest`. The first row also clears the total.
    template <bool First, int Lowest = 0>
    VERGLAS_INLINE void add_row(std::uint64_t x, const std::uint64_t* y) {
      if constexpr (First) {
        x86::product<n>(word, x, y);
      } else {
        x86::add_product<n - Lowest>(word + Lowest, x, y + Lowest);
      }
    }

    /// Divides by 2^64 modulo p.
    VERGLAS_INLINE void drop_word() {
      add_row<false>(word[0] * M::negated_inverse, M::p.word);
      const std::uint64_t zero = word[0];
      ((word[Word] = word[Word + 1]), ...);
      word[n] = zero;
    }
  };

  VERGLAS_INLINE static bool has_adx() { return active_instruction_set != InstructionSet::portable; }

  VERGLAS_OUTLINE static Integer portable_multiply(const Integer& a, const Integer& b) {
    return WordArithmetic<M>::multiply(a, b);
  }

  /// Word I of a, times that word plus twice the words above it. From word I + 2 up, `factor` holds 2a.
  template <int I>
  VERGLAS_INLINE static void add_square_row(Total& total, const Integer& a, Integer& factor) {
    factor.word[I] = a.word[I];
    if constexpr (I + 1 < n) factor.word[I + 1] = a.word[I + 1] << 1;
    total.template add_row<I == 0, I>(a.word[I], factor.word);
  }

  /// Word by word: a wider load of words that were just stored one at a time would stall.
  VERGLAS_INLINE static Integer copy_of(const std::uint64_t* words) { return {{words[Word]...}}; }

  /// Maps [0, 2p) to [0, p).
  VERGLAS_INLINE static Integer reduce_once(const std::uint64_t* words) {
    Integer difference = copy_of(words);
    x86::move_if<n>(x86::subtract<n>(difference.word, M::p.word), difference.word, words);
    return copy_of(difference.word);
  }
};

}  // namespace verglas::detail
