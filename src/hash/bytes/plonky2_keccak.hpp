// Plonky2's `KeccakPermutation`, in the form that src/hash/permutation.hpp asks for.
#pragma once

#include <cstdint>

#include "hash/bytes/keccak.hpp"
#include "verglas/field/goldilocks.hpp"

namespace verglas::detail {

/// The new state is the first words below p in H(state), H(H(state)) and so on, where H is Keccak-256.
struct Plonky2Keccak {
  using Field = Goldilocks;
  static constexpr int max_width = 12;
  static constexpr bool in_registers = false;

  VERGLAS_INLINE void operator()(Field (&state)[max_width]) const {
    constexpr int digest_words = 4;
    constexpr int last_of_rate = 16;
    std::uint64_t sponge[25]{};
    VERGLAS_UNROLL
    for (int i = 0; i < max_width; ++i) sponge[i] = state[i].reduced().stored();
    sponge[max_width] = 1;
    for (int found = 0; found < max_width;) {
      sponge[last_of_rate] = std::uint64_t{1} << 63;
      Keccak::permute(sponge);
      VERGLAS_UNROLL
      for (int i = 0; i < digest_words; ++i) {
        if (found < max_width && sponge[i] < Field::Engine::p) state[found++] = Field::from_stored(sponge[i]);
      }
      VERGLAS_UNROLL
      for (int i = digest_words; i < 25; ++i) sponge[i] = i == digest_words ? 1 : 0;
    }
  }
};

}  // namespace verglas::detail
