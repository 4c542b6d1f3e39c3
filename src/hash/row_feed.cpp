#include "hash/row_feed.hpp"

#include <algorithm>
#include <utility>

#include "runtime/queue.hpp"

namespace verglas::detail {
namespace {

/// Enough rows of a usual width to fill a card.
constexpr std::size_t largest_piece = std::size_t{64} << 20;
constexpr std::size_t alignment = 16;
/// The most that a card's copy engine takes.
constexpr std::size_t largest_pitch = (std::size_t{1} << 31) - 1;

/// Copies a range of rows to those of `to` from `first` on. The matrices have one layout, and `to` is dense.
void copy_rows(Queue& queue, const Matrix& from, Range range, const Matrix& to, std::size_t first) {
  const Output source = output_of(from);
  const Output target = output_of(to);
  const std::size_t width = from.elements.width;
  const auto copy = [&](std::size_t column, std::size_t count, std::size_t size, std::size_t from_pitch,
                        std::size_t to_pitch) {
    queue.copy(bytes_at(source.data + range.first * source.pitch + column * source.stride, count, size,
                        from_pitch, from.elements.location),
               bytes_at(target.data + first * target.pitch + column * target.stride, count, size, to_pitch,
                        to.elements.location));
  };
  if (from.layout == Layout::rows) {
    copy(0, range.count * from.length(), width, source.stride, width);
  } else if (source.pitch == width && source.stride <= largest_pitch) {
    copy(0, from.length(), range.count * width, source.stride, target.stride);
  } else {
    for (std::size_t column = 0; column < from.length(); ++column) {
      copy(column, range.count, width, source.pitch, width);
    }
  }
}

}  // namespace

std::size_t total(std::span<const Range> ranges) {
  std::size_t sum = 0;
  for (const Range& range : ranges) sum += range.count;
  return sum;
}

std::vector<Range> RangeQueue::take(std::size_t count) {
  std::vector<Range> taken;
  for (count = std::min(count, size_); count > 0;) {
    const Range& front = ranges_.front();
    const std::size_t part = std::min(count, front.count - skipped_);
    taken.push_back({front.first + skipped_, part});
    count -= part;
    size_ -= part;
    skipped_ += part;
    if (skipped_ == front.count) {
      ranges_ = ranges_.subspan(1);
      skipped_ = 0;
    }
  }
  return taken;
}

bool RowFeed::needs_staging(const Matrix& matrix, std::span<const Range> ranges) const {
  return matrix.elements.count > 0 &&
         (ranges.size() > 1 || !is_resident(ctx_, matrix.elements) || overrides_.piece_bytes > 0);
}

std::size_t RowFeed::reserve(std::size_t rows, std::size_t row_bytes, std::size_t slack) {
  const std::size_t needed = rows * row_bytes + slack;
  const std::size_t held = slots_[0].size_bytes();
  if (held < needed) {
    // The slots take at most half of what is free, and leave the rest for the digests.
    const std::size_t room = Queue::of(ctx_).room(4 * std::min(needed, largest_piece)) / 4;
    const std::size_t size =
        std::clamp(overrides_.piece_bytes > 0 ? overrides_.piece_bytes : room, row_bytes + slack, needed);
    if (size > held) {
      slots_ = {};
      slots_ = {Scratch{ctx_, size, 1}, Scratch{ctx_, size, 1}};
    }
  }
  return std::min(rows, (slots_[0].size_bytes() - slack) / row_bytes);
}

const Context& RowFeed::transfers() {
  if (!transfers_) {
    transfers_ = Queue::of(ctx_).transfers();
    transfers_->wait_for(ctx_);
  }
  return *transfers_;
}

Matrix RowFeed::stage(const Matrix& matrix, std::span<const Range> ranges, std::size_t offset) {
  const Context& mover = is_resident(ctx_, matrix.elements) ? ctx_ : transfers();
  const Call call{mover, "stage rows"};
  call.use(matrix.elements, "the rows");
  call.use(slots_[0].bytes(), "the rows");

  Matrix staged = matrix;
  staged.height = total(ranges);
  const std::size_t width = matrix.elements.width;
  staged.elements = bytes_at(slots_[0].data() + offset, staged.height * matrix.length(), width, width,
                             slots_[0].bytes().location);
  std::size_t done = 0;
  for (const Range& range : ranges) {
    copy_rows(Queue::of(mover), matrix, range, staged, done);
    done += range.count;
  }
  return staged;
}

void RowFeed::feed(std::span<const Matrix> matrices, unsigned unit, std::span<const Range> ranges,
                   const Consume& consume) {
  const std::size_t rows = total(ranges);
  if (rows == 0) return;
  std::size_t row_bytes = 0;
  for (const Matrix& matrix : matrices) row_bytes += needs_staging(matrix, ranges) ? matrix.row_bytes() : 0;
  const std::size_t piece_rows =
      row_bytes == 0 ? rows : reserve(rows, row_bytes, alignment * matrices.size());

  RangeQueue queue{ranges};
  for (std::size_t done = 0; done < rows; done += piece_rows) {
    const std::size_t count = std::min(piece_rows, rows - done);
    const std::vector<Range> piece = queue.take(count);
    std::vector<Segment> segments;
    std::size_t offset = 0;
    for (const Matrix& matrix : matrices) {
      if (needs_staging(matrix, ranges)) {
        segments.push_back(segment_of(stage(matrix, piece, offset), unit));
        offset += round_up(count * matrix.row_bytes(), alignment);
      } else if (matrix.elements.count > 0) {
        segments.push_back(segment_of(matrix, unit, piece.front().first));
      }
    }
    if (transfers_ && offset > 0) {
      ctx_.wait_for(*transfers_);
      // The next piece goes where the one before this lay, whose kernel is the last that the stream has.
      transfers_->wait_for(ctx_);
    }
    consume(std::move(segments), done, count);
    if (offset > 0) std::swap(slots_[0], slots_[1]);
  }
}

}  // namespace verglas::detail
