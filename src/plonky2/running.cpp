#include "plonky2/running.hpp"

#include <bit>

#include "plonky2/arguments.hpp"
#include "verglas/runtime/for_each.hpp"
#include "verglas/vector.hpp"

namespace verglas::detail {
namespace {

using F = Goldilocks;
using Words = ThreadArithmetic<F>;

/// Numerators, then as many denominators, so that all can be divided at once.
struct Fractions {
  F* data;
  std::size_t count;

  VERGLAS_INLINE void set(std::size_t i, const Fraction<Words::Value>& fraction) const {
    Words::store(fraction.numerator, data + i);
    Words::store(fraction.denominator, data + count + i);
  }
};

/// Calls fill(Fractions), and returns the quotients at the start of the buffer.
template <class Fill>
Buffer<F> divided(const Context& ctx, std::size_t count, const Fill& fill) {
  Buffer<F> both{ctx, 2 * count};
  fill(Fractions{both.data(), count});
  const Batch<F> halves = rows(both, 2);
  vec::divide(ctx, halves[0], halves[1], halves[0]);
  return both;
}

/// Column k is a row's ratio over its chunks up to k.
struct ChunkRatios {
  terms::Job trace;
  terms::Permutation argument;
  Fractions out;

  VERGLAS_HD void operator()(std::size_t index) const {
    const Row<Words> row{trace, index};
    Fraction<Words::Value> ratio{Row<Words>::number(1), Row<Words>::number(1)};
    VERGLAS_NO_UNROLL
    for (terms::Count first = 0; first < argument.routed_wires;
         first += argument.chunk, index += trace.rows) {
      multiply_chunk(argument, row, first, ratio);
      out.set(index, ratio);
    }
  }
};

struct ScaleRows {
  const F* matrix;
  const F* factors;
  std::size_t row_mask;
  F* out;

  VERGLAS_HD void operator()(std::size_t i) const { out[i] = matrix[i] * factors[i & row_mask]; }
};

/// The partial sums in the order of their recurrence: a row's in turn, from the table's first row upwards.
struct SumOrder {
  std::size_t first_row;
  terms::Count sums;

  VERGLAS_INLINE std::size_t row(std::size_t i) const { return first_row - i / sums; }
  VERGLAS_INLINE terms::Count sum(std::size_t i) const { return static_cast<terms::Count>(i % sums); }
};

struct LookupSteps {
  terms::Job trace;
  terms::LookupLayout layout;
  SumOrder order;
  std::size_t last_table_row;
  Fractions out;

  VERGLAS_HD void operator()(std::size_t i) const {
    out.set(i, lookup_step(layout, Row<Words>{trace, order.row(i)}, order.sum(i),
                           order.row(i) >= last_table_row));
  }
};

struct PlaceSums {
  const F* sums;
  SumOrder order;
  std::size_t pitch;
  F* out;

  VERGLAS_HD void operator()(std::size_t i) const { out[order.sum(i) * pitch + order.row(i)] = sums[i]; }
};

struct NextValues {
  const F* values;
  std::uint32_t step;
  int bits;
  F* out;

  VERGLAS_HD void operator()(std::size_t i) const {
    out[i] = values[reverse_bits(reverse_bits(static_cast<std::uint32_t>(i), bits) + step, bits)];
  }
};

}  // namespace

void write_partial_products(const Context& ctx, const terms::Job& trace, const terms::Permutation& argument,
                            View<F> z, View<F> partial_products, View<F> whole) {
  const Buffer<F> ratios = divided(ctx, partial_products.size() + trace.rows, [&](const Fractions& out) {
    for_each(ctx, trace.rows, ChunkRatios{trace, argument, out});
  });
  const View<const F> of_rows = ratios.view().slice(partial_products.size(), trace.rows);
  vec::prefix_product(ctx, of_rows, z, vec::Prefix::exclusive);
  for_each(ctx, partial_products.size(),
           ScaleRows{ratios.data(), z.data(), trace.rows - 1, partial_products.data()});
  vec::multiply(ctx, z.slice(trace.rows - 1, 1), of_rows.slice(trace.rows - 1, 1), whole);
}

void write_partial_sums(const Context& ctx, const terms::Job& trace, const terms::LookupLayout& layout,
                        const plonky2::Table& table, View<F> partial_sums) {
  const SumOrder order{table.first_table_row, layout.sums};
  const std::size_t count = (table.first_table_row + 1 - table.last_lookup_row) * layout.sums;
  Buffer<F> steps = divided(ctx, count, [&](const Fractions& out) {
    for_each(ctx, count, LookupSteps{trace, layout, order, table.last_table_row, out});
  });
  vec::prefix_sum(ctx, steps.view().first(count), steps.view().first(count));
  for_each(ctx, count, PlaceSums{steps.data(), order, trace.rows, partial_sums.data()});
}

void write_next_values(const Context& ctx, const F* values, std::size_t step, View<F> next) {
  for_each(ctx, next.size(),
           NextValues{values, static_cast<std::uint32_t>(step), std::countr_zero(next.size()), next.data()});
}

}  // namespace verglas::detail
