// The tables that a word field's passes multiply by.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ntt/word/butterflies.hpp"
#include "ntt/word/shape.hpp"
#include "runtime/wide_access.hpp"
#include "verglas/field/power.hpp"

namespace verglas::detail {

template <class F>
using ButterfliesOf = WordButterflies<typename F::Engine>;

/// What a round needs for one block of its first stage: entry 2^s + j serves block j of that block at stage
/// s.
template <class F>
struct RoundTwiddles {
  typename ButterfliesOf<F>::Twiddle at[round_size];

  /// A stage's block j has the twiddle root^reverse(j), for `root` of order 2^bits. Blocks beyond get no
  /// meaning.
  VERGLAS_HD static RoundTwiddles of(std::uint32_t block, const F& root, int bits) {
    RoundTwiddles twiddles{};
    VERGLAS_NO_UNROLL
    for (std::uint32_t i = 1; i < round_size; ++i) {
      const int stage = bit_length(i) - 1;
      const std::uint32_t exponent =
          reverse_bits(block << stage | lowest_bits(i, stage), greater(bits - 1, 0));
      twiddles.at[i] = ButterfliesOf<F>::twiddle(power(root, exponent).stored());
    }
    return twiddles;
  }
};

/// RoundTwiddles for every block of a tile, interleaved so that neighbouring threads read neighbouring quads.
template <class F>
struct RoundTable {
  static constexpr unsigned blocks = 1U << (max_row_bits - round_bits);
  static constexpr std::size_t quad_count = std::size_t{blocks} * quads_in<RoundTwiddles<F>>;

  Quad* quads;

  VERGLAS_INLINE RoundTwiddles<F> operator[](std::uint32_t block) const {
    return load_quads<RoundTwiddles<F>>(quads + block, blocks);
  }
};

template <class F>
struct FillRoundTable {
  RoundTable<F> table;
  F root;
  int bits;

  VERGLAS_HD void operator()(std::size_t block) const {
    store_quads(table.quads + block, table.blocks,
                RoundTwiddles<F>::of(static_cast<std::uint32_t>(block), root, bits));
  }
};

/// The factor of base^e for e below 2^bits, from a table for each half of e.
template <class F>
struct FactorTable {
  using Word = typename F::Word;

  Word* entries = nullptr;  ///< The low half's, then the high half's.
  int bits = 0;

  VERGLAS_INLINE int low_bits() const { return bits / 2; }
  VERGLAS_INLINE std::uint32_t low_count() const { return 1U << low_bits(); }
  VERGLAS_HD std::size_t size() const { return low_count() + (std::size_t{1} << (bits - low_bits())); }

  VERGLAS_INLINE Word operator[](std::uint32_t e) const {
    return ButterfliesOf<F>::scaled(entries[e & (low_count() - 1)], entries[low_count() + (e >> low_bits())]);
  }

  /// Where the base has order 2^bits: the factor of its root of order 2^order_bits, to any power.
  VERGLAS_INLINE Word root_power(std::uint32_t e, int order_bits) const {
    return (*this)[e << (32 - order_bits) >> (32 - bits)];
  }
};

template <class F>
struct FillFactors {
  FactorTable<F> table;
  F base;

  VERGLAS_HD void operator()(std::size_t i) const {
    const std::size_t exponent = i < table.low_count() ? i : (i - table.low_count()) << table.low_bits();
    table.entries[i] = ButterfliesOf<F>::factor(power(base, exponent).stored());
  }
};

}  // namespace verglas::detail
