// A kernel only ever gives weighted sums of a gate's constraints. Weights with a single 1 pick out each in
// turn.

#include "plonky2/plonk.hpp"
#include "verglas/plonky2.hpp"

namespace verglas::plonky2 {

std::vector<Goldilocks> evaluate_gate(const Context& ctx, const Gate& gate, const Rows& rows) {
  using F = Goldilocks;
  const detail::Call call{ctx, "evaluate_gate"};
  const Buffer<F> round_constants = detail::poseidon_round_constants(ctx);
  const detail::GateLayout layout{gate, round_constants.data()};
  if (rows.count == 0) return {};
  detail::require(rows.wires.size() / rows.count >= layout.wires &&
                      rows.constants.size() / rows.count >= layout.constants,
                  "evaluate_gate: the gate takes ", layout.wires, " wires and ", layout.constants,
                  " constants a row");
  const std::size_t count = layout.constraints;
  if (!layout.kernel) {
    std::vector<F> constraints(count * rows.count);
    if (count > 0) gate.evaluate(rows, constraints);
    for (F& constraint : constraints) constraint = constraint.reduced();
    return constraints;
  }

  std::vector<F> unit(2 * count + 1);
  unit[count] = F::one();
  const Buffer<F> weights = upload(ctx, unit);
  const Buffer<F> wires = upload(ctx, rows.wires);
  const Buffer<F> constants = upload(ctx, rows.constants);
  Buffer<F> constraints{ctx, count * rows.count};
  fill_zero(ctx, constraints);
  detail::terms::Job job{};
  job.rows = job.pitch = rows.count;
  job.wires = wires.data();
  job.constants = constants.data();
  for (std::size_t i = 0; i < 4; ++i) job.public_inputs_hash[i] = rows.public_inputs_hash[i].reduced();
  for (std::size_t k = 0; k < count; k += 2) {
    for (std::size_t i = 0; i < 2; ++i) {
      job.weights[i] = weights.data() + count - (k + i);
      job.sums[i] = k + i < count ? constraints.data() + (k + i) * rows.count : nullptr;
    }
    detail::add_terms(ctx, job, *layout.kernel);
  }
  return download(ctx, constraints);
}

}  // namespace verglas::plonky2
