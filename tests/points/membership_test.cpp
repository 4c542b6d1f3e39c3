// Curve and subgroup checks: against r P, on points of every small order, and by proof.

#include <algorithm>
#include <vector>

#include "points/subject.hpp"
#include "support/backends.hpp"
#include "testkit/inputs.hpp"

namespace verglas::test {
namespace {

using Checks = OnBackend;
VERGLAS_ON_EACH_BACKEND(Checks);

std::vector<Flaw> flaws_of(const Context& ctx, const Subject& subject, const Array& points, Check within,
                           Place place = {true, 1}) {
  const Placed out{ctx, Stored(points.size, std::byte{0xff}), 1, place};
  subject.check(ctx, points, out, within);
  std::vector<Flaw> flaws;
  for (const std::byte byte : out.read()) flaws.push_back(static_cast<Flaw>(byte));
  return flaws;
}

/// A point whose order is each small prime that divides the cofactor, and one whose order is the cofactor's
/// part.
Points torsion_points(const Subject& subject, const Point& any) {
  const CurveOracle& oracle = subject.oracle;
  const mpz_class cofactor = oracle.count_points(any) / oracle.r();
  Points torsion{oracle.multiply(oracle.r(), any)};
  for (mpz_class prime = 2; prime < 20000; mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t())) {
    mpz_class rest;
    if (mpz_remove(rest.get_mpz_t(), cofactor.get_mpz_t(), prime.get_mpz_t()) == 0) continue;
    Point point = oracle.multiply(rest, torsion[0]);
    for (std::uint64_t seed = 100; point.is_infinity(); ++seed)
      point = oracle.multiply(rest * oracle.r(), any_point(subject, seed));
    for (; !point.is_infinity(); point = oracle.multiply(prime, point)) torsion.push_back(point);
  }
  return torsion;
}

TEST_P(Checks, AgreeWithMultiplyingByTheOrder) {
  for_each_subject([&](const Subject& subject, const CurveOracle& oracle) {
    Points points = oracle.sequence(3, 1);
    points.insert(points.end(),
                  {{}, oracle.negate(oracle.generator()), any_point(subject, 1), any_point(subject, 2)});
    for (const Point& torsion : torsion_points(subject, points.back()))
      points.insert(points.end(), {torsion, oracle.add(torsion, oracle.generator())});
    const std::vector<Flaw> expected = testkit::tabulate(points.size(), [&](std::size_t i) {
      return oracle.multiply(oracle.r(), points[i]).is_infinity() ? Flaw::none : Flaw::outside_subgroup;
    });
    for (std::size_t k = 0; k < 2; ++k) {
      const PlacedPoints in{ctx(), oracle, points, PointKind::affine, places[3 * k]};
      EXPECT_EQ(flaws_of(ctx(), subject, in, Check::subgroup, places[3 - k]), expected);
      EXPECT_EQ(flaws_of(ctx(), subject, in, Check::curve), std::vector(points.size(), Flaw::none));
    }
  });
}

TEST_P(Checks, FaultPointsOffTheCurveAndWordsBeyondTheModulus) {
  for_each_subject([&](const Subject& subject, const CurveOracle& oracle) {
    const FieldOracle& field = oracle.field();
    const auto& [x, y] = oracle.generator();
    // The last lies on a curve with another b, where it has order r.
    const Points off = {{x, field.add(y, field.from(1))},
                        {x, {}},
                        {{}, field.from(77)},
                        {field.multiply(x, field.from(4)), field.multiply(y, field.from(8))}};
    Stored stored = oracle.encode(off);
    std::vector<Flaw> expected(off.size(), Flaw::off_curve);

    const std::size_t width = field.element_bytes() / field.degree();
    for (const Point& point : {oracle.generator(), Point{}}) {
      for (std::size_t first = 0; first < 2 * field.element_bytes(); first += width) {
        Stored raised = oracle.encode({point});
        mpz_class word;
        mpz_import(word.get_mpz_t(), width, -1, 1, 0, 0, &raised[first]);
        std::ranges::copy(plain_integers({word + field.modulus()}, width), &raised[first]);
        stored.insert(stored.end(), raised.begin(), raised.end());
        expected.push_back(Flaw::coordinate);
      }
    }
    const Placed in{ctx(), stored, oracle.point_bytes(PointKind::affine)};
    for (const Check within : {Check::curve, Check::subgroup})
      EXPECT_EQ(flaws_of(ctx(), subject, in, within), expected);
  });
}

TEST_P(Checks, NameTheFirstFlaw) {
  const Subject& subject = *subjects().front();
  const CurveOracle& oracle = subject.oracle;
  const auto first = [&](const Points& points) {
    return subject.first_flaw(ctx(), PlacedPoints{ctx(), oracle, points}, Check::subgroup);
  };
  EXPECT_FALSE(first({}));
  Points points(1500, oracle.generator());
  EXPECT_FALSE(first(points));
  for (const std::size_t index : {1499U, 1024U, 257U, 256U, 1U, 0U}) {
    points[index].y = oracle.field().from(77);
    EXPECT_TRUE(first(points) == (points::FlawedPoint{index, Flaw::off_curve})) << index;
  }
  const PlacedPoints in{ctx(), oracle, points};
  EXPECT_TRUE(refuses([&] { subject.check(ctx(), in, Placed{ctx(), Stored(3), 1}, Check::curve); },
                      "the input has 1500 elements and the output 3"));
  EXPECT_TRUE(refuses([&] { subject.check(ctx(), in, in, Check::curve); }, "the output overlaps the input"));
}

/// The order of a point in an endomorphism's kernel divides its degree, and the number of points on the
/// curve.
TEST(Membership, TheKernelOfEachTestIsTheGroup) {
  for_each_subject([&](const Subject& subject, const CurveOracle& oracle) {
    const mpz_class count = oracle.count_points(any_point(subject, 1));
    const auto [a, b, terms] = subject.relation();
    if (a == 0 && b == 0) {
      EXPECT_EQ(count, oracle.r());
      return;
    }
    mpz_class degree = a * a - a * b + b * b;
    if (terms.size() > 1) {
      // psi^2 = t psi - p, where t is the trace of the curve that this one twists, whose order r divides.
      const mpz_class& p = oracle.field().modulus();
      const mpz_class t = (p + 1 + oracle.r() / 2) % oracle.r() - oracle.r() / 2;
      mpz_class constant;
      mpz_class linear;
      for (std::size_t i = terms.size(); i-- > 0;) {
        const mpz_class shifted = constant + t * linear;
        constant = terms[i].first * a + terms[i].second - p * linear;
        linear = shifted;
      }
      degree = constant * constant + t * constant * linear + p * linear * linear;
      EXPECT_EQ(b, 0);
    }
    EXPECT_EQ(gcd(degree, count), oracle.r());
    EXPECT_NE(count / oracle.r() % oracle.r(), 0);
    EXPECT_EQ(terms.size() > 1, oracle.field().degree() == 2) << "a G2 goes without the shorter test";
  });
}

}  // namespace
}  // namespace verglas::test
