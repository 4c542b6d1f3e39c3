// The CPU's MSM on each instruction set, and on more threads than the machine may have.

#include <array>
#include <vector>

#include "lanes/instruction_sets.hpp"
#include "lanes/portable_words.hpp"
#include "msm/cpu/pair_adder.hpp"
#include "msm/cpu/terms.hpp"
#include "msm/msm_fixture.hpp"

namespace verglas::test {
namespace {

using Subfield = detail::Endomorphism<G>::Subfield;

detail::MsmKernel<G> twin_kernel() { return detail::PairAdder<G, TwinLanes<Subfield>>::kernel(); }

Point sum_on(const detail::MsmKernel<G>& kernel, const Terms& terms, const detail::MsmOverrides& overrides) {
  Point sum{};
  detail::msm_on_cpu<G>(Context{"cpu"},
                        {.scalars = Scalars<Fr>{terms.scalars}.words(),
                         .format = {.montgomery = true, .bound_bits = Fr::Integer::bit_count},
                         .table = {.points = terms.points},
                         .points_per_sum = 0,
                         .sums = {&sum, 1},
                         .overrides = overrides},
                        kernel);
  return sum;
}

class CpuMsm : public OnInstructionSet {
 protected:
  static Point sum(const Terms& terms, const detail::MsmOverrides& overrides = {}) {
    return on_twin() ? sum_on(twin_kernel(), terms, overrides)
                     : forced_msm(Context{"cpu"}, terms.scalars, terms.points, overrides)[0];
  }
};
VERGLAS_ON_EACH_INSTRUCTION_SET(CpuMsm);

TEST_P(CpuMsm, HardPatternsWithAndWithoutTheEndomorphism) {
  for (const Pattern& pattern : hard_patterns()) {
    const Terms terms = pattern.terms(301);
    const Point expected = terms.sum();
    EXPECT_EQ(sum(terms), expected) << pattern.name;
    EXPECT_EQ(sum(terms, {.piece_length = 200, .endomorphism = -1}), expected) << pattern.name;
  }
}

TEST_P(CpuMsm, EveryNumberOfSpareLanes) {
  Terms terms;
  for (std::size_t n = 1; n <= 34; ++n) {
    terms.add(Fr{1}, n);
    ASSERT_EQ(sum(terms), terms.sum()) << n;
  }
}

/// EIP-2537 adds any two points of the curve.
TEST_P(CpuMsm, AddsPointsOutsideTheSubgroup) {
  // The formulas never use b, so any two points with x^3 - y^2 alike lie on a curve together.
  SeededRandom random{9};
  const Point p{G::Field::random(random), G::Field::random(random)};
  const Point q = (UInt<1>{5} * p).affine();
  const Point of_order_two{p.x, {}};
  const std::vector<std::vector<Point>> cases = {
      {p, q}, {p, p}, {p, -p}, {p, {}}, {of_order_two, of_order_two}};
  for (const auto& points : cases) {
    EXPECT_EQ(sum({.scalars = {Fr{1}, Fr{1}}, .points = points}), (points[0] + points[1]).affine());
  }
}

TEST(CpuMsmParts, BatchesOfAFewPairs) {
  auto kernel = detail::PairAdder<G, detail::OneLane<Subfield>>::kernel();
  for (const std::size_t batch : std::array<std::size_t, 3>{1, 2, 9}) {
    kernel.batch = batch;
    for (const Pattern& pattern : {uniform_pattern(), colliding_pattern()}) {
      const Terms terms = pattern.terms(100);
      EXPECT_EQ(sum_on(kernel, terms, {.window_bits = 3}), terms.sum()) << pattern.name << ' ' << batch;
    }
  }
}

TEST(CpuMsmParts, AnyNumberOfThreadsAndSums) {
  constexpr std::size_t length = 1500;
  const auto points = known().on_host(length);
  const Bases<G> bases{Context{"cpu"}, points};
  for (const std::size_t count : std::array<std::size_t, 3>{1, 3, 7}) {
    const auto scalars = count == 3 ? testkit::witness_elements<Fr>(count * length, 1)
                                    : random_elements<Fr>(count * length, 1);
    const auto expected = testkit::tabulate(
        count, [&](std::size_t v) { return known().sum(std::span{scalars}.subspan(v * length, length)); });
    for (const int threads : {1, 5, 16, 100}) {
      const Context ctx{"cpu", {.max_threads = threads}};
      EXPECT_EQ(forced_msm(ctx, rows(scalars, count), points, {}), expected) << threads;
      EXPECT_EQ(forced_msm(ctx, rows(scalars, count), bases, {}), expected) << threads;
    }
  }
}

TEST(CpuMsmParts, ACommonScalarAmongOthers) {
  for (const std::size_t n : std::array<std::size_t, 3>{255, 256, 1000}) {
    for (const Fr& common : {uniform(n), -uniform(n)}) {
      Terms terms;
      for (std::size_t i = 0; i < n; ++i) terms.add(i % 4 == 0 ? uniform(i) : common, i, i % 7 == 0 ? 0 : 1);
      EXPECT_EQ(msm(Context{"cpu"}, terms.scalars, terms.points), terms.sum()) << n;
    }
  }
}

TEST(CpuMsmParts, ASumLargerThanTheBudgetRunsInPieces) {
  constexpr std::size_t length = 1 << 16;
  const auto scalars = testkit::uniform_elements<Fr>(length, 2);
  const Context tight{"cpu", {.memory_budget = length * sizeof(Fr) / 2}};
  EXPECT_EQ(msm(tight, scalars, known().on_host(length)), known().sum(scalars));
}

TEST(CpuMsmParts, DigitsOfNegativeIntegersAndPastTheTop) {
  SeededRandom random{4};
  for (int trial = 0; trial < 20; ++trial) {
    const UInt<2> integer{random(), random()};
    UInt<4> extended = integer.resized<4>();
    if (integer.bit(127)) extended.word[2] = extended.word[3] = ~std::uint64_t{0};
    for (int first = 0; first < 200; ++first) {
      for (int width = 1; width <= 30; ++width) {
        ASSERT_EQ((detail::cpu::DigitReader{integer.word, 2, first, width}[0]),
                  detail::signed_digit(extended, first, width))
            << integer << ' ' << first << ' ' << width;
      }
    }
  }
}

}  // namespace
}  // namespace verglas::test
