// Poseidon, with any parameters, as a list of steps on a few slots. scheduler.hpp derives the list.
#pragma once

#include <cstdint>

#include "hash/poseidon/basics.hpp"
#include "hash/poseidon/sbox.hpp"
#include "lanes/target.hpp"

namespace verglas::detail {

VERGLAS_INLINE constexpr int slots_for(int width) { return 2 * width - 1; }
inline constexpr int max_poseidon_slots = slots_for(max_poseidon_width);

/// The sum of a step takes the schedule's next constant, and one more as the factor of each source, from the
/// lowest slot up.
struct alignas(16) Step {
  enum class Kind {
    raise,    ///< target = source^exponent
    add,      ///< target += the sum
    replace,  ///< target = the sum
  };

  std::uint64_t sources;  ///< Bit i is slot i.
  int target;
  Kind kind;
};

/// Element i of the state starts in slot i, and ends in the target of the i-th of the last `width` steps.
template <class F>
struct Schedule {
  PoseidonShape shape;
  const Step* steps = nullptr;
  const F* constants = nullptr;
  int step_count = 0;
};

VERGLAS_INLINE int lowest_slot(std::uint64_t slots) {
#ifdef __CUDA_ARCH__
  return __ffsll(static_cast<long long>(slots)) - 1;
#else
  return __builtin_ctzll(slots);
#endif
}

}  // namespace verglas::detail

VERGLAS_BEGIN_LANE_CODE

/// thread_arithmetic.hpp states what an Arithmetic is.
template <class F, class Arithmetic>
struct ScheduledPoseidon {
  using Value = typename Arithmetic::Value;
  static constexpr int max_width = max_poseidon_width;
  static constexpr bool in_registers = false;

  VERGLAS_INLINE static void permute(const Schedule<F>& schedule, Value* state) {
    alignas(Quad) alignas(Value) Value slots[max_poseidon_slots];
    VERGLAS_NO_UNROLL
    for (int i = 0; i < schedule.shape.width; ++i) slots[i] = state[i];

    const F* constant = schedule.constants;
    VERGLAS_NO_UNROLL
    for (int index = 0; index < schedule.step_count; ++index) {
      const Step step = schedule.steps[index];
      if (step.kind == Step::Kind::raise) {
        slots[step.target] = raised(slots[lowest_slot(step.sources)], schedule.shape.exponent);
        continue;
      }
      typename Arithmetic::Sum sum{step.kind == Step::Kind::add ? slots[step.target] : Value{},
                                   read_constant(constant++)};
      VERGLAS_NO_UNROLL
      for (std::uint64_t left = step.sources; left != 0; left &= left - 1) {
        sum.add(slots[lowest_slot(left)], read_constant(constant++));
      }
      slots[step.target] = sum.total();
    }

    const Step* last_steps = schedule.steps + schedule.step_count - schedule.shape.width;
    VERGLAS_NO_UNROLL
    for (int i = 0; i < schedule.shape.width; ++i) state[i] = slots[last_steps[i].target];
  }
};

VERGLAS_END_LANE_CODE
