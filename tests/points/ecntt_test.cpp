// The transform of points with known logarithms, against the defining sum of those logarithms.

#include <algorithm>
#include <bit>
#include <vector>

#include "points/passes.hpp"
#include "points/subject.hpp"
#include "support/backends.hpp"
#include "testkit/polynomials.hpp"

namespace verglas::test {
namespace {

using Ecntt = OnBackend;
VERGLAS_ON_EACH_BACKEND(Ecntt);

constexpr Order orders[] = {Order::natural, Order::to_bit_reversed, Order::from_bit_reversed,
                            Order::bit_reversed};

/// Vectors of points, one after another, and their transforms.
struct Problem {
  std::size_t length;
  std::size_t vectors;
  mpz_class coset;
  Points coefficients;
  Points values;
};

/// The logarithms of the values, by Horner's rule.
Integers evaluate(const Subject& subject, const Integers& logarithms, std::size_t length,
                  const mpz_class& coset) {
  const mpz_class& r = subject.oracle.r();
  const mpz_class root = subject.root_of_unity(length);
  Integers values(logarithms.size());
  for (std::size_t first = 0; first < values.size(); first += length) {
    mpz_class x = coset;
    for (std::size_t k = first; k < first + length; ++k, x = x * root % r) {
      for (std::size_t i = length; i-- > 0;) values[k] = (values[k] * x + logarithms[first + i]) % r;
    }
  }
  return values;
}

/// The first vector has infinity at every third place. In the second all points are equal, so that every
/// addition doubles or cancels. A fixed base, which has its own tests, takes logarithms to points.
Problem problem(const Context& ctx, const Subject& subject, const Table& generator, std::size_t length,
                std::size_t vectors, const mpz_class& coset) {
  const CurveOracle& oracle = subject.oracle;
  Integers logarithms = uniform_scalars(oracle, length * vectors, length);
  for (std::size_t i = 1; i < length; i += 3) logarithms[i] = 0;
  if (vectors > 2) std::fill_n(&logarithms[length], length, logarithms[0]);
  const auto points = [&](const Integers& scalars) {
    const PlacedPoints out{ctx, oracle, scalars.size()};
    generator.multiply(ctx, {place_scalars(ctx, oracle, scalars, true)}, out);
    return out.points();
  };
  return {length, vectors, coset, points(logarithms), points(evaluate(subject, logarithms, length, coset))};
}

Table generator_table(const Context& ctx, const Subject& subject) {
  return subject.fix(ctx, subject.oracle.generator(), {.expected_scalars = 100});
}

Points arranged(const Points& rows, std::size_t length, bool reversed, Layout layout) {
  Points result(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t v = i / length;
    const std::size_t k = reversed ? testkit::bit_reversed(i % length, length) : i % length;
    result[layout == Layout::rows ? v * length + k : k * (rows.size() / length) + v] = rows[i];
  }
  return result;
}

/// The five low bits of `choice` pick the order, the direction, the layout, and whether to work in place. All
/// its bits vary the kinds and places, and the output's layout.
void expect_transform(const Context& ctx, const Subject& subject, const Problem& problem, std::size_t choice,
                      int pass_bits = 0) {
  SeededRandom random{choice, problem.length};
  const Order order = orders[choice % 4];
  const bool inverse = choice / 4 % 2 != 0;
  const Layout layout = choice / 8 % 2 == 0 ? Layout::rows : Layout::columns;
  const bool in_place = choice / 16 % 2 != 0;
  const Layout output_layout = in_place ? layout : random() % 2 == 0 ? Layout::rows : Layout::columns;
  const Points input = arranged(inverse ? problem.values : problem.coefficients, problem.length,
                                order == Order::from_bit_reversed || order == Order::bit_reversed, layout);
  const Points expected =
      arranged(inverse ? problem.coefficients : problem.values, problem.length,
               order == Order::to_bit_reversed || order == Order::bit_reversed, output_layout);

  PlacedPoints in{ctx, subject.oracle, input, point_kinds[random() % 4], places[random() % 4]};
  PlacedPoints apart{ctx, subject.oracle, input.size(), point_kinds[random() % 4], places[random() % 4]};
  in.array.vectors = apart.array.vectors = problem.vectors;
  in.array.layout = layout;
  apart.array.layout = output_layout;
  const PlacedPoints& out = in_place ? in : apart;
  const Stored before = in.read();
  const std::size_t domain_size = problem.length
                                  << (subject.oracle.scalars().two_adicity() > 16 ? choice % 3 : 0);
  subject.ecntt(ctx, {domain_size, inverse, order, problem.coset, pass_bits}, in, out);
  ASSERT_TRUE(same_points(out.points(), expected))
      << problem.vectors << " of " << problem.length << ", coset " << problem.coset << ", choice " << choice
      << ", bits " << pass_bits;
  ASSERT_TRUE(in_place || in.read() == before) << "the input changed";
}

/// The first group whose scalars have roots of unity to speak of.
const Subject* first_with_roots() {
  const auto found = std::ranges::find_if(
      subjects(), [](const Subject* s) { return s->oracle.scalars().two_adicity() > 16; });
  return found == subjects().end() ? nullptr : *found;
}

TEST_P(Ecntt, EveryCombinationOfOptions) {
  if (first_with_roots() == nullptr) GTEST_SKIP() << "no group of the build has the roots";
  const Subject& subject = *first_with_roots();
  const Table generator = generator_table(ctx(), subject);
  for (std::size_t length = 1; length <= 16; length *= 2) {
    for (const int coset : {1, 7}) {
      const Problem batch = problem(ctx(), subject, generator, length, 3, coset);
      for (std::size_t choice = 0; choice < 32 && !HasFailure(); ++choice)
        expect_transform(ctx(), subject, batch, choice);
    }
  }
}

TEST_P(Ecntt, EveryWidthOfPassAtEveryLength) {
  if (first_with_roots() == nullptr) GTEST_SKIP() << "no group of the build has the roots";
  const Subject& subject = *first_with_roots();
  const Table generator = generator_table(ctx(), subject);
  std::size_t choice = 0;
  for (std::size_t length = 2; length <= 128; length *= 2) {
    for (const int coset : {1, 5}) {
      const Problem batch = problem(ctx(), subject, generator, length, length < 32 ? 3 : 1, coset);
      for (int bits = 1; bits <= std::min(5, std::countr_zero(length)) && !HasFailure();
           ++bits, choice += 9) {
        expect_transform(ctx(), subject, batch, choice, bits);
        expect_transform(ctx(), subject, batch, choice ^ 4, bits);
      }
    }
  }
}

TEST_P(Ecntt, EveryGroup) {
  for_each_subject([&](const Subject& subject, const CurveOracle& oracle) {
    const Table generator = generator_table(ctx(), subject);
    const std::size_t length = oracle.scalars().two_adicity() > 3 ? 8 : 2;
    for (const mpz_class& coset : {mpz_class{1}, uniform_scalars(oracle, 1, 1)[0]}) {
      const Problem batch = problem(ctx(), subject, generator, length, 3, coset);
      for (const std::size_t choice : {0U, 14U, 21U, 27U}) expect_transform(ctx(), subject, batch, choice);
    }
    const PlacedPoints infinities{ctx(), oracle, Points(length)};
    subject.ecntt(ctx(), {length}, infinities, infinities);
    EXPECT_TRUE(same_points(infinities.points(), Points(length)));
  });
}

TEST_P(Ecntt, BadArgumentsLeaveTheOutputUntouched) {
  if (first_with_roots() == nullptr) GTEST_SKIP() << "no group of the build has the roots";
  const Subject& subject = *first_with_roots();
  const PlacedPoints in{ctx(), subject.oracle, Points(12)};
  const PlacedPoints out{ctx(), subject.oracle, 12};
  const auto part = [](Array array, std::size_t size, std::size_t vectors = 1, Layout layout = Layout::rows) {
    array.size = size;
    array.vectors = vectors;
    array.layout = layout;
    return array;
  };
  const auto refused = [&](const Array& from, const Array& to, const char* words,
                           const Transform& transform = {4}) {
    return refuses([&] { subject.ecntt(ctx(), transform, from, to); }, words);
  };
  Array shifted = part(out, 4);
  shifted.data += subject.oracle.point_bytes(PointKind::affine);
  EXPECT_TRUE(refused(part(in, 0), part(out, 0), "the length, 0, is not a power of two"));
  EXPECT_TRUE(refused(part(in, 3), part(out, 3), "the length, 3, is not a power of two"));
  EXPECT_TRUE(refused(part(in, 8), part(out, 8), "the length, 8, is beyond the domain's size, 4"));
  EXPECT_TRUE(refused(part(in, 4), part(out, 2), "the input has length 4 and the output 2"));
  EXPECT_TRUE(refused(part(in, 4, 2), part(out, 4), "the input has 2 vectors and the output 1"));
  EXPECT_TRUE(
      refused(part(in, 4), part(out, 4), "the coset must not be zero", {.domain_size = 4, .coset = 0}));
  EXPECT_TRUE(refused(part(out, 4), shifted, "the output overlaps the input"));
  EXPECT_TRUE(refused(part(out, 8, 2), part(out, 8, 2, Layout::columns), "in another layout"));
  const std::size_t beyond = std::size_t{2} << subject.oracle.scalars().two_adicity();
  EXPECT_TRUE(refused(part(in, 4), part(out, 4), "beyond the two-adicity", {beyond}));
  subject.ecntt(ctx(), {4}, part(in, 0, 0), part(out, 0, 0));
  EXPECT_TRUE(out.untouched());
}

TEST(PointPasses, SpendIdleThreadsOnDepthAndNoOthers) {
  const auto bits_on_a_card = [](int log_length, std::size_t vectors) {
    const int widest = detail::widest_pass_bits(vectors << log_length, 132 * 128);
    std::vector<int> bits;
    for (const auto& pass : detail::point_passes(log_length, vectors, widest, true))
      bits.push_back(pass.bits);
    return bits;
  };
  EXPECT_EQ(bits_on_a_card(16, 1), std::vector(16, 1));
  EXPECT_EQ(bits_on_a_card(7, 64), (std::vector{1, 2, 2, 2}));
  EXPECT_EQ(bits_on_a_card(7, 1), (std::vector{1, 3, 3}));
}

}  // namespace
}  // namespace verglas::test
