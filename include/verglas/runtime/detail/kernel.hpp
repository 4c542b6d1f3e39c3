// Launches kernels, and lists them so that a card can load them ahead of time.
//
// CUDA loads a kernel at its first launch. If the card is full just then, that kernel fails for the rest of
// the process, even once there is room again (seen with driver 580).
#pragma once

#include "verglas/runtime/context.hpp"
#include "verglas/runtime/detail/launch.hpp"

#ifdef __CUDACC__
namespace verglas::detail {

/// `load` loads some kernels on the current card, and is run when a context is next made there. Returns true.
bool list_loader(cudaError_t (*load)());

template <auto Kernel>
cudaError_t load_kernel() {
  cudaFuncAttributes attributes{};
  return cudaFuncGetAttributes(&attributes, reinterpret_cast<const void*>(Kernel));
}

/// Naming this anywhere lists the kernel as the program starts.
template <auto Kernel>
inline const bool listed = list_loader(load_kernel<Kernel>);

/// It must be inside a Call.
template <auto Kernel, class... Arguments>
void launch(const Context& ctx, LaunchShape shape, const Arguments&... arguments) {
  static_cast<void>(listed<Kernel>);
  Kernel<<<shape.blocks, shape.threads, 0, ctx.stream()>>>(arguments...);
  check_launch();
}

}  // namespace verglas::detail
#endif
