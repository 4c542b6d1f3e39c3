// One pass over the data, thread by thread.
//
// A transform of 2^n elements runs in place from natural to bit-reversed order over a logical index. Each
// pass takes some bits of that index, from the top down, as the rows of a matrix: it transforms every column,
// and multiplies by the twiddles that join it to the next pass (Bailey's four-step method, applied
// recursively). Every order is then a matter of whether a logical index or its reverse is the position in
// memory.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ntt/cuda/twiddles.hpp"

namespace verglas::detail {

template <class T>
struct PassArray {
  T* data;
  std::size_t vector_stride;
  std::size_t element_stride;
  bool reversed;  ///< Logical index i is at position reverse(i).
};

/// A block holds a tile of 2^row_bits rows and 2^column_bits columns, at index row * columns + column. Each
/// thread holds four elements for a round of two stages, and passes them on through shared memory.
template <class F>
struct Pass {
  PassArray<const F> input;
  PassArray<F> output;
  std::uint32_t vectors;
  bool interleaved;  ///< Neighbouring columns belong to neighbouring vectors.
  int log_length;
  int row_bits;
  int lower_bits;  ///< The index bits below the rows, which later passes take.
  int column_bits;

  bool inverse;
  TileTwiddles<F> twiddles;  ///< Of the inverse root, for an inverse.
  PowerTable<F> roots;
  PowerTable<F> coset_before;  ///< If it has entries, they scale the input by its index.
  PowerTable<F> coset_after;   ///< Likewise the output, by its frequency.

  VERGLAS_HD int tile_bits() const { return row_bits + column_bits; }
  VERGLAS_HD std::uint32_t threads() const { return 1U << (tile_bits() - 2); }
  VERGLAS_HD std::size_t columns() const { return std::size_t{vectors} << (log_length - row_bits); }
  VERGLAS_HD std::size_t tiles() const { return divide_up(columns(), 1U << column_bits); }
  VERGLAS_HD std::size_t shared_bytes() const { return sizeof(F) << tile_bits(); }
};

/// A thread's work is load, then a round, then `while (has_next()) { give; barrier; take; round; }`, then
/// store.
template <class F>
class PassThread {
 public:
  VERGLAS_INLINE PassThread(const Pass<F>& pass, std::uint32_t tile, std::uint32_t thread)
      : pass_{pass}, tile_{tile}, thread_{thread}, gap_bits_{pass.tile_bits() - 2} {}

  VERGLAS_INLINE void load_elements() {
    VERGLAS_UNROLL
    for (int i = 0; i < 4; ++i) {
      const Place at = place(i);
      x_[i] = at.exists ? load(address(pass_.input, at)) : F{};
    }
    if (pass_.coset_before.entries != nullptr) {
      scale(pass_.coset_before, true, [&](const Place& at) { return at.index; });
    }
  }

  /// Cooley and Tukey's butterflies, with one twiddle for each block of a stage. Block 0's is 1.
  VERGLAS_INLINE void round() {
    const std::uint32_t block = thread_ >> gap_bits_;
    if (block != 0) {
      const auto twiddle = pass_.twiddles[block];
      x_[2] = twiddle * x_[2];
      x_[3] = twiddle * x_[3];
    }
    butterfly(x_[0], x_[2]);
    butterfly(x_[1], x_[3]);
    if (is_half_round()) return;

    if (block != 0) x_[1] = pass_.twiddles[2 * block] * x_[1];
    x_[3] = pass_.twiddles[2 * block + 1] * x_[3];
    butterfly(x_[0], x_[1]);
    butterfly(x_[2], x_[3]);
  }

  VERGLAS_INLINE bool has_next() const { return gap_bits_ > pass_.column_bits; }

  /// Whether the next round's elements all come from this thread's own warp.
  VERGLAS_INLINE bool stays_in_warp() const { return gap_bits_ <= 5; }

  VERGLAS_INLINE void give(Quad* shared) const {
    VERGLAS_UNROLL
    for (int i = 0; i < 4; ++i) store_quads(shared + swizzled(tile_index(i)), 1U << pass_.tile_bits(), x_[i]);
  }

  VERGLAS_INLINE void take(const Quad* shared) {
    gap_bits_ -= is_half_round() ? 1 : 2;
    VERGLAS_UNROLL
    for (int i = 0; i < 4; ++i)
      x_[i] = load_quads<F>(shared + swizzled(tile_index(i)), 1U << pass_.tile_bits());
  }

  VERGLAS_INLINE void store_elements() {
    if (pass_.lower_bits > 0) {
      join_next_pass();
    } else if (pass_.inverse) {
      finish_inverse();
    }
    VERGLAS_UNROLL
    for (int i = 0; i < 4; ++i) {
      if (const Place at = place(i); at.exists) store(address(pass_.output, at), x_[i]);
    }
  }

 private:
  struct Place {
    bool exists;  ///< The last tile may have spare columns.
    std::uint32_t vector;
    std::uint32_t index;
  };

  VERGLAS_INLINE static void butterfly(F& a, F& b) {
    const F difference = a - b;
    a += b;
    b = difference;
  }

  /// An odd number of stages begins with a round of one, which has no products.
  VERGLAS_INLINE bool is_half_round() const { return (gap_bits_ - pass_.column_bits) % 2 != 0; }

  /// The thread's elements lie 2^gap_bits apart.
  VERGLAS_INLINE std::uint32_t tile_index(int i) const {
    const std::uint32_t block = thread_ >> gap_bits_;
    return thread_ + ((3 * block + static_cast<std::uint32_t>(i)) << gap_bits_);
  }

  /// Keeps any eight neighbouring threads in different banks, whatever the gap.
  VERGLAS_INLINE static std::uint32_t swizzled(std::uint32_t index) {
    return index ^ (index >> 2 & 2) ^ ((index >> 4 & 1) * 5);
  }

  VERGLAS_INLINE Place place(int i) const {
    const std::uint32_t row = tile_index(i) >> pass_.column_bits;
    const std::uint32_t number = tile_ << pass_.column_bits | masked(tile_index(i), pass_.column_bits);
    const int bits = pass_.log_length - pass_.row_bits;
    const std::uint32_t vector = pass_.interleaved ? number % pass_.vectors : number >> bits;
    std::uint32_t column = masked(pass_.interleaved ? number / pass_.vectors : number, bits);
    // A tile's columns should be neighbours in memory.
    if (pass_.input.reversed && pass_.output.reversed) column = reverse_bits(column, bits);

    const std::uint32_t lower = masked(column, pass_.lower_bits);
    return {number < pass_.columns(), vector,
            (column - lower) << pass_.row_bits | row << pass_.lower_bits | lower};
  }

  VERGLAS_INLINE static std::uint32_t masked(std::uint32_t value, int bits) {
    return value & ((1U << bits) - 1);
  }

  template <class T>
  VERGLAS_INLINE T* address(const PassArray<T>& array, const Place& at) const {
    const std::uint32_t position = array.reversed ? reverse_bits(at.index, pass_.log_length) : at.index;
    return array.data + at.vector * array.vector_stride + position * array.element_stride;
  }

  /// Multiplies each element by a power from `table`. Without `both_parts`, every low part is 1.
  template <class Exponent>
  VERGLAS_INLINE void scale(const PowerTable<F>& table, bool both_parts, const Exponent& exponent_at) {
    std::uint32_t exponents[4];
    F factors[4];
    VERGLAS_UNROLL
    for (int i = 0; i < 4; ++i) {
      exponents[i] = exponent_at(place(i));
      factors[i] = table.high(exponents[i]);
    }
    VERGLAS_NO_UNROLL
    for (int part = both_parts ? 2 : 1; part > 0; --part) {
      VERGLAS_UNROLL
      for (int i = 0; i < 4; ++i) {
        x_[i] = inlined_product(x_[i], factors[i]);
        if (part == 2) factors[i] = table.low(exponents[i]);
      }
    }
  }

  VERGLAS_INLINE static F inlined_product(const F& a, const F& b) {
    return F::from_montgomery(TileTwiddles<F>::Arithmetic::multiply(a.montgomery(), b.montgomery()));
  }

  /// Frequency f of the column with lower bits m takes w^(f m), for w of order 2^(row_bits + lower_bits).
  VERGLAS_INLINE void join_next_pass() {
    const int order_bits = pass_.row_bits + pass_.lower_bits;
    const int domain_bits = pass_.roots.low_bits + pass_.roots.high_bits;
    scale(pass_.roots, order_bits > pass_.roots.high_bits, [&](const Place& at) {
      const std::uint32_t product =
          reverse_bits(at.index >> pass_.lower_bits, pass_.row_bits) * masked(at.index, pass_.lower_bits);
      return (pass_.inverse ? 0 - product : product) << (32 - order_bits) >> (32 - domain_bits);
    });
  }

  VERGLAS_INLINE void finish_inverse() {
    VERGLAS_UNROLL
    for (int i = 0; i < 4; ++i) {
      x_[i] = F::from_montgomery(
          TileTwiddles<F>::Arithmetic::divide_by_power_of_two(x_[i].montgomery(), pass_.log_length));
    }
    if (pass_.coset_after.entries != nullptr) {
      scale(pass_.coset_after, true,
            [&](const Place& at) { return reverse_bits(at.index, pass_.log_length); });
    }
  }

  const Pass<F>& pass_;
  std::uint32_t tile_;
  std::uint32_t thread_;
  int gap_bits_;
  F x_[4];
};

}  // namespace verglas::detail
