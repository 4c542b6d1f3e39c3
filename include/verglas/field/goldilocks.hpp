// Goldilocks, p = 2^64 - 2^32 + 1, as in Plonky2 and Plonky3.
#pragma once

#include <cstdint>

#include "verglas/field/detail/goldilocks_arithmetic.hpp"
#include "verglas/field/quadratic_extension.hpp"
#include "verglas/field/word_field.hpp"

namespace verglas {

struct GoldilocksParams {
  using Engine = detail::GoldilocksArithmetic;
  static constexpr const char* name = "goldilocks";
  static constexpr int generator = 7;
  static constexpr std::uint64_t plonky2_generator = 14293326489335486720U;
};

/// Stored as a plain 64-bit word, which may be p or above.
using Goldilocks = WordField<GoldilocksParams>;
using GoldilocksExt2 = QuadraticExtension<Goldilocks, 7>;

}  // namespace verglas
