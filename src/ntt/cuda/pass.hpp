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
#include "ntt/placement.hpp"

namespace verglas::detail {

/// A block holds a tile of 2^row_bits rows and 2^column_bits columns, at index row * columns + column. Each
/// thread holds 2^round_stages elements for a round, and passes them on through shared memory.
template <class F>
struct Pass {
  Placement<const F> input;
  Placement<F> output;
  std::uint32_t vectors;
  bool interleaved;  ///< Neighbouring columns belong to neighbouring vectors.
  int log_length;
  int row_bits;    ///< At least 2, so that a thread stays in one column.
  int lower_bits;  ///< The index bits below the rows, which later passes take.
  int column_bits;
  int round_stages;  ///< 2, or 1 to put twice the threads on a transform too small to fill the card.

  bool inverse;
  TileTwiddles<F> twiddles;  ///< Of the inverse root, for an inverse.
  PowerTable<F> roots;
  PowerTable<F> coset_before;  ///< If it has entries, they scale the input by its index.
  PowerTable<F> coset_after;   ///< Likewise the output, by its frequency.

  VERGLAS_HD int tile_bits() const { return row_bits + column_bits; }
  VERGLAS_HD std::uint32_t threads() const { return 1U << (tile_bits() - round_stages); }
  VERGLAS_HD std::size_t columns() const { return std::size_t{vectors} << (log_length - row_bits); }
  VERGLAS_HD std::size_t tiles() const { return divide_up(columns(), 1U << column_bits); }
  VERGLAS_HD std::size_t shared_bytes() const { return sizeof(F) << tile_bits(); }
};

/// A thread's work is load, then a round, then `while (has_next()) { give; barrier; take; round; }`, then
/// store. Between passes the data is not fully reduced.
template <class F, int RoundStages>
class PassThread {
  static constexpr int held = 1 << RoundStages;
  using Math = Butterflies<F>;
  using Value = typename Math::Value;

 public:
  VERGLAS_INLINE PassThread(const Pass<F>& pass, std::uint32_t tile, std::uint32_t thread)
      : pass_{pass}, thread_{thread}, gap_bits_{pass.tile_bits() - RoundStages}, stages_left_{pass.row_bits} {
    const std::uint32_t number = tile << pass.column_bits | masked(thread, pass.column_bits);
    const int bits = pass.log_length - pass.row_bits;
    std::uint32_t column = masked(pass.interleaved ? number / pass.vectors : number, bits);
    // A tile's columns should be neighbours in memory.
    if (pass.input.reversed && pass.output.reversed) column = reverse_bits(column, bits);
    const std::uint32_t lower = masked(column, pass.lower_bits);
    vector_ = pass.interleaved ? number % pass.vectors : number >> bits;
    column_index_ = (column - lower) << pass.row_bits | lower;
    exists_ = number < pass.columns();
  }

  VERGLAS_INLINE void load_elements() {
    VERGLAS_UNROLL
    for (int i = 0; i < held; ++i) x_[i] = exists_ ? load(address(pass_.input, i)).montgomery() : Value{};
    if (pass_.coset_before.entries != nullptr)
      scale(pass_.coset_before, true, [&](int i) { return index(i); });
  }

  /// Cooley and Tukey's butterflies, with one twiddle for each block of a stage. Block 0's is 1, and a warp
  /// that lies wholly inside it skips those products. An odd number of stages begins with a round of one.
  VERGLAS_INLINE void round() {
    if (stages_left_ == 0) return;
    const std::uint32_t block = thread_ >> gap_bits_;
    const bool trivial = (thread_ | 31) >> gap_bits_ == 0;
    if constexpr (RoundStages == 1) {
      trivial ? Math::apply(x_[0], x_[1]) : Math::apply(x_[0], x_[1], pass_.twiddles[block]);
    } else if (trivial) {
      Math::apply(x_[0], x_[2]);
      Math::apply(x_[1], x_[3]);
      if (stages_left_ % 2 == 0) {
        Math::apply(x_[0], x_[1]);
        Math::apply(x_[2], x_[3], pass_.twiddles[1]);
      }
    } else {
      const auto twiddle = pass_.twiddles[block];
      Math::apply(x_[1], x_[3], twiddle);
      Math::apply(x_[0], x_[2], twiddle);
      Math::apply(x_[0], x_[1], pass_.twiddles[2 * block]);
      Math::apply(x_[2], x_[3], pass_.twiddles[2 * block + 1]);
    }
    stages_left_ = (stages_left_ - 1) & -RoundStages;
  }

  /// The last pass has one more exchange, after which neighbouring threads store neighbouring rows.
  VERGLAS_INLINE bool has_next() const {
    return stages_left_ > 0 || (RoundStages > 1 && pass_.lower_bits == 0 && gap_bits_ < warp_bits);
  }

  /// Whether the next elements all come from this thread's own warp.
  VERGLAS_INLINE bool stays_in_warp() const { return gap_bits_ <= warp_bits; }

  VERGLAS_INLINE void give(Quad* shared) const {
    VERGLAS_UNROLL
    for (int i = 0; i < held; ++i) store_quads(shared + slot(i), bank_quads, x_[i]);
  }

  VERGLAS_INLINE void take(const Quad* shared) {
    gap_bits_ = stages_left_ > 0 ? pass_.column_bits + stages_left_ - RoundStages : warp_bits;
    VERGLAS_UNROLL
    for (int i = 0; i < held; ++i) x_[i] = load_quads<Value>(shared + slot(i), bank_quads);
  }

  VERGLAS_INLINE void store_elements() {
    if (pass_.lower_bits > 0) {
      join_next_pass();
    } else {
      finish();
    }
    if (!exists_) return;
    VERGLAS_UNROLL
    for (int i = 0; i < held; ++i) store(address(pass_.output, i), F::from_montgomery(x_[i]));
  }

 private:
  static constexpr int warp_bits = 5;
  /// This many quads span the banks of shared memory.
  static constexpr unsigned bank_quads = 8;

  VERGLAS_INLINE static std::uint32_t masked(std::uint32_t value, int bits) {
    return value & ((1U << bits) - 1);
  }

  /// The thread's elements lie 2^gap_bits apart.
  VERGLAS_INLINE std::uint32_t first_in_tile() const {
    return thread_ + (held - 1) * (thread_ >> gap_bits_ << gap_bits_);
  }
  VERGLAS_INLINE std::uint32_t offset_in_tile(int i) const {
    return static_cast<std::uint32_t>(i) << gap_bits_;
  }

  /// The logical index of element i.
  VERGLAS_INLINE std::uint32_t index(int i) const {
    return column_index_ | (first_in_tile() | offset_in_tile(i)) >> pass_.column_bits << pass_.lower_bits;
  }

  /// Keeps any eight neighbouring threads in different banks, whatever the gap.
  VERGLAS_INLINE std::uint32_t slot(int i) const {
    const auto twist = [](std::uint32_t at) { return (at >> 2 & 2) ^ ((at >> 4 & 1) * 5); };
    const auto place = [&](std::uint32_t at) {
      return at / bank_quads * bank_quads * quads_in<Value> + (at % bank_quads ^ twist(at));
    };
    // For two quads `place` is linear over the bits, so the thread's part of it is found once.
    if constexpr (quads_in<Value> == 2) {
      return place(first_in_tile()) ^ place(offset_in_tile(i));
    } else {
      return place(first_in_tile() | offset_in_tile(i));
    }
  }

  template <class T>
  VERGLAS_INLINE T* address(const Placement<T>& array, int i) const {
    return array.data + vector_ * array.vector_stride + array.offset(index(i), pass_.log_length);
  }

  /// Multiplies element i by the power exponent_of(i) from `table`. Without `both_parts`, every low part
  /// is 1.
  template <class Exponent>
  VERGLAS_INLINE void scale(const PowerTable<F>& table, bool both_parts, const Exponent& exponent_of) {
    std::uint32_t exponents[held];
    F factors[held];
    VERGLAS_UNROLL
    for (int i = 0; i < held; ++i) {
      exponents[i] = exponent_of(i);
      factors[i] = table.high(exponents[i]);
    }
    VERGLAS_NO_UNROLL
    for (int part = both_parts ? 2 : 1; part > 0; --part) {
      VERGLAS_UNROLL
      for (int i = 0; i < held; ++i) {
        x_[i] = Math::scaled(x_[i], factors[i]);
        if (part == 2) factors[i] = table.low(exponents[i]);
      }
    }
  }

  /// Frequency f of the column with lower bits m takes w^(f m), for w of order 2^(row_bits + lower_bits).
  VERGLAS_INLINE void join_next_pass() {
    const int order_bits = pass_.row_bits + pass_.lower_bits;
    const int domain_bits = pass_.roots.low_bits + pass_.roots.high_bits;
    const std::uint32_t lower = masked(column_index_, pass_.lower_bits);
    scale(pass_.roots, order_bits > pass_.roots.high_bits, [&](int i) {
      const std::uint32_t product = reverse_bits(index(i) >> pass_.lower_bits, pass_.row_bits) * lower;
      return (pass_.inverse ? 0 - product : product) << (32 - order_bits) >> (32 - domain_bits);
    });
  }

  VERGLAS_INLINE void finish() {
    if (pass_.inverse) {
      VERGLAS_UNROLL
      for (Value& x : x_) x = Math::halved(x, pass_.log_length);
    }
    if (pass_.coset_after.entries != nullptr) {
      scale(pass_.coset_after, true, [&](int i) { return reverse_bits(index(i), pass_.log_length); });
    }
    VERGLAS_UNROLL
    for (Value& x : x_) x = Math::canonical(x);
  }

  const Pass<F>& pass_;
  std::uint32_t thread_;
  int gap_bits_;
  int stages_left_;
  std::uint32_t vector_;
  std::uint32_t column_index_;  ///< The logical index of the column's first row.
  bool exists_;                 ///< The last tile may have spare columns.
  Value x_[held]{};
};

}  // namespace verglas::detail
