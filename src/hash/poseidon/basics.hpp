// What every kernel of Poseidon and Poseidon2 uses.
#pragma once

#include <cstdint>

#include "hash/unroll.hpp"
#include "runtime/wide_access.hpp"
#include "verglas/field/detail/carry_chain.hpp"
#include "verglas/hash/poseidon.hpp"

namespace verglas::detail {

VERGLAS_INLINE constexpr bool is_partial(const PoseidonShape& shape, int round) {
  return round >= shape.full_rounds / 2 && round < shape.full_rounds / 2 + shape.partial_rounds;
}

#ifdef __CUDA_ARCH__
template <class F>
VERGLAS_INLINE F read_constant(const F* from) {
  if constexpr (SmallField<F>) {
    return *from;
  } else {
    return load(from);
  }
}
#else
template <class F>
VERGLAS_INLINE const F& read_constant(const F* from) {
  return *from;
}
#endif

// On a card these only name registers. Written as shifts, they would become 64-bit arithmetic.

VERGLAS_INLINE Limb low_limb(std::uint64_t word) { return static_cast<Limb>(word); }

VERGLAS_INLINE Limb high_limb(std::uint64_t word) {
#ifdef __CUDA_ARCH__
  return __double2hiint(__longlong_as_double(word));
#else
  return static_cast<Limb>(word >> 32);
#endif
}

VERGLAS_INLINE std::uint64_t join_limbs(Limb low, Limb high) {
#ifdef __CUDA_ARCH__
  return __double_as_longlong(__hiloint2double(high, low));
#else
  return std::uint64_t{high} << 32 | low;
#endif
}

}  // namespace verglas::detail
