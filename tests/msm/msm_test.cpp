// The laws of the MSM, on both back ends.

#include <array>
#include <cmath>
#include <thread>
#include <vector>

#include "msm/msm_fixture.hpp"

namespace verglas::test {
namespace {

using Sizes = std::vector<std::size_t>;

class Msm : public OnBackend {
 protected:
  /// For tests that are about the number of terms. The large tests give the CPU as many long scalars.
  static Draw affordable() { return on_cuda() ? uniform : brief; }

  Points prepare(const Array& points, const BasesOptions& options = {}) const {
    return group::prepare(ctx(), points, options);
  }
};
VERGLAS_ON_EACH_BACKEND(Msm);

TEST_P(Msm, InfinityAndEqualOrOppositePoints) {
  const auto sum_of = [&](const std::vector<Big>& scalars, const std::vector<int>& signs) {
    Terms terms;
    for (std::size_t i = 0; i < scalars.size(); ++i) terms.add(scalars[i], 0, signs[i]);
    return sums(ctx(), terms);
  };
  const Point p = group::known_points(1).read();
  const Big s = uniform(0);
  EXPECT_EQ(sum_of({1, 5, 1}, {1, 0, 1}), group::sum(p, p));
  EXPECT_EQ(sum_of({s, s}, {1, 1}), multiple(2 * s * big(group::known_log(0))));
  EXPECT_EQ(sum_of({s, s}, {1, -1}), infinities(1).read());
}

TEST_P(Msm, EveryLengthTo300) {
  const Points bases = prepare(group::known_points(300));
  Terms terms;
  for (std::size_t n = 0; n <= 300; terms.add(affordable()(n), n), ++n) {
    const Point expected = terms.sum();
    ASSERT_EQ(sums(ctx(), terms), expected) << n;
    ASSERT_EQ(sums(ctx(), terms.scalars(), group::slice(bases, 0, n)), expected) << n;
  }
}

TEST_P(Msm, LengthsAroundPowersOfTwo) {
  const Array points = group::known_points(ctx(), 65537);
  const Array scalars = uniform_pattern(affordable()).terms(65537).scalars();
  for (std::size_t power = 512; power <= 65536; power *= 2) {
    for (const std::size_t n : {power - 1, power, power + 1}) {
      ASSERT_EQ(sums(ctx(), scalars.first(n), points.first(n)), group::known_sum(scalars.first(n))) << n;
    }
  }
}

TEST_P(Msm, HardPatternsOnPlainAndPreparedPoints) {
  for (const Pattern& pattern : hard_patterns()) {
    for (const std::size_t n : on_cuda() ? Sizes{2, 33, 700} : Sizes{2, 33}) {
      const Terms terms = pattern.terms(n);
      const Point expected = terms.sum();
      EXPECT_EQ(sums(ctx(), terms), expected) << pattern.name << ' ' << n;
      EXPECT_EQ(sums(ctx(), terms.scalars(), prepare(terms.points())), expected) << pattern.name << ' ' << n;
    }
  }
}

TEST_P(Msm, HardPatternsAt65536) {
  for (const Pattern& pattern : hard_patterns(affordable())) {
    const Terms terms = pattern.terms(65536);
    EXPECT_EQ(sums(ctx(), terms), terms.sum()) << pattern.name;
  }
}

TEST_P(Msm, EveryWindowWidth) {
  const std::size_t n = on_cuda() ? 150 : 40;
  for (const Pattern& pattern : {uniform_pattern(), colliding_pattern()}) {
    const Terms terms = pattern.terms(n);
    const Point expected = terms.sum();
    const Points bases = prepare(terms.points(), room_for(3, n));
    for (int width = 1; width <= (on_cuda() ? 22 : 14); ++width) {
      const Route route{.forced = {{.window_bits = width}}};
      EXPECT_EQ(sums(ctx(), terms, route), expected) << width;
      EXPECT_EQ(sums(ctx(), terms.scalars(), bases, route), expected) << width;
    }
  }
}

TEST_P(Msm, HardPatternsOnBothSidesOfEverySwitch) {
  const std::size_t n = on_cuda() ? 301 : 61;
  const std::vector<detail::MsmOverrides> switches = {
      {.window_bits = 4, .affine_levels = -1, .endomorphism = -1},
      {.window_bits = 4, .affine_levels = 1, .endomorphism = 1},
      {.window_bits = 5, .affine_levels = 4, .endomorphism = -1, .slice_entries = 3000},
      {.window_bits = 13, .affine_levels = 2, .endomorphism = -1},
      {.window_bits = 13, .affine_levels = -1, .endomorphism = 1},
      {.piece_length = n / 3, .affine_levels = 3},
      {.piece_length = n - 1, .endomorphism = 1},
  };
  for (const Pattern& pattern : hard_patterns()) {
    const Terms terms = pattern.terms(n);
    const Point expected = terms.sum();
    const Points bases = prepare(terms.points(), room_for(4, n));
    for (std::size_t i = 0; i < switches.size(); ++i) {
      EXPECT_EQ(sums(ctx(), terms, {.forced = switches[i]}), expected) << pattern.name << i;
      EXPECT_EQ(sums(ctx(), terms.scalars(), bases, {.forced = switches[i]}), expected) << pattern.name << i;
    }
  }
}

TEST_P(Msm, PlainScalarsActModuloR) {
  const Big& r = order();
  for (const Big& value :
       std::vector<Big>{0, 1, r - 1, r, r + 1, 2 * r, (Big{1} << 8 * scalar_bytes()) - 1}) {
    Vectors plain{Array::of(scalar_words(value), scalar_bytes() / 8)};
    plain.montgomery = false;
    EXPECT_EQ(sums(ctx(), plain, array_of_points(multiple(3))), multiple(3 * value)) << value;
  }
}

TEST_P(Msm, BothFormsAgreeAndInputsAreLeftAlone) {
  const Terms terms = uniform_pattern().terms(500);
  const Array points = terms.points().placed(ctx());
  for (const Vectors& original : {Vectors{terms.scalars()}, terms.integers()}) {
    Vectors scalars = original;
    scalars.elements = original.elements.placed(ctx());
    EXPECT_EQ(sums(ctx(), scalars, points), terms.sum());
    EXPECT_EQ(scalars.elements.read(ctx()), original.elements.read());
  }
  EXPECT_EQ(points.read(ctx()), terms.points().read());
}

TEST_P(Msm, OnlyTheBitsBelowTheBoundCount) {
  const std::size_t n = on_cuda() ? 200 : 30;
  const Terms terms = uniform_pattern().terms(n);
  const Points bases = prepare(terms.points());
  const int top = order_bits();
  const int half = group::half_bits();
  const int stored = 8 * static_cast<int>(scalar_bytes());
  for (const int bits :
       {0, 1, 2, 15, 16, 63, 64, 65, half - 1, half, 200, top - 2, top - 1, top, stored - 1, stored, 1000}) {
    Terms low;
    for (std::size_t i = 0; i < n; ++i) low.add(uniform(i) % (Big{1} << static_cast<unsigned>(bits)), i);
    const Point expected = low.sum();
    const Route route{.options = {.max_scalar_bits = bits}};
    EXPECT_EQ(sums(ctx(), low, route), expected) << bits;
    EXPECT_EQ(sums(ctx(), terms, route), expected) << bits;
    EXPECT_EQ(sums(ctx(), terms.scalars(), bases, route), expected) << bits;
  }
}

TEST_P(Msm, EachArrayOnTheHostPinnedOrOnTheDevice) {
  const Terms terms = uniform_pattern(affordable()).terms(100);
  const Point expected = terms.sum();
  constexpr std::array places{Memory::host, Memory::pinned, Memory::device};
  for (const Memory scalars : places) {
    for (const Memory points : places) {
      for (const Memory sum : places) {
        const Array result = infinities(1).placed(ctx(), sum);
        group::msm(ctx(), terms.scalars().placed(ctx(), scalars), terms.points().placed(ctx(), points),
                   result);
        EXPECT_EQ(result.read(ctx()), expected);
      }
    }
  }
}

TEST_P(Msm, StridedArrays) {
  const Terms all = uniform_pattern().terms(300);
  Terms some;
  for (std::size_t i = 0; i < 100; ++i) some.add(uniform(1 + 2 * i), 2 + 3 * i);
  for (const Memory memory : {Memory::host, Memory::device}) {
    EXPECT_EQ(sums(ctx(), all.scalars().placed(ctx(), memory).slice(1, 100, 2),
                   all.points().placed(ctx(), memory).slice(2, 100, 3)),
              some.sum());
  }
}

TEST_P(Msm, BatchesTakeSetsOfPointsInTurn) {
  const std::size_t length = on_cuda() ? 67 : 5;
  for (const std::size_t count : Sizes{2, on_cuda() ? 21U : 9U}) {
    for (const std::size_t sets : Sizes{1, 3, count}) {
      if (count % sets != 0) continue;
      const KnownBatch batch{count, length, sets};
      const Vectors device_columns{batch.by_column.elements.placed(ctx()), count, Layout::columns};
      const Points bases = prepare(batch.points, room_for(5, batch.points.size()));
      for (const detail::MsmOverrides forced :
           {detail::MsmOverrides{}, {.piece_length = length / 2}, {.piece_sums = 4}}) {
        EXPECT_EQ(sums(ctx(), batch.by_row, batch.points, {.forced = forced}), batch.sums);
        EXPECT_EQ(sums(ctx(), batch.by_column, batch.points, {.forced = forced}), batch.sums);
        EXPECT_EQ(sums(ctx(), device_columns, bases, {.forced = forced}), batch.sums);
      }
      const Array spaced = infinities(2 * count).placed(ctx()).slice(1, count, 2);
      group::msm(ctx(), batch.by_row, bases, spaced);
      EXPECT_EQ(spaced.read(ctx()), batch.sums);
    }
  }
}

TEST_P(Msm, WrongHintsCostOnlyTime) {
  const KnownBatch batch{2, 20, 2};
  for (const double density : {0.0, 0.1, 1.0}) {
    EXPECT_EQ(sums(ctx(), batch.by_row, batch.points, {.options = {.density = density}}), batch.sums);
  }
  for (const std::size_t length : Sizes{0, 1, 1000}) {
    EXPECT_EQ(sums(ctx(), batch.by_row, prepare(batch.points, {.sum_length = length})), batch.sums);
  }
}

TEST_P(Msm, EmptySumsAreInfinity) {
  const Terms none;
  EXPECT_EQ(sums(ctx(), {none.scalars(), 3}, none.points()), infinities(3).read());
  EXPECT_EQ(sums(ctx(), none.scalars(), prepare(none.points())), infinities(1).read());
}

TEST_P(Msm, BasesKeepWithinTheirAllowanceAndServeAnyRange) {
  const std::size_t n = on_cuda() ? 1000 : 50;
  const Array scalars = group::uniform_scalars(n, 8);
  for (const std::size_t copies : Sizes{0, 1, 2, 7, 13, 100}) {
    const Points bases = prepare(group::known_points(n), room_for(copies, n));
    EXPECT_LE(bases.memory_bytes, std::max<std::size_t>(copies, 1) * n * point_bytes());
    EXPECT_EQ(bases.memory_bytes > n * point_bytes(), copies > 1);
    EXPECT_EQ(ctx().memory_in_use(), bases.memory_bytes);
    for (const auto& [first, count] :
         std::array<std::array<std::size_t, 2>, 4>{{{0, n}, {0, 3}, {n - 1, 1}, {17, n / 2}}}) {
      EXPECT_EQ(sums(ctx(), scalars.first(count), group::slice(bases, first, count)),
                group::known_sum(scalars.first(count), first))
          << copies << ' ' << first;
    }
  }
}

TEST_P(Msm, BadArgumentsAreRefusedAndLeaveTheSumsAlone) {
  const Array scalars = group::uniform_scalars(6, 1);
  const Array points = group::known_points(6);
  const Points bases = prepare(points);
  const Array two = group::known_points(2);
  const Array one = two.first(1);
  const auto refused = [&](const Vectors& s, const Points& p, const Array& results, const char* words,
                           const Route& route = {}) {
    return refuses([&] { group::msm(ctx(), s, p, results, route); }, words);
  };
  EXPECT_TRUE(refused(scalars, points.first(5), one, "5 points for 6 scalars"));
  EXPECT_TRUE(refused(scalars.first(5), bases, one, "6 points for 5 scalars"));
  EXPECT_TRUE(refused({scalars, 3}, points, two, "room for 2 sums"));
  EXPECT_TRUE(refused({scalars, 2}, group::slice(bases, 0, 2), two, "2 points for 3"));
  EXPECT_TRUE(refused(scalars, points, one, "max_scalar_bits", {.options = {.max_scalar_bits = -1}}));
  EXPECT_TRUE(refused({scalars, 3}, points.first(4), infinities(3), "4 points for 2 scalars in each of 3"));
  for (const double density : {-0.1, 1.5, std::nan("")}) {
    EXPECT_TRUE(refused(scalars, points, one, "the density", {.options = {.density = density}}));
  }
  EXPECT_TRUE(refused(scalars, points, points.first(1), "overlap"));
  EXPECT_TRUE(refuses([&] { group::slice(bases, 4, 3); }, "do not lie within 6"));
  if (on_cuda()) {
    EXPECT_TRUE(refuses([&] { group::msm(Context{"cpu"}, scalars, bases, one); }, "is on cuda:0"));
  }
  EXPECT_EQ(two.read(), points.first(2).read());
}

TEST_P(Msm, PointsOutsideTheGroupDoNoHarm) {
  sum_strays(ctx(), Engine::library);
  const Terms terms = uniform_pattern().terms(10);
  EXPECT_EQ(sums(ctx(), terms), terms.sum());
  EXPECT_EQ(ctx().memory_in_use(), 0U);
}

TEST_P(Msm, AnyBudgetGivesTheAnswerOrAnErrorAndNoLeak) {
  const Terms terms = uniform_pattern(affordable()).terms(3000);
  int answers = 0;
  for (std::size_t budget = 1 << 8; budget <= 1 << 26; budget *= 4) {
    const Context tight = context_with({.memory_budget = budget});
    try {
      EXPECT_EQ(sums(tight, terms), terms.sum()) << budget;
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
  const std::size_t step = on_cuda() ? 37 : 11;
  const Points bases = prepare(group::known_points(16 * step), room_for(2, 16 * step));
  std::vector<std::jthread> threads;
  for (std::size_t t = 0; t < 16; ++t) {
    threads.emplace_back([&, t] {
      const Array scalars = group::uniform_scalars(1 + step * t, t);
      EXPECT_EQ(sums(t % 2 == 0 ? ctx() : ctx().fork(), scalars, group::slice(bases, 0, scalars.size())),
                group::known_sum(scalars));
    });
  }
}

}  // namespace
}  // namespace verglas::test
