#include "plonky2/custom_gate.hpp"

#include <algorithm>
#include <vector>

#include "plonky2/row.hpp"
#include "verglas/runtime/detail/threads.hpp"
#include "verglas/vector.hpp"

namespace verglas::detail {
namespace {

using F = Goldilocks;

constexpr std::size_t piece_rows = std::size_t{1} << 16;
/// Rows for one call of the gate, which stay in a core's cache.
constexpr std::size_t batch_rows = 64;

template <class T>
View<T> resident(const Context& ctx, T* data, std::size_t size) {
  return ctx.device().backend == Backend::cpu ? View<T>{data, size}
                                              : device_view(data, size, ctx.device().index);
}

/// Some rows of a resident matrix, on the host.
std::vector<F> fetch(const Context& ctx, const F* first, std::size_t pitch, std::size_t columns,
                     std::size_t rows) {
  std::vector<F> matrix(columns * rows);
  for (std::size_t j = 0; j < columns; ++j) {
    verglas::copy(ctx, resident(ctx, first + j * pitch, rows), view(matrix).slice(j * rows, rows));
  }
  return matrix;
}

/// Adds the terms of `count` rows of a job whose arrays are on the host.
void add_batch(const terms::Job& job, const plonky2::Gate& gate, const GateLayout& layout, std::size_t first,
               std::size_t count) {
  const auto gathered = [&](const F* matrix, std::size_t columns) {
    std::vector<F> batch(columns * count);
    for (std::size_t j = 0; j < columns; ++j)
      std::copy_n(matrix + j * job.pitch + first, count, &batch[j * count]);
    return batch;
  };
  std::vector<F> constraints(layout.constraints * count);
  gate.evaluate({count, gathered(job.constants, layout.constants), gathered(job.wires, layout.wires),
                 std::to_array(job.public_inputs_hash)},
                constraints);
  for (std::size_t i = 0; i < count; ++i) {
    Row<ThreadArithmetic<F>> row{job, first + i};
    for (std::size_t k = 0; k < layout.constraints; ++k)
      row.must_vanish(ThreadArithmetic<F>::load(&constraints[k * count + i]));
    row.finish();
  }
}

}  // namespace

void add_custom_terms(const Context& ctx, const terms::Job& job, const plonky2::Gate& gate) {
  const GateLayout layout{gate, nullptr};
  const std::vector<F> weights[] = {fetch(ctx, job.weights[0], 0, 1, layout.constraints),
                                    fetch(ctx, job.weights[1], 0, 1, layout.constraints)};
  for (std::size_t first = 0; first < job.rows; first += piece_rows) {
    const std::size_t rows = std::min(piece_rows, job.rows - first);
    const std::vector<F> wires = fetch(ctx, job.wires + first, job.pitch, layout.wires, rows);
    const std::vector<F> constants = fetch(ctx, job.constants + first, job.pitch, layout.constants, rows);
    const std::vector<F> selector = fetch(ctx, job.filter.selector + first, 0, 1, rows);
    std::vector<F> sums[] = {std::vector<F>(rows), std::vector<F>(rows)};

    terms::Job piece = job;
    piece.rows = piece.pitch = rows;
    piece.wires = wires.data();
    piece.constants = constants.data();
    piece.filter.selector = selector.data();
    for (int i = 0; i < 2; ++i) {
      piece.weights[i] = weights[i].data();
      piece.sums[i] = sums[i].data();
    }
    parallel_for(ctx.max_threads(), divide_up(rows, batch_rows), [&](std::size_t batch) {
      add_batch(piece, gate, layout, batch * batch_rows, std::min(batch_rows, rows - batch * batch_rows));
    });
    for (int i = 0; i < 2; ++i) {
      if (job.sums[i] != nullptr) vec::accumulate(ctx, sums[i], resident(ctx, job.sums[i] + first, rows));
    }
  }
}

}  // namespace verglas::detail
