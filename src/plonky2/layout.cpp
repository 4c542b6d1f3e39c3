#include "plonky2/layout.hpp"

#include <algorithm>
#include <bit>

#include "fri/checks.hpp"
#include "verglas/field/roots.hpp"

namespace verglas::detail {
namespace {

/// Of wires, and of anything in a gate. It keeps every index within 32 bits.
constexpr std::size_t max_count = 1 << 16;
constexpr std::size_t max_challenges = 64;

void require_within(const char* name, std::size_t value, std::size_t least, std::size_t most) {
  require(least <= value && value <= most, "plonky2: ", name, " must be from ", least, " to ", most, ", not ",
          value);
}

}  // namespace

GateLayout::GateLayout(const plonky2::Gate& gate, const Goldilocks* round_constants) {
  const auto [first, second, third] = gate.parameters;
  const std::size_t n = first;
  for (const std::uint32_t parameter : gate.parameters)
    require_within("a gate's parameter", parameter, 0, max_count);
  const auto set = [&](std::size_t wire_count, std::size_t constant_count, std::size_t constraint_count,
                       const std::optional<terms::Family>& family) {
    wires = wire_count;
    constants = constant_count;
    constraints = constraint_count;
    kernel = family;
  };
  using enum plonky2::GateKind;
  switch (gate.kind) {
    case noop:
    case lookup:
    case lookup_table:
      break;
    case arithmetic:
      set(4 * n, 2, n, terms::Arithmetic{first});
      break;
    case arithmetic_extension:
      set(8 * n, 2, 2 * n, terms::ExtensionArithmetic{first, true});
      break;
    case mul_extension:
      set(6 * n, 1, 2 * n, terms::ExtensionArithmetic{first, false});
      break;
    case base_sum:
      require_within("the base of a BaseSumGate", second, 1, max_count);
      set(1 + n, 0, 1 + n, terms::BaseSum{first, second});
      break;
    case constant:
      set(n, n, n, terms::Constant{first});
      break;
    case coset_interpolation: {
      require_within("the subgroup_bits of a CosetInterpolationGate", first, 1, 15);
      const terms::Count points = 1U << first;
      require_within("the degree of a CosetInterpolationGate", second, 2, points);
      const terms::CosetInterpolation family{points, second,
                                             root_of_unity<Goldilocks>(points, RootPreset::plonky2),
                                             Goldilocks{points}.inverse()};
      set(7 + 2 * points + 4 * family.intermediates(), 0, 4 + 4 * family.intermediates(), family);
      break;
    }
    case exponentiation:
      set(2 + 2 * n, 0, 1 + n, terms::Exponentiation{first});
      break;
    case poseidon:
      set(135, 0, 123, terms::Poseidon{round_constants});
      break;
    case poseidon_mds:
      set(48, 0, 24, terms::PoseidonMds{});
      break;
    case public_input:
      set(4, 0, 4, terms::PublicInput{});
      break;
    case random_access:
      require_within("the bits of a RandomAccessGate", first, 0, terms::RandomAccess::max_bits);
      set((2 + (std::size_t{1} << n) + n) * second + third, third, (2 + n) * second + third,
          terms::RandomAccess{first, second, third});
      break;
    case reducing:
    case reducing_extension: {
      const terms::Count width = gate.kind == reducing ? 1 : 2;
      set(std::max<std::size_t>(4 + (width + 2) * n, 6), 0, 2 * n, terms::Reducing{first, width});
      break;
    }
    case custom:
      require(static_cast<bool>(gate.evaluate), "plonky2: the custom gate ", gate.name,
              " has nothing to evaluate it");
      set(second, third, n, std::nullopt);
      break;
    default:
      fail(ErrorCode::invalid_argument, "plonky2: there is no kind of gate ", static_cast<int>(gate.kind));
  }
}

CircuitLayout::CircuitLayout(const plonky2::Circuit& circuit, std::size_t constants_sigmas_size)
    : challenges{circuit.challenge_count} {
  check_parameters(circuit.fri, Goldilocks::two_adicity, Goldilocks::bit_count);
  const std::size_t routed = circuit.routed_wire_count;
  require_within("the number of wires", circuit.wire_count, 3, max_count);
  require_within("the number of routed wires", routed, 3, circuit.wire_count);
  require_within("the number of challenges", challenges, 1, max_challenges);
  require_within("the quotient degree factor, within the rate and below the routed wires,",
                 circuit.quotient_degree_factor, 2,
                 std::min(routed - 1, std::size_t{1} << circuit.fri.rate_bits));
  require(circuit.coset_shifts.size() == routed, "plonky2: there are ", circuit.coset_shifts.size(),
          " coset shifts for ", routed, " routed wires");
  rows = std::size_t{1} << circuit.fri.degree_bits;
  quotient_bits = std::countr_zero(std::bit_ceil(circuit.quotient_degree_factor));
  partial_products = divide_up(routed, circuit.quotient_degree_factor) - 1;

  require(!circuit.gates.empty(), "plonky2: a circuit has gates");
  selectors = circuit.gates.back().selector + 1;
  require_within("the number of selectors", selectors, 1, circuit.gates.size());
  first_gate_constant =
      selectors + (circuit.tables.empty() ? 0 : terms::Lookups::fixed_selectors + circuit.tables.size());
  require(constants_sigmas_size % rows == 0 && constants_sigmas_size / rows >= first_gate_constant + routed,
          "plonky2: the constants and sigmas have ", constants_sigmas_size,
          " coefficients, and must be at least ", first_gate_constant + routed, " polynomials of ", rows);
  first_sigma = constants_sigmas_size / rows - routed;
  add_gates(circuit);
  if (!circuit.tables.empty()) add_tables(circuit);
}

void CircuitLayout::add_gates(const plonky2::Circuit& circuit) {
  const std::vector<plonky2::Gate>& gates = circuit.gates;
  require_within("the number of gates", gates.size(), 1, max_count);
  for (terms::Count i = 0; i < gates.size(); ++i) {
    const std::size_t previous = i == 0 ? 0 : gates[i - 1].selector;
    require(gates[i].selector == previous || (i > 0 && gates[i].selector == previous + 1),
            "plonky2: the gates' selectors must rise from 0 in steps of 1, and gate ", i, " has ",
            gates[i].selector);
    const GateLayout gate{gates[i], nullptr};
    require(gate.wires <= circuit.wire_count && gate.constants <= first_sigma - first_gate_constant,
            "plonky2: gate ", i, " takes ", gate.wires, " wires and ", gate.constants,
            " constants, and the circuit has ", circuit.wire_count, " and ",
            first_sigma - first_gate_constant);
    gate_terms = std::max(gate_terms, gate.constraints);
  }
  for (terms::Count i = 0; i < gates.size(); ++i) {
    const auto group = std::ranges::equal_range(gates, gates[i].selector, {}, &plonky2::Gate::selector);
    filters.push_back({.gate = i,
                       .first = static_cast<terms::Count>(group.begin() - gates.begin()),
                       .end = static_cast<terms::Count>(group.end() - gates.begin()),
                       .has_other_groups = selectors > 1});
  }
}

void CircuitLayout::add_tables(const plonky2::Circuit& circuit) {
  const auto routed = static_cast<terms::Count>(circuit.routed_wire_count);
  lookups.lookup_slots = routed / 2;
  lookups.table_slots = routed / 3;
  lookups.lookups_each = static_cast<terms::Count>(circuit.quotient_degree_factor - 1);
  lookups.sums = divide_up(lookups.lookup_slots, lookups.lookups_each);
  lookups.entries_each = divide_up(lookups.table_slots, lookups.sums);
  lookup_polynomials = 1 + lookups.sums;
  lookup_terms = 4 + circuit.tables.size() + 2 * lookups.sums;

  // Each table is followed by a row that belongs to none.
  std::size_t free_row = 0;
  for (const plonky2::Table& table : circuit.tables) {
    require(free_row <= table.last_lookup_row && table.last_lookup_row <= table.last_table_row &&
                table.last_table_row <= table.first_table_row && table.first_table_row < rows - 1,
            "plonky2: the rows of the lookup tables must rise, and end before the circuit's last");
    const std::size_t table_rows = table.first_table_row + 1 - table.last_table_row;
    require(divide_up(table.entries.size(), lookups.table_slots) == table_rows, "plonky2: a table of ",
            table.entries.size(), " entries does not take ", table_rows, " rows");
    free_row = table.first_table_row + 2;
  }
}

}  // namespace verglas::detail
