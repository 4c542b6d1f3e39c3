// Points with known logarithms, which give an MSM of any size a cheap answer.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "testkit/inputs.hpp"
#include "verglas/curve/group.hpp"

namespace verglas::testkit {

/// An endless sequence that repeats `distinct` random points.
template <class G>
class KnownPoints {
  using Scalar = typename G::Scalar;

 public:
  /// Each point is the sum of one from each of two short random lists, so it costs one addition.
  KnownPoints(std::size_t distinct, std::uint64_t seed) {
    const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(distinct))) + 1;
    const auto logs = uniform_elements<Scalar>(2 * side, seed);
    const auto terms = tabulate(2 * side, [&](std::size_t i) { return logs[i] * Affine<G>::generator(); });
    logs_ = tabulate(distinct, [&](std::size_t i) { return logs[i % side] + logs[side + i / side]; });
    points_ = normalize(
        tabulate(distinct, [&](std::size_t i) { return terms[i % side] + terms[side + i / side]; }));
  }

  const Affine<G>& point(std::size_t i) const { return points_[i % points_.size()]; }
  const Scalar& log(std::size_t i) const { return logs_[i % logs_.size()]; }

  std::vector<Affine<G>> on_host(std::size_t count) const {
    return tabulate(count, [&](std::size_t i) { return point(i); });
  }

  Buffer<Affine<G>> on_device(const Context& ctx, std::size_t count) const {
    return upload_repeated(ctx, points_, count);
  }

  /// The sum of scalars[i] times point(first + i).
  Affine<G> sum(std::span<const Scalar> scalars, std::size_t first = 0) const {
    const Scalar total = sum_over_ranges(scalars.size(), [&](std::size_t begin, std::size_t end) {
      Scalar partial{};
      for (std::size_t i = begin; i < end; ++i) partial += scalars[i] * log(first + i);
      return partial;
    });
    return (total * Affine<G>::generator()).affine();
  }

 private:
  std::vector<Scalar> logs_;
  std::vector<Affine<G>> points_;
};

}  // namespace verglas::testkit
