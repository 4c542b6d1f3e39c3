#include "runtime/cuda_capture.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <set>
#include <utility>

#include "runtime/cuda_memory.hpp"
#include "runtime/cuda_queue.hpp"
#include "verglas/base/bits.hpp"
#include "verglas/runtime/detail/call.hpp"

namespace verglas::detail {
namespace {

using OwnedGraph = Owned<cudaGraph_t, cudaGraphDestroy>;
using OwnedExecutable = Owned<cudaGraphExec_t, cudaGraphExecDestroy>;

constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

thread_local const Queue* captured_origin = nullptr;

/// It has one stream, which its forks share, so the captured work is one chain in the order of the calls.
class CaptureQueue : public CudaQueue {
 public:
  OwnedGraph capture(const Calls& calls) {
    // The relaxed mode leaves this thread and all others free to use CUDA for other things meanwhile.
    check(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeRelaxed), "beginning a capture");
    cudaGraph_t graph = nullptr;
    const Queue* const outer_origin = std::exchange(captured_origin, &Queue::of(origin_));
    const auto end = [&] {
      captured_origin = outer_origin;
      ended_ = true;
      return cudaStreamEndCapture(stream(), &graph);
    };
    try {
      calls(context());
    } catch (...) {
      if (end() == cudaSuccess) cudaGraphDestroy(graph);
      cudaGetLastError();
      throw;
    }
    check(end(), "ending a capture");
    return OwnedGraph{graph};
  }

  bool captures() const final { return true; }
  Context transfers() final { return context(); }
  std::shared_ptr<Queue> fork() const final { return std::const_pointer_cast<Queue>(shared_from_this()); }

  int enter(const char* name) final {
    require(!ended_, name, ": the context was given to a function, which has returned");
    const int previous_card = CudaQueue::enter(name);
    if (depth_++ == 0) outermost_call_ = name;
    return previous_card;
  }

  void leave(int previous_card) noexcept final {
    if (--depth_ == 0) outermost_call_ = "graph";
    CudaQueue::leave(previous_card);
  }

 protected:
  CaptureQueue(CudaQueue& origin, QueueSettings settings)
      : CudaQueue{std::move(settings), origin.shared(), std::nullopt}, origin_{origin.context()} {}

  const Context& origin() const { return origin_; }
  const char* outermost_call() const { return outermost_call_; }

 private:
  Context origin_;
  std::atomic<bool> ended_ = false;
  int depth_ = 0;
  std::atomic<const char*> outermost_call_ = "graph";
};

/// Its scratch is the origin's ordinary memory, so it counts against the budget and a replay allocates none.
class Recorder final : public CaptureQueue {
 public:
  using Kept = std::set<std::shared_ptr<SharedAllocation>>;

  explicit Recorder(CudaQueue& origin) : CaptureQueue{origin, origin.settings()} {}

  /// All that the captured work touches.
  Kept release_memory() {
    for (auto& [bytes, block] : std::exchange(scratch_, {})) kept_.insert(std::move(block));
    return std::exchange(kept_, {});
  }

  void synchronize() override {
    fail(ErrorCode::invalid_argument, outermost_call(),
         ": a graph cannot record a call that uses the host's own memory or waits for the device");
  }

  void wait_for(Queue& other) override {
    require(&other == this, "wait_for: a graph cannot record a wait for another context");
  }

  void use(const Bytes& array) override {
    if (array.location.memory == Memory::host) synchronize();
    if (array.location.allocation == nullptr) return;
    array.location.allocation->used_on(Queue::of(origin()));
    auto block = shared(*array.location.allocation);
    if (std::ranges::find(scratch_, block, &Scratch::value_type::second) == scratch_.end()) {
      kept_.insert(std::move(block));
    }
  }

  std::size_t room(std::size_t wanted) override {
    return idle_block(wanted) != nullptr ? wanted : CudaQueue::room(wanted);
  }

  std::unique_ptr<Allocation> allocate(Memory memory, std::size_t bytes) override {
    std::shared_ptr<SharedAllocation> block = memory == Memory::device ? idle_block(bytes) : nullptr;
    if (block == nullptr) {
      block = shared(*Queue::of(origin()).allocate(memory, bytes));
      if (memory == Memory::device) scratch_.emplace(bytes, block);
    }
    return std::make_unique<HeldAllocation>(std::move(block));
  }

 private:
  using Scratch = std::multimap<std::size_t, std::shared_ptr<SharedAllocation>>;

  static std::shared_ptr<SharedAllocation> shared(Allocation& allocation) {
    return static_cast<SharedAllocation*>(allocation.location().allocation)->shared_from_this();
  }

  /// The smallest that is large enough, of those that no call holds.
  std::shared_ptr<SharedAllocation> idle_block(std::size_t bytes) const {
    const auto found = std::find_if(scratch_.lower_bound(bytes), scratch_.end(),
                                    [](const auto& entry) { return entry.second.use_count() == 1; });
    return found == scratch_.end() ? nullptr : found->second;
  }

  Scratch scratch_;
  Kept kept_;
};

/// A claim on a budget, with addresses that lead nowhere.
class ImaginedAllocation final : public SharedAllocation {
 public:
  ImaginedAllocation(const QueueSettings& settings, std::uintptr_t address, std::size_t bytes)
      : claim_{settings.budget, bytes}, card_{settings.device.index}, address_{address} {}

  void* data() const override { return std::bit_cast<void*>(address_); }
  Location location() override { return {Memory::device, card_, this}; }

  void used_on(Queue& /*queue*/) override {
    fail(ErrorCode::invalid_argument, "a buffer or table that was made within memory_needed has no memory");
  }

 private:
  Budget::Claim claim_;
  int card_;
  std::uintptr_t address_;
};

/// Its kernels are thrown away, and nothing is copied to or from the device.
class Rehearsal final : public CaptureQueue {
 public:
  explicit Rehearsal(CudaQueue& origin)
      : CaptureQueue{origin,
                     {.device = origin.settings().device,
                      .max_threads = origin.settings().max_threads,
                      .budget = std::make_shared<Budget>(no_limit),
                      .rehearses = true}} {}

  void synchronize() override {}
  void wait_for(Queue& /*other*/) override {}
  void use(const Bytes& /*array*/) override {}
  void zero(const Bytes& /*bytes*/) override {}

  /// Samples of host arrays are real, so that plans that depend on them are too.
  void copy(const Bytes& from, const Bytes& to) override {
    if (from.location.memory == Memory::host && to.location.memory == Memory::host) CudaQueue::copy(from, to);
  }

  /// A table that takes a share of all there is gets a share of what there really is.
  std::size_t room(std::size_t wanted) override {
    return wanted == no_limit ? Queue::of(origin()).room(wanted) : wanted;
  }

  std::unique_ptr<Allocation> allocate(Memory memory, std::size_t bytes) override {
    if (memory == Memory::pinned) {
      // Nothing else will write it, and the host may read it.
      std::unique_ptr<Allocation> pinned = CudaQueue::allocate(memory, bytes);
      std::fill_n(static_cast<std::byte*>(pinned->data()), bytes, std::byte{});
      return pinned;
    }
    constexpr std::size_t alignment = 256;
    const std::uintptr_t address = std::exchange(next_address_, next_address_ + round_up(bytes, alignment));
    return std::make_unique<HeldAllocation>(std::make_shared<ImaginedAllocation>(settings(), address, bytes));
  }

 private:
  /// Above every real address.
  std::uintptr_t next_address_ = std::uintptr_t{1} << 60;
};

struct Recording {
  Context ctx;
  Recorder::Kept memory;
  OwnedExecutable executable;
};

CudaQueue& origin_of(const Context& ctx, const char* name) {
  CudaQueue& origin = CudaQueue::of(ctx);
  require(!origin.captures(), name, ": the context is itself recording or rehearsing");
  return origin;
}

template <class Capture>
std::shared_ptr<Capture> make_capture(CudaQueue& origin) {
  const CurrentCard current{origin.card_index()};
  return std::make_shared<Capture>(origin);
}

}  // namespace

void require_not_captured(const Queue& queue, const char* call) {
  require(&queue != captured_origin, call,
          ": it would not be recorded or rehearsed; use the context that the function was given, and no "
          "Polynomial from outside it");
}

std::function<void()> record_on_cuda(const Context& ctx, const Calls& calls) {
  const auto recorder = make_capture<Recorder>(origin_of(ctx, "graph"));
  const OwnedGraph graph = recorder->capture(calls);

  const Call call{ctx, "graph"};
  std::size_t nodes = 0;
  check(cudaGraphGetNodes(graph.get(), nullptr, &nodes), "inspecting a graph");
  require(nodes > 0, "graph: the function gave no work to the context that it was passed");
  cudaGraphExec_t executable = nullptr;
  check(cudaGraphInstantiate(&executable, graph.get(), 0), "preparing a graph");
  const auto recording =
      std::make_shared<Recording>(Recording{ctx, recorder->release_memory(), OwnedExecutable{executable}});
  return [recording] {
    const Call replay{recording->ctx, "replay"};
    check(cudaGraphLaunch(recording->executable.get(), recording->ctx.stream()), "launching a graph");
  };
}

std::size_t rehearse_on_cuda(const Context& ctx, const Calls& calls) {
  const auto rehearsal = make_capture<Rehearsal>(origin_of(ctx, "memory_needed"));
  rehearsal->capture(calls);
  return rehearsal->settings().budget->peak();
}

}  // namespace verglas::detail
