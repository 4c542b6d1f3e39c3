// One level of batch-affine additions: six products for each, against ten in XYZZ.
#pragma once

#include <cstdint>

#include "msm/cuda/entries.hpp"

namespace verglas::detail {

/// sums[i] = point 2i + point 2i + 1. Runs are padded, so a pair never straddles two buckets. Thread t takes
/// pairs t, t + threads and so on, in batches that share one inversion (Montgomery's trick).
///
/// x = 0 is read as infinity: on these curves such a point has order 3, and is not in the group.
template <class F, class Source>
struct AddPairs {
  Source points;
  StripedPoints sums;
  Slice slice;  ///< As it is after this level.
  std::uint32_t batch_length;

  VERGLAS_INLINE void operator()(std::uint32_t thread, std::uint32_t threads) const {
    const std::uint32_t pairs = slice.size();
    if (thread >= pairs) return;
    const std::uint32_t count = (pairs - 1 - thread) / threads + 1;
    // The first pass of a batch waits on memory, the inversion on logic and the second pass on the
    // multiplier. Warps whose first batches differ in length stay out of step, and keep all three busy.
    const std::uint32_t phase = (thread / 32 * 0x9e3779b1U) >> 24;
    std::uint32_t length = count <= batch_length ? count : 1 + (batch_length - 1) * phase / 255;
    VERGLAS_NO_UNROLL
    for (std::uint32_t done = 0; done < count; done += length, length = lesser(batch_length, count - done)) {
      const Batch batch{thread + done * threads, threads, static_cast<int>(length)};
      finish(batch, multiply_runs(batch).inverse());
    }
  }

 private:
  struct Batch {
    std::uint32_t first;
    std::uint32_t step;
    int length;

    /// Clamped, so that loads may run ahead of the loop.
    VERGLAS_INLINE std::uint32_t pair(int k) const {
      return first + static_cast<std::uint32_t>(lesser(greater(k, 0), length - 1)) * step;
    }
  };

  struct Keys {
    std::uint32_t left;
    std::uint32_t right;
  };

  VERGLAS_INLINE Keys keys_of(std::uint32_t pair) const {
    return {points.key(2 * pair), points.key(2 * pair + 1)};
  }
  VERGLAS_INLINE F x(std::uint32_t key) const { return points.template x<F>(key); }
  VERGLAS_INLINE F y(std::uint32_t key) const { return points.template y<F>(key); }

  /// The product of the slopes' denominators. Each pair's own slot keeps the product of those before it.
  VERGLAS_INLINE F multiply_runs(const Batch& batch) const {
    F product = F::one();
    Keys keys = keys_of(batch.pair(0));
    Keys next = keys_of(batch.pair(1));
    F x1 = x(keys.left);
    F x2 = x(keys.right);
    VERGLAS_NO_UNROLL
    for (int k = 0; k < batch.length; ++k) {
      F run = x2 - x1;
      bool has_slope = !x1.is_zero() && !x2.is_zero();
      if (has_slope && run.is_zero()) [[unlikely]] {
        run = y(keys.left) + y(keys.right);
        has_slope = !run.is_zero();
      }
      keys = next;
      next = keys_of(batch.pair(k + 2));
      x1 = x(keys.left);
      x2 = x(keys.right);
      sums.set_x(batch.pair(k), product);
      if (has_slope) product *= run;
    }
    return product;
  }

  VERGLAS_INLINE void finish(const Batch& batch, F inverse) const {
    Keys next = keys_of(batch.pair(batch.length - 1));
    VERGLAS_NO_UNROLL
    for (int k = batch.length - 1; k >= 0; --k) {
      const Keys keys = next;
      next = keys_of(batch.pair(k - 1));
      const F x1 = x(keys.left);
      const F x2 = x(keys.right);
      const F y1 = y(keys.left);
      const F y2 = y(keys.right);
      const F earlier = sums.x<F>(batch.pair(k));

      F run = x2 - x1;
      F rise = y2 - y1;
      F sum_x = x1.is_zero() ? x2 : x1;
      F sum_y = x1.is_zero() ? y2 : y1;
      bool has_slope = !x1.is_zero() && !x2.is_zero();
      if (has_slope && run.is_zero()) [[unlikely]] {
        const F xx = x1.squared();
        rise = xx.doubled() + xx;
        run = y1 + y2;
        has_slope = !run.is_zero();
        if (!has_slope) sum_x = sum_y = F{};
      }
      if (has_slope) {
        const F slope = inverse * earlier * rise;
        inverse *= run;
        const F new_x = slope.squared() - sum_x - x2;
        sum_y = slope * (sum_x - new_x) - sum_y;
        sum_x = new_x;
      }
      sums.set_x(batch.pair(k), sum_x);
      sums.set_y(batch.pair(k), sum_y);
    }
  }
};

}  // namespace verglas::detail
