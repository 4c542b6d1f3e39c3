// The byte hashes' constants, derived as their specifications define them.
#pragma once

#include <cstdint>

#include "verglas/base/annotations.hpp"

namespace verglas::detail {

struct ByteHashConstants {
  std::uint64_t keccak_rounds[24];
  std::uint32_t sha256_rounds[64];
  std::uint32_t initial[8];  ///< Of SHA-256, BLAKE2s and BLAKE3 alike.
};

/// The first 32 bits of the fractional part of a square or cube root of a number below 2^9.
constexpr std::uint32_t root_fraction(unsigned number, int degree) {
  __extension__ using Wide = unsigned __int128;
  std::uint64_t root = 0;
  for (int bit = 36; bit >= 0; --bit) {
    const Wide trial = root | std::uint64_t{1} << bit;
    if (trial * trial * (degree == 3 ? trial : 1) <= Wide{number} << 32 * degree)
      root = static_cast<std::uint64_t>(trial);
  }
  return static_cast<std::uint32_t>(root);
}

/// FIPS 202, section 3.2.5; FIPS 180-4, sections 4.2.2 and 5.3.3.
constexpr ByteHashConstants derive_byte_hash_constants() {
  ByteHashConstants constants{};
  unsigned shift_register = 1;
  for (std::uint64_t& constant : constants.keccak_rounds) {
    for (int j = 0; j < 7; ++j) {
      constant |= std::uint64_t{shift_register & 1} << ((1 << j) - 1);
      shift_register = shift_register << 1 ^ (shift_register >> 7) * 0x171;
    }
  }
  for (unsigned number = 2, primes = 0; primes < 64; ++number) {
    unsigned divisor = 2;
    while (number % divisor != 0) ++divisor;
    if (divisor < number) continue;
    if (primes < 8) constants.initial[primes] = root_fraction(number, 2);
    constants.sha256_rounds[primes++] = root_fraction(number, 3);
  }
  return constants;
}

inline constexpr ByteHashConstants host_byte_hash_constants = derive_byte_hash_constants();
#ifdef __CUDACC__
static __constant__ const ByteHashConstants card_byte_hash_constants = host_byte_hash_constants;
#endif

VERGLAS_INLINE const ByteHashConstants& byte_hash_constants() {
#ifdef __CUDA_ARCH__
  return card_byte_hash_constants;
#else
  return host_byte_hash_constants;
#endif
}

}  // namespace verglas::detail
