// Sums that need gigabytes or many cores.

#include "msm/msm_fixture.hpp"

namespace verglas::test {
namespace {

using LargeMsm = OnBackend;
VERGLAS_ON_EACH_BACKEND(LargeMsm);

using LargeCudaMsm = OnBackend;
VERGLAS_ON_BACKENDS(LargeCudaMsm, "cuda");

constexpr std::size_t mebibyte = std::size_t{1} << 20;

TEST_P(LargeMsm, HardPatternsAtAMillion) {
  for (const Pattern& pattern : hard_patterns()) {
    const Terms terms = pattern.terms(on_cuda() ? (1 << 20) + 1 : (1 << 18) + 1);
    const Point expected = terms.sum();
    const Array scalars = terms.scalars().placed(ctx());
    const Array points = terms.points().placed(ctx());
    // A sum that stays on the device is planned without a look at the scalars.
    const Array sum = group::known_points(ctx(), 1);
    group::msm(ctx(), scalars, points, sum);
    EXPECT_EQ(sum.read(ctx()), expected) << pattern.name;
    EXPECT_EQ(sums(ctx(), scalars, points), expected) << pattern.name;
    EXPECT_EQ(sums(ctx(), terms), expected) << pattern.name;
  }
}

TEST_P(LargeCudaMsm, InAnyNumberOfPiecesAndUnderAnyBudget) {
  constexpr std::size_t n = (1 << 22) + 1;
  const Array scalars = group::uniform_scalars(n, 1);
  const Array points = group::known_points(n);
  const Point expected = group::known_sum(scalars);
  const Array device_scalars = scalars.placed(ctx());
  const Array device_points = points.placed(ctx());
  for (const std::size_t pieces : {1U, 2U, 3U, 17U}) {
    const Route route{.forced = {{.piece_length = n / pieces + 1}}};
    EXPECT_EQ(sums(ctx(), scalars, points, route), expected) << pieces;
    EXPECT_EQ(sums(ctx(), device_scalars, device_points, route), expected) << pieces;
  }
  for (const std::size_t budget : {2048U, 700U, 200U, 40U}) {
    const Context tight = context_with({.memory_budget = budget * mebibyte});
    EXPECT_EQ(sums(tight, scalars, points), expected) << budget;
    EXPECT_EQ(sums(tight, device_scalars, device_points), expected) << budget;
  }
  EXPECT_EQ(sums(ctx(), scalars, group::prepare(ctx(), points, room_for(3, n))), expected);
}

/// Threads of one warp leave their loops at different times, on either side of a barrier that keeps the pace.
TEST_P(LargeCudaMsm, EveryShareOfAThreadUpToSeventyPairs) {
  constexpr std::size_t longest = 150'000;
  const Array scalars = group::uniform_scalars(longest, 3);
  const Array device_scalars = scalars.placed(ctx());
  const Array points = group::known_points(ctx(), longest);
  for (std::size_t n = 1000; n <= longest; n += 487) {
    const Point expected = group::known_sum(scalars.first(n));
    for (const int levels : {-1, 2}) {
      const Route route{.forced = {{.window_bits = 4, .affine_levels = levels}}};
      ASSERT_EQ(sums(ctx(), device_scalars.first(n), points.first(n), route), expected) << n;
    }
  }
}

TEST_P(LargeCudaMsm, TwoToThe26WithEightGibibytesToSpare) {
  constexpr std::size_t n = 1 << 26;
  const std::size_t inputs = n * (scalar_bytes() + point_bytes());
  const Context tight = context_with({.memory_budget = inputs + 8192 * mebibyte});
  const Array scalars = group::uniform_scalars(n, 2);
  EXPECT_EQ(sums(tight, scalars.placed(tight), group::known_points(tight, n)), group::known_sum(scalars));
  EXPECT_GT(tight.peak_memory(), inputs);
}

TEST_P(LargeCudaMsm, TwoStreamsAThousandTimesWithFreedMemoryPoisoned) {
  const Terms terms = uniform_pattern().terms(2000);
  constexpr std::size_t rounds = 1000;
  const Context streams[] = {ctx().fork(), ctx().fork()};
  const Array poison = group::known_points(ctx(), 2007).slice(7, 2000);
  const Array results = infinities(2 * rounds).placed(ctx());
  for (std::size_t round = 0; round < rounds; ++round) {
    {
      const Array scalars = terms.scalars().placed(ctx());
      const Array points = terms.points().placed(ctx());
      for (std::size_t s = 0; s < 2; ++s) {
        streams[s].wait_for(ctx());
        group::msm(streams[s], scalars, points, results.slice(2 * round + s, 1));
      }
    }
    poison.placed(ctx());
  }
  for (const Context& stream : streams) ctx().wait_for(stream);
  const Array on_host = results.placed(ctx(), Memory::host);
  const Point expected = terms.sum();
  for (std::size_t i = 0; i < on_host.size(); ++i) ASSERT_EQ(on_host.slice(i, 1).read(), expected) << i;
}

}  // namespace
}  // namespace verglas::test
