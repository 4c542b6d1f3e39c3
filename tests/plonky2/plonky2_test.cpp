// That every back end gives the same constraints and the same proofs, and what the prover refuses.

#include "verglas/plonky2.hpp"

#include <cstring>

#include "lanes/instruction_sets.hpp"
#include "support/backends.hpp"
#include "verglas/field/random.hpp"
#include "verglas/fri.hpp"

namespace verglas::test {
namespace {

using F = Goldilocks;
using enum plonky2::GateKind;

/// Each built-in gate's constraints on random rows, some of whose words are not reduced.
std::vector<std::vector<F>> all_constraints(const Context& ctx) {
  constexpr std::size_t count = 16;
  std::vector<F> wires = random_elements<F>(135 * count, 1);
  for (std::size_t i = 0; i < wires.size(); i += 5) wires[i] = F::from_stored(~std::uint64_t{i});
  const std::vector<F> constants = random_elements<F>(2 * count, 2);
  std::vector<std::vector<F>> all;
  for (const plonky2::Gate& gate : std::vector<plonky2::Gate>{{arithmetic, {20}},
                                                              {arithmetic_extension, {10}},
                                                              {mul_extension, {13}},
                                                              {base_sum, {31, 4}},
                                                              {constant, {2}},
                                                              {coset_interpolation, {4, 6}},
                                                              {exponentiation, {66}},
                                                              {poseidon},
                                                              {poseidon_mds},
                                                              {public_input},
                                                              {random_access, {4, 4, 2}},
                                                              {reducing, {43}},
                                                              {reducing_extension, {32}}}) {
    all.push_back(plonky2::evaluate_gate(ctx, gate, {count, constants, wires, {F{1}, F{2}, F{3}, F{4}}}));
    EXPECT_FALSE(all.back().back().is_zero());
  }
  return all;
}

/// Rows that each square the one before: wires 0 and 1 are copies of wire 3 of the row above, which is their
/// product.
struct Squares {
  static constexpr std::size_t rows = 16;
  static constexpr std::size_t wires = 5;
  static constexpr std::size_t routed = 4;

  Squares() {
    for (std::size_t w = 0; w < routed; ++w) circuit.coset_shifts.push_back(power(F::generator(), w));
    const auto label = [&](std::size_t wire, std::size_t row) {
      return circuit.coset_shifts[wire] * power(root_of_unity<F>(rows, RootPreset::plonky2), row);
    };
    std::vector<F> values((3 + routed) * rows);
    const auto sigma = [&](std::size_t wire, std::size_t row) -> F& {
      return values[(3 + wire) * rows + row];
    };
    F x{3};
    for (std::size_t row = 0; row < rows; ++row, x = x.squared()) {
      values[rows + row] = F::one();
      witness[row] = witness[rows + row] = x;
      witness[3 * rows + row] = x.squared();
      for (std::size_t w = 0; w < routed; ++w) sigma(w, row) = label(w, row);
      std::swap(sigma(0, row), sigma(1, row));
      if (row > 0) std::swap(sigma(0, row), sigma(3, row - 1));
    }
    const Context cpu{"cpu"};
    const auto commitment = fri::Prover{cpu, fri::plonky2_scheme(cpu, circuit.fri)}.commit(
        cpu, verglas::rows(values, 3 + routed));
    polynomials = download(cpu, commitment.coefficients().elements());
    circuit.constants_sigmas_cap.resize(2 * 32);
    std::memcpy(circuit.constants_sigmas_cap.data(), commitment.cap(cpu).data(), 2 * 32);
  }

  std::vector<std::uint8_t> prove(const Context& ctx) const {
    return plonky2::Prover{ctx, circuit, polynomials}.prove(ctx, witness, {});
  }

  plonky2::Circuit circuit{
      .fri = {.degree_bits = 4, .cap_height = 1, .arity_bits = {2}, .query_count = 3, .grinding_bits = 4},
      .wire_count = wires,
      .routed_wire_count = routed,
      .challenge_count = 3,
      .quotient_degree_factor = 3,
      .gates = {{arithmetic, {1}, 0, "the square"}},
      .digest = std::vector<std::uint8_t>(32)};
  std::vector<F> polynomials;
  std::vector<F> witness = std::vector<F>(wires * rows);
};

template <class Work>
auto without_vectors(const Work& work) {
  const detail::InstructionSet usual = detail::active_instruction_set;
  detail::active_instruction_set = detail::InstructionSet::portable;
  auto result = work(Context{"cpu"});
  detail::active_instruction_set = usual;
  return result;
}

void expect_portable_results(const Context& ctx) {
  EXPECT_EQ(all_constraints(ctx), without_vectors(all_constraints));
  const Squares squares;
  EXPECT_EQ(squares.prove(ctx), without_vectors([&](const Context& cpu) { return squares.prove(cpu); }));
}

using Plonky2OnLanes = OnInstructionSet;
INSTANTIATE_TEST_SUITE_P(, Plonky2OnLanes, testing::Values("avx2", "avx512"),
                         [](const auto& set) { return set.param; });
using Plonky2OnCard = OnBackend;
VERGLAS_ON_BACKENDS(Plonky2OnCard, "cuda");
using Plonky2 = OnBackend;
VERGLAS_ON_EACH_BACKEND(Plonky2);

TEST_P(Plonky2OnLanes, EqualsThePortableCode) { expect_portable_results(Context{"cpu"}); }
TEST_P(Plonky2OnCard, EqualsThePortableCode) { expect_portable_results(ctx()); }

TEST_P(Plonky2, ACustomGateGivesTheProofOfTheBuiltInOne) {
  Squares squares;
  const std::vector<std::uint8_t> built_in = squares.prove(ctx());
  const plonky2::Gate original = squares.circuit.gates[0];
  squares.circuit.gates[0] = {
      custom, {1, 4, 2}, 0, "mine", [&](const plonky2::Rows& given, std::span<F> constraints) {
        std::ranges::copy(plonky2::evaluate_gate(Context{"cpu"}, original, given), constraints.begin());
      }};
  EXPECT_EQ(squares.prove(ctx()), built_in);
}

TEST_P(Plonky2, AnUnsatisfiedWitnessIsNamed) {
  Squares squares;
  F& result = squares.witness[3 * Squares::rows + 9];
  result += F::one();
  EXPECT_TRUE(refuses([&] { squares.prove(ctx()); }, "row 9, which is the square", ErrorCode::unsatisfied));
  result = squares.witness[9] = squares.witness[Squares::rows + 9] = F::one();
  EXPECT_TRUE(refuses([&] { squares.prove(ctx()); }, "a copy constraint", ErrorCode::unsatisfied));
}

TEST_P(Plonky2, RefusesWhatIsInconsistent) {
  const auto refused = [&](void (*change)(Squares&), const char* words) {
    Squares squares;
    change(squares);
    return refuses([&] { squares.prove(ctx()); }, words);
  };
  EXPECT_TRUE(refused([](Squares& s) { s.witness.pop_back(); }, "the witness has 79 values"));
  EXPECT_TRUE(refused([](Squares& s) { s.circuit.public_input_count = 1; }, "0 public inputs"));
  EXPECT_TRUE(refused([](Squares& s) { s.polynomials[0] += F::one(); }, "do not give the circuit's cap"));
  EXPECT_TRUE(refused([](Squares& s) { s.polynomials.pop_back(); }, "have 111 coefficients"));
  EXPECT_TRUE(refused([](Squares& s) { s.circuit.digest.pop_back(); }, "31 bytes"));
  EXPECT_TRUE(refused([](Squares& s) { s.circuit.quotient_degree_factor = 4; }, "quotient degree factor"));
  EXPECT_TRUE(refused([](Squares& s) { s.circuit.gates[0].parameters[0] = 2; }, "gate 0 takes 8 wires"));
  EXPECT_TRUE(refused([](Squares& s) { s.circuit.gates[0].selector = 1; }, "selectors"));
  EXPECT_TRUE(refused([](Squares& s) { s.circuit.gates[0].kind = custom; }, "nothing to evaluate it"));
  EXPECT_TRUE(refused([](Squares& s) { s.circuit.gates[0] = {coset_interpolation, {1, 1}}; }, "the degree"));
}

TEST_P(Plonky2, AnyBudgetGivesTheProofOrAnErrorAndNoLeak) {
  const Squares squares;
  const std::vector<std::uint8_t> expected = squares.prove(ctx());
  const std::size_t peak = ctx().peak_memory();
  for (std::size_t budget = 0; budget <= peak; budget += peak / 20) {
    const Context limited = context_with({.memory_budget = budget});
    try {
      EXPECT_EQ(squares.prove(limited), expected);
    } catch (const Error& error) {
      EXPECT_EQ(error.code(), ErrorCode::out_of_memory) << error.what();
    }
    EXPECT_EQ(limited.memory_in_use(), 0);
  }
}

}  // namespace
}  // namespace verglas::test
