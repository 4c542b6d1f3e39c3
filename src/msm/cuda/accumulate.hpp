// Adds the runs into their buckets. Every thread takes an equal share of the entries, wherever the runs begin
// and end, so the time does not depend on how the scalars fall.
#pragma once

#include <cstddef>
#include <cstdint>

#include "msm/cuda/lazy_field.hpp"
#include "msm/cuda/plan.hpp"
#include "msm/cuda/point_calls.hpp"
#include "msm/cuda/points.hpp"
#include "msm/cuda/slice.hpp"
#include "verglas/curve/xyzz.hpp"

namespace verglas::detail {

/// A thread whose share begins inside a run spills that part, instead of racing for the bucket. The spills of
/// one run come from consecutive threads.
struct Spill {
  std::uint32_t bucket;
  std::uint32_t rank;
  std::uint32_t count;  ///< Of the run's spills; 0 if the thread has none.
  std::uint32_t unused;
};
static_assert(sizeof(Spill) == spill_record_bytes);

template <class G, class Source>
struct AccumulateRuns {
  using F = typename G::Field;

  Source points;
  Slice slice;
  bool fresh;  ///< The buckets of runs that begin in this slice are still at infinity.
  Xyzz<G>* buckets;
  Xyzz<G>* spilled_sums;
  Spill* spills;

  VERGLAS_INLINE void operator()(std::uint32_t thread, std::uint32_t threads) const {
    const std::uint32_t size = slice.size();
    const std::uint32_t share = greater(divide_up(size, threads), min_thread_share);
    std::uint32_t position = thread * share;
    spills[thread].count = 0;
    if (position >= size) return;
    const std::uint32_t end = lesser(position + share, size);

    std::uint32_t bucket = slice.bucket_at(position, 0);
    std::uint32_t run_end = slice.start_of(bucket + 1);
    Xyzz<G>* target = buckets + bucket;
    Xyzz<G> sum{};
    if (const std::uint32_t owner = slice.start_of(bucket) / share; owner == thread) {
      sum = load(target);
    } else {
      spills[thread] = {bucket, thread - owner - 1, (run_end - 1) / share - owner, 0};
      target = spilled_sums + thread;
    }

    // Each point is loaded an addition before it is needed, and its key two.
    std::uint32_t key = points.key(position);
    std::uint32_t next_key = points.key(lesser(position + 1, end - 1));
    Affine<G> loaded{points.template x<F>(key), points.template y<F>(key)};
    const auto take = [&](std::uint32_t at) {
      const Affine<G> point{loaded.x, Source::signed_y(key, loaded.y)};
      key = next_key;
      loaded = {points.template x<F>(key), points.template y<F>(key)};
      next_key = points.key(lesser(at + 2, end - 1));
      return point;
    };
    VERGLAS_NO_UNROLL
    for (std::uint32_t iteration = 0; position < end; ++iteration) {
      keep_pace(iteration);
      if (position == run_end) {
        flush(target, sum);
        bucket = slice.bucket_at(position, bucket + 1);
        run_end = slice.start_of(bucket + 1);
        target = buckets + bucket;
        sum = fresh ? Xyzz<G>{} : load(target);
        // Taking the first point here keeps this thread from idling while its warp adds, unless that means
        // waiting for a gather.
        if (!Source::scattered && fresh && position + 1 < lesser(run_end, end)) {
          sum = Xyzz<G>::from(take(position++));
        }
      }
      sum += take(position++);
    }
    flush(target, sum);
  }

 private:
  VERGLAS_INLINE static void flush(Xyzz<G>* target, const Xyzz<G>& sum) {
    store(target, {canonical(sum.x), canonical(sum.y), canonical(sum.zz), canonical(sum.zzz)});
  }
};

/// One level of a tree over each run's spills, for step = 1, fan_in, fan_in^2 and so on. The level that
/// reaches a run's root adds it to the bucket.
template <class G>
struct MergeSpills {
  static constexpr std::uint32_t fan_in = 4;

  const Spill* spills;
  Xyzz<G>* spilled_sums;
  Xyzz<G>* buckets;
  std::uint32_t step;

  VERGLAS_HD void operator()(std::size_t thread) const {
    const std::uint32_t count = spills[thread].count;
    if (count == 0 || (step > 1 && count <= step)) return;
    const Spill spill = spills[thread];
    if (spill.rank % (fan_in * step) != 0) return;

    Xyzz<G>* target = count <= fan_in * step ? buckets + spill.bucket : spilled_sums + thread;
    Xyzz<G> sum = load(target);
    const std::uint32_t children = lesser(std::uint32_t{fan_in}, divide_up(count - spill.rank, step));
    VERGLAS_NO_UNROLL
    for (std::uint32_t k = target == spilled_sums + thread ? 1 : 0; k < children; ++k) {
      PointCalls<G>::add(sum, load(spilled_sums + thread + std::size_t{k} * step));
    }
    store(target, sum);
  }
};

}  // namespace verglas::detail
