// The one kernel of a permutation. Only files that nvcc compiles may include this.
#pragma once

#include <algorithm>

#include "hash/sponge.hpp"
#include "runtime/cuda_queue.hpp"
#include "verglas/runtime/detail/kernel.hpp"

namespace verglas::detail {

/// Calls hash(message, result) for this thread's share of the work, level by level.
template <class Hash>
__device__ __forceinline__ void share_work(const Work& work, const Hash& hash) {
  VERGLAS_NO_UNROLL
  for (std::size_t block = blockIdx.x; block * work.span < work.count; block += gridDim.x) {
    VERGLAS_NO_UNROLL
    for (BlockShare share{work, block};; __syncthreads()) {
      if (threadIdx.x < share.count()) hash(share.message() + threadIdx.x, share.result() + threadIdx.x);
      if (!share.climb()) break;
    }
  }
}

/// `blocks_per_multiprocessor` caps the grid, unless it is 0.
inline unsigned grid_for(const Context& ctx, const Work& work, int blocks_per_multiprocessor = 0) {
  constexpr std::size_t largest_grid = 0x7fffffff;
  const auto cap =
      static_cast<std::size_t>(blocks_per_multiprocessor * CudaQueue::of(ctx).card().multiprocessors);
  return static_cast<unsigned>(std::min(work.blocks(), cap == 0 ? largest_grid : cap));
}

template <class Permute>
inline constexpr int min_blocks_of = [] {
  if constexpr (requires { Permute::min_blocks; }) {
    return Permute::min_blocks;
  } else {
    return 1;
  }
}();

template <class Permute>
__global__ void __launch_bounds__(hash_block_threads, min_blocks_of<Permute>)
    sponge_kernel(const __grid_constant__ SpongeJob job, const __grid_constant__ Permute permutation) {
  share_work(job.work, [&](std::size_t message, std::size_t result) {
    ThreadState<Permute> state{permutation};
    run_sponge(job, state, message, result);
  });
}

/// A permutation that keeps much in local memory should cap the blocks, so that it stays in the cache.
template <class Permute>
void launch_sponge(const Context& ctx, const SpongeJob& job, const Permute& permutation,
                   int blocks_per_multiprocessor = 0) {
  static_assert(sizeof job + sizeof permutation <= 4096, "a kernel's arguments are limited to 4 KiB");
  const unsigned grid = grid_for(ctx, job.work, blocks_per_multiprocessor);
  launch<sponge_kernel<Permute>>(ctx, {grid, hash_block_threads}, job, permutation);
}

}  // namespace verglas::detail
