// What stands behind a Context, and what each back end must supply.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "runtime/budget.hpp"
#include "verglas/runtime/context.hpp"
#include "verglas/runtime/detail/bytes.hpp"

namespace verglas::detail {

/// What a context shares with its forks.
struct QueueSettings {
  Device device;
  int max_threads;
  std::shared_ptr<Budget> budget;
  /// For memory_needed: nothing is computed, and a copy from the device leaves its destination as it was.
  bool rehearses = false;
  /// For tests: the CPU cuts up functors' work as for a card that so many threads keep busy.
  std::size_t simulated_card_threads = 0;
  /// For tests: the CPU works on its own buffers alone, and copies other memory as a card does.
  bool stages_host_memory = false;
};

class Queue : public std::enable_shared_from_this<Queue> {
 public:
  explicit Queue(QueueSettings settings) : settings_{std::move(settings)} {}
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  virtual ~Queue() = default;

  static Queue& of(const Context& ctx);
  Context context() { return Context{shared_from_this()}; }
  const QueueSettings& settings() const { return settings_; }

  virtual CudaStream stream() const = 0;
  virtual std::shared_ptr<Queue> fork() const = 0;
  /// A context for transfers that overlap this queue's work, where that is possible. Ask inside a Call.
  virtual Context transfers() { return context(); }
  virtual void wait_for(Queue& other) = 0;
  virtual void synchronize() = 0;

  /// Begins a Call, and returns what `leave` needs to end it.
  virtual int enter(const char* name) = 0;
  virtual void leave(int previous_card) noexcept = 0;

  /// Keeps an array's memory until the work that is about to be queued is done with it.
  virtual void use(const Bytes& array) {
    if (array.location.allocation != nullptr) array.location.allocation->used_on(*this);
  }

  /// `wanted`, or as much of it as both the budget and the device can give now.
  virtual std::size_t room(std::size_t wanted) = 0;
  virtual std::unique_ptr<Allocation> allocate(Memory memory, std::size_t bytes) = 0;
  /// These run inside a Call, on arrays that it has accepted and that are not empty.
  virtual void copy(const Bytes& from, const Bytes& to) = 0;
  virtual void zero(const Bytes& bytes) = 0;

 private:
  QueueSettings settings_;
};

std::shared_ptr<Queue> make_cpu_queue(QueueSettings settings);
DeviceInfo cpu_info();

/// Copies, and clears, host memory on up to `max_threads` threads.
void copy_on_host(int max_threads, const Bytes& from, const Bytes& to);
void zero_on_host(int max_threads, const Bytes& bytes);

// These throw ErrorCode::device_unavailable with the cause, as they always do in a build without CUDA.
std::shared_ptr<Queue> make_cuda_queue(QueueSettings settings, std::optional<CudaStream> stream);
/// At least one usable card.
std::vector<DeviceInfo> cuda_devices();

}  // namespace verglas::detail
