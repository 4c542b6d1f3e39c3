// Poseidon2 with any parameters, on any type that has a field's operators.
#pragma once

#include <cstdint>

#include "hash/poseidon/basics.hpp"
#include "hash/poseidon/sbox.hpp"
#include "lanes/target.hpp"
#include "verglas/hash/poseidon2.hpp"

namespace verglas::detail {

inline constexpr int max_poseidon2_width = 24;

template <class F>
struct Poseidon2Rounds {
  PoseidonShape shape;
  Poseidon2Block block;
  const F* constants = nullptr;  ///< The diagonal, and then the round constants.
  /// Bit i says that entry i of the diagonal is 1, or is 2, as all are at the authors' widths 2 and 3.
  std::uint32_t ones = 0;
  std::uint32_t twos = 0;
};

}  // namespace verglas::detail

VERGLAS_BEGIN_LANE_CODE

/// Multiplies four elements by the block.
template <class Value>
VERGLAS_INLINE void mix_block(Value* x, Poseidon2Block block) {
  const Value upper = x[0] + x[1];
  const Value lower = x[2] + x[3];
  if (block == Poseidon2Block::authors) {
    // "Poseidon2" (Grassi, Khovratovich and Schofnegger, 2023), appendix B.
    const Value second = x[1].doubled() + lower;
    const Value fourth = x[3].doubled() + upper;
    x[1] = upper.doubled().doubled() + second;
    x[3] = lower.doubled().doubled() + fourth;
    x[0] = x[1] + fourth;
    x[2] = x[3] + second;
  } else {
    const Value all = upper + lower;
    const Value with_second = all + x[1];
    const Value with_fourth = all + x[3];
    x[3] = with_fourth + x[0].doubled();
    x[1] = with_second + x[2].doubled();
    x[0] = with_second + upper;
    x[2] = with_fourth + lower;
  }
}

template <class F, class Arithmetic>
class GeneralPoseidon2 {
 public:
  using Value = typename Arithmetic::Value;
  static constexpr int max_width = max_poseidon2_width;
  static constexpr bool in_registers = false;

  VERGLAS_INLINE static void permute(const Poseidon2Rounds<F>& rounds, Value* state) {
    const PoseidonShape& shape = rounds.shape;
    const F* constant = rounds.constants + shape.width;
    // The external layer that comes first is a round without S-boxes.
    VERGLAS_NO_UNROLL
    for (int round = -1; round < shape.full_rounds + shape.partial_rounds; ++round) {
      const bool partial = is_partial(shape, round);
      const int sboxes = round < 0 ? 0 : partial ? 1 : shape.width;
      VERGLAS_NO_UNROLL
      for (int i = 0; i < sboxes; ++i) {
        state[i] = raised(state[i] + Arithmetic::value_of(read_constant(constant++)), shape.exponent);
      }
      partial ? mix_internally(rounds, state) : mix_externally(rounds, state);
    }
  }

 private:
  VERGLAS_INLINE static Value sum_of(const Value* x, int first, int end, int stride) {
    Value sum = x[first];
    VERGLAS_NO_UNROLL
    for (int i = first + stride; i < end; i += stride) sum = sum + x[i];
    return sum;
  }

  /// Widths 2 and 3 have blocks of one element.
  VERGLAS_INLINE static void mix_externally(const Poseidon2Rounds<F>& rounds, Value* state) {
    const int width = rounds.shape.width;
    VERGLAS_NO_UNROLL
    for (int i = 0; i + 4 <= width; i += 4) mix_block(state + i, rounds.block);
    if (width == 4 && rounds.block == Poseidon2Block::authors) return;

    const int block_size = width < 4 ? 1 : 4;
    VERGLAS_NO_UNROLL
    for (int first = 0; first < block_size; ++first) {
      const Value sum = sum_of(state, first, width, block_size);
      VERGLAS_NO_UNROLL
      for (int i = first; i < width; i += block_size) state[i] = state[i] + sum;
    }
  }

  VERGLAS_INLINE static void mix_internally(const Poseidon2Rounds<F>& rounds, Value* state) {
    const Value sum = sum_of(state, 0, rounds.shape.width, 1);
    VERGLAS_NO_UNROLL
    for (int i = 0; i < rounds.shape.width; ++i) {
      Value x = state[i];
      if ((rounds.twos >> i & 1) != 0) {
        x = x.doubled();
      } else if ((rounds.ones >> i & 1) == 0) {
        x = x * Arithmetic::value_of(read_constant(rounds.constants + i));
      }
      state[i] = sum + x;
    }
  }
};

VERGLAS_END_LANE_CODE
