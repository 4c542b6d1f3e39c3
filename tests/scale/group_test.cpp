// Groups whose members are the device under test, a fork of it, another context with little memory, and the
// CPU.

#include <algorithm>
#include <atomic>

#include "scale/pressure.hpp"
#include "testkit/known_points.hpp"
#include "verglas/curve/bn254.hpp"
#include "verglas/field/babybear.hpp"
#include "verglas/merkle.hpp"
#include "verglas/msm/split.hpp"
#include "verglas/ntt/split.hpp"

namespace verglas::test {
namespace {

using bn254::Fr;
using bn254::G1;
using F = BabyBear;

class Group : public UnderPressure {
 protected:
  static ContextGroup mixed() {
    const Context first = with_budget();
    return ContextGroup{{first, first.fork(), with_budget(8 << 20), Context{"cpu", {.max_threads = 1}}}};
  }

  const Context cpu{"cpu"};
};
VERGLAS_ON_BACKENDS(Group, "cpu", "simulated_card", "cuda");

TEST_P(Group, SplitsOneSum) {
  const testkit::KnownPoints<G1> known{100, 1};
  for (const std::size_t size : {0U, 1U, 3U, 5U, 1000U}) {
    const auto scalars = testkit::uniform_elements<Fr>(size, 2);
    const auto integers = testkit::tabulate(size, [&](std::size_t i) { return scalars[i].integer(); });
    const SplitBases<G1> bases{mixed(), known.on_host(size)};
    EXPECT_EQ(bases.share(0) + bases.share(1) + bases.share(2) + bases.share(3), size);
    EXPECT_EQ(msm(scalars, bases), known.sum(scalars));
    EXPECT_EQ(msm(integers, bases), known.sum(scalars));
  }
}

TEST_P(Group, WeightsSetTheShares) {
  const auto points = testkit::KnownPoints<G1>{10, 1}.on_host(80);
  const auto weighed = [&](std::vector<double> weights) {
    return SplitBases<G1>{mixed(), points, {.weights = std::move(weights)}};
  };
  const SplitBases<G1> bases = weighed({3, 0, 4, 1});
  EXPECT_EQ(std::tuple(bases.share(0), bases.share(1), bases.share(2), bases.share(3)),
            std::tuple(30, 0, 40, 10));
  EXPECT_TRUE(refuses([&] { msm(std::vector<Fr>(79), bases); }, "80 points for 79 scalars"));
  EXPECT_TRUE(refuses([&] { weighed({1, 2}); }, "2 weights for 4 members"));
  EXPECT_TRUE(refuses([&] { weighed({0, 0, 0, 0}); }, "one must be positive"));
  EXPECT_TRUE(refuses([&] { weighed({2, -1, 0, 0}); }, "not negative"));
  EXPECT_TRUE(refuses([] { ContextGroup{{}}; }, "at least one context"));
}

TEST_P(Group, SplitsABatchOfTransforms) {
  const ContextGroup group = mixed();
  auto domains = group.each([](const Context& member) { return Domain<F>{member, 64}; });
  const NttOptions<F> options{Order::to_bit_reversed, F{3}};
  for (const std::size_t count : {0U, 1U, 3U, 5U, 1000U}) {
    for (const Layout layout : {Layout::rows, Layout::columns}) {
      const auto input = testkit::uniform_elements<F>(64 * count, 1);
      std::vector<F> wanted(input.size());
      std::vector<F> got(input.size());
      const Batch<F> output{got, count, layout};
      ntt(cpu, Domain<F>{cpu, 64}, columns(input, count), Batch<F>{wanted, count, layout}, options);
      ntt(group, domains, columns(input, count), output, options);
      EXPECT_EQ(got, wanted);
      inverse_ntt(group, domains, output, output, {Order::from_bit_reversed, F{3}});
      EXPECT_TRUE(layout == Layout::rows || got == input);
    }
  }
  std::vector<F> data(64);
  domains[3] = {cpu, 64, domains[0].root().inverse()};
  EXPECT_TRUE(refuses([&] { ntt(group, domains, data, data); }, "domain 3 has another root"));
}

TEST_P(Group, SplitsATree) {
  const ContextGroup group = mixed();
  auto hashers = group.each([](const Context& member) { return Hasher<F>{member, "poseidon2-babybear"}; });
  const auto values = testkit::uniform_elements<F>(5 * 4099, 1);
  for (const std::size_t height : {1U, 3U, 5U, 600U, 4099U}) {
    for (const MerkleOptions options :
         {MerkleOptions{}, {2, 2, MerklePadding::zero_leaves, 0}, {2, 0, MerklePadding::zero_subtrees, 1}}) {
      Matrices<F> leaves{columns(view(values).first(5 * height), height)};
      if (options.padding == MerklePadding::zero_digests && height > 1) {
        leaves.push_back(rows(view(values).first((height + 1) / 2), (height + 1) / 2));
      }
      const MerkleTree<F> alone{cpu, hashers[3], leaves, options};
      const MerkleTree<F> shared{group, hashers, leaves, options};
      const std::vector<std::size_t> indices{0, height / 3, height - 1};
      EXPECT_EQ(shared.cap(group[0]), alone.cap(cpu)) << height;
      EXPECT_TRUE(shared.open(group[0], leaves, indices) == alone.open(cpu, leaves, indices)) << height;
    }
  }
  hashers[1] = {group[1], "poseidon2-babybear-24"};
  EXPECT_TRUE(refuses([&] { MerkleTree<F>{group, hashers, rows(values, 5)}; },
                      "hasher 1 is not the same as the first"));
}

TEST_P(Group, AMembersErrorEndsTheCall) {
  const ContextGroup group = mixed();
  std::vector<std::atomic<int>> visits(1000);
  const auto visit = [&](std::size_t /*member*/, std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) ++visits[i];
  };
  const auto fail = [](std::size_t /*member*/, std::size_t first, std::size_t count) {
    detail::require(first + count < 500, "halfway");
  };
  EXPECT_TRUE(refuses([&] { detail::share_out(group, visits.size(), fail); }, "halfway"));
  detail::share_out(group, visits.size(), visit);
  EXPECT_EQ(std::count(visits.begin(), visits.end(), 1), 1000);
}

}  // namespace
}  // namespace verglas::test
