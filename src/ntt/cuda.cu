// The NTT on a card: launches the passes in ntt/cuda.

#include "instance.hpp"
#include "ntt/cuda/transform.hpp"
#include "runtime/cuda_queue.hpp"

namespace verglas::detail {
namespace {

template <class F, int Blocks>
__global__ void __launch_bounds__(1 << (max_tile_bits - 2), Blocks)
    run_pass(const __grid_constant__ Pass<F> pass) {
  extern __shared__ Quad shared[];
  PassThread<F> thread{pass, blockIdx.x, threadIdx.x};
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
    const auto kernel = getenv("X_NB") ? run_pass<F, 3> : run_pass<F, 2>;
    kernel<<<static_cast<unsigned>(pass.tiles()), pass.threads(), pass.shared_bytes(), ctx.stream()>>>(pass);
    check_launch();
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
