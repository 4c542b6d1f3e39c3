// Device and pinned allocations, which outlast their last use on any stream.

#include "runtime/cuda_memory.hpp"

#include <algorithm>
#include <memory>
#include <mutex>
#include <vector>

#include "runtime/cuda_queue.hpp"

namespace verglas::detail {
namespace {

/// The streams that have worked on an allocation.
class Users {
 public:
  /// True the first time that it sees a CUDA queue.
  bool add(Queue& queue) {
    if (queue.settings().device.backend != Backend::cuda) return false;
    const std::shared_ptr<StreamTail>& tail = static_cast<CudaQueue&>(queue).tail();
    const std::scoped_lock lock{mutex_};
    if (std::ranges::find(tails_, tail) != tails_.end()) return false;
    // A long-lived table must not collect every short-lived fork that has read it.
    std::erase_if(tails_, [](const auto& known) { return known->finished_for_good(); });
    tails_.push_back(tail);
    return true;
  }

  /// Only for a destructor, when no more can be added.
  const std::vector<std::shared_ptr<StreamTail>>& tails() const { return tails_; }

 private:
  std::mutex mutex_;
  std::vector<std::shared_ptr<StreamTail>> tails_;
};

class DeviceAllocation final : public SharedAllocation {
 public:
  DeviceAllocation(CudaQueue& owner, std::size_t bytes)
      : owner_{owner.shared_from_this()}, claim_{owner.settings().budget, bytes} {
    if (bytes == 0) return;
    const cudaError_t status = cudaMallocFromPoolAsync(&data_, bytes, owner.pool(), owner.stream());
    if (status == cudaErrorMemoryAllocation) {
      cudaGetLastError();
      fail(ErrorCode::out_of_memory, "out of memory: ", bytes, " bytes are needed, and ",
           owner.settings().device.name(), " does not have them free");
    }
    check(status, "allocating");
    ready_.record(owner.stream());
  }

  ~DeviceAllocation() override {
    if (data_ == nullptr) return;
    const CurrentCard current{owner_->settings().device.index};
    for (const auto& user : others_.tails()) user->hold_back(owner_->stream());
    cudaFreeAsync(data_, owner_->stream());
  }

  void* data() const override { return data_; }
  Location location() override { return {Memory::device, owner_->settings().device.index, this}; }

  void used_on(Queue& queue) override {
    if (&queue != owner_.get() && others_.add(queue)) ready_.hold_back(queue.stream());
  }

 private:
  std::shared_ptr<Queue> owner_;
  Budget::Claim claim_;
  Event ready_;
  Users others_;
  void* data_ = nullptr;
};

class PinnedAllocation final : public SharedAllocation {
 public:
  explicit PinnedAllocation(std::size_t bytes) : memory_{bytes == 0 ? nullptr : allocate_pinned(bytes)} {}

  ~PinnedAllocation() override {
    for (const auto& user : users_.tails()) user->wait();
  }

  void* data() const override { return memory_.get(); }
  Location location() override { return {Memory::pinned, 0, this}; }
  void used_on(Queue& queue) override { users_.add(queue); }

 private:
  PinnedMemory memory_;
  Users users_;
};

}  // namespace

std::unique_ptr<Allocation> CudaQueue::allocate(Memory memory, std::size_t bytes) {
  if (memory == Memory::pinned)
    return std::make_unique<HeldAllocation>(std::make_shared<PinnedAllocation>(bytes));
  return std::make_unique<HeldAllocation>(std::make_shared<DeviceAllocation>(*this, bytes));
}

}  // namespace verglas::detail
