// The NTT's kernel on eight IFMA lanes.

#ifdef __x86_64__
#define VERGLAS_IFMA_FILE

#include "instance.hpp"
#include "lanes/eight_lanes.hpp"
#include "lanes/ifma_words.hpp"
#include "ntt/cpu/tile.hpp"

namespace verglas::detail {

template <class F>
NttKernel<F> ifma_ntt_kernel() {
  return NttTile<EightLanes<F, IfmaWords>>::kernel();
}

template NttKernel<Instance> ifma_ntt_kernel();

}  // namespace verglas::detail
#endif
