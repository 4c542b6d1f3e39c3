// The group law in every coordinate system, against GMP and the textbook, on both back ends.

#include <algorithm>
#include <concepts>
#include <string>
#include <vector>

#include "curve/curve_oracle.hpp"
#include "curve/operations.hpp"
#include "curve/textbook.hpp"
#include "support/backends.hpp"
#include "verglas/curve/bw6_761.hpp"
#include "verglas/curve/grumpkin.hpp"
#include "verglas/curve/vesta.hpp"
#include "verglas/field/random.hpp"
#include "verglas/field/square_root.hpp"
#include "verglas/field/text.hpp"

namespace verglas::test {
namespace {

using GroupLaw = OnBackend;
VERGLAS_ON_EACH_BACKEND(GroupLaw);

using Toy = Affine<ToyGroup>;

template <class G>
std::string group_name() {
  return std::string{G::curve} + ' ' + G::name;
}

/// A uniform point of the whole curve: all but surely outside the subgroup, if there is an outside.
template <class G>
Affine<G> any_point(std::uint64_t seed) {
  for (std::uint64_t attempt = 0;; ++attempt) {
    const auto x = random_element<typename G::Field>(seed, attempt);
    if (const auto y = square_root(x * x * x + G::b); y.exists) return {x, y.value};
  }
}

template <class G>
Affine<G> member(std::uint64_t seed) {
  return (random_element<typename G::Scalar>(seed) * Affine<G>::generator()).affine();
}

std::vector<Toy> every_toy_point() {
  std::vector<Toy> points{{}};
  for (int x = 0; x < 103; ++x) {
    for (int y = 0; y < 103; ++y) {
      if (y * y % 103 == (x * x * x + 1) % 103) points.push_back({ToyGroup::Field{x}, ToyGroup::Field{y}});
    }
  }
  return points;
}

/// The point with a random z. Infinity keeps nonzero x and y, as it has after P - P.
template <class G>
Jacobian<G> scaled(const Affine<G>& point, SeededRandom& random) {
  typename G::Field z{};
  while (z.is_zero()) z = G::Field::random(random);
  if (point.is_infinity()) return {z, z, {}};
  return {point.x * z * z, point.y * z * z * z, z};
}

template <class Point>
bool are_right(const CurveOracle& curve, const Sums<Point>& sums, const Elements& p, const Elements& q) {
  const Elements sum = curve.sum(p, q);
  return curve.read(sums.p_plus_q.affine()) == sum && curve.read(sums.p_plus_affine_q.affine()) == sum &&
         curve.read(sums.twice_p.affine()) == curve.sum(p, p);
}

/// Checks every pair of `points`, with `scalars` in rotation.
template <class G>
void check_every_pair(const Context& ctx, const std::vector<Affine<G>>& points,
                      const std::vector<typename G::Scalar::Integer>& scalars) {
  SeededRandom random{1};
  std::vector<Question<G>> questions;
  for (const Affine<G>& p : points) {
    for (const Affine<G>& q : points) {
      questions.push_back(
          {scaled(p, random), scaled(q, random), q, scalars[questions.size() % scalars.size()]});
    }
  }
  const auto answers = std::get<Answerer<G>>(answerers())(ctx, questions);
  const CurveOracle curve = CurveOracle::of<G>();
  for (std::size_t i = 0; i < questions.size(); ++i) {
    const Elements p = curve.read(points[i / points.size()]);
    const Elements q = curve.read(points[i % points.size()]);
    SCOPED_TRACE(testing::Message{} << group_name<G>() << ": points " << i / points.size() << " and "
                                    << i % points.size());
    ASSERT_TRUE(are_right(curve, answers.at(i).jacobian, p, q));
    ASSERT_TRUE(are_right(curve, answers.at(i).xyzz, p, q));
    ASSERT_EQ(curve.read(answers.at(i).k_times_p), curve.multiple(to_gmp(questions[i].k), p))
        << questions[i].k;
  }
}

TEST_P(GroupLaw, HoldsOnAllOfAToyCurve) {
  const std::vector<Toy> points = every_toy_point();
  ASSERT_EQ(points.size(), 84);
  std::vector<UInt<1>> scalars(points.size());
  for (std::uint64_t k = 0; k < scalars.size(); ++k) scalars[k] = {k};
  check_every_pair(ctx(), points, scalars);
}

TEST_P(GroupLaw, HoldsForEqualOppositeAndInfinitePoints) {
  Groups::for_each([&]<class G>() {
    using Integer = typename G::Scalar::Integer;
    const Integer r = G::Scalar::modulus();
    const Integer one{1};
    Integer eights{};  // The digit at which Booth's recoding turns negative.
    std::ranges::fill(eights.word, 0x8888888888888888);
    const Affine<G> p = member<G>(1);
    const Affine<G> outside = any_point<G>(2);
    check_every_pair<G>(ctx(), {{}, Affine<G>::generator(), p, -p, textbook_sum(p, p), outside, -outside},
                        {{},
                         one,
                         r - one,
                         r,
                         r + one,
                         Integer{} - one,
                         eights,
                         eights - one,
                         one << 64,
                         random_element<typename G::Scalar>(3).integer()});
  });
}

static_assert((UInt<1>{7} * Toy::generator()).is_infinity() && is_in_subgroup(Toy::generator()));

static_assert(std::same_as<bw6_761::Fr, bls12_377::Fq>);
static_assert(std::same_as<grumpkin::Fr, bn254::Fq> && std::same_as<grumpkin::Fq, bn254::Fr>);
static_assert(std::same_as<vesta::Fr, pallas::Fq> && std::same_as<vesta::Fq, pallas::Fr>);

void check_group(const CurveOracle& curve, const mpz_class& p, const mpz_class& r, const Elements& generator,
                 const Elements& any, bool whole_curve) {
  for (const mpz_class& prime : {p, r}) EXPECT_GT(mpz_probab_prime_p(prime.get_mpz_t(), 25), 0) << prime;
  EXPECT_TRUE(curve.contains(generator));
  EXPECT_EQ(curve.multiple(r, generator), curve.infinity());
  EXPECT_TRUE(curve.contains(any));
  EXPECT_EQ(curve.multiple(r, any) == curve.infinity(), whole_curve);
}

TEST(Curve, DeclarationsAreSound) {
  Groups::for_each([]<class G>() {
    SCOPED_TRACE(group_name<G>());
    EXPECT_STREQ(G::Scalar::name, G::curve);
    const CurveOracle curve = CurveOracle::of<G>();
    const mpz_class p = to_gmp(PrimeOf<typename G::Field>::modulus());
    if constexpr (ExtensionField<typename G::Field>) {
      EXPECT_EQ(mpz_si_kronecker(G::Field::non_residue, p.get_mpz_t()), -1);
    }
    check_group(curve, p, to_gmp(G::Scalar::modulus()), curve.read(Affine<G>::generator()),
                curve.read(any_point<G>(1)), G::whole_curve);
  });
}

TEST(Curve, MembershipIsExactOnAToyCurve) {
  int on_curve = 0;
  int in_subgroup = 0;
  for (int i = 0; i < 103 * 103; ++i) {
    const Toy point{ToyGroup::Field{i / 103}, ToyGroup::Field{i % 103}};
    on_curve += is_on_curve(point) ? 1 : 0;
    in_subgroup += is_in_subgroup(point) ? 1 : 0;
  }
  EXPECT_EQ(on_curve, 84);
  EXPECT_EQ(in_subgroup, 7);
}

TEST(Curve, RefusesPointsOfOtherCurvesAndSmallOrderParts) {
  Groups::for_each([]<class G>() {
    const Affine<G> p = member<G>(1);
    // (4 x, 8 y) has the right order, on y^2 = x^3 + 64 b.
    const Affine<G> twisted{p.x.doubled().doubled(), p.y.doubled().doubled().doubled()};
    for (const Affine<G>& off : {twisted, Affine<G>{p.x, {}}, Affine<G>{{}, p.y}, Affine<G>{p.y, p.x}}) {
      EXPECT_FALSE(is_on_curve(off) || is_in_subgroup(off)) << group_name<G>() << ": " << off;
    }
    EXPECT_TRUE(is_in_subgroup(p) && is_in_subgroup(Affine<G>{})) << group_name<G>();
    const Affine<G> cofactor_part = (G::Scalar::modulus() * any_point<G>(2)).affine();
    EXPECT_EQ(is_in_subgroup(textbook_sum(p, cofactor_part)), G::whole_curve) << group_name<G>();
  });
}

TEST(Curve, ConversionsKeepThePoint) {
  using J = Jacobian<ToyGroup>;
  using X = Xyzz<ToyGroup>;
  using H = Homogeneous<ToyGroup>;
  SeededRandom random{1};
  for (const Toy& p : every_toy_point()) {
    const J jacobian = scaled(p, random);
    const X xyzz = jacobian.xyzz();
    const H homogeneous = H::from(jacobian);
    for (const Toy& converted :
         {jacobian.affine(), xyzz.affine(), homogeneous.affine(), J::from(p).affine(), X::from(p).affine(),
          H::from(p).affine(), J::from(xyzz).affine(), H::from(xyzz).affine(),
          homogeneous.jacobian().affine(), homogeneous.xyzz().affine()}) {
      ASSERT_EQ(converted, p);
    }
  }
}

TEST(Curve, EqualityComparesPointsAndNotCoordinates) {
  using H = Homogeneous<ToyGroup>;
  SeededRandom random{1};
  const std::vector<Toy> points = every_toy_point();
  for (const Toy& p : points) {
    for (const Toy& q : points) {
      const Jacobian<ToyGroup> a = scaled(p, random);
      const Jacobian<ToyGroup> b = scaled(q, random);
      for (const bool equal : {a == b, a.xyzz() == b.xyzz(), H::from(a) == H::from(b)})
        ASSERT_EQ(equal, p == q);
    }
  }
}

template <class Point>
void check_operators(const Toy& p, const Toy& q) {
  const Toy difference = textbook_sum(p, -q);
  const Point a = Point::from(p);
  const Point b = Point::from(q);
  Point x = a;
  Point y = a;
  Point aliased = a;
  const Point& same = aliased;
  for (const Point& result : {a - q, a - b, x -= q, y -= b, a + -b}) ASSERT_EQ(result.affine(), difference);
  ASSERT_EQ((aliased += same).affine(), textbook_sum(p, p));
  ASSERT_EQ((ToyGroup::Scalar{-2} * a).affine(), textbook_multiple(UInt<1>{5}, p));
  ASSERT_EQ((UInt<2>{3, 1} * a).affine(), textbook_multiple(UInt<2>{3, 1}, p));
}

TEST(Curve, DerivedOperatorsAgree) {
  const std::vector<Toy> points = every_toy_point();
  for (const Toy& p : points) {
    for (const Toy& q : points) {
      ASSERT_EQ((p + q).affine(), textbook_sum(p, q));
      ASSERT_EQ((p - q).affine(), textbook_sum(p, -q));
      ASSERT_NO_FATAL_FAILURE(check_operators<Jacobian<ToyGroup>>(p, q));
      ASSERT_NO_FATAL_FAILURE(check_operators<Xyzz<ToyGroup>>(p, q));
    }
  }
}

TEST(Curve, NormalisesAnyMixOfInfinities) {
  constexpr std::size_t longest = 6;
  for (std::size_t length = 0; length <= longest; ++length) {
    for (std::size_t infinite = 0; infinite < std::size_t{1} << length; ++infinite) {
      std::vector<Toy> expected;
      std::vector<Jacobian<ToyGroup>> jacobian;
      std::vector<Xyzz<ToyGroup>> xyzz;
      std::vector<Homogeneous<ToyGroup>> homogeneous;
      for (std::size_t i = 0; i < length; ++i) {
        const UInt<1> k{(infinite >> i & 1) != 0 ? 7 : 8 + i};
        expected.push_back(textbook_multiple(k, Toy::generator()));
        jacobian.push_back(k * Toy::generator());
        xyzz.push_back(jacobian.back().xyzz());
        homogeneous.push_back(Homogeneous<ToyGroup>::from(jacobian.back()));
      }
      ASSERT_EQ(normalize(jacobian), expected);
      ASSERT_EQ(normalize(xyzz), expected);
      ASSERT_EQ(normalize(homogeneous), expected);
    }
  }
}

TEST(Curve, HomogeneousInfinityIsZeroOneZero) {
  const auto infinity = Homogeneous<ToyGroup>::from(Toy{});
  EXPECT_TRUE(infinity.x.is_zero() && infinity.y == ToyGroup::Field::one() && infinity.z.is_zero());
}

}  // namespace
}  // namespace verglas::test
