#include "verglas/capi/plonky2.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <string>
#include <vector>

#include "capi/arrays.hpp"
#include "verglas/plonky2.hpp"

using namespace verglas;
using namespace verglas::capi;

namespace {

using F = Goldilocks;

static_assert(static_cast<int>(plonky2::GateKind::custom) == VERGLAS_PLONKY2_CUSTOM);

std::span<const F> elements(const std::uint64_t* words, std::uint64_t count, const char* argument) {
  return span_of(reinterpret_cast<const F*>(words), count, argument);
}

template <class T>
std::vector<std::remove_const_t<T>> copied(std::span<T> items) {
  return {items.begin(), items.end()};
}

/// Any value that does not fit is refused as too large.
int narrowed(std::uint32_t value) {
  return static_cast<int>(std::min<std::uint32_t>(value, std::numeric_limits<int>::max()));
}

[[maybe_unused]] plonky2::Gate gate_of(const verglas_plonky2_gate& given) {
  require_choice(given.kind, VERGLAS_PLONKY2_CUSTOM + 1, "a gate's kind");
  plonky2::Gate gate{static_cast<plonky2::GateKind>(given.kind), std::to_array(given.parameters),
                     given.selector, given.name != nullptr ? given.name : ""};
  if (given.evaluate == nullptr) return gate;
  gate.evaluate = [given, name = gate.name](const plonky2::Rows& rows, std::span<F> constraints) {
    verglas_plonky2_rows plain{rows.count,
                               static_cast<std::uint32_t>(rows.constants.size() / rows.count),
                               static_cast<std::uint32_t>(rows.wires.size() / rows.count),
                               reinterpret_cast<const std::uint64_t*>(rows.constants.data()),
                               reinterpret_cast<const std::uint64_t*>(rows.wires.data()),
                               {}};
    std::memcpy(plain.public_inputs_hash, rows.public_inputs_hash.data(), sizeof plain.public_inputs_hash);
    require(given.evaluate(given.user, &plain, reinterpret_cast<std::uint64_t*>(constraints.data())) == 0,
            "the custom gate ", name, " failed to evaluate");
  };
  return gate;
}

[[maybe_unused]] plonky2::Circuit circuit_of(const verglas_plonky2_circuit& given) {
  plonky2::Circuit circuit{
      .hash = choice(given.hash, {plonky2::Hash::poseidon, plonky2::Hash::keccak}, "the hash"),
      .zero_knowledge = given.zero_knowledge != 0,
      .fri = {.degree_bits = narrowed(given.degree_bits),
              .rate_bits = narrowed(given.rate_bits),
              .cap_height = narrowed(given.cap_height),
              .query_count = narrowed(given.query_count),
              .grinding_bits = narrowed(given.proof_of_work_bits)},
      .reduction_strategy =
          copied(elements(given.reduction_strategy, given.reduction_strategy_length, "the strategy")),
      .wire_count = given.wire_count,
      .routed_wire_count = given.routed_wire_count,
      .challenge_count = given.challenge_count,
      .quotient_degree_factor = given.quotient_degree_factor,
      .public_input_count = given.public_input_count,
      .coset_shifts = copied(elements(given.coset_shifts, given.routed_wire_count, "the coset shifts"))};
  for (const std::uint32_t bits : span_of(given.arity_bits, given.fold_count, "the arities")) {
    circuit.fri.arity_bits.push_back(narrowed(bits));
  }
  for (const auto& gate : span_of(given.gates, given.gate_count, "the gates"))
    circuit.gates.push_back(gate_of(gate));
  for (const auto& table : span_of(given.tables, given.table_count, "the tables")) {
    const auto* entries = reinterpret_cast<const std::array<std::uint16_t, 2>*>(table.entries);
    circuit.tables.push_back({copied(span_of(entries, table.entry_count, "a table's entries")),
                              table.last_lookup_row, table.last_table_row, table.first_table_row});
  }
  const std::size_t digest_bytes = circuit.hash == plonky2::Hash::poseidon ? 32 : 25;
  require(given.cap_height <= 32, "the cap's height, ", given.cap_height, ", is above 32");
  circuit.constants_sigmas_cap =
      copied(span_of(given.constants_sigmas_cap, digest_bytes << given.cap_height, "the cap"));
  circuit.digest = copied(span_of(given.circuit_digest, digest_bytes, "the circuit's digest"));
  return circuit;
}

[[maybe_unused]] plonky2::ProveOptions prove_options(const verglas_plonky2_options& given) {
  plonky2::ProveOptions options;
  if (given.has_nonce != 0) options.nonce = F::from_stored(given.nonce);
  if (given.on_stage == nullptr) return options;
  options.stages = [given](std::string_view name, StageEdge edge) {
    given.on_stage(given.user, edge == StageEdge::begin ? std::string{name}.c_str() : nullptr);
  };
  return options;
}

template <class Work>
verglas_status with_goldilocks(const Work& work) {
  return guarded([&] { if_built<F>(work); });
}

}  // namespace

verglas_status verglas_plonky2_prover_create(verglas_context ctx, const verglas_plonky2_circuit* circuit,
                                             verglas_plonky2_prover* prover) {
  return with_goldilocks([&] {
    verglas_plonky2_prover& result = *non_null(prover, "the result");
    const verglas_plonky2_circuit given = options_from(non_null(circuit, "the circuit"));
    const Array polynomials{given.constants_sigmas, "the constants and sigmas"};
    result = open_handle(Kind::plonky2_prover, 0,
                         plonky2::Prover{context_of(ctx), circuit_of(given), polynomials.view<const F>()});
  });
}

verglas_status verglas_plonky2_prove(verglas_context ctx, verglas_plonky2_prover prover,
                                     verglas_array witness, const uint64_t* public_inputs,
                                     uint64_t public_input_count, const verglas_plonky2_options* options,
                                     verglas_array* proof) {
  return with_goldilocks([&] {
    verglas_array& result = *non_null(proof, "the result");
    const auto bytes = std::make_shared<const std::vector<std::uint8_t>>(
        object_of(prover, Kind::plonky2_prover)
            .as<plonky2::Prover>()
            .prove(context_of(ctx), Array{witness, "the witness"}.view<const F>(),
                   elements(public_inputs, public_input_count, "the public inputs"),
                   prove_options(options_from(options))));
    result = shared_array(type_of<std::uint8_t>, view(*bytes), bytes);
  });
}

verglas_status verglas_plonky2_evaluate_gate(verglas_context ctx, const verglas_plonky2_gate* gate,
                                             const verglas_plonky2_rows* rows, uint64_t* constraints,
                                             uint32_t constraint_count) {
  return with_goldilocks([&] {
    const verglas_plonky2_rows& given = *non_null(rows, "the rows");
    constexpr std::uint64_t most_rows = 1 << 20;
    require(given.count <= most_rows, "there are ", given.count, " rows, and the limit is ", most_rows);
    plonky2::Rows typed{given.count,
                        elements(given.constants, given.count * given.constant_count, "the constants"),
                        elements(given.wires, given.count * given.wire_count, "the wires")};
    typed.public_inputs_hash = std::bit_cast<std::array<F, 4>>(given.public_inputs_hash);
    const std::vector<F> values =
        plonky2::evaluate_gate(context_of(ctx), gate_of(*non_null(gate, "the gate")), typed);
    require(values.size() == given.count * constraint_count, "the gate does not have ", constraint_count,
            " constraints");
    std::ranges::copy(values,
                      span_of(reinterpret_cast<F*>(constraints), values.size(), "the constraints").begin());
  });
}
