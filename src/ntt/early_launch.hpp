// Launches a pass while the one before it is still finishing, where the card can.
#pragma once

#include <cstddef>

#include "runtime/cuda_queue.hpp"
#include "verglas/runtime/detail/kernel.hpp"

namespace verglas::detail {

/// A kernel launched early calls this before it touches global memory.
__device__ inline void wait_for_earlier_kernel() {
#if __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
#endif
}

template <auto kernel, class Argument>
void launch_early(const Context& ctx, unsigned blocks, unsigned threads, std::size_t shared_bytes,
                  const Argument& argument) {
  static_cast<void>(listed<kernel>);
  // Only code compiled for 9.0 or later waits for its predecessor itself.
  static const bool waits_itself = [] {
    cudaFuncAttributes attributes{};
    check(cudaFuncGetAttributes(&attributes, kernel), "loading a kernel");
    return attributes.ptxVersion >= 90;
  }();
  cudaLaunchAttribute early{};
  early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t config{blocks,       threads, shared_bytes,
                                  ctx.stream(), &early,  waits_itself ? 1U : 0U};
  check(cudaLaunchKernelEx(&config, kernel, argument), "launching a kernel");
}

}  // namespace verglas::detail
