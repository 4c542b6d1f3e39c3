// Polynomials as coefficients: their degree, their values, and division by x^n - c.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>

#include "polynomial/checks.hpp"
#include "runtime/fold.hpp"
#include "vector/recurrences.hpp"
#include "verglas/polynomial/arrays.hpp"

namespace verglas::detail {

/// Copies a resident array to the start of one that is at least as long, and clears the rest.
template <class C, class F>
void pad(const Context& ctx, const View<const C>& from, const View<F>& to) {
  vec::add(ctx, from, F{}, to.first(from.size()));
  fill_zero(ctx, to.slice(from.size(), to.size() - from.size()));
}

/// Divides `length` coefficients, at least n of them, by x^n - constant. The quotient may be null. The
/// remainder and the quotient may be the input's first n elements and the rest.
///
/// The remainders of stretches, as coefficients, are a shorter division of the same kind, whose results are
/// what each stretch takes over from those above it.
template <class F>
void divide_by_binomial(ArrayCall& call, const Values<F>& input, std::size_t length, std::size_t n,
                        const F& constant, Strided<F> quotient, Strided<F> remainder) {
  constexpr std::size_t fan_in = 16;
  const std::size_t rows = divide_up(length, n);
  const std::size_t stretch = stretch_to_scan(call.ctx(), rows, fan_in, n);
  const std::size_t items = divide_up(rows, stretch) * n;
  HornerStretches<F> horner{input, length, n, stretch, Values<F>::all(constant)};
  if (items > n) {
    const Strided<F> carries = strided(call.scratch<F>(items));
    horner.lowest = carries;
    horner.kept = items;
    run_compiled(call.ctx(), items, horner);
    const F leap = raised(constant, stretch);
    if (quotient.data == nullptr)
      return divide_by_binomial<F>(call, {carries}, items, n, leap, {}, remainder);
    divide_by_binomial<F>(call, {carries}, items, n, leap, {carries.data + n}, carries);
    horner.carries = carries;
  }
  horner.lowest = remainder;
  horner.kept = n;
  horner.shifted = quotient;
  run_compiled(call.ctx(), items, horner);
}

template <class C, class F>
void Openings<C, F>::divide(const Context& ctx, const char* name, View<const C> coefficients, std::size_t n,
                            const F& constant, View<F> quotient, View<F> remainder) {
  const std::size_t length = coefficients.size();
  check_divisor(name, n == 0);
  check_part_length(name, "the quotient", quotient.size(), length - std::min(length, n));
  check_part_length(name, "the remainder", remainder.size(), n);
  ArrayCall call{ctx, name, Aliasing::none};
  const Strided<F> high = call.output(quotient, "the quotient");
  const View<F> low = call.resident_output(remainder, "the remainder");
  const View<const C> input = call.resident_input(coefficients, "the coefficients");
  if (length <= n) {
    pad(ctx, input, low);
  } else {
    divide_by_binomial(call, Values<F>::from(strided(input)), length, n, constant, high, strided(low));
  }
  call.finish();
}

/// Inner products with the point's powers, which are cheaper than Horner's rule when the point alone lies in
/// an extension, and run in SIMD lanes. A few long polynomials are cut into rows that share the powers.
template <class C, class F>
void evaluate_at(ArrayCall& call, const Batch<const C>& polynomials, const F& point, const View<F>& values) {
  constexpr std::size_t row_length = 1024;
  constexpr std::size_t share_the_powers = 8;
  const Context& ctx = call.ctx();
  const std::size_t length = polynomials.length();
  const bool whole = length <= 2 * row_length || polynomials.count() >= share_the_powers;
  const View<F> powers = call.scratch<F>(whole ? length : row_length);
  vec::powers(ctx, point, powers);
  if (whole) return vec::inner_product(ctx, polynomials, powers, values);

  const std::size_t row_count = length / row_length;
  const std::size_t rest = length % row_length;
  const View<F> parts = call.scratch<F>(row_count + 1);
  for (std::size_t v = 0; v < polynomials.count(); ++v) {
    const View<const C> terms = polynomials[v];
    vec::inner_product(ctx, rows(terms.first(length - rest), row_count), powers, parts.first(row_count));
    vec::inner_product(ctx, terms.slice(length - rest, rest), powers.first(rest), parts.slice(row_count, 1));
    evaluate_at<F, F>(call, parts, raised(point, row_length), values.slice(v, 1));
  }
}

template <class C, class F>
void Openings<C, F>::evaluate(const Context& ctx, Batch<const C> coefficients, const vec::Operand<F>& points,
                              View<F> values) {
  const std::size_t point_count = length_of(points, 1);
  check_value_count("evaluate", coefficients.count(), point_count, values.size());
  ArrayCall call{ctx, "evaluate", Aliasing::none};
  const View<F> out = call.resident_output(values, "the output");
  const Batch<const C> polynomials = call.resident_input(coefficients, "the coefficients");
  const Values<F> xs = Values<F>::of(call, points, "the points");
  if (out.empty() || polynomials.length() == 0) {
    fill_zero(ctx, out);
  } else if (xs.is_element()) {
    evaluate_at(call, polynomials, xs.element, out);
  } else {
    constexpr std::size_t worth_two_powers = 64;
    const Shares shares = Shares::of(ctx, polynomials.length(), worth_two_powers, out.size());
    const View<F> parts = shares.count == 1 ? out : call.scratch<F>(out.size() * shares.count);
    run_compiled(
        ctx, parts.size(),
        EvaluateShares<F>{Values<F>::from(strided(polynomials)), xs, point_count, shares, strided(parts)});
    if (shares.count > 1) vec::sum(ctx, rows(parts, out.size()), out);
  }
  call.finish();
}

template <class F>
std::int64_t Coefficients<F>::degree(const Context& ctx, View<const F> coefficients) {
  ArrayCall call{ctx, "degree", Aliasing::none};
  const Shares shares = Shares::of(ctx, coefficients.size(), 64);
  const Strided<std::uint64_t> lengths = strided(call.scratch<std::uint64_t>(shares.count));
  run_compiled(ctx, shares.count,
               SignificantLengths<F>{call.input(coefficients, "the coefficients"), shares, lengths});
  return static_cast<std::int64_t>(largest(call, lengths, shares.count)) - 1;
}

template <class F>
void Coefficients<F>::evaluate_on(const Context& ctx, const Domain<PrimeOf<F>>& domain,
                                  View<const F> coefficients, View<F> values,
                                  const EvaluationOptions<PrimeOf<F>>& options) {
  const std::size_t n = values.size();
  check_evaluation_points("evaluate_on", n, domain.size(), options.coset.is_zero());
  ArrayCall call{ctx, "evaluate_on", Aliasing::same_array};
  call.call().require_device(domain.device(), "the domain");
  const View<F> out = call.resident_output(values, "the output");
  View<const F> input = call.resident_input(coefficients, "the coefficients");
  if (input.size() > n) {
    // On the coset, x^n is a constant.
    const F constant = embed<F>(raised(options.coset, n));
    divide_by_binomial<F>(call, {strided(input)}, input.size(), n, constant, {}, strided(out));
    input = out;
  } else if (!std::has_single_bit(input.size())) {
    const std::size_t length = std::bit_ceil(input.size());
    const View<F> padded = length == n ? out : call.scratch<F>(length);
    pad(ctx, input, padded);
    input = padded;
  }
  lde(ctx, domain, input, out,
      {.order = options.bit_reversed ? Order::to_bit_reversed : Order::natural, .coset = options.coset});
  call.finish();
}

}  // namespace verglas::detail
