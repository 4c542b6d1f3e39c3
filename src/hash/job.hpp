// What the fronts ask of a hasher, and what both kinds of hasher need to answer.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "hash/messages.hpp"
#include "runtime/residence.hpp"
#include "verglas/hash/detail/erased.hpp"
#include "verglas/runtime/detail/call.hpp"
#include "verglas/runtime/detail/threads.hpp"

namespace verglas::detail {

/// All that it points to is resident. Message i is part i of each segment in turn.
struct HashJob {
  std::vector<Segment> segments;
  Work work;
  Output output;
};

/// The units in each message.
std::size_t length_of(std::span<const Segment> segments);
std::size_t length_of(std::span<const Matrix> matrices, unsigned unit);

/// The rows of a resident matrix from `first_row` on, as units of `unit` bytes.
Segment segment_of(const Matrix& matrix, unsigned unit, std::size_t first_row = 0);
Output output_of(const Matrix& matrix);

Bytes bytes_at(const void* data, std::size_t count, std::size_t width, std::size_t pitch,
               const Location& location = {});

inline bool on_card(const Context& ctx) { return ctx.device().backend == Backend::cuda; }

/// Refuses a table that is on another card. The CPU can use any.
inline void require_usable(const Context& ctx, const Call& call, Device home, const char* argument) {
  if (on_card(ctx)) call.require_device(home, argument);
}

/// Untyped memory on a context's device.
class Scratch {
 public:
  Scratch() = default;
  Scratch(const Context& ctx, std::size_t count, std::size_t width)
      : allocation_{allocate(ctx, Memory::device, count, width)}, count_{count}, width_{width} {}

  std::byte* data() const { return allocation_ ? static_cast<std::byte*>(allocation_->data()) : nullptr; }
  std::size_t size_bytes() const { return count_ * width_; }
  Bytes bytes() const {
    return bytes_at(data(), count_, width_, width_, allocation_ ? allocation_->location() : Location{});
  }

 private:
  std::unique_ptr<Allocation> allocation_;
  std::size_t count_ = 0;
  std::size_t width_ = 1;
};

/// A few bytes that a hasher keeps both on the host and on its card.
class Constants {
 public:
  Constants(const Context& ctx, std::vector<std::byte> bytes);

  /// The copy that this context reads.
  const std::byte* on(const Context& ctx, const Call& call) const;

 private:
  std::vector<std::byte> host_;
  Scratch card_;
};

/// A job's segments in the form that kernels take, valid while this lives.
class PackedSegments {
 public:
  PackedSegments(const Context& ctx, std::vector<Segment> segments);

  const Messages& messages() const { return messages_; }

 private:
  std::vector<Segment> segments_;
  Scratch table_;
  Messages messages_;
};

/// Calls hash(message, result, count) on the context's threads, for at most `lanes` messages at a time.
/// `cost` is about the bytes in a message.
template <class Hash>
void share_on_host(const Context& ctx, Work work, unsigned lanes, std::size_t cost, const Hash& hash) {
  constexpr std::size_t worth_a_thread = 4096;
  if (work.levels == 1) work.span = lanes;
  const std::size_t grain = divide_up(worth_a_thread, work.span * (cost + 64));
  parallel_ranges(ctx.max_threads(), work.blocks(), grain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t block = begin; block < end; ++block) {
      BlockShare share{work, block};
      do {
        for (unsigned done = 0; done < share.count(); done += lanes) {
          hash(share.message() + done, share.result() + done, lesser(lanes, share.count() - done));
        }
      } while (share.climb());
    }
  });
}

/// Runs a sponge's job on the context's device.
void run_job(const Context& ctx, const AnyPermutation& permutation, std::vector<Segment> segments,
             SpongeJob job);

/// The job that permutes whole states, and writes `length` elements of each from `first` on.
SpongeJob permutation_job(int width, int first, int length);

}  // namespace verglas::detail
