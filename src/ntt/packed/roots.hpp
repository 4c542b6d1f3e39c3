// The small fields' tables of powers on the CPU. They take a few kilobytes, whatever the domain's size.
#pragma once

#include <cstddef>
#include <cstdint>

#include "verglas/base/bits.hpp"

namespace verglas::detail {

/// entries[m] = base^(m bit-reversed), for m below 2^bits.
template <class F>
void fill_reversed_powers(F* entries, int bits, F base) {
  entries[0] = F::one();
  for (int bit = bits - 1; bit >= 0; --bit, base = base.squared()) entries[std::size_t{1} << bit] = base;
  for (std::size_t filled = 2; filled >> bits == 0; filled *= 2) {
    for (std::size_t i = 1; i < filled; ++i) entries[filled + i] = entries[filled] * entries[i];
  }
}

/// The powers of an element, at one product for each byte of the exponent after the first.
template <class F>
class PowerTable {
 public:
  /// For exponents below 2^bits, and at most 32 bits.
  PowerTable(F base, int bits) {
    for (F* powers = entries_; bits > 0; bits -= digit_bits, powers += digits) {
      powers[0] = F::one();
      for (std::size_t half = 1; half >> lesser(bits, digit_bits) == 0; half *= 2, base = base.squared()) {
        for (std::size_t i = 0; i < half; ++i) powers[half + i] = powers[i] * base;
      }
    }
  }

  VERGLAS_INLINE F operator()(std::uint32_t exponent) const {
    F result = exponent == 0 ? F::one() : entries_[exponent % digits];
    for (const F* powers = entries_ + digits; (exponent /= digits) != 0; powers += digits) {
      result *= powers[exponent % digits];
    }
    return result;
  }

 private:
  static constexpr int digit_bits = 8;
  static constexpr std::uint32_t digits = 1 << digit_bits;

  F entries_[4 * digits];
};

/// The most stages in one pass.
constexpr int max_packed_stages = 11;

/// What transforms in one direction need of a root of order 2^log_size.
template <class F>
struct PackedRoots {
  PackedRoots(F root, int log_order) : log_size{log_order}, power{root, log_order} {
    const int bits = greater(lesser(log_size, max_packed_stages) - 1, 0);
    for (int order = log_size; order > bits + 1; --order) root = root.squared();
    fill_reversed_powers(twiddles, bits, root);
  }

  int log_size;
  PowerTable<F> power;
  /// Block m of any stage of a plain transform takes twiddle m.
  F twiddles[1 << (max_packed_stages - 1)]{};
};

}  // namespace verglas::detail
