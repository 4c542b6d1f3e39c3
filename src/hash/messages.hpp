// Where a kernel finds its messages and puts its digests, and how threads share them.
#pragma once

#include <cstddef>

#include "verglas/base/bits.hpp"

namespace verglas::detail {

/// A part of every message of a job: `runs` runs of `length` units, which are bytes or prime-field elements.
/// Only extension elements that are not neighbours in memory make more than one run. Distances are in bytes.
struct Segment {
  const std::byte* data = nullptr;
  std::size_t message_pitch = 0;
  std::size_t length = 0;
  std::size_t stride = 0;
  unsigned unit = 1;
  std::size_t runs = 1;
  std::size_t run_pitch = 0;
};

/// Message i is part i of each segment in turn. No segment is empty.
struct Messages {
  static constexpr int max_inline = 4;

  int segments = 0;
  const Segment* table = nullptr;  ///< Holds them all, if there are too many for `inlined`.
  Segment inlined[max_inline];

  VERGLAS_INLINE Segment operator[](int i) const {
    if (table != nullptr) return table[i];
    return inlined[i];
  }
};

/// Units of one message that are evenly spaced.
struct Run {
  const std::byte* data;
  std::size_t message_pitch;
  std::size_t count;
  std::size_t stride;
  unsigned unit;
};

/// Walks through a message. All messages of a job have one shape, so it serves their neighbours too.
class Cursor {
 public:
  VERGLAS_INLINE Cursor(const Messages& messages, std::size_t message)
      : messages_{messages}, message_{message} {}

  VERGLAS_INLINE bool done() const { return segment_ == messages_.segments; }

  /// The units from here to the end of their run.
  VERGLAS_INLINE Run peek() const {
    const Segment s = messages_[segment_];
    return {s.data + message_ * s.message_pitch + run_ * s.run_pitch + offset_ * s.stride, s.message_pitch,
            s.length - offset_, s.stride, s.unit};
  }

  /// Passes the first `count` units of what peek() gave.
  VERGLAS_INLINE void advance(const Run& run, std::size_t count) {
    offset_ += count;
    if (count < run.count) return;
    offset_ = 0;
    if (++run_ < messages_[segment_].runs) return;
    run_ = 0;
    ++segment_;
  }

 private:
  const Messages& messages_;
  std::size_t message_;
  int segment_ = 0;
  std::size_t run_ = 0;
  std::size_t offset_ = 0;
};

/// Unit k of result i is at data + i * pitch + k * stride.
struct Output {
  std::byte* data = nullptr;
  std::size_t pitch = 0;
  std::size_t stride = 0;
};

inline constexpr unsigned hash_block_threads = 128;

/// `count` messages, cut into blocks of `span`.
///
/// With several levels, the results are the digests of a tree whose levels follow one another in memory, each
/// padded to a multiple of the arity, and the messages are the level before the first. A block then goes on
/// to the parents of its own results, and `span` is a multiple of arity^(levels - 1).
struct Work {
  std::size_t count = 0;
  int levels = 1;
  unsigned arity = 1;
  unsigned span = hash_block_threads;

  VERGLAS_INLINE std::size_t blocks() const { return divide_up(count, span); }
};

/// What one block hashes on each level: `count()` messages from `message()` on, to results from `result()`
/// on.
class BlockShare {
 public:
  VERGLAS_INLINE BlockShare(const Work& work, std::size_t block) : work_{work}, block_{block} {}

  VERGLAS_INLINE std::size_t message() const { return first_message_ + block_ * span_; }
  VERGLAS_INLINE std::size_t result() const { return first_result_ + block_ * span_; }
  VERGLAS_INLINE unsigned count() const {
    return static_cast<unsigned>(lesser<std::size_t>(span_, level_count() - block_ * span_));
  }

  /// Moves up a level, if there is one.
  VERGLAS_INLINE bool climb() {
    if (++level_ == work_.levels) return false;
    const auto below = static_cast<unsigned>(level_ == 1 ? work_.count : upper_count_);
    upper_count_ = divide_up(below, work_.arity);
    first_message_ += below;
    first_result_ += upper_count_ * work_.arity;
    span_ /= work_.arity;
    return true;
  }

 private:
  VERGLAS_INLINE std::size_t level_count() const { return level_ == 0 ? work_.count : upper_count_; }

  const Work& work_;
  std::size_t block_;
  int level_ = 0;
  // Only small levels are fused, so these fit 32 bits, which spares a card's registers.
  unsigned span_ = work_.span;
  unsigned upper_count_ = 0;
  unsigned first_message_ = 0;
  unsigned first_result_ = 0;
};

}  // namespace verglas::detail
