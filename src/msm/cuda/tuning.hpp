// What the MSM's stages cost on each kind of card. Only the choice of plan depends on these, never the
// result.
#pragma once

#include <cstddef>

namespace verglas::detail {

struct MsmTuning {
  /// Multiply-adds of 32 by 32 bits that the card does while it moves one byte to or from memory.
  double products_per_byte;
  /// Launching a kernel takes as long as this many of them on each multiprocessor.
  double products_per_launch;
};

/// Compute capability 9.0 is measured, on an H200. The other rows are estimates from published rates: cards
/// for data centres have similar bandwidth for their arithmetic, and the rest about a third as much, which
/// steers them away from batch-affine levels.
inline MsmTuning msm_tuning(int compute_capability) {
  switch (compute_capability) {
    case 80:
    case 90:
    case 100:
      return {.products_per_byte = 2.4, .products_per_launch = 200'000};
    default:
      return {.products_per_byte = 8, .products_per_launch = 200'000};
  }
}

}  // namespace verglas::detail
