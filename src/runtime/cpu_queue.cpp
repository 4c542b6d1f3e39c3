// The CPU back end's queue. Work is done by the time a call returns, so there is nothing to order.

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <memory>
#include <string>

#include "runtime/queue.hpp"
#include "verglas/base/bits.hpp"
#include "verglas/runtime/detail/threads.hpp"

namespace verglas::detail {
namespace {

/// Less than this is copied faster than another thread wakes.
constexpr std::size_t bytes_per_task = std::size_t{256} << 10;

std::size_t physical_memory() {
  static const auto bytes = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return bytes;
}

class HostAllocation final : public Allocation {
 public:
  HostAllocation(const QueueSettings& settings, std::size_t bytes)
      : claim_{settings.budget, bytes}, marked_{settings.stages_host_memory} {
    if (bytes == 0) return;
    constexpr std::size_t cache_line = 64;
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    const std::size_t alignment = bytes >= huge_page ? huge_page : cache_line;
    if (bytes <= physical_memory()) data_ = std::aligned_alloc(alignment, round_up(bytes, alignment));
    if (data_ == nullptr) {
      fail(ErrorCode::out_of_memory, "out of memory: the host cannot give the ", bytes, " bytes needed");
    }
#ifdef MADV_HUGEPAGE
    if (alignment == huge_page) madvise(data_, bytes, MADV_HUGEPAGE);
#endif
  }

  ~HostAllocation() override { std::free(data_); }

  void* data() const override { return data_; }
  Location location() override { return {.allocation = marked_ ? this : nullptr}; }
  void used_on(Queue& /*queue*/) override {}

 private:
  Budget::Claim claim_;
  bool marked_;
  void* data_ = nullptr;
};

class CpuQueue final : public Queue {
 public:
  using Queue::Queue;

  CudaStream stream() const override { return nullptr; }
  std::shared_ptr<Queue> fork() const override { return make_cpu_queue(settings()); }
  void wait_for(Queue& other) override { other.synchronize(); }
  void synchronize() override {}
  int enter(const char* /*name*/) override { return 0; }
  void leave(int /*previous_card*/) noexcept override {}

  std::size_t room(std::size_t wanted) override {
    const Budget& budget = *settings().budget;
    return std::min(
        {wanted, budget.left(), physical_memory() - std::min(physical_memory(), budget.in_use())});
  }

  std::unique_ptr<Allocation> allocate(Memory /*memory*/, std::size_t bytes) override {
    return std::make_unique<HostAllocation>(settings(), bytes);
  }

  void copy(const Bytes& from, const Bytes& to) override { copy_on_host(settings().max_threads, from, to); }
  void zero(const Bytes& bytes) override { zero_on_host(settings().max_threads, bytes); }
};

/// Calls visit(first, bytes) for runs of items that are contiguous, in parallel.
template <class Visit>
void for_each_run(int max_threads, const Bytes& array, bool contiguous, const Visit& visit) {
  parallel_ranges(max_threads, array.count, bytes_per_task / array.width,
                  [&](std::size_t begin, std::size_t end) {
                    const std::size_t run = contiguous ? end - begin : 1;
                    for (std::size_t i = begin; i < end; i += run) visit(i, run * array.width);
                  });
}

std::string processor_model() {
  std::ifstream file{"/proc/cpuinfo"};
  for (std::string line; std::getline(file, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "CPU";
}

}  // namespace

std::shared_ptr<Queue> make_cpu_queue(QueueSettings settings) {
  return std::make_shared<CpuQueue>(std::move(settings));
}

DeviceInfo cpu_info() {
  return {.device = {Backend::cpu},
          .model = processor_model(),
          .processors = hardware_threads(),
          .memory_bytes = physical_memory()};
}

void copy_on_host(int max_threads, const Bytes& from, const Bytes& to) {
  for_each_run(max_threads, from, from.contiguous() && to.contiguous(),
               [&](std::size_t first, std::size_t size) {
                 std::memcpy(to.data + first * to.pitch, from.data + first * from.pitch, size);
               });
}

void zero_on_host(int max_threads, const Bytes& bytes) {
  for_each_run(max_threads, bytes, bytes.contiguous(), [&](std::size_t first, std::size_t size) {
    std::memset(bytes.data + first * bytes.pitch, 0, size);
  });
}

}  // namespace verglas::detail
