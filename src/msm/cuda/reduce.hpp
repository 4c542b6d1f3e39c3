// From buckets to sums. A set of buckets B_j is worth the sum of (j + 1) B_j.
//
// Running sums, two additions a bucket, reduce segment i of 2^s buckets to its worth W_i and its total T_i.
// That leaves the sum of W_i + 2^s i T_i. Splitting i into bits turns it into plain sums, one for each bit,
// which a tree finds together with one addition's latency for each level.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "msm/cuda/point_calls.hpp"
#include "msm/digits.hpp"
#include "runtime/wide_access.hpp"
#include "verglas/curve/xyzz.hpp"

namespace verglas::detail {

template <class G>
struct Segments {
  Xyzz<G>* worths;
  Xyzz<G>* totals;
  int size_bits;   ///< s
  int count_bits;  ///< A set has 2^count_bits segments.

  VERGLAS_HD std::size_t parts_each() const { return static_cast<std::size_t>(count_bits) + 1; }
};

template <class G>
struct SumSegments {
  const Xyzz<G>* buckets;
  Segments<G> segments;

  VERGLAS_HD void operator()(std::size_t segment) const {
    const Xyzz<G>* first = buckets + (segment << segments.size_bits);
    Xyzz<G> total{};
    Xyzz<G> worth{};
    VERGLAS_NO_UNROLL
    for (int j = (1 << segments.size_bits) - 1; j >= 0; --j) {
      PointCalls<G>::add(total, load(first + j));
      PointCalls<G>::add(worth, total);
    }
    store(segments.totals + segment, total);
    store(segments.worths + segment, worth);
  }
};

/// Joins neighbouring groups of 2^level segments, in place. Afterwards a group's first worth and first total
/// are the sums over the group, and the total at offset 2^k is the sum over the segments with bit k set. For
/// the new bit that is the right half's total, which is already in its place.
template <class G>
struct JoinSegments {
  Segments<G> segments;
  int level;

  VERGLAS_HD std::uint32_t additions_per_group() const { return static_cast<std::uint32_t>(level) + 2; }

  VERGLAS_HD void operator()(std::size_t item) const {
    const std::size_t group = static_cast<std::uint32_t>(item) / additions_per_group();
    const std::uint32_t part = static_cast<std::uint32_t>(item) % additions_per_group();
    Xyzz<G>* left =
        (part == 0 ? segments.worths : segments.totals + (1U << part >> 2)) + (group << (level + 1));
    Xyzz<G> sum = load(left);
    PointCalls<G>::add(sum, load(left + (std::size_t{1} << level)));
    store(left, sum);
  }
};

/// Gathers what the joins have left of each set: its worth, and then its total for each bit.
template <class G>
struct GatherParts {
  Segments<G> segments;
  Xyzz<G>* parts;

  VERGLAS_HD void operator()(std::size_t item) const {
    const std::size_t first = item / segments.parts_each() << segments.count_bits;
    const auto part = static_cast<std::uint32_t>(item % segments.parts_each());
    store(parts + item, load((part == 0 ? segments.worths : segments.totals + (1U << (part - 1))) + first));
  }
};

/// One sum from its sets' parts. It does the work of the next two functors, with one chain of doublings.
template <class G>
Affine<G> combine_parts(const Xyzz<G>* parts, const Segments<G>& segments, const WindowLayout& layout) {
  Xyzz<G> sum{};
  for (int window = layout.windows - 1; window >= 0; --window) {
    const Xyzz<G>* own = parts + static_cast<std::size_t>(window) * segments.parts_each();
    int doubled_to = layout.width(window);
    for (int part = segments.count_bits; part >= 0; --part) {
      const int weight = part == 0 ? 0 : segments.size_bits + part - 1;
      PointCalls<G>::shift_and_add(sum, std::exchange(doubled_to, weight) - weight, own[part]);
    }
  }
  return sum.affine();
}

template <class G>
struct FinishSets {
  Segments<G> segments;
  Xyzz<G>* set_worths;

  VERGLAS_HD void operator()(std::size_t set) const {
    const std::size_t first = set << segments.count_bits;
    Xyzz<G> worth{};
    VERGLAS_NO_UNROLL
    for (int bit = segments.count_bits - 1; bit >= -1; --bit) {
      const Xyzz<G>* addend = bit < 0 ? segments.worths + first : segments.totals + first + (1U << bit);
      PointCalls<G>::shift_and_add(worth, bit < 0 ? segments.size_bits : 1, load(addend));
    }
    store(set_worths + set, worth);
  }
};

/// Horner's rule over the windows of each sum.
template <class G>
struct CombineWindows {
  const Xyzz<G>* set_worths;
  WindowLayout layout;
  Affine<G>* sums;
  std::size_t stride;

  VERGLAS_HD void operator()(std::size_t index) const {
    const Xyzz<G>* worths = set_worths + index * static_cast<std::size_t>(layout.windows);
    Xyzz<G> sum = load(worths + layout.windows - 1);
    VERGLAS_NO_UNROLL
    for (int window = layout.windows - 2; window >= 0; --window) {
      PointCalls<G>::shift_and_add(sum, layout.width(window), load(worths + window));
    }
    store(sums + index * stride, sum.affine());
  }
};

}  // namespace verglas::detail
