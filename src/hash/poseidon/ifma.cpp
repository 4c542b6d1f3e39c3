// Poseidon and Poseidon2 over a wide field, on eight IFMA lanes.

#ifdef __x86_64__
#define VERGLAS_IFMA_FILE

#include "hash/poseidon/ifma_arithmetic.hpp"
#include "hash/poseidon/kernels.hpp"
#include "instance.hpp"
#include "lanes/ifma_words.hpp"

namespace verglas::detail {

template <class F>
void permute_on_ifma(const Rounds<F>& rounds, F* states, std::size_t count) {
  std::visit(BlockPermuter<F, IfmaArithmetic<F, IfmaWords>>{states, count}, rounds);
}

template void permute_on_ifma(const Rounds<Instance>&, Instance*, std::size_t);

}  // namespace verglas::detail
#endif
