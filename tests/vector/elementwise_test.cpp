// The operations whose output i depends on input i alone, against GMP.

#include <algorithm>

#include "vector/operations.hpp"

namespace verglas::test {
namespace {

using Elementwise = VectorLaws;
VERGLAS_ON_EACH_PATH(Elementwise);

/// Partial runs, either side of the length at which the CPU takes to lanes, and partial planes.
constexpr std::array<std::size_t, 7> lengths = {0, 1, 3, 6, 63, 64, 261};

/// Elements that are known with their inverses, which the oracle is slow to find.
struct Invertible {
  Elements values;
  Elements inverses;

  Invertible(const FieldOracle& field, std::uint64_t seed)
      : values{field.hostile(23, seed)},
        inverses{table(values.size(), [&](std::size_t i) { return field.inverse(values[i]); })} {}
};

/// One operand of `n` elements: a pattern that repeats, and for a single element has just the one.
struct Side {
  const FieldOracle& field;
  const Invertible& pattern;
  Argument::Kind kind;
  std::size_t shift = 0;

  std::size_t index(std::size_t i) const {
    return (kind == Argument::array ? i + shift : shift) % pattern.values.size();
  }

  Placed placed(const Context& ctx, std::size_t n, Place place) const {
    const Elements values =
        table(kind == Argument::array ? n : 1, [&](std::size_t i) { return pattern.values[index(i)]; });
    return {ctx, field, values, kind == Argument::element ? Place::host : place};
  }
};

Element apply(const FieldOracle& field, Sign sign, const Element& a, const Side& b, std::size_t i) {
  const Element& value = (sign == Sign::over ? b.pattern.inverses : b.pattern.values)[b.index(i)];
  if (sign == Sign::plus) return field.add(a, value);
  return sign == Sign::minus ? field.subtract(a, value) : field.multiply(a, value);
}

void expect_arithmetic(const Context& ctx, const VectorOperations& ops, const Side& a, const Side& b,
                       std::size_t n, std::size_t turn) {
  const FieldOracle& field = ops.field;
  const Placed x = a.placed(ctx, n, array_places[turn % 4]);
  const Placed y = b.placed(ctx, n, array_places[turn % 2 * (turn / 2 % 4)]);
  for (const Sign sign : {Sign::plus, Sign::minus, Sign::times, Sign::over}) {
    const Stored period = field.encode(table(std::min(n, a.pattern.values.size()), [&](std::size_t i) {
      return apply(field, sign, a.pattern.values[a.index(i)], b, i);
    }));
    Stored expected(n * field.element_bytes());
    for (std::size_t i = 0; i < expected.size(); ++i) expected[i] = period[i % period.size()];

    const Placed out{ctx, field, n, array_places[turn % 4 * 3 % 4]};
    ops.combine(ctx, sign, {x, a.kind}, {y, b.kind}, out);
    ASSERT_TRUE(out.holds(expected)) << "sign " << static_cast<int>(sign);
  }
  ASSERT_TRUE(x.unchanged() && y.unchanged());
}

TEST_P(Elementwise, ArithmeticOnArraysAndSingleElementsOfTheFieldAndItsPrimeField) {
  for_each_field([&](const VectorOperations& ops) {
    const Invertible whole{ops.field, 1};
    const Invertible prime{ops.prime, 2};
    std::vector<Side> sides = {{ops.field, whole, Argument::array},
                               {ops.field, whole, Argument::element},
                               {ops.field, whole, Argument::broadcast}};
    if (ops.field.degree() > 1) {
      sides.push_back({ops.prime, prime, Argument::array});
      sides.push_back({ops.prime, prime, Argument::element});
    }
    for (std::size_t pair = 0; pair < sides.size() * sides.size(); ++pair) {
      Side a = sides[pair / sides.size()];
      Side b = sides[pair % sides.size()];
      std::size_t turn = 0;
      for (const std::size_t n : {0U, 3U, 6U, 63U, 261U, 64U, 133U, 70U}) {
        SCOPED_TRACE(testing::Message() << "pair " << pair << ", length " << n);
        a.shift = pair + turn;
        b.shift = 3 * turn + 1;
        ASSERT_NO_FATAL_FAILURE(expect_arithmetic(ctx(), ops, a, b, n, turn++));
      }
    }
  });
}

TEST_P(Elementwise, TheOutputMayBeEitherOperand) {
  for_each_field([&](const VectorOperations& ops) {
    const FieldOracle& field = ops.field;
    for (const std::size_t n : {7U, 150U}) {
      const Elements a = field.uniform(n, 3);
      const Elements b = field.hostile(n, 4);
      const Placed other{ctx(), field, a};
      const auto each = [&](auto operation) {
        return table(n, [&](std::size_t i) { return (field.*operation)(a[i], b[i]); });
      };
      const auto with = [&](Sign sign) {
        return [&, sign](const Array& in, const Array& out) { ops.combine(ctx(), sign, {other}, {in}, out); };
      };
      const Elements products = each(&FieldOracle::multiply);
      expect_everywhere(ctx(), field, b, each(&FieldOracle::subtract), with(Sign::minus));
      expect_everywhere(ctx(), field, b, products, with(Sign::times));
      expect_everywhere(ctx(), field, products, b, [&](const Array& in, const Array& out) {
        ops.combine(ctx(), Sign::over, {in}, {other}, out);
      });
      expect_everywhere(ctx(), field, b, table(n, [&](std::size_t i) { return field.subtract({}, b[i]); }),
                        [&](const Array& in, const Array& out) { ops.negate(ctx(), in, out); });

      const Placed total{ctx(), field, b, Place::host};
      ops.accumulate(ctx(), {other}, total);
      EXPECT_TRUE(total.holds(field.encode(each(&FieldOracle::add))));
    }
  });
}

TEST_P(Elementwise, AZeroDoesNotPoisonAnInversion) {
  for_each_field([&](const VectorOperations& ops) {
    const FieldOracle& field = ops.field;
    const auto invert = [&](const Array& in, const Array& out) { ops.invert(ctx(), in, out); };
    expect_everywhere(ctx(), field, {field.from(2), {}, field.from(3)},
                      {field.inverse(field.from(2)), {}, field.inverse(field.from(3))}, invert);
    expect_everywhere(ctx(), field, Elements(70), Elements(70), invert);
  });
}

TEST_P(Elementwise, InversionOfManyShares) {
  for_each_field([&](const VectorOperations& ops) {
    const Invertible pattern{ops.field, 5};
    const std::size_t nonzero = static_cast<std::size_t>(
        std::ranges::find_if_not(pattern.values, &Element::is_zero) - pattern.values.begin());
    // More than one stack of planes, of which the first has no zero.
    const std::size_t width = ops.field.element_bytes();
    const std::size_t n = 70000 / width + 3;
    const auto spread = [&](const Stored& elements) {
      Stored all(n * width);
      for (std::size_t i = 0; i < n; ++i) {
        const std::size_t k = i % pattern.values.size();
        const bool replaced = i * width < 66000 && pattern.values[k].is_zero();
        std::copy_n(&elements[(replaced ? nonzero : k) * width], width, &all[i * width]);
      }
      return all;
    };
    const Placed data{ctx(), spread(ops.field.encode(pattern.values, StoredWords::unreduced)), width};
    const Placed out{ctx(), ops.field, n};
    ops.invert(ctx(), data, out);
    EXPECT_TRUE(out.holds(spread(ops.field.encode(pattern.inverses))));
    ops.invert(ctx(), data, data);
    EXPECT_TRUE(data.holds(out.contents()));
  });
}

TEST_P(Elementwise, PowersWithExponentsUpToTheFieldsOrder) {
  for_each_field([&](const VectorOperations& ops) {
    const FieldOracle& field = ops.field;
    const Elements bases = field.hostile(9, 6);
    const mpz_class order = field.order();
    for (const mpz_class& exponent :
         {mpz_class{0}, mpz_class{1}, mpz_class{0x9d}, mpz_class{order - 1}, mpz_class{order / 3}}) {
      const Elements powers = table(9, [&](std::size_t i) { return field.power(bases[i], exponent); });
      for (const std::size_t n : {9U, field.degree() > 1 || field.element_bytes() <= 8 ? 67U : 1U}) {
        expect_everywhere(ctx(), field, table(n, [&](std::size_t i) { return bases[i % 9]; }),
                          table(n, [&](std::size_t i) { return powers[i % 9]; }),
                          [&](const Array& in, const Array& out) { ops.power(ctx(), in, exponent, out); });
      }
    }
  });
}

TEST_P(Elementwise, PowersOfOneElement) {
  for_each_field([&](const VectorOperations& ops) {
    const FieldOracle& field = ops.field;
    const Elements drawn = field.uniform(2, 7);
    for (const Element& base : {drawn[0], field.from(3), Element{}}) {
      Elements expected = {base == drawn[0] ? drawn[1] : field.from(5)};
      while (expected.size() < lengths.back()) expected.push_back(field.multiply(expected.back(), base));
      for (std::size_t i = 0; i < lengths.size(); ++i) {
        const Placed out{ctx(), field, lengths[i], array_places[i % 4]};
        ops.powers(ctx(), single(field, base), single(field, expected[0]), out);
        ASSERT_TRUE(out.holds(field.encode(std::span{expected}.first(lengths[i]))));
      }
    }
  });
}

/// Little-endian integers of `width` bytes.
Stored plain(const std::vector<mpz_class>& integers, std::size_t width) {
  Stored stored(integers.size() * width);
  for (std::size_t i = 0; i < integers.size(); ++i) {
    mpz_export(&stored[i * width], nullptr, -1, 4, 0, 0, integers[i].get_mpz_t());
  }
  return stored;
}

TEST_P(Elementwise, ConversionFromAndToIntegersOfAnyValue) {
  for_each_field([&](const VectorOperations& ops) {
    const std::size_t width = ops.prime.element_bytes();
    const std::size_t degree = ops.field.degree();
    const mpz_class& p = ops.prime.modulus();
    const mpz_class end = mpz_class{1} << 8 * width;
    for (const std::size_t n : {9U, 75U}) {
      std::vector<mpz_class> any = {0, 1, p - 1, p, p + 1, end - 1, end - 2, end / 2, 2 * p % end};
      for (const Element& e : ops.prime.uniform(n * degree - any.size(), 8)) any.push_back(e.coefficients[0]);
      std::vector<mpz_class> least = any;
      for (mpz_class& integer : least) integer %= p;
      const Elements values = table(n * degree, [&](std::size_t i) { return ops.prime.from(any[i]); });

      for (std::size_t i = 0; i < array_places.size(); ++i) {
        const Placed integers{ctx(), plain(any, width), width, array_places[i]};
        const Placed elements{ctx(), ops.field, n, array_places[i * 3 % 4]};
        ops.from_integers(ctx(), integers, elements);
        EXPECT_TRUE(elements.holds(ops.prime.encode(values))) << "place " << i;
        const Placed unreduced{ctx(), ops.prime.encode(values, StoredWords::unreduced), degree * width,
                               array_places[(i + 2) % 4]};
        ops.to_integers(ctx(), unreduced, integers);
        EXPECT_TRUE(integers.holds(plain(least, width))) << "place " << i;
      }

      const Placed data{ctx(), plain(any, width), degree * width,
                        degree == 1 ? Place::device_strided : Place::device};
      Array words = data;
      words.width = width;
      words.size *= degree;
      EXPECT_EQ(ops.from_integers(ctx(), words), n);
      EXPECT_TRUE(data.holds(ops.prime.encode(values)));
      EXPECT_EQ(ops.to_integers(ctx(), data), n * degree);
      EXPECT_TRUE(data.holds(plain(least, width)));
    }
  });
}

}  // namespace
}  // namespace verglas::test
