// Off the n abscissas, f(z) = (1 - z^n) / n times the sum of f(x) x / (x - z) (Berrut and Trefethen, 2004).
// Where z is one of them, its inverse difference is zero, which is how a thread knows.

#include "kzg/barycentric.hpp"

#include <bit>

#include "instance.hpp"
#include "verglas/runtime/for_each.hpp"
#include "verglas/vector.hpp"

namespace verglas::detail {
namespace {

/// Item v 2^bits + i is abscissa i of polynomial v.
template <class F>
struct Grid {
  int bits;
  Strided<const F> abscissas;
  Strided<const F> evaluations;

  VERGLAS_INLINE std::size_t polynomial(std::size_t item) const { return item >> bits; }
  VERGLAS_INLINE F x(std::size_t item) const { return abscissas[item & low_bits(bits)]; }
  VERGLAS_INLINE F y(std::size_t item) const {
    return evaluations.vector(item >> bits)[item & low_bits(bits)];
  }
};

template <class F>
struct Differences {
  Grid<F> grid;
  Strided<const F> points;
  Strided<F> out;

  VERGLAS_HD void operator()(std::size_t item) const {
    out.set(item, grid.x(item) - points[grid.polynomial(item)]);
  }
};

template <class F>
struct Terms {
  Grid<F> grid;
  Strided<F> inverses;
  Strided<F> factors;
  Strided<F> out;

  VERGLAS_HD void operator()(std::size_t item) const {
    const F inverse = inverses[item];
    const F y = grid.y(item);
    out.set(item, inverse.is_zero() ? y : y * grid.x(item) * inverse * factors[grid.polynomial(item)]);
  }
};

template <class F>
struct Slopes {
  Grid<F> grid;
  Strided<F> inverses;
  Strided<F> values;
  Strided<F> out;

  VERGLAS_HD void operator()(std::size_t item) const {
    out.set(item, (grid.y(item) - values[grid.polynomial(item)]) * inverses[item]);
  }
};

/// A quotient has no term x^(n - 1), so the sum of all q(x) x is zero. That gives the one slope that is
/// missing.
template <class F>
struct Tangents {
  Grid<F> grid;
  Strided<F> inverses;
  Strided<F> sums;
  Strided<F> out;

  VERGLAS_HD void operator()(std::size_t item) const {
    if (!inverses[item].is_zero()) return;
    F x = grid.x(item);
    F slope = -sums[grid.polynomial(item)];
    for (int i = 0; i < grid.bits; ++i, x = x.squared()) slope *= x;  // x^(n - 1) is 1 / x.
    out.set(item, slope);
  }
};

}  // namespace

template <class F>
void EvaluatedPolynomials<F>::open(ArrayCall& call, View<F> values, View<F> quotients) const {
  const Context& ctx = call.ctx();
  const std::size_t count = points.size();
  const std::size_t items = count * abscissas.size();
  const Grid<F> grid{std::countr_zero(abscissas.size()), strided(abscissas), evaluations};
  const View<F> inverses = call.scratch<F>(items);
  for_each(ctx, items, Differences<F>{grid, strided(points), strided(inverses)});
  vec::invert(ctx, inverses, inverses);

  const View<F> each = call.scratch<F>(count);
  vec::power(ctx, points, abscissas.size(), each);
  vec::subtract(ctx, F::one(), each, each);
  vec::multiply(ctx, each, F{abscissas.size()}.inverse(), each);
  const View<F> terms = quotients.empty() ? inverses : quotients;
  for_each(ctx, items, Terms<F>{grid, strided(inverses), strided(each), strided(terms)});
  vec::sum(ctx, rows(terms, count), values);
  if (quotients.empty()) return;

  for_each(ctx, items, Slopes<F>{grid, strided(inverses), strided(values), strided(quotients)});
  vec::inner_product(ctx, rows(quotients, count), abscissas, each);
  for_each(ctx, items, Tangents<F>{grid, strided(inverses), strided(each), strided(quotients)});
}

template struct EvaluatedPolynomials<Instance::Fr>;

}  // namespace verglas::detail
