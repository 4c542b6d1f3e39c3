// Polynomials as a program holds them: their types, their memory, their streams, and long ones.

#include <tuple>

#include "polynomial/operations.hpp"
#include "verglas/build.hpp"
#include "verglas/field/random.hpp"
#include "verglas/polynomial.hpp"

namespace verglas::test {
namespace {

using Usage = PolynomialLaws;
VERGLAS_ON_EACH_BACKEND(Usage);

using F = std::tuple_element_t<0, PrimeFields::Apply<std::tuple>>;
using P = Polynomial<F>;

TEST_P(Usage, ABufferIsTakenOverAndSlicesOutliveTheirPolynomial) {
  Buffer<F> buffer = upload(ctx(), std::vector{F{1}, F{2}, F{3}, F{4}});
  const F* const place = buffer.data();
  std::optional<P> p = P::from_coefficients(ctx(), std::move(buffer));
  EXPECT_EQ(p->elements().data(), place);
  std::optional<P> odd = p->odd();
  p.reset();
  EXPECT_EQ(ctx().memory_in_use(), 4 * sizeof(F));
  EXPECT_TRUE(*odd == P::from_coefficients(ctx(), {F{2}, F{4}}));
  odd.reset();
  EXPECT_EQ(ctx().memory_in_use(), 0U);
}

TEST_P(Usage, OperandsMayBeOnTwoStreams) {
  constexpr std::size_t n = 1 << 16;
  const Context other = ctx().fork();
  Buffer<F> ones{other, n};
  vec::powers(other, F::one(), ones);
  P late = P::from_coefficients(other, std::move(ones));
  for (int i = 0; i < 20; ++i) late += late;
  const P sum = P::from_coefficients(ctx(), {F{5}}) + late;
  EXPECT_EQ(sum.context().stream(), ctx().stream());
  EXPECT_TRUE(sum(F::one()) == F{(n << 20) + 5});
}

TEST_P(Usage, OperandsMustBeOnOneDevice) {
  if (!on_cuda()) GTEST_SKIP() << "it takes two devices";
  const Context cpu{"cpu"};
  const P here = P::from_coefficients(ctx(), upload(cpu, std::vector{F{1}, F{2}}));
  EXPECT_TRUE(here(F{3}) == F{7});
  EXPECT_TRUE(refuses([&] { (void)(here * P::from_coefficients(cpu, {F{1}})); }, "and the other on cpu"));
  EXPECT_TRUE(refuses([&] { P::from_coefficients(ctx(), here.elements(), Domain<F>{cpu, 2}); },
                      "the domain is on cpu"));
}

TEST_P(Usage, APolynomialOverAPrimeFieldOpensAtAPointOfItsExtension) {
  Fields::for_each([&]<class E>() {
    if constexpr (ExtensionField<E> && degree_of<E> == 2) {
      using Prime = PrimeOf<E>;
      const E z = random_element<E>(1);
      const E value = embed<E>(Prime{3}) + z * Prime{5};
      const auto coefficients = Polynomial<Prime>::from_coefficients(ctx(), {Prime{3}, Prime{5}});
      const auto evaluations =
          Polynomial<Prime>::from_evaluations(ctx(), {ctx(), 2}, std::vector{Prime{8}, Prime{-2}});
      EXPECT_TRUE(poly::evaluate(ctx(), coefficients.elements(), z) == value);
      for (const Polynomial<Prime>& p : {coefficients, evaluations}) {
        EXPECT_TRUE(p(z) == value);
        EXPECT_TRUE(Polynomial<E>{p}(Prime{2}) == embed<E>(Prime{13}));
        const Division<E> parts = p.divide_by_linear(z);
        EXPECT_TRUE(parts.quotient == Polynomial<E>::from_coefficients(ctx(), {embed<E>(Prime{5})}));
        EXPECT_TRUE(parts.remainder(z) == value);
      }
    }
  });
}

TEST_P(Usage, RunningOutOfMemoryLeaksNothing) {
  const std::vector<F> a = random_elements<F>(300, 2);
  const std::size_t divisor_length = F::two_adicity == 1 ? 9 : 90;
  std::size_t failures = 0;
  for (std::size_t budget = 0;; budget += budget / 4 + 1000) {
    const Context tight = context_with({.memory_budget = budget});
    try {
      const P p = P::from_coefficients(tight, a);
      const P divisor = p.slice(7, divisor_length);
      const Division<F> parts = p.divide(divisor);
      EXPECT_TRUE(parts.quotient * divisor + parts.remainder == p);
      break;
    } catch (const Error& error) {
      ASSERT_EQ(error.code(), ErrorCode::out_of_memory) << error.what();
      ASSERT_EQ(tight.memory_in_use(), 0U);
      ++failures;
    }
  }
  EXPECT_GT(failures, 0U);
}

/// Long enough for every level of a scan. Values at a point, which shorter tests have checked, are the judge.
TEST_P(Usage, LongPolynomials) {
  for_each_field([&](const PolynomialOperations& ops) {
    const FieldOracle& field = ops.field;
    const Elements drawn = field.uniform(2, 3);
    const Element& x = drawn[0];
    const auto at_x = [&](const Handle& p) { return ops.evaluate(p, x); };
    Handle a = make(ops, field.uniform(1000, 4));
    Element expected = at_x(a);
    const std::size_t length = on_cuda() ? 1 << 18 : 1 << 12;
    if (field.two_adicity() > 1) {
      for (std::size_t size = 1000; 2 * size < length; size *= 2) {
        a = ops.apply(ops.apply(a, '*', a), '+', x);
        expected = field.add(field.multiply(expected, expected), x);
      }
    }
    EXPECT_EQ(at_x(a), expected);

    const auto expect_division = [&](const Parts& parts, const Element& divisor, std::int64_t degree) {
      EXPECT_EQ(field.add(field.multiply(at_x(parts.quotient), divisor), at_x(parts.remainder)), expected);
      EXPECT_LT(ops.degree(parts.remainder), degree);
    };
    expect_division(ops.divide_by_linear(a, drawn[1]), field.subtract(x, drawn[1]), 1);
    expect_division(ops.divide_by_vanishing(a, 64, field.from(7)),
                    field.subtract(field.power(x, 64), field.power(field.from(7), 64)), 64);
    for (const std::size_t size : {std::size_t{6}, field.two_adicity() > 1 ? length / 3 : 32}) {
      const Handle b = ops.slice(a, 1, size, 1);
      expect_division(ops.divide(a, b), at_x(b), ops.degree(b));
    }
  });
}

}  // namespace
}  // namespace verglas::test
