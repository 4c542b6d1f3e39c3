// Calls that are recorded and replayed, and calls that are rehearsed for their memory.

#include <optional>

#include "support/backends.hpp"
#include "testkit/groth16_circuit.hpp"
#include "testkit/known_points.hpp"
#include "verglas/verglas.hpp"

namespace verglas::test {
namespace {

using bn254::Fr;
using bn254::G1;
using Point = Affine<G1>;

using Graphs = OnBackend;
VERGLAS_ON_EACH_BACKEND(Graphs);
using CardGraphs = OnBackend;
VERGLAS_ON_BACKENDS(CardGraphs, "cuda");

/// A call of each primitive, each on what the one before has left.
struct Chain {
  static constexpr std::size_t length = 1 << 12;

  explicit Chain(const Context& ctx)
      : domain{ctx, 4 * length},
        bases{ctx, testkit::KnownPoints<G1>{64, 1}.on_host(length)},
        hasher{ctx, "poseidon-circom"},
        input{ctx, length},
        sums{ctx, 16} {}

  void operator()(const Context& ctx) {
    Buffer<Fr> extended{ctx, 4 * length};
    lde(ctx, domain, input, extended, {.coset = Fr{7}});
    vec::invert(ctx, extended, extended);
    vec::prefix_sum(ctx, extended, extended);
    vec::transpose(ctx, extended, 8, extended);
    inverse_ntt(ctx, domain, extended, {.coset = Fr{5}});
    const MerkleTree tree{ctx, hasher, rows(extended, 2 * length)};
    Buffer<Fr> quotient{ctx, length};
    poly::divide_by_linear(ctx, tree.level(1), Fr{3}, quotient.view().first(length - 1),
                           quotient.view().slice(length - 1, 1));
    msm(ctx, rows(quotient, 16), bases.first(length / 16), sums);
    ecntt(ctx, domain, sums, sums);
    points::multiply(ctx, quotient.view().first(16), sums, sums);
  }

  Domain<Fr> domain;
  Bases<G1> bases;
  Hasher<Fr> hasher;
  Buffer<Fr> input;
  Buffer<Point> sums;
};

std::vector<Point> on_the_cpu(const std::vector<Fr>& input) {
  const Context cpu{"cpu"};
  Chain chain{cpu};
  copy(cpu, input, chain.input);
  chain(cpu);
  return download(cpu, chain.sums);
}

TEST_P(Graphs, ReplayOnNewData) {
  Chain chain{ctx()};
  fill_zero(ctx(), chain.sums);
  const Graph graph{ctx(), std::ref(chain)};
  EXPECT_EQ(download(ctx(), chain.sums), std::vector<Point>(16)) << "recording does no work";
  const std::size_t memory = ctx().memory_in_use();
  for (const std::uint64_t seed : {1U, 2U}) {
    const auto input = testkit::uniform_elements<Fr>(Chain::length, seed);
    copy(ctx(), input, chain.input);
    graph.replay();
    EXPECT_EQ(download(ctx(), chain.sums), on_the_cpu(input));
  }
  EXPECT_EQ(ctx().memory_in_use(), memory);
}

TEST_P(Graphs, TakePinnedArraysAndForks) {
  PinnedBuffer<BabyBear> numbers{ctx(), 4};
  const Graph graph{ctx(), [&](const Context& recorder) {
                      const Context fork = recorder.fork();
                      vec::add(recorder, numbers, BabyBear{1}, numbers);
                      fork.wait_for(recorder);
                      vec::multiply(fork, numbers, BabyBear{2}, numbers);
                    }};
  numbers[3] = BabyBear{5};
  graph.replay();
  graph.replay();
  ctx().synchronize();
  EXPECT_EQ(numbers[3], BabyBear{26});
}

TEST_P(CardGraphs, KeepWhatTheyUseAndThenGiveItBack) {
  const auto input = testkit::uniform_elements<Fr>(Chain::length, 3);
  {
    std::optional<Chain> chain{ctx()};
    copy(ctx(), input, chain->input);
    const Graph graph{ctx(), std::ref(*chain)};
    const Buffer<Point> sums = std::move(chain->sums);
    chain.reset();
    std::vector<Buffer<Fr>> poison;
    for (std::size_t size = 1; size <= 1 << 18; size *= 2) fill_zero(ctx(), poison.emplace_back(ctx(), size));
    graph.replay();
    EXPECT_EQ(download(ctx(), sums), on_the_cpu(input));
  }
  EXPECT_EQ(ctx().memory_in_use(), 0);
}

TEST_P(CardGraphs, ShareScratchBetweenCalls) {
  Buffer<Fr> matrix{ctx(), 1 << 16};
  const Graph graph{ctx(), [&](const Context& recorder) {
                      for (int i = 0; i < 100; ++i) vec::transpose(recorder, matrix, 16, matrix);
                    }};
  EXPECT_EQ(ctx().memory_in_use(), 2 * matrix.size() * sizeof(Fr));
}

TEST_P(CardGraphs, RefuseWhatCannotBeReplayed) {
  std::vector<Fr> on_host(8, Fr{2});
  Buffer<Fr> resident = upload(ctx(), on_host);
  const auto refused = [&](const Calls& calls, std::string_view words) {
    return refuses([&] { const Graph graph{ctx(), calls}; }, words);
  };
  EXPECT_TRUE(
      refused([&](const Context& on) { vec::add(on, resident, on_host, resident); }, "add: a graph cannot"));
  EXPECT_TRUE(refused([&](const Context& on) { poly::degree(on, resident); }, "waits for the device"));
  EXPECT_TRUE(refused([&](const Context& on) { on.wait_for(ctx()); }, "a wait for another context"));
  EXPECT_TRUE(refused([&](const Context& on) { ctx().wait_for(on); }, "is recording or rehearsing"));
  EXPECT_TRUE(
      refused([&](const Context& on) { memory_needed(on, [](const Context&) {}); }, "itself recording"));
  EXPECT_TRUE(
      refused([&](const Context&) { fill_zero(ctx(), resident); }, "fill_zero: it would not be recorded"));
  std::optional<Context> escaped;
  EXPECT_TRUE(refused([&](const Context& on) { escaped = on; }, "gave no work"));
  EXPECT_TRUE(refuses([&] { fill_zero(*escaped, resident); }, "which has returned"));
  EXPECT_EQ(download(ctx(), resident), on_host);
}

TEST(MemoryNeeded, IsRefusedOnTheCpu) {
  EXPECT_TRUE(
      refuses([] { memory_needed(Context{"cpu"}, [](const Context&) {}); }, "the CPU cannot rehearse"));
}

class Rehearsals : public OnBackend {
 protected:
  static void expect_measured_peak(const char* name, const Calls& calls) {
    const Context fresh = context_with({});
    const std::size_t needed = memory_needed(fresh, calls);
    EXPECT_EQ(fresh.peak_memory(), 0) << name;
    calls(fresh);
    EXPECT_GT(fresh.peak_memory(), 0) << name;
    EXPECT_EQ(needed, fresh.peak_memory()) << name;
  }
};
VERGLAS_ON_BACKENDS(Rehearsals, "cuda");

TEST_P(Rehearsals, GiveTheMeasuredPeak) {
  const testkit::KnownPoints<G1> known{64, 1};
  const Hasher<Fr> hasher{ctx(), "poseidon-circom"};
  for (const std::size_t length : {1U << 6, 1U << 13, 1U << 20}) {
    SCOPED_TRACE(length);
    const Domain<Fr> domain{ctx(), length};
    const auto values = testkit::uniform_elements<Fr>(length, 1);
    const auto sparse = testkit::witness_elements<Fr>(length, 1);
    const auto points = known.on_host(length);
    const Bases<G1> bases{ctx(), points};
    std::vector<Fr> out(length);
    std::vector<Point> moved(length / 64);
    expect_measured_peak("msm", [&](const Context& on) { msm(on, upload(on, values), upload(on, points)); });
    expect_measured_peak("msm from the host", [&](const Context& on) { msm(on, sparse, points); });
    expect_measured_peak("msm on bases", [&](const Context& on) { msm(on, values, bases); });
    expect_measured_peak("ntt", [&](const Context& on) { ntt(on, Domain<Fr>{on, length}, values, out); });
    expect_measured_peak("lde",
                         [&](const Context& on) { lde(on, domain, view(values).first(length / 4), out); });
    expect_measured_peak(
        "ecntt", [&](const Context& on) { ecntt(on, domain, view(points).first(moved.size()), moved); });
    expect_measured_peak("invert", [&](const Context& on) { vec::invert(on, values, out); });
    expect_measured_peak("prefix_sum", [&](const Context& on) { vec::prefix_sum(on, values, out); });
    expect_measured_peak("transpose", [&](const Context& on) { vec::transpose(on, values, 8, out); });
    expect_measured_peak(
        "tree", [&](const Context& on) { MerkleTree{on, hasher, rows(values, length / 2)}.cap(on); });
  }
  expect_measured_peak("chain", [&](const Context& on) {
    Chain chain{on};
    fill_zero(on, chain.input);
    chain(on);
  });
}

TEST_P(Rehearsals, CoverAProof) {
  std::vector<Fr> witness = testkit::witness_elements<Fr>(1 << 14, 1);
  witness[0] = Fr::one();
  const auto zkey = testkit::RandomCircuit<bn254::Curve>{witness, 2, 1 << 14}.zkey(ctx());
  const groth16::Prover<bn254::Curve> prover{ctx(), zkey};
  expect_measured_peak("groth16", [&](const Context& on) { prover.prove(on, witness); });
  expect_measured_peak("groth16, resident",
                       [&](const Context& on) { prover.prove(on, upload(on, witness)); });
}

TEST_P(Rehearsals, AllocateAndComputeNothing) {
  constexpr std::size_t beyond_any_card = std::size_t{1} << 40;
  Buffer<Fr> real = upload(ctx(), std::vector{Fr{2}});
  Buffer<Fr> imagined;
  const std::size_t needed = memory_needed(ctx(), [&](const Context& on) {
    imagined = Buffer<Fr>{on, beyond_any_card};
    vec::negate(on, imagined, imagined);
    vec::negate(on, real, real);
  });
  EXPECT_EQ(needed, beyond_any_card * sizeof(Fr));
  EXPECT_EQ(download(ctx(), real)[0], Fr{2});
  EXPECT_TRUE(refuses([&] { fill_zero(ctx(), imagined); }, "has no memory"));
}

}  // namespace
}  // namespace verglas::test
