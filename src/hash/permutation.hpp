// What a new hash supplies: its permutation, once for the CPU and once for a card.
//
// Both take any stored form that the field accepts, and leave reduced elements. For a card it is a trivially
// copyable value, which `launch` hands to launch_sponge of hash/launch.hpp:
//
//     struct Example {
//       using Field = ...;
//       static constexpr int max_width = ...;
//       /// True if it indexes the state only by constants, so that the state can stay in registers.
//       static constexpr bool in_registers = ...;
//       /// Optional: the blocks of 128 threads that a multiprocessor should hold, which caps the registers.
//       static constexpr int min_blocks = ...;
//       VERGLAS_INLINE void operator()(Field (&state)[max_width]) const;
//     };
#pragma once

#include <cstddef>

#include "verglas/hash.hpp"
#include "verglas/runtime/detail/call.hpp"

namespace verglas::detail {

inline constexpr int max_state_width = 24;

/// The states that the CPU permutes in one call.
inline constexpr std::size_t block_states = 32;
/// A block's elements are valid up to the next multiple of this many states.
inline constexpr std::size_t widest_lanes = 16;

/// Wrap an instance in a Permutation<F>. It must work on the host, whichever device it is for.
template <class F>
class PermutationOf : public AnyPermutation {
 public:
  PermutationOf(int state_width, Device home) : AnyPermutation{element_type<F>, state_width, home} {}

  /// Permutes the first `count` states of a block, which is aligned to 64 bytes. Element i of state s is
  /// states[i * block_states + s]. It may permute more, up to the next multiple of `widest_lanes`.
  virtual void permute(F* states, std::size_t count) const = 0;

  /// Runs a job on the permutation's card, after `call.use` of any tables there.
  void launch(const Context& ctx, const Call& call, const SpongeJob& job) const override = 0;

  void permute_block(void* states, std::size_t count) const final { permute(static_cast<F*>(states), count); }
};

}  // namespace verglas::detail
