// Poseidon2 over a word field, with its layers known at compile time.
#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include "hash/poseidon/general_poseidon2.hpp"
#include "hash/poseidon/layers.hpp"
#include "hash/poseidon/sbox.hpp"

namespace verglas::detail {

/// Stored words below p. Round constants are negated, because a difference is the cheaper to reduce.
template <class F, class Layers>
struct FixedConstants {
  static constexpr PoseidonShape shape = Layers::shape;

  typename F::Word full[shape.full_rounds][shape.width];
  typename F::Word partial[shape.partial_rounds];
  typename F::Word diagonal[shape.width];
};

}  // namespace verglas::detail

VERGLAS_BEGIN_LANE_CODE

template <class F, class Layers, class Arithmetic>
class FixedPoseidon2 {
  static constexpr int width = Layers::shape.width;
  static constexpr int exponent = Layers::shape.exponent;
  static constexpr int full_rounds = Layers::shape.full_rounds;
  static constexpr int partial_rounds = Layers::shape.partial_rounds;

 public:
  using Value = typename Arithmetic::Value;
  using Constants = FixedConstants<F, Layers>;
  static constexpr int max_width = width;
  static constexpr bool in_registers = true;

  VERGLAS_INLINE static void permute(const Constants& constants, Value* state) {
    mix_externally(state);
    VERGLAS_NO_UNROLL
    for (int round = 0; round < full_rounds; ++round) {
      if (round == full_rounds / 2) {
        VERGLAS_NO_UNROLL
        for (int i = 0; i < partial_rounds; ++i) {
          partial_round(constants, i, state, std::make_integer_sequence<int, width>{});
        }
      }
      VERGLAS_UNROLL_ON_CARD
      for (int i = 0; i < width; i += in_step) sboxes<in_step>(state + i, constants.full[round] + i);
      mix_externally(state);
    }
  }

 private:
  using Word = typename F::Word;
  static constexpr int in_step = Arithmetic::sboxes_in_step;

  template <int Count>
  VERGLAS_INLINE static void sboxes(Value* x, const Word* negated_constants) {
    using Lazy = typename Arithmetic::Lazy;
    typename Lazy::Raw inputs[Count];
    VERGLAS_UNROLL
    for (int i = 0; i < Count; ++i) inputs[i] = Lazy::difference(x[i].stored, all(negated_constants[i]));
    const PowerFactors<exponent, Lazy, Count> factors{inputs};
    VERGLAS_UNROLL
    for (int i = 0; i < Count; ++i) x[i] = {Lazy::reduced_product(factors.left[i], factors.right[i])};
  }

  VERGLAS_INLINE static void mix_externally(Value* state) {
    VERGLAS_UNROLL_ON_CARD
    for (int i = 0; i < width; i += 4) mix_block(state + i, Layers::block);
    VERGLAS_UNROLL_ON_CARD
    for (int first = 0; first < 4; ++first) {
      const Value sum = sum_of<width / 4, 4>(state + first);
      VERGLAS_UNROLL
      for (int i = 0; i < width; i += 4) state[first + i] = state[first + i] + sum;
    }
  }

  /// By halves, so that few additions wait for one another.
  template <int Count, int Stride = 1>
  VERGLAS_INLINE static Value sum_of(const Value* x) {
    if constexpr (Count == 1) {
      return *x;
    } else {
      return sum_of<Count / 2, Stride>(x) + sum_of<Count - Count / 2, Stride>(x + Count / 2 * Stride);
    }
  }

  template <int... I>
  VERGLAS_INLINE static void partial_round(const Constants& constants, int round, Value* state,
                                           std::integer_sequence<int, 0, I...> /*elements*/) {
    sboxes<1>(state, constants.partial + round);
    const Value first = state[0];
    const Value others = sum_of<width - 1>(state + 1);
    const Value sum = first + others;
    if constexpr (HasFixedDiagonal<Layers>) {
      static_assert(Layers::diagonal[0].numerator == -2);
      state[0] = others - first;
      ((state[I] = plus_multiple<Layers::diagonal[I].numerator, Layers::diagonal[I].halvings>(sum, state[I])),
       ...);
    } else {
      VERGLAS_UNROLL_ON_CARD
      for (int i = 0; i < width; ++i) state[i] = sum + state[i] * Value{all(constants.diagonal[i])};
    }
  }

  template <int Numerator, int Halvings>
  VERGLAS_INLINE static Value plus_multiple(Value sum, Value x) {
    constexpr int magnitude = Numerator < 0 ? -Numerator : Numerator;
    if constexpr (magnitude == 2) x = x.doubled();
    if constexpr (magnitude == 3) x = x.doubled() + x;
    if constexpr (magnitude == 4) x = x.doubled().doubled();
    if constexpr (Halvings > 0) x = halved<Halvings>(x);
    return Numerator < 0 ? sum - x : sum + x;
  }

  /// x / 2^Count.
  template <int Count>
  VERGLAS_INLINE static Value halved(Value x) {
    constexpr Word p = F::Engine::p;
    if constexpr (std::is_same_v<F, Mersenne31>) {
      return {x.stored >> Count | (x.stored << (31 - Count) & all(p))};
    } else {
      // It is (x + m p) / 2^Count, for the m that makes this whole. As p is 1 modulo 2^Count, m is -x there.
      static_assert(Count <= F::two_adicity);
      const auto mask = all((Word{1} << Count) - 1);
      const auto rounded_up = x.stored + mask;
      return {(rounded_up >> Count) + Arithmetic::times(~rounded_up & mask, p >> Count)};
    }
  }

  VERGLAS_INLINE static auto all(Word word) { return Arithmetic::all(word); }
};

VERGLAS_END_LANE_CODE
