// The laws of the MSM, on both back ends.

#include <array>
#include <thread>
#include <vector>

#include "msm/msm_fixture.hpp"

namespace verglas::test {
namespace {

using Msm = OnBackend;
VERGLAS_ON_EACH_BACKEND(Msm);

TEST_P(Msm, SmallSumsMatchScalarMultiplication) {
  const Point g = Point::generator();
  const Fr s = uniform(0);
  EXPECT_EQ(msm(ctx(), std::array{Fr{1}, Fr{5}, Fr{1}}, std::array{g, Point{}, g}), (g + g).affine());
  EXPECT_EQ(msm(ctx(), std::array{s, s}, std::array{g, g}), (s * g).doubled().affine());
  EXPECT_EQ(msm(ctx(), std::array{s, s}, std::array{g, -g}), Point{});
}

TEST_P(Msm, EveryLengthTo300) {
  const Bases<G> bases{ctx(), known().on_host(300)};
  Terms terms;
  for (std::size_t n = 0; n <= 300; terms.add(uniform(n), n), ++n) {
    const Point expected = terms.sum();
    ASSERT_EQ(msm(ctx(), terms.scalars, terms.points), expected) << n;
    ASSERT_EQ(msm(ctx(), terms.scalars, bases.first(n)), expected) << n;
  }
}

TEST_P(Msm, LengthsAroundPowersOfTwo) {
  const auto points = known().on_device(ctx(), 65537);
  const auto scalars = testkit::uniform_elements<Fr>(65537, 4);
  for (std::size_t power = 512; power <= 65536; power *= 2) {
    for (const std::size_t n : {power - 1, power, power + 1}) {
      const auto some = std::span{scalars}.first(n);
      ASSERT_EQ(msm(ctx(), some, points.view().first(n)), known().sum(some)) << n;
    }
  }
}

TEST_P(Msm, HardPatternsOnPlainAndPreparedPoints) {
  for (const Pattern& pattern : hard_patterns()) {
    for (const std::size_t n : {std::size_t{2}, std::size_t{33}, std::size_t{700}}) {
      const Terms terms = pattern.terms(n);
      EXPECT_EQ(msm(ctx(), terms.scalars, terms.points), terms.sum()) << pattern.name << ' ' << n;
      EXPECT_EQ(msm(ctx(), terms.scalars, Bases<G>{ctx(), terms.points}), terms.sum())
          << pattern.name << ' ' << n;
    }
  }
}

TEST_P(Msm, HardPatternsAt65536) {
  for (const Pattern& pattern : hard_patterns()) {
    const Terms terms = pattern.terms(65536);
    EXPECT_EQ(msm(ctx(), terms.scalars, terms.points), terms.sum()) << pattern.name;
  }
}

TEST_P(Msm, EveryWindowWidth) {
  for (const Pattern& pattern : {uniform_pattern(), colliding_pattern()}) {
    const Terms terms = pattern.terms(150);
    const Bases<G> bases{ctx(), terms.points, room_for(3, 150)};
    for (int width = 1; width <= (on_cuda() ? 22 : 14); ++width) {
      const detail::MsmOverrides forced{.window_bits = width};
      EXPECT_EQ(forced_msm(ctx(), terms.scalars, terms.points, forced)[0], terms.sum()) << width;
      EXPECT_EQ(forced_msm(ctx(), terms.scalars, bases, forced)[0], terms.sum()) << width;
    }
  }
}

TEST_P(Msm, HardPatternsOnBothSidesOfEverySwitch) {
  const std::vector<detail::MsmOverrides> switches = {
      {.window_bits = 4, .affine_levels = -1, .endomorphism = -1},
      {.window_bits = 4, .affine_levels = 1, .endomorphism = 1},
      {.window_bits = 5, .affine_levels = 4, .endomorphism = -1, .slice_entries = 3000},
      {.window_bits = 13, .affine_levels = 2, .endomorphism = -1},
      {.window_bits = 13, .affine_levels = -1, .endomorphism = 1},
      {.piece_length = 100, .affine_levels = 3},
      {.piece_length = 300, .endomorphism = 1},
  };
  for (const Pattern& pattern : hard_patterns()) {
    const Terms terms = pattern.terms(301);
    const Point expected = terms.sum();
    const Bases<G> bases{ctx(), terms.points, room_for(4, 301)};
    for (std::size_t i = 0; i < switches.size(); ++i) {
      EXPECT_EQ(forced_msm(ctx(), terms.scalars, terms.points, switches[i])[0], expected)
          << pattern.name << i;
      EXPECT_EQ(forced_msm(ctx(), terms.scalars, bases, switches[i])[0], expected) << pattern.name << i;
    }
  }
}

TEST_P(Msm, PlainScalarsActModuloR) {
  using Integer = Fr::Integer;
  const Integer r = Fr::modulus();
  const Integer one{1};
  for (const Integer& value : {Integer{}, one, r - one, r, r + one, r + r, Integer{} - one}) {
    const Point point = known().point(0);
    EXPECT_EQ(msm(ctx(), std::array{value}, std::array{point}), (value * point).affine()) << value;
  }
}

TEST_P(Msm, BothFormsAgreeAndInputsAreLeftAlone) {
  const Terms terms = uniform_pattern().terms(500);
  const auto integers = testkit::tabulate(500, [&](std::size_t i) { return terms.scalars[i].integer(); });
  const auto montgomery = upload(ctx(), terms.scalars);
  const auto plain = upload(ctx(), integers);
  const auto points = upload(ctx(), terms.points);
  EXPECT_EQ(msm(ctx(), montgomery, points), terms.sum());
  EXPECT_EQ(msm(ctx(), plain, points), terms.sum());
  EXPECT_EQ(download(ctx(), montgomery), terms.scalars);
  EXPECT_EQ(download(ctx(), plain), integers);
  EXPECT_EQ(download(ctx(), points), terms.points);
}

TEST_P(Msm, OnlyTheBitsBelowTheBoundCount) {
  const auto points = known().on_host(200);
  const Bases<G> bases{ctx(), points};
  const auto scalars = testkit::uniform_elements<Fr>(200, 5);
  for (const int bits : {0, 1, 2, 15, 16, 63, 64, 65, 128, 200, 252, 253, 254, 255, 256, 1000}) {
    const int excess = std::max(Fr::Integer::bit_count - bits, 0);
    const auto low =
        testkit::tabulate(200, [&](std::size_t i) { return Fr{scalars[i].integer() << excess >> excess}; });
    EXPECT_EQ(msm(ctx(), low, points, {.max_scalar_bits = bits}), known().sum(low)) << bits;
    EXPECT_EQ(msm(ctx(), scalars, points, {.max_scalar_bits = bits}), known().sum(low)) << bits;
    EXPECT_EQ(msm(ctx(), scalars, bases, {.max_scalar_bits = bits}), known().sum(low)) << bits;
  }
}

TEST_P(Msm, EachArrayOnTheHostPinnedOrOnTheDevice) {
  const Terms terms = uniform_pattern().terms(100);
  const auto places = [&]<class T>(std::vector<T> host, const auto& visit) {
    PinnedBuffer<T> pinned{ctx(), host.size()};
    std::ranges::copy(host, pinned.begin());
    Buffer<T> device = upload(ctx(), host);
    for (const View<T> place : {view(host), view(pinned), view(device)}) visit(place);
  };
  places(terms.scalars, [&](View<Fr> scalars) {
    places(terms.points, [&](View<Point> points) {
      places(std::vector<Point>(1), [&](View<Point> sums) {
        msm(ctx(), scalars, points, sums);
        EXPECT_EQ(download(ctx(), sums)[0], terms.sum());
      });
    });
  });
}

TEST_P(Msm, StridedArrays) {
  const auto scalars = testkit::uniform_elements<Fr>(200, 6);
  const auto points = known().on_host(300);
  Terms terms;
  for (std::size_t i = 0; i < 100; ++i) terms.add(scalars[1 + 2 * i], 2 + 3 * i);
  const auto device_scalars = upload(ctx(), scalars);
  const auto device_points = upload(ctx(), points);
  EXPECT_EQ(msm(ctx(), view(scalars).slice(1, 100, 2), view(points).slice(2, 100, 3)), terms.sum());
  EXPECT_EQ(msm(ctx(), view(device_scalars).slice(1, 100, 2), view(device_points).slice(2, 100, 3)),
            terms.sum());
}

TEST_P(Msm, BatchesWithSharedPointsOrTheirOwn) {
  constexpr std::size_t length = 67;
  for (const std::size_t count : {std::size_t{2}, std::size_t{21}}) {
    const auto by_row = testkit::uniform_elements<Fr>(count * length, 7);
    const auto by_column = testkit::tabulate(
        count * length, [&](std::size_t i) { return by_row[i % count * length + i / count]; });
    const auto device_columns = upload(ctx(), by_column);
    for (const std::size_t step : {std::size_t{0}, length}) {
      const auto points = known().on_host(step == 0 ? length : count * length);
      const auto expected = testkit::tabulate(count, [&](std::size_t v) {
        return known().sum(std::span{by_row}.subspan(v * length, length), v * step);
      });
      const Bases<G> bases{ctx(), points, room_for(5, points.size())};
      for (const detail::MsmOverrides forced :
           {detail::MsmOverrides{}, {.piece_length = 30}, {.piece_sums = 4}}) {
        EXPECT_EQ(forced_msm(ctx(), rows(by_row, count), points, forced), expected);
        EXPECT_EQ(forced_msm(ctx(), columns(by_column, count), points, forced), expected);
        EXPECT_EQ(forced_msm(ctx(), columns(device_columns, count), bases, forced), expected);
      }
      Buffer<Point> spaced{ctx(), 2 * count};
      msm(ctx(), rows(by_row, count), bases, spaced.view().slice(1, count, 2));
      EXPECT_EQ(download(ctx(), spaced.view().slice(1, count, 2)), expected);
    }
  }
}

TEST_P(Msm, EmptySumsAreInfinity) {
  std::vector<Point> sums(3, Point::generator());
  msm(ctx(), rows(std::vector<Fr>{}, 3), std::vector<Point>{}, sums);
  EXPECT_EQ(sums, std::vector<Point>(3));
  EXPECT_EQ(msm(ctx(), std::vector<Fr>{}, Bases<G>{ctx(), std::vector<Point>{}}), Point{});
}

TEST_P(Msm, BasesKeepWithinTheirAllowanceAndServeAnyRange) {
  constexpr std::size_t n = 1000;
  const auto points = known().on_host(n);
  const auto scalars = testkit::uniform_elements<Fr>(n, 8);
  for (const std::size_t copies : std::array<std::size_t, 6>{0, 1, 2, 7, 13, 100}) {
    const Bases<G> bases{ctx(), points, room_for(copies, n)};
    EXPECT_LE(bases.memory_bytes(), std::max<std::size_t>(copies, 1) * n * sizeof(Point));
    EXPECT_EQ(bases.memory_bytes() > n * sizeof(Point), copies > 1);
    EXPECT_EQ(ctx().memory_in_use(), bases.memory_bytes());
    for (const auto& [first, count] :
         std::array<std::array<std::size_t, 2>, 4>{{{0, n}, {0, 3}, {n - 1, 1}, {17, 600}}}) {
      const auto some = std::span{scalars}.first(count);
      EXPECT_EQ(msm(ctx(), some, bases.slice(first, count)), known().sum(some, first))
          << copies << ' ' << first;
    }
  }
}

TEST_P(Msm, BadArgumentsAreRefusedAndLeaveTheSumsAlone) {
  const Terms terms = uniform_pattern().terms(6);
  auto points = terms.points;
  const Bases<G> bases{ctx(), points};
  std::vector<Point> sums(2, Point::generator());
  EXPECT_TRUE(refuses([&] { msm(ctx(), terms.scalars, view(points).first(5)); }, "5 points for 6 scalars"));
  EXPECT_TRUE(refuses([&] { msm(ctx(), view(terms.scalars).first(5), bases); }, "6 points for 5 scalars"));
  EXPECT_TRUE(refuses([&] { msm(ctx(), rows(terms.scalars, 3), points, sums); }, "room for 2 sums"));
  EXPECT_TRUE(refuses([&] { msm(ctx(), rows(terms.scalars, 2), bases.first(2), sums); }, "2 points for 3"));
  EXPECT_TRUE(
      refuses([&] { msm(ctx(), terms.scalars, points, {.max_scalar_bits = -1}); }, "max_scalar_bits"));
  EXPECT_TRUE(refuses([&] { msm(ctx(), terms.scalars, points, view(points).first(1)); }, "overlap"));
  EXPECT_TRUE(refuses([&] { bases.slice(4, 3); }, "do not lie within 6"));
  if (on_cuda()) {
    EXPECT_TRUE(refuses([&] { msm(Context{"cpu"}, terms.scalars, bases); }, "is on cuda:0"));
  }
  EXPECT_EQ(sums, std::vector<Point>(2, Point::generator()));
}

TEST_P(Msm, AnyBudgetGivesTheAnswerOrAnErrorAndNoLeak) {
  const Terms terms = uniform_pattern().terms(3000);
  int answers = 0;
  for (std::size_t budget = 1 << 8; budget <= 1 << 26; budget *= 4) {
    const Context tight = context_with({.memory_budget = budget});
    try {
      EXPECT_EQ(msm(tight, terms.scalars, terms.points), terms.sum()) << budget;
      ++answers;
    } catch (const Error& error) {
      EXPECT_EQ(error.code(), ErrorCode::out_of_memory) << error.what();
      EXPECT_EQ(answers, 0) << "a smaller budget was enough";
    }
    EXPECT_EQ(tight.memory_in_use(), 0U);
  }
  EXPECT_GT(answers, 0);
}

TEST_P(Msm, ManyThreadsShareAContextAndBases) {
  const Bases<G> bases{ctx(), known().on_host(600), room_for(2, 600)};
  std::vector<std::jthread> threads;
  for (std::size_t t = 0; t < 16; ++t) {
    threads.emplace_back([&, t] {
      const auto scalars = random_elements<Fr>(1 + 37 * t, t);
      EXPECT_EQ(msm(t % 2 == 0 ? ctx() : ctx().fork(), scalars, bases.first(scalars.size())),
                known().sum(scalars));
    });
  }
}

}  // namespace
}  // namespace verglas::test
