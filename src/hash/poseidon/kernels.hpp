// Every form that a permutation's constants take, the kernel that runs each, and the back ends' entry points.
#pragma once

#include <cstddef>
#include <type_traits>
#include <variant>

#include "hash/permutation.hpp"
#include "hash/poseidon/fixed_poseidon2.hpp"
#include "hash/poseidon/general_poseidon2.hpp"
#include "hash/poseidon/plonky2.hpp"
#include "hash/poseidon/schedule.hpp"

namespace verglas::detail {

template <class F>
struct RoundForms {
  template <class... Layers>
  using With = std::conditional_t<
      std::is_same_v<F, Goldilocks>,
      std::variant<Schedule<F>, Poseidon2Rounds<F>, FixedConstants<F, Layers>..., Plonky2Constants>,
      std::variant<Schedule<F>, Poseidon2Rounds<F>, FixedConstants<F, Layers>...>>;
};

/// The first two forms point to their tables, and the others hold theirs.
template <class F>
using Rounds = typename FixedLayers<F>::template Apply<RoundForms<F>::template With>;

// These take a block as PermutationOf::permute does.

/// The portable target also has the kernels for a single state.
template <LaneTarget Target, class F>
void permute_on_lanes(const Rounds<F>& rounds, F* states, std::size_t count);

template <class F>
void permute_on_ifma(const Rounds<F>& rounds, F* states, std::size_t count);

/// Any tables are on the context's card.
template <class F>
void launch_rounds(const Context& ctx, const SpongeJob& job, const Rounds<F>& rounds,
                   PoseidonOverrides::Pipe pipe);

}  // namespace verglas::detail

VERGLAS_BEGIN_LANE_CODE

template <class Form, class Arithmetic>
struct KernelFor;

template <class F, class Arithmetic>
struct KernelFor<Schedule<F>, Arithmetic> : ScheduledPoseidon<F, Arithmetic> {};

template <class F, class Arithmetic>
struct KernelFor<Poseidon2Rounds<F>, Arithmetic> : GeneralPoseidon2<F, Arithmetic> {};

template <class F, class Layers, class Arithmetic>
struct KernelFor<FixedConstants<F, Layers>, Arithmetic> : FixedPoseidon2<F, Layers, Arithmetic> {};

template <class Arithmetic>
struct KernelFor<Plonky2Constants, Arithmetic> : Plonky2Poseidon<IntegerHalves<Arithmetic>> {};

template <>
struct KernelFor<Plonky2Constants, FloatingHalves> : Plonky2Poseidon<FloatingHalves> {};

/// A visitor of Rounds<F> that permutes a block on the CPU.
template <class F, class Arithmetic>
struct BlockPermuter {
  F* states;
  std::size_t count;

  template <class Form>
  __attribute__((noinline)) void operator()(const Form& form) const {
    using Kernel = KernelFor<Form, Arithmetic>;
    const auto width = static_cast<std::size_t>(form.shape.width);
    typename Arithmetic::Value state[Kernel::max_width];
    for (F* first = states; first < states + count; first += Arithmetic::lanes) {
      VERGLAS_NO_UNROLL
      for (std::size_t i = 0; i < width; ++i) state[i] = Arithmetic::load(first + i * block_states);
      Kernel::permute(form, state);
      VERGLAS_NO_UNROLL
      for (std::size_t i = 0; i < width; ++i) Arithmetic::store(state[i], first + i * block_states);
    }
  }
};

VERGLAS_END_LANE_CODE
