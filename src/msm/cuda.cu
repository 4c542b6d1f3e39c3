// The MSM on a card: launches the stages in msm/cuda.

#include <cstdint>
#include <cstdlib>

#include "instance.hpp"
#include "msm/backend.hpp"
#include "msm/cuda/pipeline.hpp"
#include "runtime/cuda_queue.hpp"
#include "runtime/residence.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::detail {
namespace {

constexpr unsigned block_threads = 128;

template <class Functor, int Blocks>
__global__ void __launch_bounds__(block_threads, Blocks)
    run_resident(std::uint32_t threads, const __grid_constant__ Functor functor) {
  const std::uint32_t thread = blockIdx.x * block_threads + threadIdx.x;
  if (thread < threads) functor(thread, threads);
}

template <class G>
class CudaCard {
 public:
  struct HotGroup {
    using Field = Inlined<typename G::Field>;
  };

  explicit CudaCard(const Context& ctx) : ctx_{ctx}, queue_{CudaQueue::of(ctx)} {}

  int compute_capability() const { return queue_.card().compute_capability; }
  int multiprocessors() const { return queue_.card().multiprocessors; }
  Context transfers() const { return queue_.transfers(); }
  static std::uint32_t batch_length() {
    const char* e = getenv("X_BATCH");
    return e ? atoi(e) : 256;
  }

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
    return resident_blocks(ctx_, run_resident<Functor, blocks>, block_threads) * block_threads;
  }

  template <class Functor>
  void run_threads(std::uint32_t threads, const Functor& functor) const {
    run_resident<Functor, blocks>
        <<<divide_up(threads, block_threads), block_threads, 0, ctx_.stream()>>>(threads, functor);
    check_launch();
  }

  void sort(const SortShape& shape, const SortArrays& arrays) const { sort_entries(ctx_, shape, arrays); }

 private:
  /// The most blocks on a multiprocessor that leave an addition enough registers: 128, 168 or 255.
  static constexpr int blocks = sizeof(typename G::Field) <= 32 ? 4 : sizeof(typename G::Field) <= 48 ? 3 : 2;

  const Context& ctx_;
  CudaQueue& queue_;
};

}  // namespace

template <class G>
void msm_on_cuda(const Context& ctx, const MsmJob<G>& job) {
  const CudaCard<G> card{ctx};
  MsmPipeline{ctx, card, job}.run();
}

template void msm_on_cuda(const Context&, const MsmJob<Instance>&);

}  // namespace verglas::detail
