// The constants of Montgomery arithmetic, derived from a modulus at compile time.
#pragma once

#include <cstdint>
#include <type_traits>

#include "verglas/field/uint.hpp"

namespace verglas::detail {

/// -1 / odd modulo 2^64, by Newton's iteration, which doubles the correct bits at each step.
VERGLAS_HD constexpr std::uint64_t negated_inverse(std::uint64_t odd) {
  std::uint64_t inverse = 1;
  for (int correct_bits = 1; correct_bits < 64; correct_bits *= 2) inverse *= 2 - odd * inverse;
  return 0 - inverse;
}

/// value * 2^count mod p, for value below p.
template <int Words>
VERGLAS_HD constexpr UInt<Words> shifted_modulo(UInt<Words> value, int count, const UInt<Words>& p) {
  for (; count > 0; --count) {
    if (value.add_with_carry(UInt<Words>{value}) || value >= p) value = value - p;
  }
  return value;
}

/// Device code cannot refer to these members, only copy them: `constexpr auto p = Modulus::p;`.
template <class Params>
struct Modulus {
  using Integer = std::remove_const_t<decltype(Params::modulus)>;
  static constexpr int words = Integer::word_count;

  static constexpr Integer p = Params::modulus;
  static constexpr int bits = p.bit_length();
  static constexpr std::uint64_t negated_inverse = detail::negated_inverse(p.word[0]);
  /// R = 2^(64 words) and its square, modulo p.
  static constexpr Integer r = shifted_modulo(Integer{1} << (bits - 1), 64 * words - bits + 1, p);
  static constexpr Integer r_squared = shifted_modulo(r, 64 * words, p);
  /// k p < R for every k up to this.
  static constexpr std::uint64_t headroom =
      static_cast<std::uint64_t>((DoubleWord{1} << 64) / (DoubleWord{p.word[words - 1]} + 1));

  /// Operands and results lie below this many times p.
  static constexpr int range = 1;

  static_assert(p.bit(0) && p.word[words - 1] != 0, "the modulus must be odd and reach its top word");
};

/// Whether a product is too long for the registers of a CPU, and to be worth inlining anywhere.
template <class M>
inline constexpr bool is_long = M::words > 6;

/// Lets values run up to 2p, in engines that support it.
template <class M>
struct Relaxed : M {
  static constexpr int range = 2;
};

}  // namespace verglas::detail
