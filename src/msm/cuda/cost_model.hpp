// Estimates how long a plan takes. It only has to rank plans, and those near the best differ little.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "msm/cuda/plan.hpp"
#include "msm/cuda/tuning.hpp"

namespace verglas::detail {

/// Times are in wide multiply-adds of the whole card, the unit that bounds all field arithmetic.
class CostModel {
 public:
  explicit CostModel(const MsmProblem& problem)
      : problem_{problem},
        tuning_{msm_tuning(problem.compute_capability)},
        product_{product_cost(problem.coordinate_bytes)},
        lanes_{128.0 * problem.multiprocessors} {}

  /// Of the whole call, leaving out transfers.
  double time(const MsmPlan& plan) const {
    const WindowLayout& layout = plan.layout;
    const double sums = real(plan.piece_sums);
    const double digits = sums * real(plan.piece_length) * layout.copies * layout.windows;
    const double entries = digits * problem_.density;
    const double buckets = used_buckets(plan);
    const double stored_buckets = std::ldexp(sums * layout.windows, layout.max_width() - 1);
    const double runs = buckets * -std::expm1(-entries / buckets);
    const double pieces = real(divide_up(problem_.length, plan.piece_length));

    // Sorting is bound by latency, and takes as long as moving twice the bytes that it does.
    const double sorting = moving(24 * digits + 42 * entries + 24 * stored_buckets) + launches(14);
    const double images = plan.endomorphism ? real(plan.piece_points(problem_)) * coordinates(5) : 0;
    const double piece = sorting + images + adding(plan, entries, runs) + runs * coordinates(8);
    const double group = pieces * piece + reducing(plan) + stored_buckets * coordinates(6);
    return group * real(divide_up(problem_.sums, plan.piece_sums));
  }

  /// The time to reduce a piece's buckets, which alone depends on the segments.
  double reducing(const MsmPlan& plan) const {
    const double segments = std::ldexp(used_buckets(plan), -plan.segment_bits);
    const int levels = plan.layout.max_width() - 1 - plan.segment_bits;
    // Blocks that hold unused buckets alone finish at once, but still take their turn. One warp cannot fill a
    // scheduler.
    const double launched = std::ldexp(real(plan.piece_sums) * plan.layout.windows, levels);
    const double turns = std::max(std::min(std::ceil(launched / lanes_), segments / lanes_ + 1), 1.3);
    const double running = std::ldexp(2 * turns, plan.segment_bits);
    const double joining = 3 * segments / lanes_ + levels;
    const double finishing = plan.finishes_on_host
                                 ? host_time * (plan.layout.windows * (levels + 1) * full_addition +
                                                plan.layout.span_bits * doubling)
                                 : levels * (full_addition + doubling) +
                                       (plan.layout.span_bits - plan.layout.max_width()) * doubling;
    return in_sequence((running + joining) * full_addition + finishing) + launches(levels);
  }

 private:
  // In products, as measured within the kernels.
  static constexpr double mixed_addition = 10.8;
  static constexpr double full_addition = 15;
  static constexpr double affine_addition = 6;
  static constexpr double inversion = 45;
  static constexpr double doubling = 10;
  /// A CPU core's time over that of a card's thread.
  static constexpr double host_time = 0.07;

  static double real(auto value) { return static_cast<double>(value); }

  /// A window one bit narrower than the widest uses half of its set.
  static double used_buckets(const MsmPlan& plan) {
    const WindowLayout& layout = plan.layout;
    return std::ldexp(real(plan.piece_sums) * (layout.windows + layout.span_bits % layout.windows),
                      layout.span_bits / layout.windows - 1);
  }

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
    // A run that many threads share is merged by a tree, with three additions for each level of four.
    const double merging = 1 + 3 * std::max(1.0, std::log2(slices * plan.accumulating_threads / runs) / 2);
    double time = slices * (launches(8) + in_sequence(merging * full_addition));
    for (int level = 0; level < plan.affine_levels; ++level) {
      left /= 2;
      // Arithmetic hides two thirds of the traffic. The first level's gathers waste half of what they fetch.
      time += left * (affine_addition * product_ + coordinates(level == 0 ? 20 : 10) / 3);
      time += slices * (launches(1) + real(problem_.resident_threads) * inversion * product_);
    }
    return time + std::max(left * mixed_addition * product_, in_sequence(min_thread_share * mixed_addition));
  }

  const MsmProblem& problem_;
  MsmTuning tuning_;
  double product_;
  double lanes_;
};

}  // namespace verglas::detail
