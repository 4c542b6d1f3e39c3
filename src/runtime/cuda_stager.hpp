// Transfers of pageable memory. The driver stages them on one thread, at a tenth of the link's speed.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "runtime/cuda_handles.hpp"
#include "verglas/runtime/detail/bytes.hpp"

namespace verglas::detail {

/// Copies through pinned slots on several threads, each filling one slot while the card drains its other.
/// One transfer at a time. Both directions have finished with the host array when they return.
class Stager {
 public:
  static constexpr std::size_t slot_bytes = std::size_t{1} << 20;

  Stager(int card, cudaStream_t stream, int max_threads);

  /// Packs the items, if they lie apart.
  void upload(const Bytes& host, std::byte* device);
  void download(const std::byte* device, std::byte* host, std::size_t bytes);

 private:
  struct Slot {
    std::byte* data = nullptr;
    Event idle;
  };
  using Lane = std::array<Slot, 2>;

  /// Calls work(lane, next) on each thread. next() gives a chunk's offset and size; size 0 when none is left.
  template <class Work>
  void share_chunks(std::size_t bytes, const Work& work);

  int card_;
  cudaStream_t stream_;
  std::vector<Lane> lanes_;
  PinnedMemory memory_;
};

}  // namespace verglas::detail
