// Chooses the windows of one sum on the CPU, and cuts them into tasks of equal cost.
#pragma once

#include <cstddef>
#include <vector>

#include "msm/digits.hpp"

namespace verglas::detail::cpu {

/// The sizes of the integers that multiply a sum's points. The endomorphism makes two for each point.
struct Profile {
  /// Entry b counts the magnitudes of exactly b bits.
  std::vector<std::size_t> by_bit_length;

  /// For `count` integers that all need `signed_bits`.
  static Profile uniform(std::size_t count, int signed_bits);
};

/// The terms are dealt in turn, in short runs, to this many slices, so that every slice is a fair sample.
inline constexpr int slice_count = 64;

/// One window of the terms in some of the slices.
struct Segment {
  int window;
  int first_slice;
  int end_slice;
};

/// Segments that one thread adds up together, sharing its inversions.
struct Task {
  std::vector<Segment> segments;
  /// In additions.
  double cost = 0;
};

struct Limits {
  int threads;
  /// Of one task.
  std::size_t max_buckets;
  /// 0 to choose it.
  int window_bits;
  /// The distance between the multiples in the table of points.
  int span_bits;
  std::size_t point_bytes;
};

struct Plan {
  WindowLayout layout{};
  /// The dearest first. There are none if every integer is zero.
  std::vector<Task> tasks;
  double cost = 0;
};

Plan make_plan(const Profile& profile, const Limits& limits);

/// A window's buckets are summed in two steps, through the low and the high half of their weights' bits.
struct BucketShape {
  int width;

  std::size_t buckets() const { return std::size_t{1} << (width - 1); }
  int low_width() const { return width / 2; }
  /// One for each value of a half, though that for zero stays empty.
  std::size_t low_buckets() const { return std::size_t{1} << low_width(); }
  std::size_t high_buckets() const { return (buckets() >> low_width()) + 1; }
  std::size_t all_buckets() const { return buckets() + low_buckets() + high_buckets(); }
};

}  // namespace verglas::detail::cpu
