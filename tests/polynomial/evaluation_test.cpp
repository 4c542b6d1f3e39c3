// Values of polynomials from either form, and division of evaluations, against GMP.

#include <algorithm>

#include "polynomial/operations.hpp"

namespace verglas::test {
namespace {

using Evaluation = PolynomialLaws;
VERGLAS_ON_EACH_SHAPE(Evaluation);

using Shape = std::array<std::size_t, 2>;

/// Equally long vectors, as a batch's elements.
Elements laid_out(const std::vector<Elements>& vectors, Layout layout) {
  const std::size_t count = vectors.size();
  const std::size_t length = count == 0 ? 0 : vectors[0].size();
  return table(count * length, [&](std::size_t i) {
    return layout == Layout::rows ? vectors[i / length][i % length] : vectors[i % count][i / count];
  });
}

Elements values_at(const FieldOracle& field, const Elements& coefficients, const Elements& points) {
  return table(points.size(), [&](std::size_t i) { return field.evaluate(coefficients, points[i]); });
}

void expect_values(const Context& ctx, const PolynomialOperations& ops, const FieldOracle& over, Shape shape,
                   std::size_t turn) {
  const FieldOracle& field = ops.field;
  const std::size_t count = shape[0];
  SCOPED_TRACE(testing::Message() << count << " of length " << shape[1] << " over " << over.name());
  const FieldOracle& of_points = turn % 3 == 2 ? ops.prime : field;
  Elements points = of_points.hostile(shape[1] > 100 ? 1 : 3, 1);
  points[0] = of_points.uniform(1, 2)[0];
  std::vector<Elements> polynomials;
  std::vector<Elements> values;
  for (std::size_t v = 0; v < count; ++v) {
    polynomials.push_back(over.hostile(shape[1], 3 + v));
    values.push_back(values_at(field, polynomials.back(), points));
  }

  const Place place = array_places[turn % 4];
  const Layout layout = turn % 2 == 0 ? Layout::rows : Layout::columns;
  const Placed input{ctx, over, laid_out(polynomials, layout), place};
  const Placed at_one{ctx, field, count, place};
  ops.evaluate(ctx, input->batch(count, layout), points[0], at_one);
  EXPECT_TRUE(at_one.holds(field.encode(table(count, [&](std::size_t v) { return values[v][0]; }))));
  const Placed at_each{ctx, field, count * points.size(), place};
  ops.evaluate(ctx, input->batch(count, layout), Placed{ctx, of_points, points, place}, at_each);
  EXPECT_TRUE(at_each.holds(field.encode(laid_out(values, Layout::rows))));
}

TEST_P(Evaluation, BatchesOfCoefficientsAtOnePointAndAtSeveral) {
  for_each_field([&](const PolynomialOperations& ops) {
    for (const FieldOracle* over : ops.subfields()) {
      std::size_t turn = 0;
      for (const Shape shape :
           {Shape{0, 0}, {2, 0}, {1, 1}, {9, 20}, {1, 3072}, {2, 2061}, {3, 70}, {2, 300}}) {
        expect_values(ctx(), ops, *over, shape, turn++);
      }
    }
  });
}

TEST_P(Evaluation, OnDomainsAndCosetsOfAnySize) {
  for_each_field([&](const PolynomialOperations& ops) {
    const FieldOracle& field = ops.field;
    const std::size_t size = ops.domain_size(32);
    const Handle domain = ops.domain(ctx(), size);
    std::size_t turn = 0;
    for (const Shape shape :
         {Shape{0, 4}, {1, 8}, {4, 16}, {3, 32}, {16, 16}, {13, 16}, {17, 16}, {50, 1}, {150, 2}, {1, 1}}) {
      const std::size_t n = std::min(shape[1], size);
      SCOPED_TRACE(testing::Message() << shape[0] << " coefficients at " << n << " points");
      const Grid grid{domain, field.from(turn % 3 == 0 ? 1 : 7), turn % 2 == 0};
      const Elements a = field.hostile(shape[0], 4);
      const Elements values = values_at(field, a, ops.points(grid, size, n));
      expect_everywhere(
          ctx(), field, a, values,
          [&](const Array& in, const Array& out) { ops.evaluate_on(ctx(), grid, in, out); }, a.size() == n);
      ++turn;
    }
  });
}

/// Polynomials of degree below n, known in both forms.
struct Known {
  Grid grid;
  Elements points;
  std::vector<Elements> coefficients;
  std::vector<Elements> evaluations;
  /// Outside the points, at zero, and at the first, an inner and the last of them.
  Elements targets;

  Known(const Context& ctx, const PolynomialOperations& ops, const FieldOracle& over, std::size_t n,
        std::size_t turn)
      : grid{ops.domain(ctx, ops.domain_size(2 * n)), ops.field.from(turn % 3 == 0 ? 1 : 7), turn % 2 == 1},
        points{ops.points(grid, ops.domain_size(2 * n), n)},
        targets{ops.field.uniform(1, 5)[0], {}, points[0], points[n / 3], points[n - 1]} {
    for (std::uint64_t seed = 6; seed < 8; ++seed) {
      coefficients.push_back(over.uniform(std::min<std::size_t>(n, 16), seed));
      evaluations.push_back(values_at(over, coefficients.back(), points));
    }
  }
};

void for_each_known(const Context& ctx, const PolynomialOperations& ops,
                    const std::function<void(const FieldOracle&, const Known&, Place)>& check) {
  for (const FieldOracle* over : ops.subfields()) {
    std::size_t turn = 0;
    for (const std::size_t wanted : {1U, 2U, 16U, 16U, 8U, 128U}) {
      const std::size_t n = std::min(wanted, ops.domain_size(wanted));
      SCOPED_TRACE(testing::Message() << n << " evaluations over " << over->name() << ", turn " << turn);
      check(*over, Known{ctx, ops, *over, n, turn}, array_places[turn % 4]);
      ++turn;
    }
  }
}

TEST_P(Evaluation, FromEvaluationsOutsideTheirPointsAndInside) {
  for_each_field([&](const PolynomialOperations& ops) {
    const FieldOracle& field = ops.field;
    for_each_known(ctx(), ops, [&](const FieldOracle& over, const Known& known, Place place) {
      for (const Layout layout : {Layout::rows, Layout::columns}) {
        const Placed input{ctx(), over, laid_out(known.evaluations, layout), place};
        for (const Element& z : known.targets) {
          const Placed values{ctx(), field, 2, place};
          ops.interpolate_at(ctx(), known.grid, input->batch(2, layout), z, values);
          EXPECT_TRUE(values.holds(field.encode(
              table(2, [&](std::size_t v) { return field.evaluate(known.coefficients[v], z); }))))
              << z;
        }
      }
    });
  });
}

/// The quotient by x - z, by Ruffini's rule.
Elements deflated(const FieldOracle& field, const Elements& coefficients, const Element& z) {
  Elements quotient(coefficients.size() - 1);
  Element carry;
  for (std::size_t i = quotient.size(); i-- > 0;) {
    quotient[i] = carry = field.add(field.multiply(carry, z), coefficients[i + 1]);
  }
  return quotient;
}

TEST_P(Evaluation, DivisionOfEvaluationsByALinearPolynomial) {
  for_each_field([&](const PolynomialOperations& ops) {
    const FieldOracle& field = ops.field;
    for_each_known(ctx(), ops, [&](const FieldOracle& over, const Known& known, Place place) {
      const std::size_t n = known.points.size();
      for (std::size_t i = 0; i < known.targets.size(); i += n > 16 ? 3 : 1) {
        const Element& z = known.targets[i];
        const Placed input{ctx(), over, known.evaluations[0], place};
        const Placed apart{ctx(), field, n, place};
        const Placed& quotient = &over == &field && i % 2 == 1 ? input : apart;
        const Placed remainder{ctx(), field, 1, place};
        ops.divide_by_linear(ctx(), &known.grid, input, z, quotient, remainder);
        const Elements expected = values_at(field, deflated(field, known.coefficients[0], z), known.points);
        EXPECT_TRUE(quotient.holds(field.encode(expected))) << z;
        EXPECT_EQ(field.decode(remainder.contents()), Elements{field.evaluate(known.coefficients[0], z)});
      }
    });
  });
}

TEST_P(Evaluation, APolynomialGivesTheSameAnswersFromEitherForm) {
  for_each_field([&](const PolynomialOperations& ops) {
    const FieldOracle& field = ops.field;
    const std::size_t n = ops.domain_size(8);
    const Known known{ctx(), ops, field, n, 1};
    const Elements& a = known.coefficients[0];
    const Placed evaluations{ctx(), field, known.evaluations[0], Place::host_strided};
    for (const Handle& p : {make(ops, a), ops.from_evaluations(ctx(), evaluations, known.grid)}) {
      EXPECT_EQ(ops.elements(ops.apply('c', p)), a);
      EXPECT_EQ(ops.elements(ops.slice(p, 1, 1, 1)), Elements{a[1]});
      EXPECT_EQ(ops.degree(p), static_cast<std::int64_t>(n) - 1);
      const Placed values{ctx(), field, known.targets.size()};
      ops.evaluate(p, Placed{ctx(), field, known.targets}, values);
      EXPECT_TRUE(values.holds(field.encode(values_at(field, a, known.targets))));

      const Grid other{known.grid.domain, field.from(5)};
      const Placed pair{ctx(), field, 2};
      ops.evaluate_on(p, other, pair);
      EXPECT_TRUE(pair.holds(field.encode(values_at(field, a, {field.from(5), field.from(-5)}))));

      for (const Element& z : known.targets) {
        EXPECT_EQ(ops.evaluate(p, z), field.evaluate(a, z));
        const Parts parts = ops.divide_by_linear(p, z);
        EXPECT_EQ(ops.holds_evaluations(parts.quotient), ops.holds_evaluations(p));
        EXPECT_EQ(ops.elements(ops.apply('t', parts.quotient)), deflated(field, a, z));
        EXPECT_EQ(ops.elements(parts.remainder), Elements{field.evaluate(a, z)});
      }
    }
  });
}

TEST_P(Evaluation, BadArgumentsAreRefusedAndLeaveTheOutputsAlone) {
  for_each_field([&](const PolynomialOperations& ops) {
    const Placed data{ctx(), ops.field, ops.field.uniform(16, 9)};
    const auto in = [&](std::size_t n) { return data->slice(8, n); };
    const auto out = [&](std::size_t n) { return data->slice(1, n); };
    const Array one = data->slice(0, 1);
    const Element z = ops.field.from(3);
    const Grid grid{ops.domain(ctx(), 2), z};
    const Grid at_zero{grid.domain, {}};
    const Context& on = ctx();
    const std::pair<std::string, std::function<void()>> refusals[] = {
        {"1 polynomials and 1 points, but room for 2", [&] { ops.evaluate(on, in(4), z, out(2)); }},
        {"1 polynomials and 3 points, but room for 2", [&] { ops.evaluate(on, in(4), in(3), out(2)); }},
        {"the output overlaps the coefficients", [&] { ops.evaluate(on, out(4), z, out(1)); }},
        {"the output overlaps the points", [&] { ops.evaluate(on, in(4), out(2), out(2)); }},
        {"evaluations, 3, is not a power of two", [&] { ops.evaluate_on(on, grid, in(2), out(3)); }},
        {"evaluations, 4, is beyond the domain's size, 2", [&] { ops.evaluate_on(on, grid, in(2), out(4)); }},
        {"the coset must not be zero", [&] { ops.evaluate_on(on, at_zero, in(2), out(2)); }},
        {"the output overlaps", [&] { ops.evaluate_on(on, grid, out(3), out(2)); }},
        {"evaluations, 0, is not a power of two", [&] { ops.interpolate_at(on, grid, in(0), z, one); }},
        {"the coset must not be zero", [&] { ops.interpolate_at(on, at_zero, in(2), z, one); }},
        {"room for 2 values", [&] { ops.interpolate_at(on, grid, in(2), z, out(2)); }},
        {"the quotient has 4 elements, and needs 3",
         [&] { ops.divide_by_linear(on, nullptr, in(4), z, out(4), one); }},
        {"the quotient overlaps the remainder",
         [&] { ops.divide_by_linear(on, nullptr, in(4), z, out(3), out(1)); }},
        {"the quotient overlaps the coefficients",
         [&] { ops.divide_by_linear(on, nullptr, out(4), z, out(3), one); }},
        {"the quotient has 1 elements, and needs 2",
         [&] { ops.divide_by_linear(on, &grid, in(2), z, out(1), one); }},
        {"the remainder overlaps the evaluations",
         [&] { ops.divide_by_linear(on, &grid, in(2), z, out(2), in(1)); }},
        {"the remainder has 1 elements, and needs 2",
         [&] { ops.divide_by_vanishing(on, in(5), 2, z, out(3), one); }},
        {"the divisor is the zero polynomial",
         [&] { ops.divide_by_vanishing(on, in(5), 0, z, out(5), in(0)); }},
        {"from_evaluations: the number of evaluations, 3,", [&] { ops.from_evaluations(on, in(3), grid); }}};
    for (const auto& [words, call] : refusals) EXPECT_TRUE(refuses(call, words)) << words;
    EXPECT_TRUE(data.unchanged());
  });
}

}  // namespace
}  // namespace verglas::test
