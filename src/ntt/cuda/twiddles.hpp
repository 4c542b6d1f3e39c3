// The two kinds of table that a transform multiplies by.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ntt/cuda/butterflies.hpp"
#include "runtime/wide_access.hpp"
#include "verglas/field/power.hpp"

namespace verglas::detail {

/// The most butterfly stages that one block runs.
inline constexpr int max_tile_bits = 10;

/// The twiddles within a tile, which every pass of every transform shares: entry j is w^reverse(j), for w of
/// order 2^max_tile_bits. Entries are interleaved, so that neighbouring threads read neighbouring quads.
template <class F>
struct TileTwiddles {
  using Twiddle = typename Butterflies<F>::Twiddle;

  static constexpr unsigned capacity = 1U << (max_tile_bits - 1);
  static constexpr std::size_t quad_count = std::size_t{capacity} * quads_in<Twiddle>;

  Quad* quads;

  VERGLAS_INLINE Twiddle operator[](std::uint32_t j) const {
    return load_quads<Twiddle>(quads + j, capacity);
  }
};

/// Fills the first 2^(bits - 1) entries from a root of order 2^bits.
template <class F>
struct FillTileTwiddles {
  TileTwiddles<F> table;
  F root;
  int bits;

  VERGLAS_HD void operator()(std::size_t j) const {
    using Table = TileTwiddles<F>;
    F shifted = power(root, reverse_bits(static_cast<std::uint32_t>(j), bits - 1)) *
                power(F{2}, Butterflies<F>::twiddle_shift);
    typename Table::Twiddle twiddle;
    for (auto& copy : twiddle.copies) {
      copy = shifted.integer();
      shifted *= F{typename F::Integer{0, 1}};
    }
    store_quads(table.quads + j, Table::capacity, twiddle);
  }
};

/// base^e for e below 2^(low_bits + high_bits), from a table for each part of e.
template <class F>
struct PowerTable {
  F* entries = nullptr;  ///< The low part's, then the high part's.
  int low_bits = 0;
  int high_bits = 0;

  VERGLAS_HD std::size_t low_count() const { return std::size_t{1} << low_bits; }
  VERGLAS_HD std::size_t size() const { return low_count() + (std::size_t{1} << high_bits); }

  VERGLAS_INLINE F low(std::uint32_t e) const { return load(entries + (e & (low_count() - 1))); }
  VERGLAS_INLINE F high(std::uint32_t e) const { return load(entries + low_count() + (e >> low_bits)); }
};

template <class F>
struct FillPowers {
  PowerTable<F> table;
  F base;
  F high_base = squared_repeatedly(base, table.low_bits);

  VERGLAS_HD void operator()(std::size_t i) const {
    const bool low = i < table.low_count();
    store(table.entries + i, power(low ? base : high_base, low ? i : i - table.low_count()));
  }
};

}  // namespace verglas::detail
