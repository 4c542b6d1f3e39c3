// The terms of the permutation argument and of the lookup argument, in the order and with the signs of
// src/plonk/vanishing_poly.rs in Plonky2 1.1.0.
#pragma once

#include "plonky2/row.hpp"

VERGLAS_BEGIN_LANE_CODE

template <class Value>
struct Fraction {
  Value numerator;
  Value denominator;
};

/// Multiplies `ratio` by (wire + beta identity + gamma) / (wire + beta sigma + gamma) for a chunk of wires.
template <class A>
VERGLAS_INLINE void multiply_chunk(const terms::Permutation& argument, const Row<A>& row, terms::Count first,
                                   Fraction<typename A::Value>& ratio) {
  const auto beta = row.of(argument.beta);
  const auto beta_x = beta * row.at(argument.x);
  const terms::Count end = lesser(first + argument.chunk, argument.routed_wires);
  VERGLAS_NO_UNROLL
  for (terms::Count w = first; w < end; ++w) {
    const auto shifted = row.wire(w) + row.of(argument.gamma);
    ratio = {ratio.numerator * (shifted + beta_x * row.of(argument.coset_shifts[w])),
             ratio.denominator * (shifted + beta * row.at(argument.sigmas, w))};
  }
}

template <class A>
VERGLAS_INLINE void constrain(const terms::PermutationStart& argument, Row<A>& row) {
  row.must_vanish(row.at(argument.first_lagrange) * (row.at(argument.z) - row.number(1)));
}

template <class A>
VERGLAS_INLINE void constrain(const terms::Permutation& argument, Row<A>& row) {
  auto before = row.at(argument.z);
  VERGLAS_NO_UNROLL
  for (terms::Count first = 0, k = 0; first < argument.routed_wires; first += argument.chunk, ++k) {
    const bool last = first + argument.chunk >= argument.routed_wires;
    const auto after = last ? row.at(argument.next_z) : row.at(argument.partial_products, k);
    Fraction<typename A::Value> sides{before, after};
    multiply_chunk(argument, row, first, sides);
    row.must_vanish(sides.numerator - sides.denominator);
    before = after;
  }
}

/// What a row adds to a partial sum. A table's slot, which is an input, an output and a multiplicity, adds
/// multiplicity / (alpha - entry). A lookup's, an input and an output, takes 1 / (alpha - entry) away.
template <class A>
VERGLAS_INLINE Fraction<typename A::Value> lookup_step(const terms::LookupLayout& layout, const Row<A>& row,
                                                       terms::Count sum, bool in_table) {
  const terms::Count width = in_table ? 3 : 2;
  const terms::Count each = in_table ? layout.entries_each : layout.lookups_each;
  const terms::Count end = lesser((sum + 1) * each, in_table ? layout.table_slots : layout.lookup_slots);
  Fraction<typename A::Value> total{row.number(0), row.number(1)};
  VERGLAS_NO_UNROLL
  for (terms::Count w = sum * each * width; w < end * width; w += width) {
    const auto distance = row.of(layout.alpha) - (row.wire(w) + row.of(layout.a) * row.wire(w + 1));
    const auto count = in_table ? row.wire(w + 2) : row.of(-Goldilocks::one());
    total = {total.numerator * distance + count * total.denominator, total.denominator * distance};
  }
  return total;
}

/// Both run upwards: a row goes on from the values of the row after it.
template <class A>
VERGLAS_INLINE void constrain(const terms::Lookups& argument, Row<A>& row) {
  using Selector = terms::Lookups::Selector;
  const terms::LookupLayout& layout = argument.layout;
  const auto value = row.at(argument.polynomials);
  row.must_vanish(row.at(argument.selectors, Selector::last_lookup) *
                  row.at(argument.polynomials, layout.sums));
  row.must_vanish(row.at(argument.selectors, Selector::before_table) * row.at(argument.polynomials, 1));
  row.must_vanish(row.at(argument.selectors, Selector::before_table) * value);
  VERGLAS_NO_UNROLL
  for (terms::Count t = 0; t < argument.tables; ++t) {
    row.must_vanish(row.at(argument.selectors, Selector::fixed_selectors + t) *
                    (value - row.of(argument.table_values[t])));
  }

  auto due = row.at(argument.next_value);
  VERGLAS_NO_UNROLL
  for (terms::Count w = 0; w < 3 * layout.table_slots; w += 3) {
    due = due * row.of(layout.delta) + row.wire(w) + row.of(layout.b) * row.wire(w + 1);
  }
  row.must_vanish(row.at(argument.selectors, Selector::in_table) * (value - due));

  auto before = row.at(argument.next_sum);
  VERGLAS_NO_UNROLL
  for (terms::Count sum = 0; sum < layout.sums; ++sum) {
    const auto after = row.at(argument.polynomials, 1 + sum);
    VERGLAS_NO_UNROLL
    for (terms::Count selector = Selector::in_table; selector <= Selector::in_lookups; ++selector) {
      const auto step = lookup_step(layout, row, sum, selector == Selector::in_table);
      row.must_vanish(row.at(argument.selectors, selector) *
                      (step.denominator * (after - before) - step.numerator));
    }
    before = after;
  }
}

VERGLAS_END_LANE_CODE
