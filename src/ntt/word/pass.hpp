// One pass over a word field's data, thread by thread.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ntt/word/shape.hpp"
#include "ntt/word/tables.hpp"

namespace verglas::detail {

template <class F>
struct WordPass : PassShape {
  using Word = typename F::Word;

  const Word* from;
  Word* to;
  bool inverse;
  RoundTwiddles<F> first_twiddles;  ///< Of block 0, the only one in a first round.
  RoundTable<F> twiddles;
  FactorTable<F> roots;

  /// If it has entries, they scale the first pass's input by its index, or for an inverse, the last pass's
  /// output by its frequency.
  FactorTable<F> coset;
  Word coset_step;  ///< Its entry for the distance between a thread's elements; 1 if it has none.
  bool rescales;    ///< Whether the output takes `scale`.
  Word scale;       ///< 1 if it does not.
};

/// Between passes the data is not fully reduced.
template <class F>
class WordThread {
  using Math = ButterfliesOf<F>;
  using Word = typename F::Word;

 public:
  VERGLAS_INLINE WordThread(const WordPass<F>& pass, std::uint32_t block, std::uint32_t thread)
      : pass_{pass}, tile_{pass.descending ? pass.tiles - 1 - block : block}, thread_{thread} {
    cell_ = pass.cell(pass.deals[0], thread);
    locate();
  }

  /// The whole of a block's work. each(f) calls f on every thread, and `barrier` waits for them all. On a
  /// card each thread runs this for itself.
  template <class Each, class Barrier>
  VERGLAS_INLINE static void run(const WordPass<F>& pass, std::byte* shared, const Each& each,
                                 const Barrier& barrier) {
    // A thread gives to the slots that it last took from, so one barrier an exchange is enough.
    const auto exchange = [&](int deal) {
      each([&](WordThread& thread) { thread.give(shared, deal); });
      barrier();
      each([&](WordThread& thread) { thread.take(shared, deal + 1); });
    };
    each([](WordThread& thread) { thread.load(); });
    if (pass.first_round > 0) exchange(0);
    each([](WordThread& thread) { thread.first_round(); });
    VERGLAS_NO_UNROLL
    for (int deal = pass.first_round; deal < pass.last_round; ++deal) {
      exchange(deal);
      each([&](WordThread& thread) { thread.round(pass.deals[deal + 1]); });
    }
    each([](WordThread& thread) { thread.finish(); });
    if (pass.last_deal > pass.last_round) exchange(pass.last_round);
    each([](WordThread& thread) { thread.store(); });
  }

 private:
  VERGLAS_INLINE void give(std::byte* shared, int deal) const {
    const std::uint32_t first = pass_.slot(cell_);
    VERGLAS_UNROLL
    for (int i = 0; i < round_size; ++i) at(shared, first ^ pass_.deals[deal].slot_offsets[i]) = x_[i];
  }

  VERGLAS_INLINE void take(std::byte* shared, int deal) {
    cell_ = pass_.cell(pass_.deals[deal], thread_);
    const std::uint32_t first = pass_.slot(cell_);
    VERGLAS_UNROLL
    for (int i = 0; i < round_size; ++i) x_[i] = at(shared, first ^ pass_.deals[deal].slot_offsets[i]);
  }

  VERGLAS_INLINE static Word& at(void* base, std::size_t bytes) {
    return *reinterpret_cast<Word*>(static_cast<std::byte*>(base) + bytes);
  }

  /// Finds the thread's column in the arrays. Spare columns of the last tile repeat the last real one.
  VERGLAS_INLINE void locate() {
    const std::uint32_t wanted = tile_ >> pass_.copy_bits << pass_.column_bits | cell_.column;
    exists_ = wanted < pass_.columns;
    column_ = pass_.column(exists_ ? wanted : pass_.columns - 1);
  }

  /// The logical index of the first element, without the number of a first pass's coset.
  VERGLAS_INLINE std::uint32_t index() const { return column_.index | cell_.row << pass_.lower_bits; }
  VERGLAS_INLINE std::uint32_t copy() const { return lowest_bits(tile_, pass_.copy_bits); }

  VERGLAS_INLINE void load() {
    Word* first = const_cast<Word*>(pass_.from) + pass_.input.offset(column_, index());
    VERGLAS_UNROLL
    for (int i = 0; i < round_size; ++i) x_[i] = at(first, pass_.input.offsets[i]);
  }

  VERGLAS_INLINE void store() {
    if (!exists_) return;
    const std::uint32_t above = pass_.copy_bits > 0 ? copy() << pass_.input.index_bits : 0;
    Word* first = pass_.to + pass_.output.offset(column_, above | index());
    VERGLAS_UNROLL
    for (int i = 0; i < round_size; ++i) at(first, pass_.output.offsets[i]) = x_[i];
  }

  /// Cooley and Tukey's butterflies, with one twiddle for each block of a stage.
  template <bool FirstRound>
  VERGLAS_INLINE void stage(int number, const RoundTwiddles<F>& twiddles) {
    const int half = round_size / 2 >> number;
    VERGLAS_UNROLL
    for (int pair = 0; pair < round_size / 2; ++pair) {
      const int block = pair / half;
      const int i = pair + block * half;
      if (FirstRound && block == 0) {
        Math::apply(x_[i], x_[i + half]);
      } else {
        Math::apply(x_[i], x_[i + half], twiddles.at[(1 << number) + block]);
      }
    }
  }

  VERGLAS_INLINE void first_round() {
    const bool has_coset = !pass_.inverse && pass_.coset.entries != nullptr;
    if (has_coset || pass_.copy_bits > 0) {
      Word first = has_coset ? pass_.coset[index()] : pass_.coset_step;
      Word ratio = pass_.coset_step;
      if (pass_.copy_bits > 0) {
        const std::uint32_t coset = reverse_bits(copy(), pass_.copy_bits);
        first = Math::scaled(first, pass_.roots.root_power(coset * index(), pass_.output.index_bits));
        ratio = Math::scaled(ratio, pass_.roots.root_power(coset, pass_.copy_bits + round_bits));
      }
      scale<false>(first, ratio);
    }
    VERGLAS_UNROLL
    for (int number = 0; number < round_bits; ++number) {
      if (number < pass_.first_round_stages()) stage<true>(number, pass_.first_twiddles);
    }
  }

  VERGLAS_INLINE void round(const Deal& deal) {
    const RoundTwiddles<F> twiddles = pass_.twiddles[cell_.row >> deal.gap_bits >> round_bits];
    VERGLAS_UNROLL
    for (int number = 0; number < round_bits; ++number) stage<false>(number, twiddles);
  }

  /// A column with lower bits m joins the next pass by w^(f m) at frequency f, for w of order
  /// 2^(row_bits + lower_bits). The thread's rows are the top bits of f, reversed.
  VERGLAS_INLINE void finish() {
    if (pass_.deals[pass_.last_round].low_column_bits != pass_.deals[0].low_column_bits) locate();
    if (pass_.lower_bits == 0 && !pass_.rescales) {
      VERGLAS_UNROLL
      for (Word& x : x_) x = Math::canonical(x);
      return;
    }
    Word first = pass_.scale;
    Word ratio = pass_.coset_step;
    if (pass_.lower_bits > 0) {
      const std::uint32_t lower = lowest_bits(column_.index, pass_.lower_bits);
      const std::uint32_t m = pass_.inverse ? 0 - lower : lower;
      const std::uint32_t frequency = reverse_bits(cell_.row, pass_.row_bits);
      first = Math::scaled(first, pass_.roots.root_power(frequency * m, pass_.row_bits + pass_.lower_bits));
      ratio = pass_.roots.root_power(m, round_bits + pass_.lower_bits);
    } else if (pass_.coset.entries != nullptr) {
      first = Math::scaled(first, pass_.coset[reverse_bits(index(), pass_.output.index_bits)]);
    }
    scale<true>(first, ratio);
  }

  /// Multiplies element i, or i bit-reversed, by first ratio^i.
  template <bool Reversed>
  VERGLAS_INLINE void scale(Word first, Word ratio) {
    VERGLAS_UNROLL
    for (int i = 0; i < round_size; ++i) {
      Word& x = x_[Reversed ? (i & 1) << 3 | (i & 2) << 1 | (i & 4) >> 1 | i >> 3 : i];
      x = Math::scaled(x, first);
      if (i + 1 < round_size) first = Math::scaled(first, ratio);
    }
  }

  const WordPass<F>& pass_;
  std::uint32_t tile_;
  std::uint32_t thread_;
  Cell cell_{};
  Column column_{};
  bool exists_ = false;
  Word x_[round_size]{};
};

}  // namespace verglas::detail
