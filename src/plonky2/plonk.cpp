#include "plonky2/plonk.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "files/system_random.hpp"
#include "plonky2/custom_gate.hpp"
#include "plonky2/running.hpp"
#include "verglas/hash/poseidon.hpp"
#include "verglas/polynomial/arrays.hpp"

namespace verglas::detail {

using F = Goldilocks;

Buffer<F> poseidon_round_constants(const Context& ctx) {
  return upload(ctx, poseidon_preset<F>("poseidon-plonky2").round_constants);
}

PlonkCircuit::PlonkCircuit(const Context& ctx, plonky2::Circuit described, CircuitLayout checked,
                           const Domain<F>& committed_domain, F coset_shift, Batch<const F> constants_sigmas)
    : circuit{std::move(described)},
      layout{std::move(checked)},
      domain{committed_domain},
      shift{coset_shift},
      round_constants{poseidon_round_constants(ctx)},
      coset_shifts{ctx, circuit.coset_shifts.size()},
      preprocessed{ctx, constants_sigmas.elements().size()},
      subgroup{ctx, layout.rows},
      points{ctx, layout.rows << layout.quotient_bits},
      first_lagrange{ctx, points.size()},
      inverse_vanishing{ctx, points.size()} {
  vec::add(ctx, circuit.coset_shifts, F{}, coset_shifts);  // A copy that reduces.
  ntt(ctx, domain, constants_sigmas, rows(preprocessed, constants_sigmas.count()));
  vec::powers(ctx, power(domain.root(), domain.size() / subgroup.size()), subgroup);
  vec::powers(ctx, power(domain.root(), domain.size() / points.size()), points, shift);
  vec::bit_reverse(ctx, points, points);

  // L_0(x) is (x^n - 1) / (n (x - 1)).
  vec::power(ctx, points, layout.rows, inverse_vanishing);
  vec::subtract(ctx, inverse_vanishing, F::one(), inverse_vanishing);
  vec::subtract(ctx, points, F::one(), first_lagrange);
  vec::multiply(ctx, first_lagrange, F{layout.rows}, first_lagrange);
  vec::divide(ctx, inverse_vanishing, first_lagrange, first_lagrange);
  vec::invert(ctx, inverse_vanishing, inverse_vanishing);
}

/// For each alpha, a column of sums of terms times its powers.
class PlonkProof::Sums {
 public:
  Sums(const Context& ctx, const terms::Job& job, std::span<const F> alphas, std::size_t term_count)
      : ctx_{ctx},
        job_{job},
        alphas_{alphas.size()},
        weights_{ctx, alphas_ * term_count},
        sums_{ctx, alphas_ * job.rows} {
    for (std::size_t i = 0; i < alphas_; ++i) vec::powers(ctx, alphas[i], rows(weights_, alphas_)[i]);
    fill_zero(ctx, sums_);
    job_.sums[0] = sums_.data();
  }

  /// Calls add(job) for each two alphas.
  template <class Add>
  void each_job(std::size_t first_term, const terms::Filter& filter, const Add& add) const {
    const std::size_t term_count = weights_.size() / alphas_;
    for (std::size_t i = 0; i < alphas_; i += 2) {
      const bool paired = i + 1 < alphas_;
      terms::Job job = job_;
      job.filter = filter;
      job.weights[0] = weights_.data() + i * term_count + first_term;
      job.weights[1] = job.weights[0] + (paired ? term_count : 0);
      job.sums[0] += i * job.rows;
      job.sums[1] = paired ? job.sums[0] + job.rows : nullptr;
      add(job);
    }
  }

  void add(std::size_t first_term, const terms::Family& family, const terms::Filter& filter = {}) const {
    each_job(first_term, filter, [&](const terms::Job& job) { add_terms(ctx_, job, family); });
  }

  /// With one alpha, the first row whose sum is not zero. It waits for the device.
  std::optional<std::size_t> first_failure() const {
    if (poly::degree(ctx_, sums_) < 0) return std::nullopt;
    const std::vector<F> all = download(ctx_, sums_);
    return std::ranges::find_if(all, [](F sum) { return !sum.is_zero(); }) - all.begin();
  }

  Buffer<F> take() { return std::move(sums_); }

 private:
  const Context& ctx_;
  terms::Job job_;
  std::size_t alphas_;
  Buffer<F> weights_;
  Buffer<F> sums_;
};

PlonkProof::PlonkProof(const Context& ctx, const PlonkCircuit& circuit, View<const F> wires,
                       const std::array<F, 4>& public_inputs_hash, const StageObserver& stages)
    : ctx_{ctx},
      call_{ctx, "prove"},
      circuit_{circuit},
      layout_{circuit.layout},
      wires_{wires},
      public_inputs_hash_{public_inputs_hash},
      stages_{stages} {
  call_.use(wires, "the witness");
  for (const Buffer<F>* table : {&circuit.round_constants, &circuit.coset_shifts, &circuit.preprocessed,
                                 &circuit.subgroup, &circuit.points, &circuit.first_lagrange}) {
    call_.use(table->view(), "the prover");
  }
}

terms::Job PlonkProof::job_on(std::size_t rows, const F* wires, const Columns& columns) const {
  terms::Job job{};
  job.rows = rows;
  job.pitch = columns.pitch;
  job.wires = wires;
  job.constants = columns.preprocessed + layout_.first_gate_constant * columns.pitch;
  std::ranges::copy(public_inputs_hash_, job.public_inputs_hash);
  return job;
}

/// The challenges are the betas, the gammas, and for lookups as many again. Each four in turn serve one
/// lookup argument.
std::size_t PlonkProof::challenge_count() const {
  return layout_.challenges * (circuit_.circuit.tables.empty() ? 2 : 4);
}

terms::Permutation PlonkProof::permutation(std::size_t challenge, const Columns& columns,
                                           const F* next_z) const {
  return {.routed_wires = static_cast<terms::Count>(circuit_.circuit.routed_wire_count),
          .chunk = static_cast<terms::Count>(circuit_.circuit.quotient_degree_factor),
          .beta = challenges_[challenge],
          .gamma = challenges_[layout_.challenges + challenge],
          .coset_shifts = circuit_.coset_shifts.data(),
          .x = columns.x,
          .sigmas = columns.preprocessed + layout_.first_sigma * columns.pitch,
          .z = columns.running + challenge * columns.pitch,
          .next_z = next_z,
          .partial_products = columns.running + layout_.first_partial_product(challenge) * columns.pitch};
}

terms::LookupLayout PlonkProof::lookup_layout(std::size_t challenge) const {
  terms::LookupLayout layout = layout_.lookups;
  layout.a = challenges_[4 * challenge];
  layout.b = challenges_[4 * challenge + 1];
  layout.alpha = challenges_[4 * challenge + 2];
  layout.delta = challenges_[4 * challenge + 3];
  return layout;
}

terms::Lookups PlonkProof::lookups(std::size_t challenge, const Columns& columns, const F* next_value,
                                   const F* next_sum) const {
  const std::size_t tables = circuit_.circuit.tables.size();
  return {.layout = lookup_layout(challenge),
          .tables = static_cast<terms::Count>(tables),
          .table_values = table_values_.data() + challenge * tables,
          .selectors = columns.preprocessed + layout_.selectors * columns.pitch,
          .polynomials = columns.running + layout_.first_lookup(challenge) * columns.pitch,
          .next_value = next_value,
          .next_sum = next_sum};
}

void PlonkProof::add_gates(const Sums& sums, const Columns& columns, std::size_t first_term) const {
  for (terms::Filter filter : layout_.filters) {
    const plonky2::Gate& gate = circuit_.circuit.gates[filter.gate];
    filter.selector = columns.preprocessed + gate.selector * columns.pitch;
    const GateLayout layout{gate, circuit_.round_constants.data()};
    if (layout.kernel) {
      sums.add(first_term, *layout.kernel, filter);
    } else if (layout.constraints > 0) {
      in_stage(ctx_, stages_, "evaluate " + gate.name + " on the CPU", [&] {
        sums.each_job(first_term, filter, [&](const terms::Job& job) { add_custom_terms(ctx_, job, gate); });
      });
    }
  }
}

void PlonkProof::check_gates() const {
  const Columns columns{circuit_.preprocessed.data(), nullptr, nullptr, layout_.rows};
  const F alpha = system_random_element<F>();
  const Sums sums{ctx_, job_on(layout_.rows, wires_.data(), columns), {&alpha, 1}, layout_.gate_terms};
  add_gates(sums, columns, 0);
  const std::optional<std::size_t> row = sums.first_failure();
  if (!row) return;

  // A row's own group has its gate's index for a selector, and the others have a larger number.
  std::uint64_t index = terms::Filter::other_group;
  for (const F& selector :
       download(ctx_, circuit_.preprocessed.view().slice(*row, layout_.selectors, layout_.rows))) {
    index = std::min(index, selector.stored());
  }
  const std::vector<plonky2::Gate>& gates = circuit_.circuit.gates;
  const bool named = index < gates.size() && !gates[index].name.empty();
  fail(ErrorCode::unsatisfied, "prove: the witness fails row ", *row, ", which is ",
       named ? gates[index].name : "gate " + std::to_string(index));
}

Buffer<F> PlonkProof::running_polynomials(std::vector<F> challenges) {
  challenges_ = std::move(challenges);
  const std::size_t n = layout_.rows;
  // The element after the last column lets each be read one row on.
  Buffer<F> running{ctx_, layout_.running_polynomials() * n + 1};
  const Columns columns{circuit_.preprocessed.data(), running.data(), circuit_.subgroup.data(), n};
  Buffer<F> wholes{ctx_, layout_.challenges};
  for (std::size_t c = 0; c < layout_.challenges; ++c) {
    write_partial_products(
        ctx_, job_on(n, wires_.data(), columns), permutation(c, columns, nullptr),
        running.view().slice(c * n, n),
        running.view().slice(layout_.first_partial_product(c) * n, layout_.partial_products * n),
        wholes.view().slice(c, 1));
  }
  for (const F& whole : download(ctx_, wholes)) {
    if (whole != F::one()) fail(ErrorCode::unsatisfied, "prove: the witness fails a copy constraint");
  }
  if (!circuit_.circuit.tables.empty()) {
    write_lookups(running);
    check_lookups(running);
  }
  return running;
}

/// A table's running value is Horner's rule over its entries, padded with the first to fill its rows.
void PlonkProof::write_lookups(View<F> running) {
  const std::size_t n = layout_.rows;
  const Columns columns{circuit_.preprocessed.data(), running.data(), nullptr, n};
  fill_zero(ctx_, running.slice(layout_.first_lookup(0) * n, running.size() - layout_.first_lookup(0) * n));
  std::vector<F> table_values;
  for (std::size_t c = 0; c < layout_.challenges; ++c) {
    const terms::LookupLayout layout = lookup_layout(c);
    const View<F> own = running.slice(layout_.first_lookup(c) * n, layout_.lookup_polynomials * n);
    for (const plonky2::Table& table : circuit_.circuit.tables) {
      std::vector<F> values(table.first_table_row + 1 - table.last_table_row);
      F value{};
      for (std::size_t i = 0; i < values.size() * layout.table_slots; ++i) {
        const auto [input, output] = table.entries[i < table.entries.size() ? i : 0];
        value = value * layout.delta + F{input} + layout.b * F{output};
        values[values.size() - 1 - i / layout.table_slots] = value;
      }
      table_values.push_back(value);
      verglas::copy(ctx_, values, own.slice(table.last_table_row, values.size()));
      write_partial_sums(ctx_, job_on(n, wires_.data(), columns), layout, table,
                         own.slice(n, own.size() - n));
    }
  }
  table_values_ = upload(ctx_, table_values);
}

/// One set of challenges shows it.
void PlonkProof::check_lookups(View<const F> running) const {
  const std::size_t n = layout_.rows;
  const Columns columns{circuit_.preprocessed.data(), running.data(), nullptr, n};
  const F alpha = system_random_element<F>();
  const Sums sums{ctx_, job_on(n, wires_.data(), columns), {&alpha, 1}, layout_.lookup_terms};
  const F* first = running.data() + layout_.first_lookup(0) * n;
  sums.add(0, lookups(0, columns, first + 1, first + layout_.lookups.sums * n + 1));
  if (const std::optional<std::size_t> row = sums.first_failure()) {
    const auto is_before = [&](const plonky2::Table& table) { return table.first_table_row < *row; };
    fail(ErrorCode::unsatisfied, "prove: the witness fails a lookup in table ",
         std::ranges::count_if(circuit_.circuit.tables, is_before));
  }
}

Buffer<F> PlonkProof::quotients(const std::array<Batch<const F>, 3>& committed,
                                std::span<const F> alphas) const {
  for (const Batch<const F>& values : committed) call_.use(values.elements(), "a commitment");
  const auto& [preprocessed, wires, running] = committed;
  const std::size_t size = circuit_.points.size();
  const Columns columns{preprocessed.elements().data(), running.elements().data(), circuit_.points.data(),
                        wires.length()};
  Sums sums{ctx_, job_on(size, wires.elements().data(), columns), alphas,
            layout_.first_gate_term() + layout_.gate_terms};

  Buffer<F> shifted{ctx_, 2 * size};
  const auto next = [&](std::size_t polynomial, std::size_t slot) {
    const View<F> values = rows(shifted, 2)[slot];
    write_next_values(ctx_, running[polynomial].data(), size / layout_.rows, values);
    return values.data();
  };
  for (std::size_t c = 0; c < layout_.challenges; ++c) {
    sums.add(c, terms::PermutationStart{circuit_.first_lagrange.data(), running[c].data()});
    sums.add(layout_.first_step_term(c), permutation(c, columns, next(c, 0)));
    if (layout_.lookup_polynomials == 0) continue;
    sums.add(layout_.first_lookup_term(c),
             lookups(c, columns, next(layout_.first_lookup(c), 0), next(layout_.first_lookup(c + 1) - 1, 1)));
  }
  add_gates(sums, columns, layout_.first_gate_term());

  Buffer<F> values = sums.take();
  const Batch<F> each = rows(values, alphas.size());
  for (std::size_t i = 0; i < each.count(); ++i)
    vec::multiply(ctx_, each[i], circuit_.inverse_vanishing, each[i]);
  inverse_ntt(ctx_, circuit_.domain, each, {.order = Order::from_bit_reversed, .coset = circuit_.shift});
  return values;
}

}  // namespace verglas::detail
