// The end of a stream's work so far, which can still be waited for after the stream is gone.
#pragma once

#include <mutex>

#include "runtime/cuda_handles.hpp"

namespace verglas::detail {

/// Destructors use it, so it returns errors and never throws after construction. Any thread may call it.
class StreamTail {
 public:
  /// The card must be current.
  StreamTail(int card, cudaStream_t stream) : card_{card}, stream_{stream} {}

  /// Makes later work on `other` start after the tail.
  cudaError_t hold_back(cudaStream_t other) noexcept {
    const std::scoped_lock lock{mutex_};
    const cudaError_t status = advance();
    return status != cudaSuccess ? status : cudaStreamWaitEvent(other, event_.handle(), 0);
  }

  cudaError_t wait() noexcept {
    const std::scoped_lock lock{mutex_};
    const cudaError_t status = advance();
    return status != cudaSuccess ? status : cudaEventSynchronize(event_.handle());
  }

  /// Says that the stream gets no more work and is about to go.
  void close() noexcept {
    const std::scoped_lock lock{mutex_};
    advance();
    closed_ = true;
  }

  bool finished_for_good() noexcept {
    const std::scoped_lock lock{mutex_};
    return closed_ && cudaEventQuery(event_.handle()) == cudaSuccess;
  }

 private:
  cudaError_t advance() noexcept {
    const CurrentCard current{card_};
    return closed_ ? cudaSuccess : cudaEventRecord(event_.handle(), stream_);
  }

  int card_;
  cudaStream_t stream_;
  Event event_;
  std::mutex mutex_;
  bool closed_ = false;
};

}  // namespace verglas::detail
