// Poseidon with Plonky2's shape and matrix, and any round constants.
//
// Between S-boxes an element is a pair of Halves, which the matrix's small entries combine without any
// reduction. The matrix is a circulant, plus 8 in its corner. Modulo z^3 - 1, z^3 + 1 and z^6 + 1 the
// circulant is three *blocks* of powers of two. Butterflies lead to the blocks and back, at a *gain* that the
// blocks divide out. The partial rounds never leave the blocks: there element 0 of the state is the sum of
// the blocks' first elements, their *heads*.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "hash/poseidon/sbox.hpp"
#include "hash/poseidon/thread_arithmetic.hpp"
#include "lanes/target.hpp"
#include "verglas/field/goldilocks.hpp"
#include "verglas/hash/poseidon.hpp"

namespace verglas::detail {

/// From poseidon_goldilocks.rs in Plonky2 1.1.0.
struct Plonky2Matrix {
  static constexpr PoseidonShape shape{.width = 12, .exponent = 7, .full_rounds = 8, .partial_rounds = 22};
  static constexpr int width = shape.width;
  static constexpr int corner = 8;

  /// An entry of the circulant, or of its square.
  VERGLAS_HD static constexpr int circulant(int row, int column, bool squared = false) {
    constexpr int first_row[] = {17, 15, 41, 16, 2, 28, 13, 13, 39, 18, 34, 20};
    if (!squared) return first_row[(width + column - row) % width];
    int sum = 0;
    for (int k = 0; k < width; ++k) sum += circulant(row, k) * circulant(k, column);
    return sum;
  }

  VERGLAS_INLINE static constexpr int head(int i) { return i < 6 ? i / 3 * 3 : 6; }
  VERGLAS_INLINE static constexpr int gain(int i) { return i < 6 ? 4 : 2; }

  struct Blocks {
    int at[width][width];
  };

  /// The blocks of the circulant or of its square, over their gains.
  VERGLAS_HD static constexpr Blocks blocks(bool squared) {
    Blocks result{};
    for (int row = 0; row < width; ++row) {
      const int size = width / gain(row);
      for (int column = head(row); column < head(row) + size; ++column) {
        int sum = 0;
        for (int j = 0; j < gain(row); ++j) {
          sum += circulant(row, column + j * size, squared) * (head(row) > 0 && j % 2 == 1 ? -1 : 1);
        }
        result.at[row][column] = sum / gain(row);
      }
    }
    return result;
  }
};

/// What is added before each S-box and after the last round. The constants of elements that meet no S-box are
/// carried forward into these, and so is the removal of each S-box's excess.
struct Plonky2Constants {
  static constexpr PoseidonShape shape = Plonky2Matrix::shape;
  /// Each half includes this, so that its sum with any value is positive.
  static constexpr std::uint64_t bias = std::uint64_t{1} << 51;
  /// An S-box returns this many times 2^32 too much, so that its halves are positive.
  static constexpr Limb excess = 2;

  Halves<std::uint64_t> full[shape.full_rounds + 1][shape.width];
  Halves<std::uint64_t> partial[shape.partial_rounds];
};

}  // namespace verglas::detail

VERGLAS_BEGIN_LANE_CODE

/// Halves in two's complement, on ThreadArithmetic or LaneArithmetic. They multiply by shifting.
template <class Arithmetic>
struct IntegerHalves : Arithmetic {
  using Word = decltype(Arithmetic::all(0));
  using Half = Word;
  static constexpr bool takes_any_factor = false;

  VERGLAS_INLINE static Half from_word(Word word) { return word; }
  VERGLAS_INLINE static Word plus(Half x, std::uint64_t constant) { return x + Arithmetic::all(constant); }

  /// For a power of two, or its negative.
  VERGLAS_INLINE static Half times(Half x, int factor) {
    const Half shifted = x << (bit_length(static_cast<unsigned>(factor < 0 ? -factor : factor)) - 1);
    return factor < 0 ? Half{} - shifted : shifted;
  }

  /// Brings halves below 2^50 in magnitude to about 32 bits. It first makes them positive, by adding 2^19 p.
  VERGLAS_INLINE static void carry(Half& low, Half& high) {
    constexpr std::uint64_t multiple = 1 << 19;
    const Word mask = Arithmetic::all(GoldilocksArithmetic::wrap);
    low = plus(low, Plonky2Constants::bias + multiple);
    high = plus(high, Plonky2Constants::bias - 2 * multiple);
    const Word up = low >> 32;
    const Word around = high >> 32;
    low = (low & mask) - around;
    high = (high & mask) + up + around;
  }
};

/// Halves on a card's FP64 pipe, which leaves its integer pipes to the S-boxes. A half is a subnormal double:
/// from 0 to 2^52 it has the bits of the integer, and its sums and whole multiples are exact.
struct FloatingHalves : ThreadArithmetic<Goldilocks> {
  using Word = std::uint64_t;
  using Half = double;
  static constexpr bool takes_any_factor = true;

  VERGLAS_INLINE static Half from_word(Word word) { return same_bits<Half>(word); }
  VERGLAS_INLINE static Word plus(Half x, Word constant) { return same_bits<Word>(x + from_word(constant)); }
  VERGLAS_INLINE static Half times(Half x, int factor) { return x * factor; }

  VERGLAS_INLINE static void carry(Half& low, Half& high) {
    const Half up = whole_carry(low);
    const Half around = whole_carry(high);
    low = std::fma(up, -0x1p32, low) - around;
    high = std::fma(around, 1 - 0x1p32, high) + up;
  }

 private:
  template <class To, class From>
  VERGLAS_INLINE static To same_bits(From from) {
    To to;
    memcpy(&to, &from, sizeof to);
    return to;
  }

  /// A subnormal product rounds to a whole number, provided that it is not fused into the next addition.
  VERGLAS_INLINE static Half whole_carry(Half x) {
#ifdef __CUDA_ARCH__
    return __dmul_rn(x, 0x1p-32);
#else
    const volatile Half rounded = x * 0x1p-32;
    return rounded;
#endif
  }
};

/// `Engine` is IntegerHalves or FloatingHalves. Every half stays below 2^50 in magnitude.
template <class Engine>
class Plonky2Poseidon {
  using Matrix = Plonky2Matrix;
  using Half = typename Engine::Half;
  using Lazy = typename Engine::Lazy;
  static constexpr int width = Matrix::width;
  static constexpr int in_step = Engine::sboxes_in_step;
  static constexpr int full_rounds = Matrix::shape.full_rounds;
  static constexpr int partial_rounds = Matrix::shape.partial_rounds;

 public:
  using Value = typename Engine::Value;
  using Constants = Plonky2Constants;
  static constexpr int max_width = width;
  static constexpr bool in_registers = true;

  VERGLAS_INLINE static void permute(const Constants& constants, Value* state) {
    State x;
    VERGLAS_UNROLL_ON_CARD
    for (int i = 0; i < width; ++i) {
      // Without the additions, a card's compiler parts each pair of registers and moves it in every round.
      x[0][i] = Engine::from_word(state[i].stored & Engine::all(GoldilocksArithmetic::wrap)) + Half{};
      x[1][i] = Engine::from_word(state[i].stored >> 32) + Half{};
    }
    VERGLAS_NO_UNROLL
    for (int round = 0; round < full_rounds; ++round) {
      VERGLAS_UNROLL_ON_CARD
      for (int i = 0; i < width; i += in_step) sboxes<in_step>(x[0] + i, x[1] + i, constants.full[round] + i);
      Half output[2] = {x[0][0], x[1][0]};  // of element 0's last S-box, which the corner has yet to meet
      VERGLAS_UNROLL_ON_CARD
      for (Half* half : x) enter_and_convolve(half);
      if (round == full_rounds / 2 - 1) run_partial_rounds(constants, x, output);
      VERGLAS_UNROLL_ON_CARD
      for (int h = 0; h < 2; ++h) leave(x[h], output[h]);
    }
    VERGLAS_UNROLL_ON_CARD
    for (int i = 0; i < width; ++i) {
      state[i] = {Lazy::reduced(gather(x[0][i], x[1][i], constants.full[full_rounds][i]))};
    }
  }

 private:
  /// The low halves, and the high ones.
  using State = Half[2][width];

  VERGLAS_INLINE static auto gather(Half low, Half high, const Halves<std::uint64_t>& constant) {
    return Lazy::gather(Engine::plus(low, constant.low), Engine::plus(high, constant.high));
  }

  template <int Count>
  VERGLAS_INLINE static void sboxes(Half* low, Half* high, const Halves<std::uint64_t>* constants) {
    typename Lazy::Raw inputs[Count];
    VERGLAS_UNROLL
    for (int i = 0; i < Count; ++i) inputs[i] = gather(low[i], high[i], constants[i]);
    const PowerFactors<Matrix::shape.exponent, Lazy, Count> factors{inputs};
    VERGLAS_UNROLL
    for (int i = 0; i < Count; ++i) {
      const auto power = Lazy::product(factors.left[i], factors.right[i], Constants::excess);
      low[i] = Engine::from_word(power.low);
      high[i] = Engine::from_word(power.high);
    }
  }

  template <int Span>
  VERGLAS_INLINE static void butterflies(Half* x) {
    VERGLAS_UNROLL
    for (int i = 0; i < Span; ++i) {
      const Half difference = x[i] - x[i + Span];
      x[i] = x[i] + x[i + Span];
      x[i + Span] = difference;
    }
  }

  VERGLAS_INLINE static void enter_and_convolve(Half* x) {
    butterflies<6>(x);
    butterflies<3>(x);
    convolve<false, false>(x);
  }

  VERGLAS_INLINE static void leave(Half* x, Half output) {
    butterflies<3>(x);
    butterflies<6>(x);
    x[0] = x[0] + Engine::times(output, Matrix::corner);
  }

  /// One element of the product by the blocks. If `Gains`, it applies the gain to all inputs but the heads.
  template <bool Squared, bool Gains, int Row, int Column = Matrix::head(Row) + width / Matrix::gain(Row) - 1>
  VERGLAS_INLINE static Half convolved(const Half* x) {
    constexpr int entry = Matrix::blocks(Squared).at[Row][Column];
    if constexpr (Column == Matrix::head(Row)) {
      return Engine::times(x[Column], entry);
    } else {
      const Half term = Engine::times(x[Column], Gains ? entry * Matrix::gain(Row) : entry);
      return convolved<Squared, Gains, Row, Column - 1>(x) + term;
    }
  }

  template <bool Squared, bool Gains, int Row = 0>
  VERGLAS_INLINE static void convolve(Half* x) {
    const Half result = convolved<Squared, Gains, Row>(x);
    if constexpr (Row + 1 < width) convolve<Squared, Gains, Row + 1>(x);
    x[Row] = result;
  }

  /// Takes element 0 through its S-box, given its halves without the corner's term. They become the change.
  VERGLAS_INLINE static void partial_sbox(Half* element, Half* output,
                                          const Halves<std::uint64_t>& constant) {
    VERGLAS_UNROLL
    for (int h = 0; h < 2; ++h) output[h] = element[h] + Engine::times(output[h], Matrix::corner);
    sboxes<1>(output, output + 1, &constant);
    VERGLAS_UNROLL
    for (int h = 0; h < 2; ++h) element[h] = output[h] - element[h];
  }

  /// A partial round up to its convolution: the heads get their gain, and the change in element 0.
  VERGLAS_INLINE static void begin_partial_round(State& x, Half* output,
                                                 const Halves<std::uint64_t>& constant) {
    Half change[2] = {x[0][0] + x[0][3] + x[0][6], x[1][0] + x[1][3] + x[1][6]};
    partial_sbox(change, output, constant);
    VERGLAS_UNROLL
    for (int h = 0; h < 2; ++h) {
      VERGLAS_UNROLL
      for (int i = 0; i <= 6; i += 3) x[h][i] = Engine::times(x[h][i], Matrix::gain(i)) + change[h];
    }
  }

  /// Ends that round and runs the next, with one convolution by the square for both.
  VERGLAS_INLINE static void end_two_rounds(State& x, Half* output, const Halves<std::uint64_t>& constant) {
    constexpr Matrix::Blocks blocks = Matrix::blocks(false);
    Half change[2];
    VERGLAS_UNROLL
    for (int h = 0; h < 2; ++h) {
      change[h] = Engine::times(x[h][0], blocks.at[0][0]);
      VERGLAS_UNROLL
      for (int i = 1; i < width; ++i) {
        const int head = Matrix::head(i);
        change[h] += Engine::times(x[h][i], blocks.at[head][i] * (i == head ? 1 : Matrix::gain(i)));
      }
      convolve<true, true>(x[h]);
    }
    partial_sbox(change, output, constant);
    VERGLAS_UNROLL
    for (int h = 0; h < 2; ++h) {
      VERGLAS_UNROLL
      for (int i = 0; i < width; ++i) x[h][i] += Engine::times(change[h], blocks.at[i][Matrix::head(i)]);
    }
  }

  /// A round adds eight bits to a half, so every second one begins by carrying.
  VERGLAS_INLINE static void run_partial_rounds(const Constants& constants, State& x, Half* output) {
    VERGLAS_NO_UNROLL
    for (int round = 0; round < partial_rounds; round += Engine::takes_any_factor ? 2 : 1) {
      if (round % 2 == 0) {
        VERGLAS_UNROLL
        for (int i = 0; i < width; ++i) Engine::carry(x[0][i], x[1][i]);
      }
      begin_partial_round(x, output, constants.partial[round]);
      if constexpr (Engine::takes_any_factor) {
        end_two_rounds(x, output, constants.partial[round + 1]);
      } else {
        convolve<false, true>(x[0]);
        convolve<false, true>(x[1]);
      }
    }
  }
};

VERGLAS_END_LANE_CODE
