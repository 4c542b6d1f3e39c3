#include "msm/cuda/plan.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "msm/cuda/cost_model.hpp"
#include "verglas/base/error.hpp"

namespace verglas::detail {
namespace {

constexpr int max_window_bits = 2 * SortShape::max_bin_bits + 1;
constexpr int max_affine_levels = 5;
/// Positions are 32-bit, and a point's index leaves room for a sign and for the images.
constexpr std::size_t max_piece_entries = std::size_t{1} << 31;
constexpr std::size_t max_piece_terms = std::size_t{1} << 27;
constexpr std::size_t max_piece_buckets = std::size_t{1} << 27;
constexpr std::size_t min_piece_length = 256;
constexpr std::size_t max_sums_on_host = 8;
/// A longer slice saves under 1% and costs gigabytes.
constexpr std::size_t max_slice_entries = std::size_t{1} << 27;

/// Hands out aligned offsets.
struct Cursor {
  std::size_t end = 0;

  std::size_t take(std::size_t bytes) { return std::exchange(end, end + round_up(bytes, 256)); }
};

MsmScratch lay_out(const MsmProblem& problem, const MsmPlan& plan) {
  const SortShape shape = plan.sort_shape(plan.piece_sums, plan.piece_length);
  const std::size_t affine = 2 * problem.coordinate_bytes;
  const std::size_t xyzz = 4 * problem.coordinate_bytes;
  const std::size_t threads = plan.accumulating_threads;

  MsmScratch scratch{};
  Cursor kept;
  scratch.buckets = kept.take((shape.buckets() + 1) * xyzz);
  scratch.offsets = kept.take((shape.buckets() + 1) * 4);
  scratch.entries = kept.take(shape.max_entries() * 4);
  scratch.spills = kept.take(threads * spill_record_bytes);
  scratch.spilled_sums = kept.take(threads * xyzz);
  scratch.images = kept.take(plan.endomorphism ? plan.piece_points(problem) * affine : 0);

  Cursor sorting = kept;
  scratch.digits = sorting.take(shape.digits() * 4);
  scratch.sort = sorting.take(shape.scratch_bytes());

  Cursor pairing = kept;
  for (int level = 0; level < std::min(plan.affine_levels, 2); ++level) {
    scratch.levels[level] = pairing.take(round_up(plan.slice_entries >> (level + 1), 32) * affine);
  }

  Cursor reducing = kept;
  scratch.worths = reducing.take((shape.buckets() >> plan.segment_bits) * xyzz);
  scratch.totals = reducing.take((shape.buckets() >> plan.segment_bits) * xyzz);
  scratch.set_worths = reducing.take(shape.sets() * xyzz);
  scratch.sums = reducing.take(plan.piece_sums * affine);
  scratch.bytes = std::max({sorting.end, pairing.end, reducing.end});
  return scratch;
}

/// The scratch, and two pieces of whatever is uploaded: one in use and one on its way.
std::size_t memory_needed(const MsmProblem& problem, const MsmPlan& plan) {
  const std::size_t scalars = problem.upload_scalars ? plan.piece_sums * plan.piece_length : 0;
  const std::size_t points = problem.upload_points ? plan.piece_points(problem) : 0;
  return plan.scratch.bytes + 2 * (scalars * problem.scalar_bytes + points * 2 * problem.coordinate_bytes);
}

class Search {
 public:
  Search(const MsmProblem& problem, std::size_t room) : problem_{problem}, model_{problem}, room_{room} {}

  /// Tries every window, with and without the endomorphism and the affine levels.
  void try_pieces(std::size_t sums, std::size_t length) {
    const MsmOverrides& forced = problem_.overrides;
    const bool can_split = problem_.table_copies == 1 && problem_.half_bits < problem_.signed_bits;
    for (const bool split : {false, true}) {
      if (split ? !can_split || forced.endomorphism < 0 : can_split && forced.endomorphism > 0) continue;
      const int widest =
          std::min(max_window_bits, bit_length(problem_.length * 2) +
                                        bit_length(static_cast<std::size_t>(problem_.table_copies)));
      for (int width = forced.window_bits > 0 ? forced.window_bits : widest; width > 0; --width) {
        WindowLayout layout =
            split ? WindowLayout::covering(problem_.half_bits, problem_.half_bits, width)
                  : WindowLayout::covering(problem_.signed_bits, problem_.table_span_bits, width);
        if (split) layout.copies = 2;
        width = layout.max_width();
        try_levels({.layout = layout, .endomorphism = split, .piece_sums = sums, .piece_length = length});
        if (forced.window_bits > 0) break;
      }
    }
  }

  const std::optional<MsmPlan>& best() const { return best_; }
  std::size_t least_memory() const { return least_memory_; }

 private:
  int best_segment_bits(MsmPlan plan) const {
    constexpr int longest = 5;
    const auto time = [&](int bits) {
      plan.segment_bits = bits;
      return model_.reducing(plan);
    };
    int best = 0;
    for (int bits = 1; bits <= std::min(longest, plan.layout.max_width() - 1); ++bits) {
      if (best == 0 || time(bits) < time(best)) best = bits;
    }
    return best;
  }

  void try_levels(MsmPlan plan) {
    plan.finishes_on_host = problem_.sums_to_host && plan.piece_sums <= max_sums_on_host;
    plan.segment_bits = best_segment_bits(plan);
    const int forced = problem_.overrides.affine_levels;
    const int last = forced != 0 ? std::max(forced, 0) : max_affine_levels;
    for (plan.affine_levels = std::max(forced, 0); plan.affine_levels <= last; ++plan.affine_levels) {
      const SortShape shape = plan.sort_shape(plan.piece_sums, plan.piece_length);
      if (shape.max_entries() > max_piece_entries || shape.buckets() > max_piece_buckets) return;
      // Levels cannot pay before every thread has a batch's worth of pairs.
      const bool too_few = shape.digits() >> plan.affine_levels < 8 * problem_.resident_threads;
      if (forced == 0 && plan.affine_levels > 0 && too_few) return;
      try_slices(plan, shape.max_entries());
    }
  }

  /// Takes the longest slice that fits.
  void try_slices(MsmPlan plan, std::size_t entries) {
    const std::size_t forced = problem_.overrides.slice_entries;
    std::size_t slices =
        plan.affine_levels == 0 ? 1 : divide_up(entries, forced > 0 ? forced : max_slice_entries);
    for (int attempt = 0; attempt < (plan.affine_levels == 0 ? 1 : 5); ++attempt, slices *= 2) {
      plan.slice_entries = round_up(divide_up(entries, slices), 1 << plan.affine_levels);
      plan.accumulating_threads = static_cast<std::uint32_t>(std::min(
          problem_.resident_threads, divide_up(plan.slice_entries >> plan.affine_levels, min_thread_share)));
      plan.scratch = lay_out(problem_, plan);
      const std::size_t memory = memory_needed(problem_, plan);
      least_memory_ = std::min(least_memory_, memory);
      if (memory > room_) continue;
      if (const double time = model_.time(plan); time < least_time_) {
        least_time_ = time;
        best_ = plan;
      }
      return;
    }
  }

  const MsmProblem& problem_;
  CostModel model_;
  std::size_t room_;
  std::optional<MsmPlan> best_;
  double least_time_ = std::numeric_limits<double>::infinity();
  std::size_t least_memory_ = std::numeric_limits<std::size_t>::max();
};

/// The most terms in a piece. What is uploaded comes in several, so that adding one hides the transfer of the
/// next.
std::size_t piece_term_limit(const MsmProblem& problem) {
  constexpr std::size_t worth_overlapping = std::size_t{1} << 18;
  const std::size_t terms = problem.sums * problem.length;
  const std::size_t pieces = problem.upload_points ? 12 : problem.upload_scalars ? 4 : 1;
  return std::min(std::max(divide_up(terms, pieces), worth_overlapping), max_piece_terms);
}

/// Tries ever smaller pieces, each as even as can be, until a few sizes have fitted.
Search search(const MsmProblem& problem, std::size_t room, int fitting_sizes) {
  const MsmOverrides& forced = problem.overrides;
  const std::size_t limit = piece_term_limit(problem);
  std::size_t pieces = divide_up(problem.length, forced.piece_length > 0 ? forced.piece_length : limit);
  std::size_t groups =
      divide_up(problem.sums,
                forced.piece_sums > 0 ? forced.piece_sums : std::max<std::size_t>(limit / problem.length, 1));
  if (pieces > 1) groups = problem.sums;
  Search result{problem, room};
  for (;;) {
    const std::size_t sums = divide_up(problem.sums, groups);
    const std::size_t length = divide_up(problem.length, pieces);
    result.try_pieces(sums, length);
    if (result.best() && --fitting_sizes == 0) return result;
    if (sums == 1 && length <= min_piece_length) return result;
    std::size_t& cuts = sums > 1 ? groups : pieces;
    cuts += divide_up(cuts, 2);
  }
}

}  // namespace

MsmPlan plan_msm(const MsmProblem& problem, const std::function<std::size_t(std::size_t)>& room) {
  const Search unlimited = search(problem, std::numeric_limits<std::size_t>::max(), 1);
  const std::size_t wanted = unlimited.best() ? memory_needed(problem, *unlimited.best()) : 0;
  const std::size_t available = room(wanted);
  if (unlimited.best() && available == wanted) return *unlimited.best();

  const Search limited = search(problem, available, 8);
  if (!limited.best()) {
    fail(ErrorCode::out_of_memory, "msm: out of memory: at least ", limited.least_memory(),
         " bytes are needed, and ", available, " are free");
  }
  return *limited.best();
}

}  // namespace verglas::detail
