// The vector operations of one field. Each is a functor or two that for_each runs on either back end.

#include "verglas/vector.hpp"

#include "instance.hpp"
#include "vector/conversion.hpp"
#include "vector/elementwise.hpp"
#include "vector/folds.hpp"
#include "vector/permutations.hpp"
#include "vector/recurrences.hpp"
#include "vector/sparse.hpp"

namespace verglas::detail {

// An extension calls the operations of its prime field, and must not compile them again.
extern template struct Vectors<PrimeOf<Instance>>;
template struct Vectors<Instance>;

template <class Functor>
void run_compiled(const Context& ctx, std::size_t count, const Functor& functor) {
  for_each(ctx, count, functor);
}

template void run_compiled(const Context&, std::size_t, const HornerStretches<Instance>&);
template void run_compiled(const Context&, std::size_t, const EvaluateShares<Instance>&);
template void run_compiled(const Context&, std::size_t, const DirectProduct<Instance>&);
template void run_compiled(const Context&, std::size_t, const RecurStretches<Instance>&);
template void run_compiled(const Context&, std::size_t, const CarryStates<Instance>&);
template void run_compiled(const Context&, std::size_t, const SignificantLengths<Instance>&);

}  // namespace verglas::detail
