// The CPU's tables of twiddles.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "runtime/queue.hpp"
#include "verglas/base/bits.hpp"
#include "verglas/field/power.hpp"
#include "verglas/runtime/buffer.hpp"
#include "verglas/runtime/detail/threads.hpp"

namespace verglas::detail {

/// Twiddle m is the root to the power of m bit-reversed. In that order, block m of any stage of a transform
/// of any length takes twiddle m. Low entries are multiplied by a lane type's twiddle unit, and high ones by
/// its factor unit.
template <class F>
class CpuTwiddles {
 public:
  /// `root` has order 2^log_size. Transforms longer than 2^table_bits, if that is not 0, use both tables.
  CpuTwiddles(const Context& ctx, int log_size, const F& root, const F& twiddle_unit, const F& factor_unit,
              int table_bits)
      : low_bits_{choose_low_bits(ctx, std::max(log_size - 1, 0), table_bits)}, minus_one_{-twiddle_unit} {
    const int high_bits = std::max(log_size - 1, 0) - low_bits_;
    low_ = reversed_powers(ctx, squared_repeatedly(root, high_bits), low_bits_, twiddle_unit);
    high_ = reversed_powers(ctx, root, high_bits, factor_unit);
  }

  /// Twiddle m is low(m) times high(m), which is one for every block of a stage up to last_low_stage().
  const F* low(std::uint32_t m) const { return low_.data() + (m & low_bits(low_bits_)); }
  const F* high(std::uint32_t m) const { return high_.data() + (m >> low_bits_); }
  int last_low_stage() const { return low_bits_; }

  /// The inverse of twiddle m is minus twiddle mirrored(m), or for m = 0, minus minus_one().
  static std::uint32_t mirrored(std::uint32_t m) {
    return m ^ static_cast<std::uint32_t>(low_bits(bit_length(m >> 1)));
  }
  const F* minus_one() const { return &minus_one_; }

 private:
  /// One table saves a product for each element, but may take only a small share of the memory.
  static int choose_low_bits(const Context& ctx, int bits, int table_bits) {
    if (table_bits > 0) return std::min(bits, table_bits - 1);
    constexpr std::size_t most_bytes = std::size_t{64} << 20;
    constexpr std::size_t share = 16;
    const std::size_t entries = Queue::of(ctx).room(share * most_bytes) / share / sizeof(F);
    return std::clamp(bit_length(entries) - 1, divide_up(bits, 2), bits);
  }

  static Buffer<F> reversed_powers(const Context& ctx, const F& base, int bits, const F& unit) {
    Buffer<F> table{ctx, std::size_t{1} << bits};
    F* entries = table.data();
    entries[0] = unit;
    for (int bit = 0; bit < bits; ++bit) {
      const std::size_t filled = std::size_t{1} << bit;
      const F step = squared_repeatedly(base, bits - 1 - bit);
      parallel_ranges(ctx.max_threads(), filled, 2048, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) entries[filled + i] = entries[i] * step;
      });
    }
    return table;
  }

  int low_bits_;
  F minus_one_;
  Buffer<F> low_;
  Buffer<F> high_;
};

}  // namespace verglas::detail
