// Brings rows of matrices to the device in pieces, while the piece before is hashed.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "hash/job.hpp"
#include "runtime/pieces.hpp"

namespace verglas::detail {

std::size_t total(std::span<const Range> ranges);

/// Hands out ranges, none of them empty, in parts.
class RangeQueue {
 public:
  explicit RangeQueue(std::span<const Range> ranges) : ranges_{ranges}, size_{total(ranges)} {}

  std::size_t size() const { return size_; }
  /// The next `count` items, or those that are left.
  std::vector<Range> take(std::size_t count);

 private:
  std::span<const Range> ranges_;
  std::size_t size_;
  std::size_t skipped_ = 0;
};

/// It lives inside a Call that has accepted the matrices.
class RowFeed {
 public:
  /// Takes resident segments for `count` rows, which follow `done` others.
  using Consume = std::function<void(std::vector<Segment> segments, std::size_t done, std::size_t count)>;

  RowFeed(const Context& ctx, const HashOverrides& overrides) : ctx_{ctx}, overrides_{overrides} {}

  /// Gives `consume` the rows in `ranges`, end to end. One range of resident rows is read where it lies.
  void feed(std::span<const Matrix> matrices, unsigned unit, std::span<const Range> ranges,
            const Consume& consume);

 private:
  bool needs_staging(const Matrix& matrix, std::span<const Range> ranges) const;
  /// Makes the slots large enough, and returns the rows that each holds.
  std::size_t reserve(std::size_t rows, std::size_t row_bytes, std::size_t slack);
  /// Copies the ranges into the current slot from `offset` on, and returns them as a matrix.
  Matrix stage(const Matrix& matrix, std::span<const Range> ranges, std::size_t offset);
  const Context& transfers();

  const Context& ctx_;
  HashOverrides overrides_;
  std::optional<Context> transfers_;
  std::array<Scratch, 2> slots_;
};

}  // namespace verglas::detail
