#include "msm/cpu/plan.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

namespace verglas::detail::cpu {
namespace {

// Costs, in additions of two points.
constexpr double cost_of_digit = 0.02;
constexpr double cost_of_bucket = 0.05;
/// Two additions to sum it and a product for the endomorphism, less the addition that its first point saves.
constexpr double cost_of_used_bucket = 1.5;
/// Less work than this is not worth a thread, for the inversions and doublings that every task needs.
constexpr double least_share = 400;

/// Buckets within this size stay in a core's cache; each doubling beyond it slows an addition by a fraction.
constexpr std::size_t cached_bytes = std::size_t{512} << 10;
constexpr double slowdown_per_doubling = 0.025;
constexpr int widest_window = 20;

/// What it costs to add up a fraction of one window.
class WindowCost {
 public:
  WindowCost(double digits, double points, const BucketShape& shape, std::size_t point_bytes)
      : points_{points}, buckets_{static_cast<double>(shape.buckets())} {
    const double doublings = std::log2(buckets_ * static_cast<double>(point_bytes) / cached_bytes);
    of_terms_ = digits * cost_of_digit + points * (1 + slowdown_per_doubling * std::max(doublings, 0.0));
  }

  double of(double fraction) const { return of_terms(fraction) + of_buckets(fraction); }
  /// Whether a segment of this size would mostly sum buckets.
  bool wasteful(double fraction) const { return of_terms(fraction) < 2 * of_buckets(fraction); }

 private:
  double of_terms(double fraction) const { return fraction * of_terms_; }
  double of_buckets(double fraction) const {
    return buckets_ * (cost_of_bucket - cost_of_used_bucket * std::expm1(-fraction * points_ / buckets_));
  }

  double points_;
  double buckets_;
  double of_terms_ = 0;
};

/// `at_least[b]` counts the magnitudes of b bits or more.
std::vector<WindowCost> window_costs(const std::vector<std::size_t>& at_least, const WindowLayout& layout,
                                     std::size_t point_bytes) {
  std::vector<WindowCost> costs;
  for (int window = 0; window < layout.windows; ++window) {
    std::size_t points = 0;
    for (int copy = 0; copy < layout.copies; ++copy) {
      const int bit = std::max(copy * layout.span_bits + layout.first_bit(window), 1);
      if (bit < std::ssize(at_least)) points += at_least[static_cast<std::size_t>(bit)];
    }
    costs.emplace_back(static_cast<double>(at_least[0]) * layout.copies, static_cast<double>(points),
                       BucketShape{layout.width(window)}, point_bytes);
  }
  return costs;
}

/// Lays the windows end to end, and cuts that into one share for each thread. A share with too many buckets
/// becomes several tasks.
Plan cut_into_tasks(const std::vector<WindowCost>& costs, const WindowLayout& layout, const Limits& limits) {
  double total = 0;
  for (const WindowCost& cost : costs) total += cost.of(1);
  const double threads =
      std::clamp(std::floor(total / least_share), 1.0, static_cast<double>(limits.threads));
  const double share = total / threads;
  const std::size_t most_buckets = std::min(limits.max_buckets, cached_bytes / limits.point_bytes);

  Plan plan{.layout = layout, .tasks = {}};
  double to_next_share = 0;  // From the start of this window.
  std::size_t buckets = 0;
  for (int window = 0; window < layout.windows; ++window) {
    const WindowCost& cost = costs[static_cast<std::size_t>(window)];
    const double whole = cost.of(1);
    const auto next_cut = [&](int first) {
      const double nearest =
          std::clamp(std::round(to_next_share / whole * slice_count), 1.0 * first, 1.0 * slice_count);
      const double before = (nearest - first) / slice_count;
      const double after = 1 - nearest / slice_count;
      if (!cost.wasteful(std::min(before, after))) return static_cast<int>(nearest);
      return before < after && first == 0 ? 0
             : cost.wasteful(after)       ? slice_count
                                          : static_cast<int>(nearest);
    };
    const std::size_t more = BucketShape{layout.width(window)}.all_buckets();
    for (int first = 0; first < slice_count;) {
      bool fresh = buckets + more > most_buckets;
      for (; next_cut(first) == first; to_next_share += share) fresh = true;
      if (fresh) {
        plan.tasks.emplace_back();
        buckets = 0;
      }
      const int end = next_cut(first);
      plan.tasks.back().segments.push_back({window, first, end});
      plan.tasks.back().cost += cost.of(static_cast<double>(end - first) / slice_count);
      buckets += more;
      first = end;
    }
    to_next_share -= whole;
  }

  // Threads take the tasks in order, each when it is free.
  std::ranges::sort(plan.tasks, std::greater{}, &Task::cost);
  std::vector<double> busy(static_cast<std::size_t>(limits.threads));
  for (const Task& task : plan.tasks) *std::ranges::min_element(busy) += task.cost;
  plan.cost = std::ranges::max(busy);
  return plan;
}

}  // namespace

Profile Profile::uniform(std::size_t count, int signed_bits) {
  Profile profile{std::vector<std::size_t>(static_cast<std::size_t>(signed_bits))};
  profile.by_bit_length.back() = count;
  return profile;
}

Plan make_plan(const Profile& profile, const Limits& limits) {
  std::vector<std::size_t> at_least = profile.by_bit_length;
  while (at_least.size() > 1 && at_least.back() == 0) at_least.pop_back();
  std::partial_sum(at_least.rbegin(), at_least.rend(), at_least.rbegin());
  const auto signed_bits = static_cast<int>(at_least.size());
  if (signed_bits == 1) return {};

  const std::size_t points = at_least[1] * static_cast<std::size_t>(divide_up(signed_bits, limits.span_bits));
  int widest = limits.window_bits > 0 ? limits.window_bits : std::min(bit_length(points) + 1, widest_window);
  while (widest > 1 && BucketShape{widest}.all_buckets() > limits.max_buckets) --widest;
  const int narrowest =
      limits.window_bits > 0 ? widest : std::clamp(widest - 12, std::min(2, widest), widest);

  Plan best;
  for (int width = widest, last_windows = 0; width >= narrowest; --width) {
    const auto layout = WindowLayout::covering(signed_bits, limits.span_bits, width);
    if (std::exchange(last_windows, layout.windows) == layout.windows) continue;
    Plan plan = cut_into_tasks(window_costs(at_least, layout, limits.point_bytes), layout, limits);
    if (best.tasks.empty() || plan.cost < best.cost) best = std::move(plan);
  }
  return best;
}

}  // namespace verglas::detail::cpu
