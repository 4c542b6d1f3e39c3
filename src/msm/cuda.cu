// The MSM on a card: launches the stages in msm/cuda.

#include <cstdint>

#include "instance.hpp"
#include "msm/backend.hpp"
#include "msm/cuda/pipeline.hpp"
#include "msm/multiples.hpp"
#include "runtime/cuda_queue.hpp"
#include "runtime/residence.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::detail {
namespace {

/// One warp alone keeps a scheduler's multiplier only half busy, so a kernel takes the most threads that
/// leave it enough registers: 128 each for 512 threads, 168 for 384, and 255 for 256. Additions in XYZZ need
/// more than affine ones.
constexpr unsigned threads_with_room(std::size_t coordinate_bytes, std::size_t spare) {
  if (coordinate_bytes <= 32 + spare) return 512;
  return coordinate_bytes <= 48 + spare ? 384 : 256;
}

template <class Functor>
constexpr unsigned full_block = 0;
template <class F, class Source>
constexpr unsigned full_block<AddPairs<F, Source>> = threads_with_room(sizeof(F), 16);
template <class G, class Source>
constexpr unsigned full_block<AccumulateRuns<G, Source>> = threads_with_room(sizeof(typename G::Field), 0);

template <class Functor>
__global__ void __launch_bounds__(full_block<Functor>, 1)
    run_resident(std::uint32_t threads, const __grid_constant__ Functor functor) {
  const std::uint32_t thread = blockIdx.x * blockDim.x + threadIdx.x;
  if (thread < threads) functor(thread, threads);
}

template <class G>
class CudaCard {
 public:
  using HotGroup = LazyGroup<G>;

  explicit CudaCard(const Context& ctx) : ctx_{ctx}, queue_{CudaQueue::of(ctx)} {}

  int compute_capability() const { return queue_.card().compute_capability; }
  int multiprocessors() const { return queue_.card().multiprocessors; }
  Context transfers() const { return queue_.transfers(); }

  template <class T>
  bool holds(const View<T>& array) const {
    return is_resident(ctx_, array);
  }

  template <class Functor>
  void for_each(std::size_t count, const Functor& functor) const {
    launch_for_each(ctx_, count, functor);
  }

  template <class Functor>
  std::uint32_t threads_for() const {
    return resident_blocks(ctx_, run_resident<Functor>, full_block<Functor>) * full_block<Functor>;
  }

  template <class Functor>
  void run_threads(std::uint32_t threads, const Functor& functor) const {
    // One block fills a multiprocessor, so that keep_pace reaches all of its warps.
    const unsigned block = std::min(round_up(divide_up(threads, multiprocessors()), 32), full_block<Functor>);
    launch<run_resident<Functor>>(ctx_, {divide_up(threads, block), block}, threads, functor);
  }

  void sort(const SortShape& shape, const SortArrays& arrays) const { sort_entries(ctx_, shape, arrays); }

 private:
  const Context& ctx_;
  CudaQueue& queue_;
};

}  // namespace

template <class G>
void msm_on_cuda(const Context& ctx, const MsmJob<G>& job) {
  const CudaCard<G> card{ctx};
  MsmPipeline{ctx, card, job}.run();
}

template <class G>
void fill_multiples_on_cuda(const Context& ctx, const FillMultiples<G>& fill) {
  launch_for_each(ctx, fill.points, fill);
}

template void msm_on_cuda(const Context&, const MsmJob<Instance>&);
template void fill_multiples_on_cuda(const Context&, const FillMultiples<Instance>&);

}  // namespace verglas::detail
