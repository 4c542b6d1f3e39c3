// One thread's share of a sum: fills the buckets of some windows, and adds them up by their weights.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "msm/cpu/buckets.hpp"
#include "msm/cpu/plan.hpp"
#include "msm/cpu/terms.hpp"
#include "verglas/curve/jacobian.hpp"

namespace verglas::detail::cpu {

/// Running sums would be one long chain of additions, which no batch can take. So the buckets are summed as a
/// small MSM of their own, whose scalars are their weights: into buckets for each half of the weight, and
/// those into one bucket for each bit.
template <class G>
class TaskSum {
 public:
  static Jacobian<G> of(const Context& ctx, const MsmKernel<G>& kernel, const Terms<G>& terms,
                        const WindowLayout& layout, const Task& task) {
    TaskSum sum{ctx, kernel, terms, layout, task};
    if (const Endomorphism<G>* endomorphism = terms.endomorphism()) {
      // The image of a sum is the sum of the images, and there are fewer buckets than points.
      sum.add_terms(1);
      sum.buckets_.map(sum.first_bit_bucket_,
                       [&](const Affine<G>& point) { return endomorphism->image(point); });
    }
    sum.add_terms(0);
    sum.add_by_halves();
    sum.add_by_bits();
    return sum.add_bits();
  }

 private:
  /// A segment, and where its buckets lie: those for weights from 1, then for low and high halves from 0.
  struct Placed : Segment {
    BucketShape shape;
    std::size_t first;

    std::size_t first_low() const { return first + shape.buckets(); }
    std::size_t first_high() const { return first_low() + shape.low_buckets(); }
    std::size_t end() const { return first + shape.all_buckets(); }
  };

  TaskSum(const Context& ctx, const MsmKernel<G>& kernel, const Terms<G>& terms, const WindowLayout& layout,
          const Task& task)
      : terms_{&terms},
        layout_{layout},
        segments_{place(task, layout)},
        first_bit_bucket_{segments_.back().end()},
        bits_{static_cast<std::size_t>(layout.first_bit(segments_.back().window + 1))},
        buckets_{ctx, first_bit_bucket_ + bits_, kernel} {}

  static std::vector<Placed> place(const Task& task, const WindowLayout& layout) {
    std::vector<Placed> placed;
    for (const Segment& segment : task.segments) {
      placed.push_back({segment, {layout.width(segment.window)}, placed.empty() ? 0 : placed.back().end()});
    }
    return placed;
  }

  void add(std::size_t bucket, PointRef<G> point) { buckets_.add(static_cast<std::uint32_t>(bucket), point); }

  void add_terms(int part) {
    constexpr std::size_t longest_run = 256;
    const std::size_t size = terms_->size();
    const std::size_t run = divide_up(size, slice_count * divide_up(size, slice_count * longest_run));
    for (const Placed& segment : segments_) {
      for (std::size_t round = 0; round < size; round += slice_count * run) {
        const auto start = [&](int slice) {
          return std::min(size, round + static_cast<std::size_t>(slice) * run);
        };
        for (int copy = 0; copy < layout_.copies; ++copy) {
          add_run(segment, part, copy, start(segment.first_slice), start(segment.end_slice));
        }
      }
    }
    buckets_.settle();
  }

  void add_run(const Placed& segment, int part, int copy, std::size_t begin, std::size_t end) {
    const int first_bit = copy * layout_.span_bits + layout_.first_bit(segment.window);
    const DigitReader digits = terms_->digits(part, first_bit, segment.shape.width);
    const Affine<G>* points = terms_->point(0, copy);
    const std::size_t stride = terms_->point_stride();
    const std::size_t first = segment.first;
    for (std::size_t i = begin; i < end; ++i) {
      const std::int64_t digit = digits[i];
      if (digit != 0)
        add(first + static_cast<std::size_t>(std::abs(digit)) - 1, {points + i * stride, digit < 0});
    }
  }

  void add_by_halves() {
    for (const Placed& segment : segments_) {
      const BucketShape& shape = segment.shape;
      for (std::size_t weight = 1; weight <= shape.buckets(); ++weight) {
        const PointRef<G> sum = buckets_[segment.first + weight - 1];
        if (sum.is_infinity()) continue;
        if (const std::size_t low = weight & (shape.low_buckets() - 1); low != 0)
          add(segment.first_low() + low, sum);
        if (const std::size_t high = weight >> shape.low_width(); high != 0)
          add(segment.first_high() + high, sum);
      }
    }
    buckets_.settle();
  }

  void add_by_bits() {
    for (const Placed& segment : segments_) {
      const int bit = layout_.first_bit(segment.window);
      spread(segment.first_low(), segment.shape.low_buckets(), bit);
      spread(segment.first_high(), segment.shape.high_buckets(), bit + segment.shape.low_width());
    }
    buckets_.settle();
  }

  /// Bucket first + h has the weight h 2^lowest_bit.
  void spread(std::size_t first, std::size_t count, int lowest_bit) {
    for (std::size_t half = 1; half < count; ++half) {
      const PointRef<G> sum = buckets_[first + half];
      for (std::size_t rest = sum.is_infinity() ? 0 : half; rest != 0; rest &= rest - 1) {
        add(first_bit_bucket_ + static_cast<std::size_t>(lowest_bit + std::countr_zero(rest)), sum);
      }
    }
  }

  Jacobian<G> add_bits() const {
    Jacobian<G> total{};
    for (std::size_t bit = bits_; bit-- > 0;) {
      if (!total.is_infinity()) total = total.doubled();
      if (const PointRef<G> sum = buckets_[first_bit_bucket_ + bit]; !sum.is_infinity()) total += sum.value();
    }
    return total;
  }

  const Terms<G>* terms_;
  WindowLayout layout_;
  std::vector<Placed> segments_;
  std::size_t first_bit_bucket_;
  std::size_t bits_;
  AffineBuckets<G> buckets_;
};

}  // namespace verglas::detail::cpu
