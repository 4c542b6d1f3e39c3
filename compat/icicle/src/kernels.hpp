// The two pieces of ICICLE's arithmetic that Verglas has no counterpart of. Pointers are to the context's
// device, and elements are as Verglas stores them.
#pragma once

#include <cstddef>

#include "verglas/runtime/context.hpp"

namespace verglas::icicle {

/// a[i] *= b[i], modulo x^4 - 11 over Mersenne-31. That polynomial is reducible, so this is not Verglas's
/// quartic extension, nor any field.
void multiply_m31_quartics(const Context& ctx, void* a, const void* b, std::size_t count);

inline constexpr unsigned widest_poseidon2 = 24;

/// A Poseidon2 whose width is a multiple of 4, whose external layer is doubled at width 4 too, and whose
/// internal layer takes x[i] to diagonal[i] x[i] + scale (the sum of x).
struct ScaledPoseidon2 {
  unsigned width;
  unsigned alpha;
  unsigned internal_rounds;
  unsigned external_rounds;
  bool plonky3_block;
  const void* constants;  ///< The scale, the diagonal, and the round constants.
};

/// Overwrites each of `count` sponges with its row of one matrix. A full rate is permuted when more follows.
struct AbsorbRows {
  std::size_t count;
  const void* rows;
  std::size_t row_length;
  unsigned rate;
  std::size_t absorbed;  ///< Elements, from earlier matrices. With none, the states start as zeros.
  void* states;          ///< Between matrices.
  /// Only for the last matrix, after which it permutes once more if `permute_last`.
  void* digests;
  std::size_t digest_length;
  bool permute_last;
};

void absorb_babybear(const Context& ctx, const ScaledPoseidon2& rounds, const AbsorbRows& job);
void absorb_bn254(const Context& ctx, const ScaledPoseidon2& rounds, const AbsorbRows& job);

}  // namespace verglas::icicle
