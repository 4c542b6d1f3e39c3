// The NTT on a card: launches the passes in ntt/cuda.

#include "instance.hpp"
#include "ntt/cuda/transform.hpp"
#include "ntt/early_launch.hpp"
#include "runtime/cuda_queue.hpp"

namespace verglas::detail {
namespace {

/// The bounds leave a thread 128 registers, or 255 to hold four elements of more than 32 bytes.
template <class F, int RoundStages>
__global__ void __launch_bounds__(1 << (max_tile_bits - RoundStages), sizeof(F) <= 32 ? RoundStages : 1)
    run_pass(const __grid_constant__ Pass<F> pass) {
  extern __shared__ Quad shared[];
  PassThread<F, RoundStages> thread{pass, blockIdx.x, threadIdx.x};
  wait_for_earlier_kernel();
  thread.load_elements();
  VERGLAS_NO_UNROLL
  for (;;) {
    thread.round();
    if (!thread.has_next()) break;
    thread.give(shared);
    thread.stays_in_warp() ? __syncwarp() : __syncthreads();
    thread.take(shared);
  }
  thread.store_elements();
}

struct CudaCard {
  static int multiprocessors(const Context& ctx) { return CudaQueue::of(ctx).card().multiprocessors; }

  template <class F>
  static void run(const Context& ctx, const Pass<F>& pass) {
    const auto launch = pass.round_stages == 1 ? launch_early<run_pass<F, 1>, Pass<F>>
                                               : launch_early<run_pass<F, 2>, Pass<F>>;
    launch(ctx, static_cast<unsigned>(pass.tiles()), pass.threads(), pass.shared_bytes(), pass);
  }
};

}  // namespace

template <class F>
std::shared_ptr<const NttBackend<F>> make_cuda_ntt(const Context& ctx, int log_size, const F& root,
                                                   const NttOverrides& overrides) {
  return std::make_shared<TiledNtt<F, CudaCard>>(ctx, log_size, root, overrides);
}

template std::shared_ptr<const NttBackend<Instance>> make_cuda_ntt(const Context&, int, const Instance&,
                                                                   const NttOverrides&);

}  // namespace verglas::detail
