// The bucket method's stages, queued one after another on memory that is already on the card.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "msm/backend.hpp"
#include "msm/cuda/accumulate.hpp"
#include "msm/cuda/add_pairs.hpp"
#include "msm/cuda/plan.hpp"
#include "msm/cuda/recode.hpp"
#include "msm/cuda/reduce.hpp"
#include "verglas/runtime/detail/threads.hpp"

namespace verglas::detail {

/// `Card` launches the stages, so that tests can stand in for it on a machine with no GPU. It has
///
///     using HotGroup;                       // G, or its LazyGroup
///     for_each(count, functor);
///     threads_for<Functor>();               // how many of its threads are resident at once
///     run_threads(threads, functor);        // calls functor(thread, threads)
///     sort(shape, arrays);
template <class G, class Card>
class Buckets {
  using HotGroup = typename Card::HotGroup;

 public:
  using Accumulate = AccumulateRuns<HotGroup, GatheredPoints>;

  Buckets(const Context& ctx, const Card& card, const MsmJob<G>& job, const MsmPlan& plan)
      : ctx_{ctx}, card_{card}, job_{job}, plan_{plan}, scratch_{ctx, plan.scratch.bytes} {}

  /// A vector of scalars for each sum, and sets of points that the sums take in turn.
  struct Piece {
    std::size_t sums;
    std::size_t length;
    const typename G::Scalar::Integer* scalars;
    std::size_t vector_stride;
    std::size_t element_stride;
    View<const Affine<G>> points;
    std::size_t first_set;
  };

  /// `fresh` empties the buckets first.
  void add(const Piece& piece, bool fresh) {
    SortShape shape = plan_.sort_shape(piece.sums, piece.length);
    shape.point_sets = static_cast<std::uint32_t>(piece.points.size() / piece.length);
    shape.first_point_set = static_cast<std::uint32_t>(piece.first_set);
    shape.points_per_copy =
        plan_.endomorphism ? first_image : static_cast<std::uint32_t>(job_.table.copy_stride);
    // The bucket after the last stays zero, for padding to point at.
    if (fresh) fill_zero(ctx_, region<Xyzz<G>>(plan_.scratch.buckets, shape.buckets() + 1));
    const GatheredPoints points = sort(piece, shape);

    for (std::size_t first = 0; first < shape.max_entries(); first += plan_.slice_entries) {
      const Slice slice{.offsets = at<std::uint32_t>(plan_.scratch.offsets),
                        .buckets = static_cast<std::uint32_t>(shape.buckets()),
                        .first_entry = static_cast<std::uint32_t>(first),
                        .max_entries = static_cast<std::uint32_t>(
                            std::min(plan_.slice_entries, shape.max_entries() - first)),
                        .levels = plan_.affine_levels};
      const std::size_t longest_run = (std::size_t{shape.copies} * shape.length >> slice.levels) + 1;
      if (slice.levels == 0) {
        accumulate(points, slice, fresh, longest_run);
      } else {
        accumulate(add_levels(points, slice), slice, fresh, longest_run);
      }
    }
  }

  /// Writes the sums of the pieces added since the last fresh one.
  void reduce(View<Affine<G>> sums) {
    const SortShape shape = plan_.sort_shape(sums.size(), 0);
    const Segments<G> segments{at<Xyzz<G>>(plan_.scratch.worths), at<Xyzz<G>>(plan_.scratch.totals),
                               plan_.segment_bits, shape.bucket_bits - plan_.segment_bits};
    const std::size_t count = shape.buckets() >> segments.size_bits;
    card_.for_each(count, SumSegments<G>{at<Xyzz<G>>(plan_.scratch.buckets), segments});
    for (int level = 0; level < segments.count_bits; ++level) {
      const JoinSegments<G> join{segments, level};
      card_.for_each((count >> (level + 1)) * join.additions_per_group(), join);
    }
    plan_.finishes_on_host ? finish_on_host(segments, shape.sets(), sums)
                           : finish_on_card(segments, shape.sets(), sums);
  }

 private:
  static constexpr std::uint32_t first_image = 1U << 30;

  template <class T>
  T* at(std::size_t offset) {
    return reinterpret_cast<T*>(scratch_.data() + offset);
  }

  template <class T>
  View<T> region(std::size_t offset, std::size_t size) {
    return {at<T>(offset), size, scratch_.view().location()};
  }

  GatheredPoints sort(const Piece& piece, const SortShape& shape) {
    const Endomorphism<G>& endomorphism = Endomorphism<G>::get();
    auto* digits = at<std::uint32_t>(plan_.scratch.digits);
    auto* entries = at<std::uint32_t>(plan_.scratch.entries);
    auto* images = at<Affine<G>>(plan_.scratch.images);
    card_.for_each(piece.sums * piece.length,
                   WriteDigits<typename G::Scalar>{piece.scalars, piece.vector_stride, piece.element_stride,
                                                   shape.length, job_.format, plan_.layout,
                                                   plan_.endomorphism, endomorphism.splitter, digits});
    card_.sort(shape, {digits, entries, at<std::uint32_t>(plan_.scratch.offsets),
                       at<std::byte>(plan_.scratch.sort)});
    if (plan_.endomorphism) {
      card_.for_each(piece.points.size(),
                     WriteImages<G>{piece.points.data(), piece.points.stride(), endomorphism, images});
    }
    return {entries,
            piece.points.data(),
            piece.points.stride(),
            images,
            plan_.endomorphism ? first_image : entry_sign,
            at<Xyzz<G>>(plan_.scratch.buckets) + shape.buckets()};
  }

  StripedPoints add_levels(GatheredPoints points, Slice slice) {
    const auto level_output = [&](int level) {
      return StripedPoints{at<Quad>(plan_.scratch.levels[(level - 1) % 2])};
    };
    const auto add_pairs = [&]<class Source>(const Source& source, int level) {
      using Functor = AddPairs<typename HotGroup::Field, Source>;
      slice.levels = level;
      card_.run_threads(card_.template threads_for<Functor>(), Functor{source, level_output(level), slice});
    };
    points.entries += slice.first_entry;
    add_pairs(points, 1);
    for (int level = 2; level <= plan_.affine_levels; ++level) add_pairs(level_output(level - 1), level);
    return level_output(plan_.affine_levels);
  }

  template <class Source>
  void accumulate(const Source& points, const Slice& slice, bool fresh, std::size_t longest_run) {
    const std::uint32_t threads =
        std::min(plan_.accumulating_threads, divide_up(slice.max_entries >> slice.levels, min_thread_share));
    auto* spills = at<Spill>(plan_.scratch.spills);
    card_.run_threads(threads, AccumulateRuns<HotGroup, Source>{
                                   points, slice, fresh, at<Xyzz<HotGroup>>(plan_.scratch.buckets),
                                   at<Xyzz<HotGroup>>(plan_.scratch.spilled_sums), spills});

    const std::size_t most_spills = std::min<std::size_t>(threads, longest_run / min_thread_share + 1);
    MergeSpills<G> merge{spills, at<Xyzz<G>>(plan_.scratch.spilled_sums), at<Xyzz<G>>(plan_.scratch.buckets),
                         1};
    do {
      card_.for_each(threads, merge);
      merge.step *= merge.fan_in;
    } while (merge.step < most_spills);
  }

  /// The parts take the place of the buckets, which have been summed.
  void finish_on_host(const Segments<G>& segments, std::size_t sets, View<Affine<G>> sums) {
    const View<Xyzz<G>> gathered = region<Xyzz<G>>(plan_.scratch.buckets, sets * segments.parts_each());
    card_.for_each(gathered.size(), GatherParts<G>{segments, gathered.data()});
    const std::vector<Xyzz<G>> parts = download(ctx_, gathered);
    parallel_for(ctx_.max_threads(), sums.size(), [&](std::size_t i) {
      sums.data()[i * sums.stride()] =
          combine_parts(&parts[i * parts.size() / sums.size()], segments, plan_.layout);
    });
  }

  void finish_on_card(const Segments<G>& segments, std::size_t sets, View<Affine<G>> sums) {
    auto* set_worths = at<Xyzz<G>>(plan_.scratch.set_worths);
    card_.for_each(sets, FinishSets<G>{segments, set_worths});
    const bool resident = sums.location().memory == Memory::device;
    const View<Affine<G>> target = resident ? sums : region<Affine<G>>(plan_.scratch.sums, sums.size());
    card_.for_each(sums.size(), CombineWindows<G>{set_worths, plan_.layout, target.data(), target.stride()});
    if (!resident) verglas::copy(ctx_, target, sums);
  }

  const Context& ctx_;
  const Card& card_;
  const MsmJob<G>& job_;
  const MsmPlan& plan_;
  Buffer<std::byte> scratch_;
};

}  // namespace verglas::detail
