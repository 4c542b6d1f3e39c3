// The NTT of a word field on a card: launches the passes in ntt/word.

#include "instance.hpp"
#include "ntt/early_launch.hpp"
#include "ntt/word/transform.hpp"

namespace verglas::detail {
namespace {

/// The bounds leave a thread 64 registers for words of 32 bits, and 80 for words of 64.
template <class F>
__global__ void __launch_bounds__((1 << max_tile_byte_bits) / (round_size * sizeof(F)),
                                  sizeof(F) == 4 ? 2 : 3) run_pass(const __grid_constant__ WordPass<F> pass) {
  extern __shared__ Quad shared[];
  WordThread<F> thread{pass, blockIdx.x, threadIdx.x};
  wait_for_earlier_kernel();
  WordThread<F>::run(
      pass, reinterpret_cast<std::byte*>(shared), [&](const auto& step) { step(thread); },
      [] { __syncthreads(); });
}

struct CudaCard {
  static int multiprocessors(const Context& ctx) { return CudaQueue::of(ctx).card().multiprocessors; }

  template <class F>
  static void run(const Context& ctx, const WordPass<F>& pass) {
    launch_early<run_pass<F>>(ctx, pass.tiles, pass.threads(), pass.shared_bytes(), pass);
  }
};

}  // namespace

template <>
std::shared_ptr<const NttBackend<Instance>> make_cuda_ntt(const Context& ctx, int log_size,
                                                          const Instance& root,
                                                          const NttOverrides& overrides) {
  return std::make_shared<WordNtt<Instance, CudaCard>>(ctx, log_size, root, overrides);
}

}  // namespace verglas::detail
