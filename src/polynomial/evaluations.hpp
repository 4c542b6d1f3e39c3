// Polynomials as evaluations: their value at another point, and division by x - z.
//
// With n points x_i on the coset g, the barycentric formula (Berrut and Trefethen, 2004) becomes
//
//     f(z) = (g^n - z^n) / (n g^n) * sum of f(x_i) x_i / (x_i - z).
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "polynomial/checks.hpp"
#include "vector/values.hpp"
#include "verglas/polynomial/arrays.hpp"

namespace verglas::detail {

/// The root of order n.
template <class Prime>
Prime root_for(const Domain<Prime>& domain, std::size_t n) {
  return raised(domain.root(), domain.size() / n);
}

/// The points of n evaluations, and how a point z lies among them.
template <class F>
class Abscissas {
 public:
  using Prime = PrimeOf<F>;

  Abscissas(const char* caller, const Domain<Prime>& domain, std::size_t n,
            const EvaluationOptions<Prime>& options, const F& z)
      : n_{n}, options_{options} {
    check_evaluation_points(caller, n, domain.size(), options.coset.is_zero());
    root_ = root_for(domain, n);
    const F unshifted = z * inverse_of(options.coset);
    factor_ = (F::one() - raised(unshifted, n)) * inverse_of(Prime{n});
    if (factor_.is_zero()) index_ = find(coefficient(unshifted, 0));
  }

  /// Where the value at z is stored, if z is one of the points.
  const std::optional<std::size_t>& index() const { return index_; }
  /// The factor before the formula's sum.
  const F& factor() const { return factor_; }

  /// The points, in the order of the evaluations.
  View<Prime> all(ArrayCall& call) const {
    const View<Prime> points = call.scratch<Prime>(n_);
    vec::powers(call.ctx(), root_, points, options_.coset);
    if (options_.bit_reversed) vec::bit_reverse(call.ctx(), points, points);
    return points;
  }

 private:
  /// The discrete logarithm of a power of the root, a bit at a time from the lowest.
  std::size_t find(Prime point) const {
    std::size_t index = 0;
    Prime inverse = inverse_of(root_);
    for (std::size_t bit = 1; bit < n_; bit *= 2, inverse = inverse.squared()) {
      if (raised(point, n_ / (2 * bit)) == Prime::one()) continue;
      index |= options_.bit_reversed ? n_ / (2 * bit) : bit;
      point *= inverse;
    }
    return index;
  }

  std::size_t n_;
  EvaluationOptions<Prime> options_;
  Prime root_;
  F factor_;
  std::optional<std::size_t> index_;
};

template <class C, class F>
void Openings<C, F>::interpolate_at(const Context& ctx, const Domain<Prime>& domain,
                                    Batch<const C> evaluations, const F& point, View<F> values,
                                    const Options& options) {
  const std::size_t count = evaluations.count();
  const std::size_t n = evaluations.length();
  check_value_count("interpolate_at", count, 1, values.size());
  if (count == 0) return;
  const Abscissas<F> abscissas{"interpolate_at", domain, n, options, point};
  ArrayCall call{ctx, "interpolate_at", Aliasing::none};
  const View<F> out = call.resident_output(values, "the output");
  const Batch<const C> input = call.resident_input(evaluations, "the evaluations");
  if (const auto index = abscissas.index()) {
    const bool in_rows = input.layout() == Layout::rows;
    vec::add(ctx, input.elements().slice(in_rows ? *index : *index * count, count, in_rows ? n : 1), F{},
             out);
  } else {
    const View<Prime> xs = abscissas.all(call);
    const View<F> weights = call.scratch<F>(n);
    vec::subtract(ctx, xs, point, weights);
    vec::divide(ctx, xs, weights, weights);
    vec::inner_product(ctx, input, weights, out);
    vec::multiply(ctx, out, abscissas.factor(), out);
  }
  call.finish();
}

template <class C, class F>
void Openings<C, F>::divide_by_linear(const Context& ctx, const Domain<Prime>& domain,
                                      View<const C> evaluations, const F& z, View<F> quotient,
                                      View<F> remainder, const Options& options) {
  constexpr const char* name = "divide_by_linear";
  const std::size_t n = evaluations.size();
  const Abscissas<F> abscissas{name, domain, n, options, z};
  check_part_length(name, "the quotient", quotient.size(), n);
  check_part_length(name, "the remainder", remainder.size(), 1);
  ArrayCall call{ctx, name, Aliasing::same_array};
  const View<F> out = call.resident_output(quotient, "the quotient");
  const View<F> value = call.resident_output(remainder, "the remainder");
  const View<const C> input = call.resident_input(evaluations, "the evaluations");

  const View<Prime> xs = abscissas.all(call);
  const View<F> inverses = call.scratch<F>(n);
  const View<F> work = call.scratch<F>(n);
  const View<F> sum = call.scratch<F>(1);
  vec::subtract(ctx, xs, z, work);
  vec::invert(ctx, work, inverses);
  const std::optional<std::size_t> index = abscissas.index();
  if (index) {
    vec::add(ctx, input.slice(*index, 1), F{}, value);
  } else {
    vec::multiply(ctx, xs, inverses, work);
    vec::inner_product(ctx, input, work, sum);
    vec::multiply(ctx, sum, abscissas.factor(), value);
  }
  vec::subtract(ctx, input, vec::broadcast(value), work);
  vec::multiply(ctx, work, inverses, out);
  if (index) {
    // That left a zero at z. The quotient has no term x^(n - 1), so the sum of all q(x_i) x_i is zero.
    vec::inner_product(ctx, xs, out, sum);
    vec::divide(ctx, sum, -z, out.slice(*index, 1));
  }
  call.finish();
}

}  // namespace verglas::detail
