// One level of batch-affine additions: six products for each, against ten in XYZZ.
#pragma once

#include <cstdint>

#include "msm/cuda/points.hpp"
#include "msm/cuda/slice.hpp"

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

  VERGLAS_INLINE void operator()(std::uint32_t thread, std::uint32_t threads) const {
    const std::uint32_t pairs = slice.size();
    if (thread >= pairs) return;
    const std::uint32_t count = (pairs - 1 - thread) / threads + 1;
    const std::uint32_t phase = (thread / 32 * 0x9e3779b1U) >> 24;
    std::uint32_t length = staggered && count >= worth_staggering ? 1 + (count - 1) * phase / 255 : count;
    VERGLAS_NO_UNROLL
    for (std::uint32_t done = 0; done < count; done += length, length = count - done) {
      const Batch batch{thread + done * threads, threads, static_cast<int>(length)};
      finish(batch, multiply_runs(batch).inverse());
    }
  }

 private:
  /// A batch's first pass waits on gathers and its second on the multiplier. Warps that cut their pairs into
  /// two batches at different places stay out of step, and keep both busy. With wider fields, the two loops
  /// would not fit the instruction cache together.
  static constexpr bool staggered = Source::scattered && sizeof(F) <= 32;
  static constexpr std::uint32_t worth_staggering = 64;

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
        run = Source::signed_y(keys.left, y(keys.left)) + Source::signed_y(keys.right, y(keys.right));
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

  /// Works back from the last pair, peeling one denominator at a time off the inverse of their product.
  VERGLAS_INLINE void finish(const Batch& batch, F inverse) const {
    Keys next = keys_of(batch.pair(batch.length - 1));
    F earlier = sums.x<F>(batch.pair(batch.length - 1));
    VERGLAS_NO_UNROLL
    for (int k = batch.length - 1; k >= 0; --k) {
      if constexpr (!staggered) keep_pace(static_cast<std::uint32_t>(batch.length - k));
      const Keys keys = next;
      next = keys_of(batch.pair(k - 1));
      // The sum takes the place of the left point.
      F x1 = x(keys.left);
      F y1 = y(keys.left);
      F x2 = x(keys.right);
      F rise = y(keys.right);
      // This product needs none of those loads, so it hides them.
      const F reciprocal = inverse * earlier;
      y1 = Source::signed_y(keys.left, y1);
      rise = Source::signed_y(keys.right, rise);
      bool has_slope = !x2.is_zero();
      if (x1.is_zero()) [[unlikely]] {
        x1 = x2;
        y1 = rise;
        has_slope = false;
      }
      F run = x2 - x1;
      rise -= y1;
      if (has_slope && run.is_zero()) [[unlikely]] {
        has_slope = rise.is_zero();
        if (!has_slope) x1 = y1 = F{};
        const F xx = x1.squared();
        rise = xx.doubled() + xx;
        run = y1.doubled();
      }
      F slope{};
      if (has_slope) {
        inverse *= run;
        slope = reciprocal * rise;
      }
      earlier = sums.x<F>(batch.pair(k - 1));
      if (has_slope) {
        x2 = slope.squared() - x1 - x2;
        y1 = slope * (x1 - x2) - y1;
        x1 = x2;
      }
      sums.set_x(batch.pair(k), x1);
      sums.set_y(batch.pair(k), y1);
    }
  }
};

}  // namespace verglas::detail
