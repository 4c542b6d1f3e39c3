// The CPU's MSM on each instruction set, and on more threads than the machine may have.

#include <vector>

#include "lanes/instruction_sets.hpp"
#include "msm/msm_fixture.hpp"

namespace verglas::test {
namespace {

class CpuMsm : public OnInstructionSet {
 protected:
  static Point sum(const Array& scalars, const Array& points, const detail::MsmOverrides& forced = {}) {
    return sums(Context{"cpu"}, scalars, points,
                {.forced = forced, .engine = on_twin() ? Engine::twin_lanes : Engine::library});
  }
};
VERGLAS_ON_EACH_INSTRUCTION_SET(CpuMsm);

TEST_P(CpuMsm, HardPatternsWithAndWithoutTheEndomorphism) {
  for (const Pattern& pattern : hard_patterns()) {
    const Terms terms = pattern.terms(on_twin() ? 51 : 301);
    const Point expected = terms.sum();
    EXPECT_EQ(sum(terms.scalars(), terms.points()), expected) << pattern.name;
    EXPECT_EQ(
        sum(terms.scalars(), terms.points(), {.piece_length = on_twin() ? 30U : 200U, .endomorphism = -1}),
        expected)
        << pattern.name;
  }
}

TEST_P(CpuMsm, EveryNumberOfSpareLanes) {
  Terms terms;
  for (std::size_t n = 1; n <= 34; ++n) {
    terms.add(1, n);
    ASSERT_EQ(sum(terms.scalars(), terms.points()), terms.sum()) << n;
  }
}

/// EIP-2537 adds any two points of the curve.
TEST_P(CpuMsm, AddsPointsOutsideTheSubgroup) {
  const Point p = group::stray_point();
  const auto half = static_cast<int>(p.size() / 2);
  Point of_order_two = p;
  Point of_order_three = p;
  std::fill_n(of_order_two.begin() + half, half, 0);
  std::fill_n(of_order_three.begin(), half, 0);
  Terms ones;
  for (std::size_t i = 0; i < 2; ++i) ones.add(1, i);
  for (const auto& [a, b] : std::vector<std::pair<Point, Point>>{{p, group::sum(p, p)},
                                                                 {p, p},
                                                                 {p, group::opposite(p)},
                                                                 {p, Point(p.size())},
                                                                 {of_order_two, of_order_two},
                                                                 {of_order_three, of_order_three}}) {
    Point both = a;
    both.insert(both.end(), b.begin(), b.end());
    EXPECT_EQ(sum(ones.scalars(), array_of_points(both)), group::sum(a, b));
  }
}

TEST(CpuMsmParts, BatchesOfAFewPairs) {
  for (const Pattern& pattern : {uniform_pattern(brief), colliding_pattern(brief)}) {
    const Terms terms = pattern.terms(100);
    for (const std::size_t batch : {1U, 2U, 9U}) {
      const Route route{.forced = {{.window_bits = 3}}, .engine = Engine::one_lane, .batch = batch};
      EXPECT_EQ(sums(Context{"cpu"}, terms, route), terms.sum()) << pattern.name << ' ' << batch;
    }
  }
}

TEST(CpuMsmParts, AnyNumberOfThreadsAndSums) {
  constexpr std::size_t length = 400;
  const Array points = group::known_points(length);
  const Points bases = group::prepare(Context{"cpu"}, points);
  for (const std::size_t count : {1U, 3U, 7U}) {
    const Pattern pattern = count == 3 ? colliding_pattern() : uniform_pattern(count == 1 ? uniform : brief);
    const Array scalars = pattern.terms(count * length).scalars();
    Point expected;
    for (std::size_t v = 0; v < count; ++v) {
      const Point sum = group::known_sum(scalars.slice(v * length, length));
      expected.insert(expected.end(), sum.begin(), sum.end());
    }
    for (const int threads : {1, 5, 16, 100}) {
      const Context ctx{"cpu", {.max_threads = threads}};
      EXPECT_EQ(sums(ctx, {scalars, count}, points), expected) << threads;
      EXPECT_EQ(sums(ctx, {scalars, count}, bases), expected) << threads;
    }
  }
}

TEST(CpuMsmParts, ACommonScalarAmongOthers) {
  for (const std::size_t n : {255U, 256U, 1000U}) {
    for (const int sign : {1, -1}) {
      Terms terms;
      for (std::size_t i = 0; i < n; ++i)
        terms.add(i % 4 == 0 ? uniform(i) : Big{sign * uniform(n)}, i, i % 7 == 0 ? 0 : 1);
      EXPECT_EQ(sums(Context{"cpu"}, terms), terms.sum()) << n;
    }
  }
}

TEST(CpuMsmParts, ASumLargerThanTheBudgetRunsInPieces) {
  constexpr std::size_t length = 1 << 16;
  const Terms terms = uniform_pattern(brief).terms(length);
  EXPECT_EQ(sums(Context{"cpu", {.memory_budget = length * scalar_bytes() / 2}}, terms), terms.sum());
}

}  // namespace
}  // namespace verglas::test
