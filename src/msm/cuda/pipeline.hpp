// A whole MSM on a card: the plan, then piece after piece, each uploaded while the one before it is added.
#pragma once

#include <algorithm>
#include <cstddef>

#include "msm/backend.hpp"
#include "msm/cuda/buckets.hpp"
#include "msm/cuda/plan.hpp"
#include "msm/density.hpp"
#include "runtime/queue.hpp"

namespace verglas::detail {

/// As hinted, or from a sample if the call waits for the device anyway.
template <class G>
double estimate_density(const Context& ctx, const MsmJob<G>& job) {
  if (job.density) return std::max(least_density, *job.density);
  const auto& all = job.scalars.elements();
  const bool waits = job.sums.location().memory == Memory::host || all.location().memory == Memory::host;
  return waits ? sampled_density(ctx, all, job.format) : 1;
}

/// Besides what Buckets asks of it, `Card` has holds(view), transfers(), compute_capability() and
/// multiprocessors().
template <class G, class Card>
class MsmPipeline {
  using Integer = typename G::Scalar::Integer;
  using Piece = typename Buckets<G, Card>::Piece;

 public:
  MsmPipeline(const Context& ctx, const Card& card, const MsmJob<G>& job)
      : ctx_{ctx},
        card_{card},
        job_{job},
        problem_{describe()},
        plan_{plan_msm(problem_, [&](std::size_t wanted) { return Queue::of(ctx).room(wanted); })},
        pieces_per_sum_{divide_up(problem_.length, plan_.piece_length)} {}

  void run() {
    const std::size_t pieces = pieces_per_sum_ * divide_up(problem_.sums, plan_.piece_sums);
    const bool overlap = pieces > 1 && (problem_.upload_scalars || problem_.upload_points);
    const Context transfers = overlap ? card_.transfers() : ctx_;
    Buckets<G, Card> buckets{ctx_, card_, job_, plan_};
    Stage stages[2];
    for (std::size_t i = 0; i < std::min<std::size_t>(pieces, 2); ++i) stages[i] = make_stage();

    transfers.wait_for(ctx_);
    Piece piece = fetch(transfers, 0, stages[0]);
    for (std::size_t index = 0; index < pieces; ++index) {
      // This piece has arrived, and the one before it has let go of the stage that the next will take.
      ctx_.wait_for(transfers);
      transfers.wait_for(ctx_);
      buckets.add(piece, index % pieces_per_sum_ == 0);
      const std::size_t sums = piece.sums;
      if (index + 1 < pieces) piece = fetch(transfers, index + 1, stages[(index + 1) % 2]);
      if ((index + 1) % pieces_per_sum_ == 0) buckets.reduce(job_.sums.slice(first_sum(index), sums));
    }
  }

 private:
  /// Where a piece's host arrays land.
  struct Stage {
    Buffer<Integer> scalars;
    Buffer<Affine<G>> points;
  };

  MsmProblem describe() const {
    return {.sums = job_.sums.size(),
            .length = job_.scalars.length(),
            .scalar_bytes = sizeof(Integer),
            .coordinate_bytes = sizeof(typename G::Field),
            .signed_bits = job_.format.signed_bits(),
            .half_bits = Endomorphism<G>::get().splitter.signed_bits(),
            .table_copies = job_.table.copies,
            .table_span_bits = job_.table.span_bits,
            .point_sets = job_.point_sets,
            .upload_scalars = !card_.holds(job_.scalars.elements()),
            .upload_points = job_.table.copies == 1 && !card_.holds(job_.table.points),
            .sums_to_host = job_.sums.location().memory == Memory::host,
            .density = estimate_density(ctx_, job_),
            .compute_capability = card_.compute_capability(),
            .multiprocessors = card_.multiprocessors(),
            .resident_threads = card_.template threads_for<typename Buckets<G, Card>::Accumulate>(),
            .overrides = job_.overrides};
  }

  Stage make_stage() const {
    return {
        problem_.upload_scalars ? Buffer<Integer>(ctx_, plan_.piece_sums * plan_.piece_length)
                                : Buffer<Integer>(),
        problem_.upload_points ? Buffer<Affine<G>>(ctx_, plan_.piece_points(problem_)) : Buffer<Affine<G>>()};
  }

  std::size_t first_sum(std::size_t piece) const { return piece / pieces_per_sum_ * plan_.piece_sums; }

  /// A piece holds whole sums or a part of one, so its points are consecutive.
  Piece fetch(const Context& transfers, std::size_t index, Stage& stage) const {
    const std::size_t sum = first_sum(index);
    const std::size_t term = index % pieces_per_sum_ * plan_.piece_length;
    const std::size_t sums = std::min(plan_.piece_sums, problem_.sums - sum);
    const std::size_t length = std::min(plan_.piece_length, problem_.length - term);
    const Batch<const Integer>& scalars = job_.scalars;
    const std::size_t set = sum % job_.point_sets;
    const bool wraps = set + sums > job_.point_sets;
    Piece piece{
        sums,
        length,
        scalars[sum].slice(term, length).data(),
        scalars.vector_stride(),
        scalars.element_stride(),
        wraps ? job_.table.points : job_.table.points.slice(set * problem_.length + term, sums * length),
        wraps ? set : 0};

    if (problem_.upload_scalars) {
      const std::size_t at_once = scalars.layout() == Layout::rows ? sums : 1;
      for (std::size_t v = 0; v < sums; v += at_once) {
        const View<const Integer> from{piece.scalars + v * piece.vector_stride, at_once * length,
                                       scalars.elements().location(), piece.element_stride};
        verglas::copy(transfers, from, stage.scalars.view().slice(v * length, from.size()));
      }
      piece = {sums, length, stage.scalars.data(), length, 1, piece.points, piece.first_set};
    }
    if (problem_.upload_points) {
      const View<Affine<G>> landed = stage.points.view().first(piece.points.size());
      verglas::copy(transfers, piece.points, landed);
      piece.points = landed;
    }
    return piece;
  }

  const Context& ctx_;
  const Card& card_;
  const MsmJob<G>& job_;
  MsmProblem problem_;
  MsmPlan plan_;
  std::size_t pieces_per_sum_;
};

}  // namespace verglas::detail
