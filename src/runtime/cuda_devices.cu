// Finds the cards, and loads this build's code on them.

#include <algorithm>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "runtime/cuda_queue.hpp"
#include "verglas/build_options.hpp"
#include "verglas/runtime/detail/kernel.hpp"

namespace verglas::detail {
namespace {

/// Compiled for the same architectures as every other kernel, so it loads exactly where they do.
__global__ void probe() {}

template <class... Parts>
[[noreturn]] void unavailable(const Parts&... parts) {
  cudaGetLastError();
  fail(ErrorCode::device_unavailable, "CUDA is unavailable: ", parts...);
}

int card_count() {
  int driver = 0;
  if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0)
    unavailable("no NVIDIA driver is installed");
  int count = 0;
  if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
    unavailable(cudaGetErrorString(status));
  }
  if (count == 0) unavailable("the driver finds no card");
  return count;
}

bool has_machine_code_for(int compute_capability) {
  return std::ranges::any_of(cuda_targets, [&](CudaTarget target) {
    return target.compute_capability <= compute_capability &&
           target.compute_capability / 10 == compute_capability / 10;
  });
}

/// Whether the build has machine code for the card's family, or PTX that its driver can compile. It reads the
/// list alone, since loading a kernel would claim memory on every card of the machine.
bool has_code_for(int compute_capability) {
  return has_machine_code_for(compute_capability) ||
         std::ranges::any_of(cuda_targets, [&](CudaTarget target) {
           return target.has_ptx && target.compute_capability <= compute_capability;
         });
}

struct Loaders {
  std::mutex mutex;
  std::vector<cudaError_t (*)()> all;
  std::map<int, std::size_t> done_by_card;
};

Loaders& loaders() {
  static Loaders only;
  return only;
}

/// The card must be current.
void load_kernels(const Device& card) {
  const std::scoped_lock lock{loaders().mutex};
  std::size_t& done = loaders().done_by_card[card.index];
  if (done == loaders().all.size()) return;

  constexpr std::size_t ample = std::size_t{128} << 20;
  std::size_t free = 0;
  std::size_t total = 0;
  const cudaError_t started = cudaMemGetInfo(&free, &total);
  if (started != cudaSuccess && started != cudaErrorMemoryAllocation) {
    unavailable(card.name(), " cannot be started: ", cudaGetErrorString(started));
  }
  if (free < ample) {
    cudaGetLastError();
    fail(ErrorCode::out_of_memory, "out of memory: ", ample, " bytes are needed to load the kernels, and ",
         card.name(), " has ", free, " free");
  }
  for (; done < loaders().all.size(); ++done) {
    // A program's own functor may be built for another card. Its launch reports that.
    const cudaError_t status = loaders().all[done]();
    if (status == cudaErrorMemoryAllocation) check(status, "loading the kernels");
    cudaGetLastError();
  }
}

DeviceInfo describe_card(int index) {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, index), "reading a card's properties");
  return {.device = {Backend::cuda, index},
          .model = properties.name,
          .processors = properties.multiProcessorCount,
          .memory_bytes = properties.totalGlobalMem,
          .compute_capability = 10 * properties.major + properties.minor};
}

[[noreturn]] void refuse_architecture(const DeviceInfo& card) {
  std::string built;
  for (const CudaTarget target : cuda_targets) built += " sm_" + std::to_string(target.compute_capability);
  unavailable(card.device.name(), " (", card.model, ") is sm_", card.compute_capability,
              ", and this build is for", built,
              "; rebuild with -DCMAKE_CUDA_ARCHITECTURES=", card.compute_capability);
}

}  // namespace

bool list_loader(cudaError_t (*load)()) {
  const std::scoped_lock lock{loaders().mutex};
  loaders().all.push_back(load);
  return true;
}

DeviceInfo usable_card(int index) {
  const int count = card_count();
  if (index < 0 || index >= count) unavailable("there is no cuda:", index, "; the machine has ", count);
  const DeviceInfo card = describe_card(index);
  if (!has_code_for(card.compute_capability)) refuse_architecture(card);

  const CurrentCard current{index};
  // From PTX, the driver would take minutes to compile them all.
  if (has_machine_code_for(card.compute_capability)) load_kernels(card.device);
  if (const cudaError_t status = load_kernel<probe>(); status != cudaSuccess) {
    unavailable(card.device.name(), " cannot load the kernels: ", cudaGetErrorString(status));
  }
  return card;
}

std::vector<DeviceInfo> cuda_devices() {
  std::vector<DeviceInfo> cards;
  for (int index = 0, count = card_count(); index < count; ++index) {
    if (DeviceInfo card = describe_card(index); has_code_for(card.compute_capability)) {
      cards.push_back(std::move(card));
    }
  }
  if (cards.empty()) refuse_architecture(describe_card(0));
  return cards;
}

}  // namespace verglas::detail
