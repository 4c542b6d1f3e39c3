// The MSM's kernel on eight IFMA lanes.

#ifdef __x86_64__
#define VERGLAS_IFMA_FILE

#include "instance.hpp"
#include "lanes/eight_lanes.hpp"
#include "lanes/ifma_words.hpp"
#include "msm/cpu/pair_adder.hpp"
#include "msm/endomorphism.hpp"

namespace verglas::detail {

template <class G>
MsmKernel<G> ifma_msm_kernel() {
  return PairAdder<G, EightLanes<typename Endomorphism<G>::Subfield, IfmaWords>>::kernel();
}

template MsmKernel<Instance> ifma_msm_kernel();

}  // namespace verglas::detail
#endif
