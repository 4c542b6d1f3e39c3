// Groth16 on random circuits. tests/cli/groth16_test.py has snarkjs's own keys and proofs.

#include "verglas/groth16.hpp"

#include <cstring>
#include <thread>

#include "instance.hpp"
#include "support/backends.hpp"
#include "testkit/groth16_circuit.hpp"

namespace verglas::test {
namespace {

using C = detail::Instance;
using Fr = C::Fr;
using File = std::vector<std::byte>;
using Prover = groth16::Prover<C>;

testkit::RandomCircuit<C> circuit_of(std::size_t signals, std::size_t public_inputs, std::size_t rows) {
  std::vector<Fr> witness = testkit::witness_elements<Fr>(signals, signals);
  witness[0] = Fr::one();
  return {witness, public_inputs, rows};
}

/// Where the contents of a section start.
std::size_t section_start(const File& file, int id) {
  std::size_t start = 24;
  for (std::uint64_t length = 0; --id > 0; start += length + 12) std::memcpy(&length, &file[start - 8], 8);
  return start;
}

class Groth16 : public OnBackend {
 protected:
  const testkit::RandomCircuit<C> circuit = circuit_of(12, 2, 16);
  const File zkey = circuit.zkey(Context{"cpu"});

  File changed(int section, std::size_t offset, std::uint32_t value) const {
    File copy = zkey;
    std::memcpy(&copy[section_start(zkey, section) + offset], &value, sizeof value);
    return copy;
  }
};
VERGLAS_ON_EACH_BACKEND(Groth16);

TEST_P(Groth16, ProvesCircuitsOfEveryShape) {
  // No private signal, no public one, one row, and many signals that no matrix has.
  for (const auto [signals, inputs, rows] :
       {std::array<std::size_t, 3>{1, 0, 1}, {3, 2, 2}, {9, 0, 32}, {70, 3, 4}}) {
    const testkit::RandomCircuit<C> shaped = circuit_of(signals, inputs, rows);
    const File key = shaped.zkey(ctx());
    for (const std::size_t max_bytes : {0U, 1U << 20}) {
      const Prover prover{ctx(), key, {.max_bytes = max_bytes}};
      EXPECT_EQ(prover.info().domain_size, rows);
      const auto [proof, public_inputs] = prover.prove(ctx(), shaped.witness(), {.verify = false});
      EXPECT_TRUE(std::ranges::equal(public_inputs, std::span{shaped.witness()}.subspan(1, inputs)));
      EXPECT_TRUE(prover.verifier().verify(public_inputs, proof)) << signals;
    }
  }
}

TEST_P(Groth16, EveryFormOfWitnessGetsNewBlinding) {
  const Prover prover{ctx(), zkey};
  std::vector<Fr::Integer> integers;
  for (const Fr& signal : circuit.witness()) integers.push_back(signal.integer() + Fr::modulus());
  const auto first = prover.prove(ctx(), integers);
  const auto second = prover.prove(ctx(), upload(ctx(), circuit.witness()));
  EXPECT_EQ(first.public_inputs, second.public_inputs);
  EXPECT_TRUE(first.proof.a != second.proof.a && first.proof.b != second.proof.b);
}

TEST_P(Groth16, ABadWitnessIsAnErrorAndNoBadProofVerifies) {
  const Prover prover{ctx(), zkey};
  const groth16::Verifier<C>& verifier = prover.verifier();
  std::vector<Fr> witness = circuit.witness();
  const auto good = prover.prove(ctx(), witness);
  witness.back() += Fr::one();
  EXPECT_TRUE(refuses([&] { prover.prove(ctx(), witness); }, "does not satisfy", ErrorCode::unsatisfied));
  EXPECT_FALSE(verifier.verify(good.public_inputs, prover.prove(ctx(), witness, {.verify = false}).proof));
  EXPECT_TRUE(refuses([&] { prover.prove(ctx(), view(witness).first(11)); },
                      "11 values, and the key's circuit has 12"));
  witness[0] = Fr{};
  EXPECT_TRUE(refuses([&] { prover.prove(ctx(), witness); }, "starts with 1"));

  const auto [a, b, c] = good.proof;
  std::vector<Fr> inputs = good.public_inputs;
  EXPECT_FALSE(verifier.verify(inputs, {c, b, a}));
  EXPECT_FALSE(verifier.verify(inputs, {}));
  const auto refused = [&](const groth16::Proof<C>& proof, const char* words) {
    return refuses([&] { static_cast<void>(verifier.verify(inputs, proof)); }, words);
  };
  EXPECT_TRUE(refused({a, {b.y, b.x}, c}, "point b is not on the curve"));
  inputs[1] += Fr::one();
  EXPECT_FALSE(verifier.verify(inputs, good.proof));
  inputs[1] = Fr::from_montgomery(good.public_inputs[1].montgomery() + Fr::modulus());
  EXPECT_TRUE(refused(good.proof, "public input 1 is not below"));
  inputs.pop_back();
  EXPECT_TRUE(refused(good.proof, "1 public inputs, and the key has 2"));
}

TEST_P(Groth16, ABadKeyIsRefusedBeforeAnyAllocation) {
  const Context none = context_with({.memory_budget = 0});
  const auto refused = [&](std::span<const std::byte> key, const char* words) {
    return refuses([&] { Prover{none, key}; }, words);
  };
  for (std::size_t size = 5; size < zkey.size(); size += 97)
    EXPECT_TRUE(refused(std::span{zkey}.first(size), "truncated"));
  const std::size_t counts = 8 + sizeof(C::G1::Field) + sizeof(Fr);
  EXPECT_TRUE(refused(changed(1, 0, 2), "PLONK"));
  EXPECT_TRUE(refused(changed(2, 4, 0), "of no curve"));
  EXPECT_TRUE(refused(changed(2, counts, 0xffffffff), "the points A): it is truncated"));
  EXPECT_TRUE(refused(changed(2, counts + 4, 12), "12 public inputs among 12"));
  EXPECT_TRUE(refused(changed(2, counts + 8, 24), "not a power of two"));
  EXPECT_TRUE(refused(changed(2, counts + 8, 8), "the points H): it is inconsistent"));
  EXPECT_TRUE(refused(changed(2, counts + 12, 1), "alpha is not on the curve"));
  EXPECT_TRUE(refused(changed(4, 4, 2), "entry 0 is for matrix 2"));
  EXPECT_TRUE(refused(changed(4, 8, 16), "row 16"));
  EXPECT_TRUE(refused(changed(4, 12, 12), "signal 12"));
  EXPECT_TRUE(refused(changed(4, 44, 0xffffffff), "entry 0 is not below"));
}

TEST_P(Groth16, AWrongPointIsFoundAtLoadOrElseInTheProof) {
  const File key = changed(9, 3 * sizeof(Affine<C::G1>), 1);
  EXPECT_TRUE(refuses([&] { Prover{ctx(), key}; }, "point 3 of H is not on the curve"));
  const Prover trusting{ctx(), key, {.validate = false}};
  EXPECT_TRUE(
      refuses([&] { trusting.prove(ctx(), circuit.witness()); }, "does not verify", ErrorCode::unsatisfied));
}

TEST_P(Groth16, ReportsProgressAndStages) {
  std::vector<double> shares;
  const Prover prover{ctx(), zkey, {.progress = [&](double share) { shares.push_back(share); }}};
  EXPECT_TRUE(shares.size() > 2 && std::ranges::is_sorted(shares) && shares.back() == 1);
  std::string names;
  prover.prove(ctx(), circuit.witness(), {.stages = [&](std::string_view name, StageEdge edge) {
                 if (edge == StageEdge::end) names.append(name) += ';';
               }});
  EXPECT_EQ(names, "upload;MSM B2;sparse products;NTTs;MSM H;MSM A;MSM B1;MSM C;blinding;verification;");
}

TEST_P(Groth16, ThreadsShareAProverAndMemoryStaysFlat) {
  const Prover prover{ctx(), zkey};
  const std::size_t before = ctx().memory_in_use();
  {
    std::vector<std::jthread> threads;
    for (int i = 0; i < 4; ++i) {
      threads.emplace_back([&, context = i % 2 == 0 ? ctx() : ctx().fork()] {
        for (int k = 0; k < (on_cuda() ? 100 : 3); ++k)
          EXPECT_NO_THROW(prover.prove(context, circuit.witness()));
      });
    }
  }
  EXPECT_EQ(ctx().memory_in_use(), before);
}

}  // namespace
}  // namespace verglas::test
