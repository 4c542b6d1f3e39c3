// Index arithmetic for host and device, where <bit> and <algorithm> are out of reach.
#pragma once

#include <cstdint>

#include "verglas/base/annotations.hpp"

namespace verglas::detail {

template <class T>
VERGLAS_INLINE constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
VERGLAS_INLINE constexpr T greater(T a, T b) {
  return a < b ? b : a;
}

template <class T, class U>
VERGLAS_INLINE constexpr T divide_up(T value, U divisor) {
  return value / static_cast<T>(divisor) + static_cast<T>(value % static_cast<T>(divisor) != 0);
}

template <class T, class U>
VERGLAS_INLINE constexpr T round_up(T value, U multiple) {
  return divide_up(value, multiple) * static_cast<T>(multiple);
}

/// The lowest `count` bits set, for count in [0, 63].
VERGLAS_INLINE constexpr std::uint64_t low_bits(int count) { return (std::uint64_t{1} << count) - 1; }

/// The number of bits needed to write `value`; 0 for 0.
VERGLAS_INLINE constexpr int bit_length(std::uint64_t value) {
  if (constant_evaluated()) {
    int length = 0;
    for (; value != 0; value >>= 1) ++length;
    return length;
  }
#ifdef __CUDA_ARCH__
  return 64 - __clzll(static_cast<long long>(value));
#else
  return value == 0 ? 0 : 64 - __builtin_clzll(value);
#endif
}

/// The lowest `count` bits of `value` in reverse order, for count in [0, 32]. Higher bits are ignored.
VERGLAS_INLINE std::uint32_t reverse_bits(std::uint32_t value, int count) {
#ifdef __CUDA_ARCH__
  return __funnelshift_lc(__brev(value), 0, count);
#else
  value = __builtin_bswap32(value);
  value = (value & 0x0f0f0f0fU) << 4 | (value >> 4 & 0x0f0f0f0fU);
  value = (value & 0x33333333U) << 2 | (value >> 2 & 0x33333333U);
  value = (value & 0x55555555U) << 1 | (value >> 1 & 0x55555555U);
  return static_cast<std::uint32_t>(std::uint64_t{value} << count >> 32);
#endif
}

}  // namespace verglas::detail
