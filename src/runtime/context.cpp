#include "verglas/runtime/context.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "runtime/queue.hpp"
#include "verglas/base/error.hpp"
#include "verglas/runtime/detail/threads.hpp"

namespace verglas {
namespace {

std::shared_ptr<detail::Queue> make_queue(Device device, const ContextOptions& options) {
  detail::require(options.max_threads >= 0, "max_threads: ", options.max_threads, " is negative");
  const int available = detail::hardware_threads();
  detail::QueueSettings settings{
      .device = device,
      .max_threads = options.max_threads == 0 ? available : std::min(options.max_threads, available),
      .budget = std::make_shared<detail::Budget>(options.memory_budget)};
  if (device.backend == Backend::cuda) return detail::make_cuda_queue(std::move(settings), options.stream);

  detail::require(device.index == 0, "device: the CPU has no index ", device.index);
  detail::require(!options.stream, "stream: a CPU context cannot work on a CUDA stream");
  return detail::make_cpu_queue(std::move(settings));
}

}  // namespace

detail::Queue& detail::Queue::of(const Context& ctx) {
  require(ctx.queue_ != nullptr, "the context has been moved from");
  return *ctx.queue_;
}

using detail::Queue;

Context::Context() : Context{Device::best()} {}
Context::Context(Device device, const ContextOptions& options) : queue_{make_queue(device, options)} {}
Context::Context(std::string_view device, const ContextOptions& options)
    : Context{Device::parse(device), options} {}
Context::Context(std::shared_ptr<Queue> queue) : queue_{std::move(queue)} {}

Device Context::device() const { return Queue::of(*this).settings().device; }
int Context::max_threads() const { return Queue::of(*this).settings().max_threads; }
CudaStream Context::stream() const { return Queue::of(*this).stream(); }

std::size_t Context::memory_budget() const { return Queue::of(*this).settings().budget->limit(); }
std::size_t Context::memory_in_use() const { return Queue::of(*this).settings().budget->in_use(); }
std::size_t Context::peak_memory() const { return Queue::of(*this).settings().budget->peak(); }

Context Context::fork() const { return Context{Queue::of(*this).fork()}; }
void Context::wait_for(const Context& other) const { Queue::of(*this).wait_for(Queue::of(other)); }
void Context::synchronize() const { Queue::of(*this).synchronize(); }

}  // namespace verglas
