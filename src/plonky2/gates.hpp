// The constraints of the built-in gates. Their order, their signs and the wires' places are those of
// src/gates/ in Plonky2 1.1.0.
#pragma once

#include "hash/poseidon/plonky2.hpp"
#include "plonky2/row.hpp"

VERGLAS_BEGIN_LANE_CODE

/// An operation has the wires x, y, z and c0 x y + c1 z.
template <class A>
VERGLAS_INLINE void constrain(const terms::Arithmetic& gate, Row<A>& row) {
  const auto c0 = row.constant(0);
  const auto c1 = row.constant(1);
  VERGLAS_NO_UNROLL
  for (terms::Count w = 0; w < 4 * gate.operations; w += 4) {
    row.must_vanish(row.wire(w + 3) - (row.wire(w) * row.wire(w + 1) * c0 + row.wire(w + 2) * c1));
  }
}

template <class A>
VERGLAS_INLINE void constrain(const terms::ExtensionArithmetic& gate, Row<A>& row) {
  const terms::Count width = gate.has_addend ? 8 : 6;
  VERGLAS_NO_UNROLL
  for (terms::Count w = 0; w < width * gate.operations; w += width) {
    auto result = row.wires(w) * row.wires(w + 2) * row.constant(0);
    if (gate.has_addend) result = result + row.wires(w + 4) * row.constant(1);
    row.must_vanish(row.wires(w + width - 2) - result);
  }
}

/// The sum, then its limbs from the lowest.
template <class A>
VERGLAS_INLINE void constrain(const terms::BaseSum& gate, Row<A>& row) {
  auto sum = row.number(0);
  VERGLAS_NO_UNROLL
  for (terms::Count w = gate.limbs; w > 0; --w) sum = sum * row.number(gate.base) + row.wire(w);
  row.must_vanish(sum - row.wire(0));
  VERGLAS_NO_UNROLL
  for (terms::Count w = 1; w <= gate.limbs; ++w) {
    const auto limb = row.wire(w);
    auto product = limb;
    VERGLAS_NO_UNROLL
    for (terms::Count digit = 1; digit < gate.base; ++digit) product = product * (limb - row.number(digit));
    row.must_vanish(product);
  }
}

template <class A>
VERGLAS_INLINE void constrain(const terms::Constant& gate, Row<A>& row) {
  VERGLAS_NO_UNROLL
  for (terms::Count i = 0; i < gate.constants; ++i) row.must_vanish(row.constant(i) - row.wire(i));
}

template <class A>
VERGLAS_INLINE void constrain(const terms::PublicInput& /*gate*/, Row<A>& row) {
  VERGLAS_UNROLL
  for (terms::Count i = 0; i < 4; ++i) row.must_vanish(row.wire(i) - row.public_inputs_hash(i));
}

/// The barycentric sum over a subgroup, whose weight at x is x / n, with its denominators cleared. To keep
/// the degree down, the running sum and product go through wires after the first `degree` points, and then
/// after every degree - 1.
template <class A>
VERGLAS_INLINE void constrain(const terms::CosetInterpolation& gate, Row<A>& row) {
  const terms::Count point = 1 + 2 * gate.points;
  const terms::Count sums = point + 4;
  const terms::Count products = sums + 2 * gate.intermediates();
  const auto z = row.wires(products + 2 * gate.intermediates());
  row.must_vanish(row.wires(point) - z * row.wire(0));

  typename Row<A>::Extension sum{row.number(0), row.number(0)};
  typename Row<A>::Extension product{row.number(1), row.number(0)};
  Goldilocks x = Goldilocks::one();
  VERGLAS_NO_UNROLL
  for (terms::Count i = 0, cuts = 0; i < gate.points; ++i, x *= gate.root) {
    if (i == 1 + (gate.degree - 1) * (cuts + 1)) {
      row.must_vanish(row.wires(sums + 2 * cuts) - sum);
      row.must_vanish(row.wires(products + 2 * cuts) - product);
      sum = row.wires(sums + 2 * cuts);
      product = row.wires(products + 2 * cuts++);
    }
    const typename Row<A>::Extension difference{z.c0 - row.of(x), z.c1};
    sum = sum * difference + row.wires(1 + 2 * i) * row.of(x * gate.inverse_points) * product;
    product = product * difference;
  }
  row.must_vanish(row.wires(point + 2) - sum);
}

/// The base, the exponent's bits from the lowest, the result, and the steps of square-and-multiply.
template <class A>
VERGLAS_INLINE void constrain(const terms::Exponentiation& gate, Row<A>& row) {
  const auto one = row.number(1);
  const auto base_less_one = row.wire(0) - one;
  auto step = one;
  VERGLAS_NO_UNROLL
  for (terms::Count i = 0; i < gate.bits; ++i) {
    const auto due = step.squared() * (row.wire(gate.bits - i) * base_less_one + one);
    step = row.wire(2 + gate.bits + i);
    row.must_vanish(due - step);
  }
  row.must_vanish(row.wire(1 + gate.bits) - step);
}

/// A copy has the index, the chosen item and the list. The extra constants follow, and then each copy's bits.
template <class A>
VERGLAS_INLINE void constrain(const terms::RandomAccess& gate, Row<A>& row) {
  const terms::Count length = 1U << gate.bits;
  const terms::Count extras = (2 + length) * gate.copies;
  VERGLAS_NO_UNROLL
  for (terms::Count copy = 0; copy < gate.copies; ++copy) {
    const terms::Count first = (2 + length) * copy;
    const terms::Count bits = extras + gate.extra_constants + copy * gate.bits;
    auto index = row.number(0);
    VERGLAS_NO_UNROLL
    for (terms::Count i = 0; i < gate.bits; ++i) {
      const auto bit = row.wire(bits + i);
      row.must_vanish(bit * (bit - row.number(1)));
      index = index.doubled() + row.wire(bits + gate.bits - 1 - i);
    }
    row.must_vanish(index - row.wire(first));

    // Bit k chooses between two runs of 2^k items. The left one waits at level k for the right.
    typename A::Value waiting[terms::RandomAccess::max_bits + 1];
    auto chosen = row.number(0);
    VERGLAS_NO_UNROLL
    for (terms::Count i = 0; i < length; ++i) {
      chosen = row.wire(first + 2 + i);
      terms::Count level = 0;
      for (; (i >> level & 1) != 0; ++level)
        chosen = waiting[level] + row.wire(bits + level) * (chosen - waiting[level]);
      waiting[level] = chosen;
    }
    row.must_vanish(chosen - row.wire(first + 1));
  }
  VERGLAS_NO_UNROLL
  for (terms::Count i = 0; i < gate.extra_constants; ++i)
    row.must_vanish(row.constant(i) - row.wire(extras + i));
}

/// Horner's rule: the result, the point, the value to start from, the coefficients, and the steps but the
/// last.
template <class A>
VERGLAS_INLINE void constrain(const terms::Reducing& gate, Row<A>& row) {
  const terms::Count steps = 6 + gate.width * gate.coefficients;
  const auto point = row.wires(2);
  auto value = row.wires(4);
  VERGLAS_NO_UNROLL
  for (terms::Count i = 0; i < gate.coefficients; ++i) {
    const terms::Count w = 6 + gate.width * i;
    const typename Row<A>::Extension coefficient{row.wire(w),
                                                 gate.width == 2 ? row.wire(w + 1) : row.number(0)};
    const auto due = value * point + coefficient;
    value = row.wires(i + 1 == gate.coefficients ? 0 : steps + 2 * i);
    row.must_vanish(due - value);
  }
}

/// Poseidon's matrix. Its entries are small, so the halves of the words add up without any reduction.
template <class A>
class PoseidonMatrix {
  using Word = decltype(A::all(0));
  static constexpr int width = Plonky2Matrix::width;

 public:
  VERGLAS_INLINE static void apply(typename A::Value* state) {
    Word low[width];
    Word high[width];
    VERGLAS_UNROLL
    for (int i = 0; i < width; ++i) {
      low[i] = state[i].stored & A::all(GoldilocksArithmetic::wrap);
      high[i] = state[i].stored >> 32;
    }
    VERGLAS_UNROLL_ON_CARD
    for (int i = 0; i < width; ++i)
      state[i] = {A::Lazy::reduced(A::Lazy::gather(entry(low, i), entry(high, i)))};
  }

 private:
  template <int Offset = 0>
  VERGLAS_INLINE static Word entry(const Word* halves, int row) {
    constexpr auto factor = static_cast<std::uint64_t>(Plonky2Matrix::circulant(0, Offset));
    const Word term = A::times(halves[row + Offset < width ? row + Offset : row + Offset - width], factor);
    if constexpr (Offset + 1 < width) {
      return term + entry<Offset + 1>(halves, row);
    } else {
      return row == 0 ? term + A::times(halves[0], Plonky2Matrix::corner) : term;
    }
  }
};

/// Twelve elements of the extension, and their product by the matrix.
template <class A>
VERGLAS_INLINE void constrain(const terms::PoseidonMds& /*gate*/, Row<A>& row) {
  constexpr terms::Count width = Plonky2Matrix::width;
  typename A::Value parts[2][width];
  VERGLAS_UNROLL_ON_CARD
  for (terms::Count part = 0; part < 2; ++part) {
    VERGLAS_UNROLL_ON_CARD
    for (terms::Count i = 0; i < width; ++i) parts[part][i] = row.wire(2 * i + part);
    PoseidonMatrix<A>::apply(parts[part]);
  }
  VERGLAS_UNROLL_ON_CARD
  for (terms::Count i = 0; i < 2 * width; ++i) row.must_vanish(row.wire(2 * width + i) - parts[i % 2][i / 2]);
}

/// The input, the output, a flag that swaps the first two digests, its four changes, and the input of every
/// S-box after the first round. Plonky2 runs the partial rounds in a sparse form, which leaves those inputs
/// the same.
template <class A>
VERGLAS_INLINE void constrain(const terms::Poseidon& gate, Row<A>& row) {
  constexpr PoseidonShape shape = Plonky2Matrix::shape;
  constexpr terms::Count width = shape.width;
  constexpr terms::Count digest = 4;
  terms::Count next_wire = 2 * width;
  const auto swap = row.wire(next_wire++);
  row.must_vanish(swap * (swap - row.number(1)));
  typename A::Value state[width];
  VERGLAS_UNROLL_ON_CARD
  for (terms::Count i = 0; i < width; ++i) state[i] = row.wire(i);
  VERGLAS_UNROLL_ON_CARD
  for (terms::Count i = 0; i < digest; ++i) {
    const auto change = row.wire(next_wire++);
    row.must_vanish(swap * (state[digest + i] - state[i]) - change);
    state[i] = state[i] + change;
    state[digest + i] = state[digest + i] - change;
  }

  const Goldilocks* constants = gate.round_constants;
  VERGLAS_NO_UNROLL
  for (int round = 0; round < shape.full_rounds + shape.partial_rounds; ++round) {
    const bool partial = is_partial(shape, round);
    VERGLAS_UNROLL_ON_CARD
    for (terms::Count i = 0; i < width; ++i) {
      auto x = state[i] + row.of(*constants++);
      if (i == 0 || !partial) {
        if (round > 0) {
          const auto given = row.wire(next_wire++);
          row.must_vanish(x - given);
          x = given;
        }
        const auto square = x.squared();
        x = square.squared() * (square * x);
      }
      state[i] = x;
    }
    PoseidonMatrix<A>::apply(state);
  }
  VERGLAS_UNROLL_ON_CARD
  for (terms::Count i = 0; i < width; ++i) row.must_vanish(state[i] - row.wire(width + i));
}

VERGLAS_END_LANE_CODE
