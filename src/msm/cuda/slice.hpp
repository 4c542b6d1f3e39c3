// How the threads that add walk through the sorted entries.
#pragma once

#include <cstdint>

#include "verglas/base/bits.hpp"

namespace verglas::detail {

/// Call it in every iteration of a long loop. A card's scheduler favours some warps, which would finish early
/// and leave the others too few to keep the multiplier busy; so now and then the leaders wait. It orders no
/// memory, and threads may meet at different calls or have exited.
VERGLAS_INLINE void keep_pace([[maybe_unused]] std::uint32_t iteration) {
#ifdef __CUDA_ARCH__
  if (iteration % 32 == 31) __barrier_sync(0);
#endif
}

/// A stretch of the sorted entries, seen after `levels` rounds of pairwise additions have each halved it.
/// How many entries there are is known only on the device.
struct Slice {
  const std::uint32_t* offsets;  ///< Where each bucket's run starts, and where the last one ends.
  std::uint32_t buckets;
  std::uint32_t first_entry;
  std::uint32_t max_entries;
  int levels;

  /// Where a bucket's run starts within the slice.
  VERGLAS_INLINE std::uint32_t start_of(std::uint32_t bucket) const {
    return lesser(greater(offsets[bucket], first_entry) - first_entry, max_entries) >> levels;
  }

  VERGLAS_INLINE std::uint32_t size() const { return start_of(buckets); }

  /// The bucket, `from` or later, whose run holds a position below size(). It gallops, so that the next
  /// bucket costs one load and a long stretch of empty ones costs few.
  VERGLAS_HD std::uint32_t bucket_at(std::uint32_t position, std::uint32_t from) const {
    std::uint32_t beyond = from + 1;
    for (std::uint32_t step = 1; start_of(beyond) <= position; step *= 2) {
      from = beyond;
      beyond = lesser(beyond + step, buckets);
    }
    while (beyond - from > 1) {
      const std::uint32_t middle = from + (beyond - from) / 2;
      (start_of(middle) <= position ? from : beyond) = middle;
    }
    return from;
  }
};

}  // namespace verglas::detail
