// Scalars times points, and times a fixed base, against the textbook.

#include <algorithm>
#include <set>

#include "points/eisenstein.hpp"
#include "points/fixed_base.hpp"
#include "points/subject.hpp"
#include "support/backends.hpp"
#include "testkit/inputs.hpp"

namespace verglas::test {
namespace {

using Products = OnBackend;
VERGLAS_ON_EACH_BACKEND(Products);

mpz_class cube_root_of_unity(const CurveOracle& oracle) {
  const FieldOracle& f = oracle.scalars();
  mpz_class root = 1;
  for (int g = 2; root == 1; ++g) root = f.power(f.from(g), (oracle.r() - 1) / 3).coefficients[0];
  return root;
}

/// The edges of the range, of the sign and of the split, and a few uniform ones.
Integers hard_scalars(const CurveOracle& oracle) {
  const mpz_class& r = oracle.r();
  const mpz_class lambda = cube_root_of_unity(oracle);
  const mpz_class widest = (mpz_class{1} << 8 * oracle.scalars().element_bytes()) - 1;
  const mpz_class half = sqrt(r);
  Integers scalars = {0,
                      1,
                      2,
                      8,
                      r - 1,
                      r - 2,
                      r,
                      r + 1,
                      widest,
                      widest / 3,
                      r / 2,
                      r / 2 + 1,
                      lambda,
                      lambda + 1,
                      r - lambda,
                      half,
                      half * (lambda + 1) % r,
                      mpz_class{1} << 128};
  for (const mpz_class& scalar : uniform_scalars(oracle, 6, 1)) scalars.push_back(scalar);
  return scalars;
}

Points textbook_products(const CurveOracle& oracle, const Integers& scalars, const Points& points) {
  return testkit::tabulate(points.size(),
                           [&](std::size_t i) { return oracle.multiply(scalars[i], points[i]); });
}

TEST_P(Products, HardScalarsInEveryKindFormAndPlace) {
  for_each_subject([&](const Subject& subject, const CurveOracle& oracle) {
    const Integers scalars = hard_scalars(oracle);
    Points points = oracle.sequence(scalars.size(), 1);
    points[points.size() - 1] = points[points.size() - 3] = {};
    const Points expected = textbook_products(oracle, scalars, points);
    for (std::size_t k = 0; k < 8; ++k) {
      const bool montgomery = k % 2 == 0;
      const Placed multipliers = place_scalars(ctx(), oracle, scalars, montgomery, places[k / 2]);
      const PlacedPoints in{ctx(), oracle, points, point_kinds[k % 4], places[(k + k / 4) % 4]};
      const PlacedPoints out{ctx(), oracle, points.size(), point_kinds[k / 2], places[(k + 1) % 4]};
      const auto before = std::pair{multipliers.read(), in.read()};
      subject.multiply(ctx(), {multipliers, montgomery}, in, out);
      ASSERT_TRUE(same_points(out.points(), expected)) << "case " << k;
      ASSERT_TRUE(before == std::pair(multipliers.read(), in.read())) << "an input changed";
      if (k >= 4) continue;
      subject.multiply(ctx(), {multipliers, montgomery}, in, in);
      ASSERT_TRUE(same_points(in.points(), expected)) << "in place, case " << k;
    }
  });
}

TEST_P(Products, EveryDigitOfTheTable) {
  for_each_subject([&](const Subject& subject, const CurveOracle& oracle) {
    const mpz_class lambda = cube_root_of_unity(oracle);
    const Point image = oracle.multiply(lambda, oracle.generator());
    Integers scalars;
    Points expected;
    for (int a = -5; a <= 5; ++a) {
      Point sum = oracle.add(oracle.multiply(a, oracle.generator()), oracle.multiply(-5, image));
      for (int b = -5; b <= 5; ++b, sum = oracle.add(sum, image)) {
        scalars.emplace_back(a + b * lambda);
        expected.push_back(sum);
      }
    }
    const PlacedPoints points{ctx(), oracle, Points(scalars.size(), oracle.generator())};
    subject.multiply(ctx(), {place_scalars(ctx(), oracle, scalars, true)}, points, points);
    EXPECT_TRUE(same_points(points.points(), expected));
  });
}

TEST_P(Products, OneScalarForAll) {
  for_each_subject([&](const Subject& subject, const CurveOracle& oracle) {
    const mpz_class scalar = oracle.r() + uniform_scalars(oracle, 1, 2)[0];
    Points points = oracle.sequence(3, 2);
    points[1] = {};
    const Points expected = textbook_products(oracle, Integers(3, scalar), points);
    for (const bool montgomery : {false, true}) {
      const Placed single = place_scalars(ctx(), oracle, {scalar}, montgomery, {false, 1});
      const PlacedPoints data{ctx(), oracle, points};
      subject.multiply(ctx(), {single, montgomery, true}, data, data);
      EXPECT_TRUE(same_points(data.points(), expected));
      subject.fix(ctx(), points[0], {.expected_scalars = 3})
          .multiply(ctx(), {single, montgomery, true}, data);
      EXPECT_TRUE(same_points(data.points(), Points(3, expected[0])));
    }
  });
}

TEST_P(Products, APointOutsideTheGroupSpoilsNoOther) {
  for_each_subject([&](const Subject& subject, const CurveOracle& oracle) {
    Points points = oracle.sequence(4, 3);
    points[1] = any_point(subject, 1);
    points[2] = oracle.multiply(oracle.r(), points[1]);
    const Integers scalars = uniform_scalars(oracle, 4, 3);
    const PlacedPoints data{ctx(), oracle, points};
    subject.multiply(ctx(), {place_scalars(ctx(), oracle, scalars, true)}, data, data);
    for (const std::size_t i : {0U, 3U}) EXPECT_EQ(data.points()[i], oracle.multiply(scalars[i], points[i]));
  });
}

TEST_P(Products, FixedBasesOfEverySize) {
  for_each_subject([&](const Subject& subject, const CurveOracle& oracle) {
    const Integers scalars = hard_scalars(oracle);
    const Point base = oracle.sequence(1, 4)[0];
    const Points expected = textbook_products(oracle, scalars, Points(scalars.size(), base));
    const int bits = static_cast<int>(mpz_sizeinbase(oracle.r().get_mpz_t(), 2));
    // From 8 bits on, a table is made from a narrower one.
    const int widest = &subject == subjects().front() ? 13 : 8;
    for (int width = 2; width <= widest; ++width) {
      const std::size_t bytes =
          detail::FixedWindows{bits, width}.entries() * oracle.point_bytes(PointKind::affine);
      const Table table = subject.fix(ctx(), base, {.max_bytes = width == 2 ? 0 : bytes});
      ASSERT_EQ(table.memory_bytes, bytes);
      const bool montgomery = width % 2 == 0;
      const PlacedPoints out{ctx(), oracle, scalars.size(), point_kinds[width % 4], places[width / 2 % 4]};
      table.multiply(ctx(),
                     {place_scalars(ctx(), oracle, scalars, montgomery, places[width % 4]), montgomery}, out);
      ASSERT_TRUE(same_points(out.points(), expected)) << "width " << width;
    }
  });
}

TEST_P(Products, AFixedBaseMayBeInfinityButMustLieInTheGroup) {
  for_each_subject([&](const Subject& subject, const CurveOracle& oracle) {
    const PlacedPoints out{ctx(), oracle, 3};
    subject.fix(ctx(), {}, {.expected_scalars = 3})
        .multiply(ctx(), {place_scalars(ctx(), oracle, uniform_scalars(oracle, 3, 5), true)}, out);
    EXPECT_TRUE(same_points(out.points(), Points(3)));

    const Point outside = any_point(subject, 2);
    EXPECT_TRUE(
        refuses([&] { subject.fix(ctx(), {outside.x, outside.x}, {}); }, "the base is not on the curve"));
    if (oracle.multiply(oracle.r(), outside).is_infinity()) return;
    EXPECT_TRUE(refuses([&] { subject.fix(ctx(), outside, {}); }, "the base is not in the subgroup"));
  });
}

TEST_P(Products, RandomPointsAreDistinctAndHaveTheirLogarithms) {
  for_each_subject([&](const Subject& subject, const CurveOracle& oracle) {
    const PlacedPoints out{ctx(), oracle, 200, PointKind::affine, {false, 1}};
    subject.random(ctx(), 9, out);
    const Points points = out.points();
    std::set<mpz_class> abscissas{0};
    for (const Point& point : points) EXPECT_TRUE(abscissas.insert(point.x.coefficients[0]).second);
    const Integers logarithms{subject.random_logarithm(9, 0), subject.random_logarithm(9, 199)};
    EXPECT_TRUE(same_points({points[0], points[199]}, oracle.multiples(logarithms)));

    const PlacedPoints few{ctx(), oracle, 2, PointKind::homogeneous};
    subject.random(ctx(), 9, few);
    EXPECT_TRUE(same_points(few.points(), {points[0], points[1]}));
    subject.random(ctx(), 10, few);
    EXPECT_NE(few.points()[0], points[0]);
  });
}

TEST_P(Products, WorkBeyondTheBudgetRunsInPieces) {
  const Subject& subject = *subjects().front();
  const CurveOracle& oracle = subject.oracle;
  constexpr std::size_t count = 3001;
  const Integers scalars = uniform_scalars(oracle, count, 6);
  const Placed multipliers = place_scalars(ctx(), oracle, scalars, true, {false, 1});
  const auto products = [&](const Context& within) {
    const PlacedPoints data{within, oracle, count, PointKind::affine, {false, 1}};
    subject.random(within, 1, data);
    subject.multiply(within, {multipliers}, data, data);
    return data.points();
  };
  const Points whole = products(ctx());
  EXPECT_EQ(whole.back(),
            oracle.multiply(scalars.back() * subject.random_logarithm(1, count - 1), oracle.generator()));
  const Context small = context_with({.memory_budget = count * oracle.point_bytes(PointKind::affine) / 2});
  EXPECT_TRUE(same_points(products(small), whole));
  EXPECT_EQ(small.memory_in_use(), 0);

  const PlacedPoints data{ctx(), oracle, whole, PointKind::affine, {false, 1}};
  EXPECT_TRUE(
      refuses([&] { subject.multiply(context_with({.memory_budget = 16}), {multipliers}, data, data); },
              "bytes are needed", ErrorCode::out_of_memory));
  EXPECT_TRUE(same_points(data.points(), whole));
}

TEST_P(Products, BadArgumentsLeaveTheOutputUntouched) {
  for_each_subject([&](const Subject& subject, const CurveOracle& oracle) {
    const Placed scalars = place_scalars(ctx(), oracle, {2, 3, 4}, true);
    const PlacedPoints in{ctx(), oracle, oracle.sequence(4, 1)};
    const PlacedPoints out{ctx(), oracle, 4};
    const Table table = subject.fix(ctx(), oracle.generator(), {.max_bytes = 0});
    Array early = out.array;
    early.size = 3;
    Array late = early;
    late.data += oracle.point_bytes(PointKind::affine);
    Array empty = early;

    EXPECT_TRUE(refuses([&] { subject.multiply(ctx(), {scalars}, in, out); },
                        "scalar array has 3 elements and the output 4"));
    EXPECT_TRUE(refuses([&] { table.multiply(ctx(), {scalars}, out); },
                        "scalar array has 3 elements and the output 4"));
    EXPECT_TRUE(refuses([&] { subject.multiply(ctx(), {scalars}, in, early); },
                        "the input has 4 elements and the output 3"));
    EXPECT_TRUE(refuses([&] { subject.multiply(ctx(), {scalars}, early, late); }, "overlaps the input"));
    EXPECT_TRUE(refuses([&] { table.multiply(ctx(), {early}, early); }, "overlaps the scalar array"));
    if (on_cuda()) {
      const Table on_cpu = subject.fix(Context{"cpu"}, oracle.generator(), {.max_bytes = 0});
      EXPECT_TRUE(refuses([&] { on_cpu.multiply(ctx(), {scalars}, early); }, "the FixedBase is on cpu"));
    }
    empty.size = 0;
    subject.multiply(ctx(), {empty}, empty, empty);
    table.multiply(ctx(), {empty}, empty);
    subject.random(ctx(), 1, empty);
    EXPECT_TRUE(out.untouched());
  });
}

TEST(EisensteinDigits, SumToTheNumberWithinTheirBound) {
  using detail::EisensteinDigits;
  constexpr EisensteinDigits recoder;
  const auto signed_integer = [](int value) {
    return detail::SignedInteger<1>{UInt<1>{static_cast<std::uint64_t>(std::abs(value))}, value < 0};
  };
  for (int a = -511; a <= 511; ++a) {
    for (int b = -511; b <= 511; ++b) {
      EisensteinDigits::Digit digits[16];
      const int length = recoder.recode(signed_integer(a), signed_integer(b), digits);
      EisensteinDigits::Number sum{};
      for (int i = length - 1; i >= 0; --i) {
        const auto digit = digits[i].is_zero()
                               ? EisensteinDigits::Number{}
                               : EisensteinDigits::entries[digits[i].entry()].times(digits[i].unit());
        sum = {8 * sum.a + digit.a, 8 * sum.b + digit.b};
      }
      ASSERT_TRUE(sum.a == a && sum.b == b && length <= EisensteinDigits::max_length(9)) << a << ", " << b;
    }
  }
}

}  // namespace
}  // namespace verglas::test
