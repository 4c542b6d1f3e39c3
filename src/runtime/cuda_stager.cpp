#include "runtime/cuda_stager.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <utility>

#include "verglas/base/bits.hpp"
#include "verglas/runtime/detail/threads.hpp"

namespace verglas::detail {
namespace {

/// More threads than this add nothing once the link or the host's memory is the limit.
constexpr int max_lanes = 16;

struct Chunk {
  std::size_t offset = 0;
  std::size_t size = 0;
};

/// Copies a chunk of what the items would be if they lay end to end.
void pack(const Bytes& items, Chunk chunk, std::byte* to) {
  const std::size_t width = items.contiguous() ? items.count * items.width : items.width;
  for (std::size_t item = chunk.offset / width, skip = chunk.offset % width; chunk.size > 0;
       ++item, skip = 0) {
    const std::size_t part = std::min(chunk.size, width - skip);
    std::memcpy(to, items.data + item * items.pitch + skip, part);
    to += part;
    chunk.size -= part;
  }
}

}  // namespace

Stager::Stager(int card, cudaStream_t stream, int max_threads)
    : card_{card},
      stream_{stream},
      lanes_(static_cast<std::size_t>(std::min(max_threads, max_lanes))),
      memory_{allocate_pinned(lanes_.size() * 2 * slot_bytes)} {
  auto* next = static_cast<std::byte*>(memory_.get());
  for (Lane& lane : lanes_) {
    for (Slot& slot : lane) slot.data = std::exchange(next, next + slot_bytes);
  }
}

template <class Work>
void Stager::share_chunks(std::size_t bytes, const Work& work) {
  std::atomic<std::size_t> taken = 0;
  const auto next = [&] {
    const std::size_t offset = std::min(taken.fetch_add(slot_bytes), bytes);
    return Chunk{offset, std::min(slot_bytes, bytes - offset)};
  };
  const std::size_t lanes = std::min(lanes_.size(), divide_up(bytes, slot_bytes));
  parallel_for(static_cast<int>(lanes), lanes, [&](std::size_t index) {
    const CurrentCard current{card_};
    work(lanes_[index], next);
  });
}

void Stager::upload(const Bytes& host, std::byte* device) {
  share_chunks(host.count * host.width, [&](Lane& lane, const auto& next) {
    for (Chunk chunk = next(); chunk.size > 0; chunk = next(), std::swap(lane[0], lane[1])) {
      Slot& slot = lane[0];
      slot.idle.wait();
      pack(host, chunk, slot.data);
      check(cudaMemcpyAsync(device + chunk.offset, slot.data, chunk.size, cudaMemcpyHostToDevice, stream_),
            "uploading");
      slot.idle.record(stream_);
    }
  });
}

void Stager::download(const std::byte* device, std::byte* host, std::size_t bytes) {
  share_chunks(bytes, [&](Lane& lane, const auto& next) {
    const auto request = [&](Slot& slot) {
      const Chunk chunk = next();
      if (chunk.size == 0) return chunk;
      check(cudaMemcpyAsync(slot.data, device + chunk.offset, chunk.size, cudaMemcpyDeviceToHost, stream_),
            "downloading");
      slot.idle.record(stream_);
      return chunk;
    };
    for (Chunk chunk = request(lane[0]); chunk.size > 0; std::swap(lane[0], lane[1])) {
      const Chunk following = request(lane[1]);
      lane[0].idle.wait();
      std::memcpy(host + chunk.offset, lane[0].data, chunk.size);
      chunk = following;
    }
  });
}

}  // namespace verglas::detail
