// Sums, products, quotients and parts of polynomials, against GMP.
//
// Long results are judged by their length and their value at a random point, which a wrong one has with a
// chance of its length in 2^31 at most.

#include <algorithm>

#include "polynomial/operations.hpp"

namespace verglas::test {
namespace {

using Arithmetic = PolynomialLaws;
VERGLAS_ON_EACH_SHAPE(Arithmetic);

using Lengths = std::array<std::size_t, 2>;

/// The most coefficients that a field with no transforms can multiply by, divide by, or have in a quotient.
constexpr std::size_t short_length = 32;

/// Hostile coefficients under one that is not zero.
Elements exactly(const FieldOracle& field, std::size_t length, std::uint64_t seed) {
  Elements coefficients = field.hostile(length, seed);
  if (length > 0) coefficients.back() = field.uniform(1, seed)[0];
  return coefficients;
}

Elements integers(const FieldOracle& field, const std::vector<int>& values) {
  return table(values.size(), [&](std::size_t i) { return field.from(values[i]); });
}

Element term(const Elements& coefficients, std::size_t i) {
  return i < coefficients.size() ? coefficients[i] : Element{};
}

/// Whether a = quotient b + remainder at a random point, where b has the value divisor(x).
bool is_division(const FieldOracle& field, const Elements& a, const Elements& quotient,
                 const Elements& remainder, const std::function<Element(const Element&)>& divisor) {
  const Element x = field.uniform(1, 99)[0];
  return field.evaluate(a, x) ==
         field.add(field.multiply(field.evaluate(quotient, x), divisor(x)), field.evaluate(remainder, x));
}

TEST_P(Arithmetic, SumsAndDifferences) {
  for_each_field([&](const PolynomialOperations& ops) {
    const FieldOracle& field = ops.field;
    for (const Lengths lengths : {Lengths{0, 0}, {0, 3}, {5, 0}, {7, 7}, {70, 3}, {66, 141}}) {
      const Elements a = field.hostile(lengths[0], 1);
      const Elements b = field.hostile(lengths[1], 2);
      const std::size_t n = std::max(a.size(), b.size());
      EXPECT_EQ(ops.elements(ops.apply(make(ops, a), '+', make(ops, b))),
                table(n, [&](std::size_t i) { return field.add(term(a, i), term(b, i)); }));
      EXPECT_EQ(ops.elements(ops.apply(make(ops, a), '-', make(ops, b))),
                table(n, [&](std::size_t i) { return field.subtract(term(a, i), term(b, i)); }));
    }
  });
}

TEST_P(Arithmetic, WithSingleElementsInEitherForm) {
  for_each_field([&](const PolynomialOperations& ops) {
    const FieldOracle& field = ops.field;
    const Elements drawn = field.uniform(2, 3);
    const Element& x = drawn[0];
    const std::size_t n = ops.domain_size(8);
    const Placed values{ctx(), field, field.hostile(n, 4)};
    const Handle evaluations = ops.from_evaluations(ctx(), values, {ops.domain(ctx(), n), field.from(3)});
    for (const Handle& p : {make(ops, {}), make(ops, field.hostile(9, 5)), evaluations}) {
      const auto at_x = [&](const Handle& q) {
        EXPECT_EQ(ops.holds_evaluations(q), p == evaluations);
        return field.evaluate(ops.elements(ops.apply('c', q)), x);
      };
      const Element y = at_x(p);
      EXPECT_EQ(at_x(ops.apply('-', p)), field.subtract({}, y));
      for (const Element& c : {drawn[1], Element{}}) {
        EXPECT_EQ(at_x(ops.apply(p, '+', c)), field.add(y, c));
        EXPECT_EQ(at_x(ops.apply(c, '+', p)), field.add(y, c));
        EXPECT_EQ(at_x(ops.apply(p, '-', c)), field.subtract(y, c));
        EXPECT_EQ(at_x(ops.apply(c, '-', p)), field.subtract(c, y));
        EXPECT_EQ(at_x(ops.apply(p, '*', c)), field.multiply(y, c));
        EXPECT_EQ(at_x(ops.apply(c, '*', p)), field.multiply(y, c));
      }
    }
  });
}

TEST_P(Arithmetic, EvaluationsStayEvaluationsOnlyAtTheSamePoints) {
  for_each_field([&](const PolynomialOperations& ops) {
    const FieldOracle& field = ops.field;
    const std::size_t n = ops.domain_size(8);
    const Element x = field.uniform(1, 6)[0];
    const Grid grid{ops.domain(ctx(), n), field.from(3)};
    const auto on = [&](const Grid& where, std::size_t count, std::uint64_t seed) {
      return ops.from_evaluations(ctx(), Placed{ctx(), field, field.uniform(count, seed)}, where);
    };
    const auto at_x = [&](const Handle& p) { return field.evaluate(ops.elements(ops.apply('c', p)), x); };
    const Handle a = on(grid, n, 7);
    const Handle same = on({ops.domain(ctx(), ops.domain_size(16)), grid.coset}, n, 8);
    for (const Handle& b : {same, on({grid.domain, field.from(5)}, n, 8), on(grid, n / 2, 8),
                            on({grid.domain, grid.coset, true}, n, 8), make(ops, field.uniform(n, 8))}) {
      const Handle difference = ops.apply(a, '-', b);
      EXPECT_EQ(ops.holds_evaluations(difference), b == same);
      EXPECT_EQ(at_x(difference), field.subtract(at_x(a), at_x(b)));
      EXPECT_EQ(at_x(ops.apply(a, '*', b)), field.multiply(at_x(a), at_x(b)));
      EXPECT_TRUE(ops.equal(ops.apply(difference, '+', b), a));
      EXPECT_TRUE(ops.equal(ops.apply(ops.apply(a, '*', b), '/', b), a));
      EXPECT_FALSE(ops.equal(a, b));
    }
  });
}

TEST_P(Arithmetic, Products) {
  for_each_field([&](const PolynomialOperations& ops) {
    const FieldOracle& field = ops.field;
    const Element x = field.uniform(1, 9)[0];
    const Handle domain = ops.domain(ctx(), ops.domain_size(128));
    // Either side of the direct method, of a full transform, of what may wrap round, and of the domain.
    for (const Lengths lengths : {Lengths{0, 0},
                                  {0, 50},
                                  {1, 1},
                                  {3, 90},
                                  {90, 32},
                                  {33, 33},
                                  {64, 65},
                                  {65, 65},
                                  {128, 33},
                                  {81, 81},
                                  {40, 300}}) {
      SCOPED_TRACE(testing::Message() << lengths[0] << " by " << lengths[1]);
      const Elements a = exactly(field, lengths[0], 10);
      const Elements b = lengths[0] == lengths[1] ? a : exactly(field, lengths[1], 11);
      const Handle p = make(ops, a);
      const Handle q = lengths[0] == lengths[1] ? p : make(ops, b, domain);
      if (field.two_adicity() == 1 && std::ranges::min(lengths) > short_length) {
        EXPECT_TRUE(refuses([&] { ops.apply(p, '*', q); }, "beyond the two-adicity of " + ops.prime.name()));
        continue;
      }
      const Elements product = ops.elements(ops.apply(p, '*', q));
      EXPECT_EQ(product.size(), a.empty() ? 0 : a.size() + b.size() - 1);
      EXPECT_EQ(field.evaluate(product, x), field.multiply(field.evaluate(a, x), field.evaluate(b, x)));
    }
  });
}

TEST_P(Arithmetic, DivisionWithRemainder) {
  for_each_field([&](const PolynomialOperations& ops) {
    const FieldOracle& field = ops.field;
    const Handle domain = ops.domain(ctx(), ops.domain_size(512));
    // Short divisors over one stretch and several, short quotients, and both long.
    for (const Lengths lengths : {Lengths{0, 1},
                                  {3, 5},
                                  {5, 5},
                                  {90, 1},
                                  {9, 2},
                                  {258, 2},
                                  {301, 4},
                                  {1524, 32},
                                  {131, 100},
                                  {100, 100},
                                  {65, 33},
                                  {132, 100},
                                  {167, 40},
                                  {330, 201},
                                  {600, 35}}) {
      SCOPED_TRACE(testing::Message() << lengths[0] << " by " << lengths[1]);
      Elements a = exactly(field, lengths[0], 12);
      Elements b = exactly(field, lengths[1], 13);
      const std::size_t length = a.size() < b.size() ? 0 : a.size() - b.size() + 1;
      // Zeros on top change nothing.
      a.resize(a.size() + 2);
      b.resize(b.size() + 3);
      const Handle p = make(ops, a, lengths[0] == 167 ? Handle{} : domain);
      const Handle q = make(ops, b);
      if (field.two_adicity() == 1 && std::min(length, lengths[1]) > short_length) {
        EXPECT_TRUE(refuses([&] { ops.divide(p, q); }, "beyond the two-adicity of " + ops.prime.name()));
        continue;
      }
      const Parts parts = ops.divide(p, q);
      const Elements quotient = ops.elements(parts.quotient);
      const Elements remainder = ops.elements(parts.remainder);
      EXPECT_EQ(quotient.size(), length);
      EXPECT_LT(remainder.size(), lengths[1]);
      EXPECT_TRUE(
          is_division(field, a, quotient, remainder, [&](const Element& x) { return field.evaluate(b, x); }));
      EXPECT_TRUE(lengths[0] > 100 || ops.equal(ops.apply(p, '%', q), parts.remainder));
    }
  });
}

TEST_P(Arithmetic, DivisionByTheZeroPolynomialIsRefused) {
  for_each_field([&](const PolynomialOperations& ops) {
    const Handle p = make(ops, ops.field.uniform(5, 14));
    const std::string cause = "the divisor is the zero polynomial";
    EXPECT_TRUE(refuses([&] { ops.divide(p, make(ops, {})); }, cause));
    EXPECT_TRUE(refuses([&] { ops.apply(p, '/', make(ops, Elements(7))); }, cause));
    EXPECT_TRUE(refuses([&] { ops.divide_by_vanishing(p, 0, ops.field.from(1)); }, cause));
  });
}

TEST_P(Arithmetic, AVanishingPolynomialOnACosetDividesItsMultiple) {
  for_each_field([&](const PolynomialOperations& ops) {
    // (x^4 - 7^4)(x + 1)
    const Handle p = make(ops, integers(ops.field, {-2401, -2401, 0, 0, 1, 1}));
    const Parts parts = ops.divide_by_vanishing(p, 4, ops.field.from(7));
    EXPECT_EQ(ops.elements(parts.quotient), integers(ops.field, {1, 1}));
    EXPECT_EQ(ops.degree(parts.remainder), -1);

    const Parts too_short = ops.divide_by_vanishing(p, std::size_t{1} << 50, ops.field.from(7));
    EXPECT_EQ(ops.degree(too_short.quotient), -1);
    EXPECT_TRUE(ops.equal(too_short.remainder, p));
  });
}

void expect_binomial_division(const Context& ctx, const PolynomialOperations& ops, const FieldOracle& over,
                              Lengths lengths, const Element& coset, Place place) {
  const FieldOracle& field = ops.field;
  const std::size_t n = lengths[1];
  SCOPED_TRACE(testing::Message() << lengths[0] << " over " << over.name() << " by degree " << n);
  const Elements a = over.hostile(lengths[0], 15);
  const Placed input{ctx, over, a, place};
  const Placed quotient{ctx, field, a.size() - std::min(a.size(), n), place};
  const Placed remainder{ctx, field, n, place};
  if (n == 1) {
    ops.divide_by_linear(ctx, nullptr, input, coset, quotient, remainder);
  } else {
    ops.divide_by_vanishing(ctx, input, n, coset, quotient, remainder);
  }
  EXPECT_TRUE(is_division(
      field, a, field.decode(quotient.contents()), field.decode(remainder.contents()),
      [&](const Element& x) { return field.subtract(field.power(x, n), field.power(coset, n)); }));
  EXPECT_TRUE(input.unchanged());
}

TEST_P(Arithmetic, DivisionOfArraysByLinearAndVanishingPolynomials) {
  for_each_field([&](const PolynomialOperations& ops) {
    const Element cosets[] = {ops.field.uniform(1, 16)[0], ops.field.from(7), ops.field.from(1)};
    for (const FieldOracle* over : ops.subfields()) {
      std::size_t turn = 0;
      for (const Lengths lengths : {Lengths{0, 1},
                                    {1, 1},
                                    {2, 1},
                                    {16, 1},
                                    {17, 1},
                                    {32, 1},
                                    {531, 1},
                                    {3, 4},
                                    {4, 4},
                                    {5, 4},
                                    {65, 4},
                                    {800, 3},
                                    {200, 64}}) {
        expect_binomial_division(ctx(), ops, *over, lengths, cosets[turn % 3], array_places[turn % 4]);
        ++turn;
      }
      expect_binomial_division(ctx(), ops, *over, {40, 1}, Element{}, Place::device);
    }
  });
}

TEST_P(Arithmetic, DegreesSlicesAndParts) {
  for_each_field([&](const PolynomialOperations& ops) {
    for (const Lengths lengths :
         {Lengths{0, 0}, {0, 200}, {1, 1}, {1, 200}, {6, 6}, {131, 201}, {200, 200}}) {
      const Elements significant = exactly(ops.field, lengths[0], 17);
      Elements a = significant;
      a.resize(lengths[1]);
      const Handle p = make(ops, a);
      EXPECT_EQ(ops.degree(p), static_cast<std::int64_t>(lengths[0]) - 1);
      EXPECT_EQ(ops.elements(ops.apply('t', p)), significant);
      EXPECT_EQ(ops.elements(ops.apply('e', p)), table((a.size() + 1) / 2, [&](auto i) { return a[2 * i]; }));
      EXPECT_EQ(ops.elements(ops.apply('o', p)), table(a.size() / 2, [&](auto i) { return a[2 * i + 1]; }));
    }

    const Elements a = ops.prime.uniform(300, 18);
    const Handle slice = ops.slice(ops.from_coefficients(ctx(), Placed{ctx(), ops.prime, a}, {}), 5, 90, 3);
    const Elements kept = table(90, [&](std::size_t i) { return a[5 + 3 * i]; });
    EXPECT_EQ(ops.elements(slice), kept);
    EXPECT_TRUE(refuses([&] { ops.slice(slice, 1, 90, 1); }, "do not lie within 90"));

    // A slice is strided, and every operation must take that.
    const Handle part = ops.slice(slice, 0, ops.field.two_adicity() == 1 ? 5 : 40, 2);
    const Handle copy = make(ops, ops.elements(part));
    for (const char sign : {'+', '*', '/', '%'}) {
      EXPECT_EQ(ops.elements(ops.apply(slice, sign, part)),
                ops.elements(ops.apply(make(ops, kept), sign, copy)));
    }
  });
}

}  // namespace
}  // namespace verglas::test
