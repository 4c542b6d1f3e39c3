// The CUDA back end's queue: a stream, and a memory pool that it shares with its forks.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>

#include "runtime/cuda_handles.hpp"
#include "runtime/cuda_stager.hpp"
#include "runtime/cuda_stream_tail.hpp"
#include "runtime/queue.hpp"

namespace verglas::detail {

/// What launch shapes and tuning tables are chosen from.
struct CardProperties {
  int compute_capability;  ///< 90 for 9.0.
  int multiprocessors;
};

/// Throws ErrorCode::device_unavailable unless the card exists and this build has code for it.
DeviceInfo usable_card(int index);

class CudaQueue : public Queue {
 public:
  struct Shared {
    CardProperties card;
    OwnedPool pool;
  };

  /// The card must be current. Without `borrowed`, it makes a stream.
  CudaQueue(QueueSettings settings, std::shared_ptr<const Shared> shared, std::optional<CudaStream> borrowed);
  ~CudaQueue() override;

  /// `ctx` must be a CUDA context.
  static CudaQueue& of(const Context& ctx) { return static_cast<CudaQueue&>(Queue::of(ctx)); }

  int card_index() const { return settings().device.index; }
  const CardProperties& card() const { return shared_->card; }
  const std::shared_ptr<const Shared>& shared() const { return shared_; }
  cudaMemPool_t pool() const { return shared_->pool.get(); }
  const std::shared_ptr<StreamTail>& tail() const { return tail_; }

  /// Whether its work is captured rather than run.
  virtual bool captures() const { return false; }

  CudaStream stream() const final { return stream_; }
  /// A fork, made on first use.
  Context transfers() override;
  std::shared_ptr<Queue> fork() const override;
  void wait_for(Queue& other) override;
  void synchronize() override;
  int enter(const char* name) override;
  void leave(int previous_card) noexcept override;
  std::size_t room(std::size_t wanted) override;
  std::unique_ptr<Allocation> allocate(Memory memory, std::size_t bytes) override;
  void copy(const Bytes& from, const Bytes& to) override;
  void zero(const Bytes& bytes) override;

 private:
  Stager& stager();

  std::shared_ptr<const Shared> shared_;
  OwnedStream owned_stream_;
  cudaStream_t stream_ = nullptr;
  std::shared_ptr<StreamTail> tail_;
  std::recursive_mutex call_mutex_;
  std::optional<Stager> stager_;
  std::shared_ptr<Queue> transfers_;
};

/// How many blocks of `kernel` the context's card holds at once.
unsigned resident_blocks(const Context& ctx, const void* kernel, unsigned threads,
                         std::size_t shared_bytes = 0);

template <class... Parameters>
unsigned resident_blocks(const Context& ctx, void (*kernel)(Parameters...), unsigned threads,
                         std::size_t shared_bytes = 0) {
  return resident_blocks(ctx, reinterpret_cast<const void*>(kernel), threads, shared_bytes);
}

}  // namespace verglas::detail
