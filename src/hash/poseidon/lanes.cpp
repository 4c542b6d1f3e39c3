// Poseidon and Poseidon2 over a word field, on a CPU's vectors.

#include "hash/poseidon/kernels.hpp"
#include "hash/poseidon/lane_arithmetic.hpp"
#include "instance.hpp"

namespace verglas::detail {

template <LaneTarget Target, class F>
void permute_on_lanes(const Rounds<F>& rounds, F* states, std::size_t count) {
  // Without wide registers, Goldilocks' products are faster one at a time.
  constexpr bool portable = Target == LaneTarget::portable;
  constexpr bool gains_from_lanes = !portable || sizeof(F) == 4;
  if constexpr (portable) {
    if (count == 1 || !gains_from_lanes)
      return std::visit(BlockPermuter<F, ThreadArithmetic<F>>{states, count}, rounds);
  }
  if constexpr (gains_from_lanes) std::visit(BlockPermuter<F, LaneArithmetic<F>>{states, count}, rounds);
}

template void permute_on_lanes<lane_target>(const Rounds<Instance>&, Instance*, std::size_t);

}  // namespace verglas::detail
