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
    const auto scalars = upload(ctx(), terms.scalars);
    const auto points = upload(ctx(), terms.points);
    // A sum that stays on the device is planned without a look at the scalars.
    Buffer<Point> sum{ctx(), 1};
    msm(ctx(), scalars, points, sum);
    EXPECT_EQ(download(ctx(), sum)[0], terms.sum()) << pattern.name;
    EXPECT_EQ(msm(ctx(), scalars, points), terms.sum()) << pattern.name;
    EXPECT_EQ(msm(ctx(), terms.scalars, terms.points), terms.sum()) << pattern.name;
  }
}

TEST_P(LargeCudaMsm, InAnyNumberOfPiecesAndUnderAnyBudget) {
  constexpr std::size_t n = (1 << 22) + 1;
  const auto scalars = testkit::uniform_elements<Fr>(n, 1);
  const auto points = known().on_host(n);
  const Point expected = known().sum(scalars);
  const auto device_scalars = upload(ctx(), scalars);
  const auto device_points = upload(ctx(), points);
  for (const std::size_t pieces : {1U, 2U, 3U, 17U}) {
    const detail::MsmOverrides forced{.piece_length = n / pieces + 1};
    EXPECT_EQ(forced_msm(ctx(), scalars, points, forced)[0], expected) << pieces;
    EXPECT_EQ(forced_msm(ctx(), device_scalars, device_points, forced)[0], expected) << pieces;
  }
  for (const std::size_t budget : {2048U, 700U, 200U, 40U}) {
    const Context tight = context_with({.memory_budget = budget * mebibyte});
    EXPECT_EQ(msm(tight, scalars, points), expected) << budget;
    EXPECT_EQ(msm(tight, device_scalars, device_points), expected) << budget;
  }
  EXPECT_EQ(msm(ctx(), scalars, Bases<G>{ctx(), points, room_for(3, n)}), expected);
}

/// Threads of one warp leave their loops at different times, on either side of a barrier that keeps the pace.
TEST_P(LargeCudaMsm, EveryShareOfAThreadUpToSeventyPairs) {
  constexpr std::size_t longest = 150'000;
  const auto scalars = testkit::uniform_elements<Fr>(longest, 3);
  const auto device_scalars = upload(ctx(), scalars);
  const auto points = known().on_device(ctx(), longest);
  for (std::size_t n = 1000; n <= longest; n += 487) {
    const Point expected = known().sum(std::span{scalars}.first(n));
    for (const int levels : {-1, 2}) {
      const detail::MsmOverrides forced{.window_bits = 4, .affine_levels = levels};
      ASSERT_EQ(forced_msm(ctx(), view(device_scalars).first(n), view(points).first(n), forced)[0], expected)
          << n;
    }
  }
}

TEST_P(LargeCudaMsm, TwoToThe26WithEightGibibytesToSpare) {
  constexpr std::size_t n = 1 << 26;
  const std::size_t inputs = n * (sizeof(Fr) + sizeof(Point));
  const Context tight = context_with({.memory_budget = inputs + 8192 * mebibyte});
  const auto scalars = testkit::uniform_elements<Fr>(n, 2);
  EXPECT_EQ(msm(tight, upload(tight, scalars), known().on_device(tight, n)), known().sum(scalars));
  EXPECT_GT(tight.peak_memory(), inputs);
}

TEST_P(LargeCudaMsm, TwoStreamsAThousandTimesWithFreedMemoryPoisoned) {
  const Terms terms = uniform_pattern().terms(2000);
  constexpr std::size_t rounds = 1000;
  const Context streams[] = {ctx().fork(), ctx().fork()};
  const auto poison = upload(ctx(), std::vector<Point>(2000, known().point(7)));
  Buffer<Point> sums{ctx(), 2 * rounds};
  for (std::size_t round = 0; round < rounds; ++round) {
    {
      const auto scalars = upload(ctx(), terms.scalars);
      const auto points = upload(ctx(), terms.points);
      for (std::size_t s = 0; s < 2; ++s) {
        streams[s].wait_for(ctx());
        msm(streams[s], scalars, points, sums.view().slice(2 * round + s, 1));
      }
    }
    upload(ctx(), poison);
  }
  for (const Context& stream : streams) ctx().wait_for(stream);
  EXPECT_TRUE(download(ctx(), sums) == std::vector<Point>(2 * rounds, terms.sum()));
}

}  // namespace
}  // namespace verglas::test
