// Chooses how a card runs an MSM: the fastest way, by a model of its cost, that fits in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "msm/cuda/sort.hpp"
#include "msm/digits.hpp"
#include "verglas/msm.hpp"

namespace verglas::detail {

/// With fewer entries than this for each thread, merging their spills takes longer than it saves.
inline constexpr std::uint32_t min_thread_share = 8;
inline constexpr std::size_t spill_record_bytes = 16;

/// A request without its types.
struct MsmProblem {
  std::size_t sums;
  std::size_t length;
  std::size_t scalar_bytes;
  std::size_t coordinate_bytes;
  int signed_bits;
  int half_bits;  ///< Of the two halves of a scalar under the endomorphism.
  int table_copies;
  int table_span_bits;
  std::size_t point_sets;
  bool upload_scalars;
  bool upload_points;
  bool sums_to_host;
  double density;  ///< The estimated share of the digits that are not zero.

  int compute_capability;
  int multiprocessors;
  std::size_t resident_threads;  ///< Of the kernels that add.
  MsmOverrides overrides;
};

/// Where each array starts in a call's scratch memory. From `digits` on, the stages take turns with one
/// region.
struct MsmScratch {
  std::size_t buckets, offsets, entries, spills, spilled_sums, images;
  std::size_t digits, sort;
  std::size_t levels[2];
  std::size_t worths, totals, set_worths, sums;
  std::size_t bytes;
};

/// A piece is `piece_length` terms of each of `piece_sums` sums: whole sums, or a part of one. The pieces of
/// a sum share its buckets.
struct MsmPlan {
  WindowLayout layout;
  bool endomorphism;  ///< The layout's two copies are the points and their images.
  int affine_levels = 0;
  std::size_t piece_sums;
  std::size_t piece_length;
  std::size_t slice_entries = 0;  ///< The entries that go through the affine levels at once.
  std::uint32_t accumulating_threads = 0;
  /// The last step is one long chain of doublings, which a CPU core runs ten times as fast as a card's
  /// thread. So a few sums that are bound for the host anyway take it there.
  bool finishes_on_host = false;
  int segment_bits = 0;
  MsmScratch scratch{};

  /// A piece that runs past the last set of points needs them all.
  std::size_t piece_points(const MsmProblem& problem) const {
    const bool may_wrap = problem.point_sets < problem.sums && problem.point_sets % piece_sums != 0;
    return piece_length * (may_wrap ? problem.point_sets : piece_sums);
  }

  SortShape sort_shape(std::size_t sums, std::size_t length) const {
    return {.sums = static_cast<std::uint32_t>(sums),
            .windows = static_cast<std::uint32_t>(layout.windows),
            .copies = static_cast<std::uint32_t>(layout.copies),
            .length = static_cast<std::uint32_t>(length),
            .bucket_bits = layout.max_width() - 1,
            .padding_bits = affine_levels};
  }
};

/// room(wanted) is how much of `wanted` can be allocated. Throws if no plan fits.
MsmPlan plan_msm(const MsmProblem& problem, const std::function<std::size_t(std::size_t)>& room);

}  // namespace verglas::detail
