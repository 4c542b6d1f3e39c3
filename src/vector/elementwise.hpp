// Operations whose output i depends on input i alone. A thread takes a run of elements.
#pragma once

#include <cstddef>

#include "runtime/shares.hpp"
#include "vector/packed.hpp"
#include "vector/pieces.hpp"
#include "vector/values.hpp"
#include "verglas/field/power.hpp"
#include "verglas/runtime/for_each.hpp"
#include "verglas/vector.hpp"

namespace verglas::detail {

template <class F>
std::size_t runs_in(std::size_t length) {
  return divide_up(length, run_length<F>);
}

template <class F>
struct Combine {
  Operator op;
  Values<F> a;
  Values<F> b;
  std::size_t length;
  Strided<F> out;

  VERGLAS_HD void operator()(std::size_t run) const {
    const std::size_t first = run * run_length<F>;
    Run<F> x = a.run(first, length);
    const Run<F> y = b.run(first, length);
    VERGLAS_UNROLL
    for (std::size_t k = 0; k < run_length<F>; ++k) {
      if (op == Operator::multiply) {
        x.at[k] = b.times(x.at[k], y.at[k]);
      } else {
        x.at[k] = op == Operator::add ? x.at[k] + y.at[k] : x.at[k] - y.at[k];
      }
    }
    out.set_run(first, length, x);
  }
};

/// For any operator but division.
template <class F>
void combine_values(const Context& ctx, Operator op, const Values<F>& a, const Values<F>& b,
                    std::size_t length, Strided<F> out) {
  const bool swap = op == Operator::multiply && a.in_prime_field;
  const Values<F>& x = swap ? b : a;
  const Values<F>& y = swap ? a : b;
  if constexpr (SmallField<F>) {
    if (worth_packing(ctx, length)) return PackedVectors<F>::combine(ctx, op, x, y, length, out);
  }
  for_each(ctx, runs_in<F>(length), Combine<F>{op, x, y, length, out});
}

/// Montgomery's trick, with one inversion for each share. Zeros stay out of the product.
template <class F>
struct DivideShares {
  static constexpr std::size_t width = run_length<F>;

  Values<F> numerators;
  bool all_ones;
  Strided<const F> denominators;
  std::size_t length;
  Shares runs;
  Strided<F> products;  ///< Of the share's denominators before each run.
  Strided<F> out;

  VERGLAS_INLINE static F unless_zero(const F& product, const F& factor) {
    return factor.is_zero() ? product : product_of(product, factor);
  }

  VERGLAS_HD void operator()(std::size_t share) const {
    const std::size_t count = runs.length(share);
    std::size_t run = runs.first(share);
    F product = F::one();
    VERGLAS_NO_UNROLL
    for (std::size_t i = 0; i < count; ++i, run += runs.step()) {
      const Run<F> factors = denominators.run(run * width, length);
      products.set(run, product);
      VERGLAS_UNROLL
      for (const F& factor : factors.at) product = unless_zero(product, factor);
    }
    F inverse = inverse_of(product);
    VERGLAS_NO_UNROLL
    for (std::size_t i = 0; i < count; ++i) {
      run -= runs.step();
      divide_run(run, inverse);
    }
  }

  /// `inverse` is that of the share's denominators up to the run's end, and then of those before the run.
  VERGLAS_INLINE void divide_run(std::size_t run, F& inverse) const {
    const Run<F> factors = denominators.run(run * width, length);
    Run<F> quotients;
    quotients.at[0] = products[run];
    VERGLAS_UNROLL
    for (std::size_t k = 1; k < width; ++k) {
      quotients.at[k] = unless_zero(quotients.at[k - 1], factors.at[k - 1]);
    }
    VERGLAS_UNROLL
    for (std::size_t done = 0; done < width; ++done) {
      const std::size_t k = width - 1 - done;
      const F reciprocal = product_of(inverse, quotients.at[k]);
      quotients.at[k] = factors.at[k].is_zero() ? F{} : reciprocal;
      inverse = unless_zero(inverse, factors.at[k]);
    }
    if (!all_ones) {
      const Run<F> values = numerators.run(run * width, length);
      VERGLAS_UNROLL
      for (std::size_t k = 0; k < width; ++k) {
        quotients.at[k] = numerators.times(quotients.at[k], values.at[k]);
      }
    }
    out.set_run(run * width, length, quotients);
  }
};

template <class F>
void divide_values(ArrayCall& call, const Values<F>& a, Strided<const F> b, std::size_t length,
                   Strided<F> out) {
  const Context& ctx = call.ctx();
  if constexpr (SmallField<F>) {
    if (worth_packing(ctx, length)) return PackedVectors<F>::divide(ctx, a, b, length, out);
  }
  constexpr std::size_t worth_an_inversion = 16;
  const Shares runs = Shares::of(ctx, runs_in<F>(length), worth_an_inversion / run_length<F>);
  const void* const place = out.data;
  const bool in_place = place == a.array.data || place == a.prime_array.data || place == b.data;
  const Strided<F> products = in_place || run_length<F> > 1 ? strided(call.scratch<F>(runs.items)) : out;
  const bool all_ones = a.is_element() && a.element == F::one();
  for_each(ctx, runs.count, DivideShares<F>{a, all_ones, b, length, runs, products, out});
}

template <class F>
void Vectors<F>::combine(const Context& ctx, Operator op, const Operand& a, const Operand& b, View<F> out) {
  constexpr const char* names[] = {"add", "subtract", "multiply", "divide"};
  ArrayCall call{ctx, names[static_cast<int>(op)], Aliasing::same_array};
  const std::size_t length = out.size();
  call.require_length("a", length_of(a, length), length);
  call.require_length("b", length_of(b, length), length);
  if (combined_in_pieces(ctx, names[static_cast<int>(op)], op, a, b, out)) return;
  const Strided<F> to = call.output(out);
  const Values<F> x = Values<F>::of(call, a, "a");

  if (ExtensionField<F> && op == Operator::divide && b.prime_array) {
    const View<const Prime> denominators = call.resident_input(*b.prime_array, "b");
    const View<Prime> inverses = call.scratch<Prime>(length);
    vec::invert(ctx, denominators, inverses);
    combine_values(ctx, Operator::multiply, x, Values<F>::template from<Prime>(strided(inverses)), length,
                   to);
  } else if (const Values<F> y = Values<F>::of(call, b, "b"); op != Operator::divide) {
    combine_values(ctx, op, x, y, length, to);
  } else if (y.is_element()) {
    combine_values(ctx, Operator::multiply, x, Values<F>::all(inverse_of(y.element)), length, to);
  } else {
    divide_values(call, x, y.array, length, to);
  }
  call.finish();
}

template <class F>
struct Raise {
  Strided<const F> bases;
  vec::Exponent<F> exponent;
  std::size_t length;
  Strided<F> out;

  VERGLAS_HD void operator()(std::size_t run) const {
    Run<F> values = bases.run(run * run_length<F>, length);
    if constexpr (SmallField<F>) {
      values = by_bits(values);
    } else {
      // The window for one word has a smaller table, which a short exponent does not pay back.
      F& value = values.at[0];
      value = exponent.bit_length() <= 64 ? power(value, exponent.word[0]) : power(value, exponent);
    }
    out.set_run(run * run_length<F>, length, values);
  }

  /// All threads have one exponent, so they need no windows to stay in step.
  VERGLAS_INLINE Run<F> by_bits(const Run<F>& factors) const {
    const int bits = exponent.bit_length();
    Run<F> powers;
    VERGLAS_UNROLL
    for (std::size_t k = 0; k < run_length<F>; ++k) {
      powers.at[k] = bits == 0 ? F::one() : reduced(factors.at[k]);
    }
    VERGLAS_NO_UNROLL
    for (int bit = bits - 2; bit >= 0; --bit) {
      VERGLAS_UNROLL
      for (F& value : powers.at) value = product_of(value, value);
      if (!exponent.bit(bit)) continue;
      VERGLAS_UNROLL
      for (std::size_t k = 0; k < run_length<F>; ++k) powers.at[k] = product_of(powers.at[k], factors.at[k]);
    }
    return powers;
  }
};

template <class F>
void Vectors<F>::power(const Context& ctx, View<const F> a, const vec::Exponent<F>& exponent, View<F> out) {
  ArrayCall call{ctx, "power", Aliasing::same_array};
  const std::size_t length = out.size();
  call.require_length("the input", a.size(), length);
  const auto piece = [&](const Context& lane, Range range) {
    power(lane, range.of(a), exponent, range.of(out));
  };
  if (mapped_in_pieces(ctx, "power", out, {NamedArray{a, "the input"}}, 0, piece)) return;
  const Strided<F> to = call.output(out);
  const Strided<const F> from = call.input(a, "the input");
  if constexpr (SmallField<F>) {
    if (worth_packing(ctx, length)) return PackedVectors<F>::power(ctx, from, exponent, length, to);
  }
  for_each(ctx, runs_in<F>(length), Raise<F>{from, exponent, length, to});
  call.finish();
}

template <class F>
struct FillPowerShares {
  F base;
  F first;
  std::size_t length;
  Shares runs;
  Strided<F> out;
  F ratio = raised(base, runs.step() * run_length<F>);

  VERGLAS_HD void operator()(std::size_t share) const {
    std::size_t run = runs.first(share);
    F value = product_of(first, raised(base, run * run_length<F>));
    VERGLAS_NO_UNROLL
    for (std::size_t left = runs.length(share); left > 0; --left, run += runs.step()) {
      Run<F> values;
      values.at[0] = value;
      VERGLAS_UNROLL
      for (std::size_t k = 1; k < run_length<F>; ++k) values.at[k] = product_of(values.at[k - 1], base);
      out.set_run(run * run_length<F>, length, values);
      value = product_of(value, ratio);
    }
  }
};

template <class F>
void Vectors<F>::powers(const Context& ctx, const F& base, const F& first, View<F> out) {
  ArrayCall call{ctx, "powers", Aliasing::none};
  const auto piece = [&](const Context& lane, Range range) {
    powers(lane, base, first * raised(base, range.first), range.of(out));
  };
  if (mapped_in_pieces(ctx, "powers", out, {}, 0, piece)) return;
  const Strided<F> to = call.output(out);
  if constexpr (SmallField<F>) {
    if (worth_packing(ctx, out.size())) return PackedVectors<F>::powers(ctx, base, first, out.size(), to);
  }
  constexpr std::size_t worth_a_power = 16;
  const Shares runs = Shares::of(ctx, runs_in<F>(out.size()), worth_a_power / run_length<F>);
  for_each(ctx, runs.count, FillPowerShares<F>{base, first, out.size(), runs, to});
  call.finish();
}

}  // namespace verglas::detail
