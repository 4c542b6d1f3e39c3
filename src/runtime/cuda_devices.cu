// Finds the cards, and whether this build has code for them.

#include <string>

#include "runtime/cuda_queue.hpp"
#include "verglas/build_options.hpp"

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

/// Whether the build has machine code for the card's family, or PTX that its driver can compile. It reads the
/// list alone, since loading a kernel would claim memory on every card of the machine.
bool has_code_for(int compute_capability) {
  for (const CudaTarget target : cuda_targets) {
    const bool same_family = target.compute_capability / 10 == compute_capability / 10;
    if (target.compute_capability <= compute_capability && (target.has_ptx || same_family)) return true;
  }
  return false;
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

DeviceInfo usable_card(int index) {
  const int count = card_count();
  if (index < 0 || index >= count) unavailable("there is no cuda:", index, "; the machine has ", count);
  const DeviceInfo card = describe_card(index);
  if (!has_code_for(card.compute_capability)) refuse_architecture(card);

  const CurrentCard current{index};
  cudaFuncAttributes attributes{};
  if (const cudaError_t status = cudaFuncGetAttributes(&attributes, probe); status != cudaSuccess) {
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
