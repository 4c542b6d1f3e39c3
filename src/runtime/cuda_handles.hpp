// Error checks and owners for the CUDA runtime's objects.
#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <type_traits>

#include "verglas/base/error.hpp"

namespace verglas::detail {

/// Throws unless `status` is success, and clears it so that the next call starts clean.
inline void check(cudaError_t status, const char* doing) {
  if (status == cudaSuccess) return;
  cudaGetLastError();
  fail(status == cudaErrorMemoryAllocation ? ErrorCode::out_of_memory : ErrorCode::device_failure,
       "CUDA failed while ", doing, ": ", cudaGetErrorString(status));
}

/// Makes a card current, and returns the one that was. It cannot throw: the next call reports any failure.
inline int select_card(int index) noexcept {
  int previous = index;
  cudaGetDevice(&previous);
  if (previous != index) cudaSetDevice(index);
  return previous;
}

class CurrentCard {
 public:
  explicit CurrentCard(int index) : previous_{select_card(index)} {}
  CurrentCard(const CurrentCard&) = delete;
  CurrentCard& operator=(const CurrentCard&) = delete;
  ~CurrentCard() { select_card(previous_); }

 private:
  int previous_;
};

template <auto Destroy>
struct Destroyer {
  void operator()(auto* handle) const { Destroy(handle); }
};

template <class Handle, auto Destroy>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Destroyer<Destroy>>;

using OwnedStream = Owned<cudaStream_t, cudaStreamDestroy>;
using OwnedPool = Owned<cudaMemPool_t, cudaMemPoolDestroy>;
using PinnedMemory = Owned<void*, cudaFreeHost>;

inline PinnedMemory allocate_pinned(std::size_t bytes) {
  void* data = nullptr;
  const cudaError_t status = cudaHostAlloc(&data, bytes, cudaHostAllocPortable);
  if (status == cudaErrorMemoryAllocation) {
    cudaGetLastError();
    fail(ErrorCode::out_of_memory, "out of memory: the host cannot pin the ", bytes, " bytes needed");
  }
  check(status, "pinning host memory");
  return PinnedMemory{data};
}

/// A point in a stream's work. It belongs to the card that is current when it is made.
class Event {
 public:
  Event() {
    cudaEvent_t event = nullptr;
    check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming), "creating an event");
    event_.reset(event);
  }

  void record(cudaStream_t stream) { check(cudaEventRecord(event_.get(), stream), "recording an event"); }
  void hold_back(cudaStream_t stream) const {
    check(cudaStreamWaitEvent(stream, event_.get(), 0), "ordering two streams");
  }
  void wait() const { check(cudaEventSynchronize(event_.get()), "waiting for the device"); }
  cudaEvent_t handle() const { return event_.get(); }

 private:
  Owned<cudaEvent_t, cudaEventDestroy> event_;
};

}  // namespace verglas::detail
