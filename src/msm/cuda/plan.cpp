#include "msm/cuda/plan.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "msm/cuda/tuning.hpp"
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
/// A longer slice saves under 1% and costs gigabytes.
constexpr std::size_t max_slice_entries = std::size_t{1} << 27;

double real(auto value) { return static_cast<double>(value); }

/// Hands out aligned offsets.
struct Cursor {
  std::size_t end = 0;

  std::size_t take(std::size_t bytes) { return std::exchange(end, end + round_up(bytes, 256)); }
};

std::size_t piece_points(const MsmProblem& problem, const MsmPlan& plan) {
  return plan.piece_length * (problem.shared_points ? 1 : plan.piece_sums);
}

MsmScratch lay_out(const MsmProblem& problem, const MsmPlan& plan) {
  const SortShape shape = plan.sort_shape(plan.piece_sums, plan.piece_length);
  const std::size_t affine = 2 * problem.coordinate_bytes;
  const std::size_t xyzz = 4 * problem.coordinate_bytes;
  const std::size_t threads = std::min(problem.resident_threads, shape.max_entries() / min_thread_share + 1);

  MsmScratch scratch{};
  Cursor kept;
  scratch.buckets = kept.take(shape.buckets() * xyzz);
  scratch.offsets = kept.take((shape.buckets() + 1) * 4);
  scratch.entries = kept.take(shape.max_entries() * 4);
  scratch.spills = kept.take(threads * spill_record_bytes);
  scratch.spilled_sums = kept.take(threads * xyzz);
  scratch.images = kept.take(plan.endomorphism ? piece_points(problem, plan) * affine : 0);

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
  const std::size_t points = problem.upload_points ? piece_points(problem, plan) : 0;
  return plan.scratch.bytes + 2 * (scalars * problem.scalar_bytes + points * 2 * problem.coordinate_bytes);
}

/// Times are in wide multiply-adds of the whole card, the unit that bounds all field arithmetic.
class CostModel {
 public:
  explicit CostModel(const MsmProblem& problem)
      : problem_{problem},
        tuning_{msm_tuning(problem.compute_capability)},
        product_{product_cost(problem.coordinate_bytes)},
        lanes_{128.0 * problem.multiprocessors} {}

  double time(const MsmPlan& plan) const {
    const WindowLayout& layout = plan.layout;
    const double sums = real(plan.piece_sums);
    const double digits = sums * real(plan.piece_length) * layout.copies * layout.windows;
    const double entries = digits * problem_.density;
    const int narrow = layout.span_bits / layout.windows;
    const double buckets =
        std::ldexp(sums * (layout.windows + layout.span_bits % layout.windows), narrow - 1);
    const double stored_buckets = std::ldexp(sums * layout.windows, layout.max_width() - 1);
    const double runs = buckets * -std::expm1(-entries / buckets);
    const double pieces = real(divide_up(problem_.length, plan.piece_length));

    const double sorting = moving(12 * digits + 40 * entries + 24 * stored_buckets) + launches(14);
    const double images = plan.endomorphism ? real(piece_points(problem_, plan)) * coordinates(5) : 0;
    const double piece = sorting + images + adding(plan, entries, runs) + runs * coordinates(8);
    // The first point of each bucket is copied, not added.
    const double group = pieces * piece - runs * mixed_addition * product_ + reducing(plan, buckets) +
                         stored_buckets * coordinates(6);
    return group * real(divide_up(problem_.sums, plan.piece_sums));
  }

 private:
  // In products.
  static constexpr double mixed_addition = 9.4;
  static constexpr double full_addition = 14;
  static constexpr double affine_addition = 6.2;
  static constexpr double inversion = 36;

  /// A quadratic extension's three products on half the limbs cost about as much.
  static double product_cost(std::size_t bytes) { return 2.1 * real(bytes / 4) * real(bytes / 4); }

  double moving(double bytes) const { return bytes * tuning_.products_per_byte; }
  double coordinates(double count) const { return moving(count * real(problem_.coordinate_bytes)); }
  double launches(double count) const {
    return count * tuning_.products_per_launch * problem_.multiprocessors;
  }

  /// One thread's work takes as long as a warp's on every scheduler.
  double in_sequence(double products) const { return products * product_ * lanes_; }

  double adding(const MsmPlan& plan, double entries, double runs) const {
    const double granule = real(1 << plan.affine_levels);
    double left = std::max(entries + runs * (granule - 1) / 2, runs * granule);
    const double slices = std::ceil(left / real(plan.slice_entries));
    double time = slices * (launches(8) + in_sequence(4 * full_addition));
    for (int level = 0; level < plan.affine_levels; ++level) {
      left /= 2;
      // Memory and arithmetic overlap only in part, and the first level's gathers waste half of what they
      // fetch.
      const double traffic = coordinates(level == 0 ? 20 : 10);
      const double arithmetic = affine_addition * product_;
      time += left * std::hypot(arithmetic, traffic * 0.7);
      time += slices * (launches(1) + real(problem_.resident_threads) * inversion * product_);
    }
    return time + std::max(left * mixed_addition * product_, in_sequence(min_thread_share * mixed_addition));
  }

  double reducing(const MsmPlan& plan, double buckets) const {
    const double segment = real(1 << plan.segment_bits);
    const int levels = plan.layout.max_width() - 1 - plan.segment_bits;
    const double work = buckets * (2 + 3 / segment) * full_addition * product_;
    return std::max(work, in_sequence(2 * segment * full_addition)) + launches(levels) +
           in_sequence(2.7 * levels * full_addition) + in_sequence(plan.layout.span_bits * 0.5);
  }

  const MsmProblem& problem_;
  MsmTuning tuning_;
  double product_;
  double lanes_;
};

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
        try_levels({layout, split, 0, sums, length, 0, 0, {}});
        if (forced.window_bits > 0) break;
      }
    }
  }

  const std::optional<MsmPlan>& best() const { return best_; }
  std::size_t least_memory() const { return least_memory_; }

 private:
  void try_levels(MsmPlan plan) {
    const int forced = problem_.overrides.affine_levels;
    const int last = forced != 0 ? std::max(forced, 0) : max_affine_levels;
    for (plan.affine_levels = std::max(forced, 0); plan.affine_levels <= last; ++plan.affine_levels) {
      const SortShape shape = plan.sort_shape(plan.piece_sums, plan.piece_length);
      if (shape.max_entries() > max_piece_entries || shape.buckets() > max_piece_buckets) return;
      // Levels cannot pay before every thread has a batch's worth of pairs.
      if (forced == 0 && plan.affine_levels > 0 &&
          shape.digits() >> plan.affine_levels < 8 * problem_.resident_threads)
        return;

      // Enough segments to fill the card, but none so long that the last ones leave it idle.
      const std::size_t per_thread = 2 * shape.buckets() / problem_.resident_threads;
      plan.segment_bits = std::min({std::max(bit_length(per_thread), 1), 5, shape.bucket_bits});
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
