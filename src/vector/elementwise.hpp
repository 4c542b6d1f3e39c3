// Operations whose output i depends on input i alone.
#pragma once

#include <cstddef>

#include "runtime/arrays.hpp"
#include "runtime/shares.hpp"
#include "verglas/field/power.hpp"
#include "verglas/runtime/for_each.hpp"
#include "verglas/vector.hpp"

namespace verglas::detail {

inline void require_length(const char* caller, const char* argument, std::size_t length,
                           std::size_t output_length) {
  require(length == output_length, caller, ": ", argument, " has ", length, " elements and the output ",
          output_length);
}

/// An Operand, as a functor sees it.
template <class F>
struct Values {
  Strided<const F> array;
  F element;

  VERGLAS_INLINE F operator[](std::size_t i) const { return array.data != nullptr ? array[i] : element; }
};

template <class F>
struct Combine {
  Operator op;
  Values<F> a;
  Values<F> b;
  Strided<F> out;

  VERGLAS_HD void operator()(std::size_t i) const {
    const F x = a[i];
    const F y = b[i];
    if (op == Operator::multiply) {
      out.set(i, x * y);
    } else {
      out.set(i, op == Operator::add ? x + y : x - y);
    }
  }
};

/// Montgomery's trick, with one inversion for each share. Zeros stay out of the product.
template <class F>
struct DivideShares {
  Values<F> numerators;
  bool all_ones;
  Strided<const F> denominators;
  Shares shares;
  Strided<F> products;  ///< Of the denominators before each. It may be `out` if no input is.
  Strided<F> out;

  VERGLAS_HD void operator()(std::size_t share) const {
    const std::size_t length = shares.length(share);
    std::size_t i = shares.first(share);
    F product = F::one();
    VERGLAS_NO_UNROLL
    for (std::size_t k = 0; k < length; ++k, i += shares.step()) {
      const F denominator = denominators[i];
      products.set(i, product);
      if (!denominator.is_zero()) product *= denominator;
    }
    F inverse = product.inverse();
    VERGLAS_NO_UNROLL
    for (std::size_t k = 0; k < length; ++k) {
      i -= shares.step();
      const F denominator = denominators[i];
      F quotient = inverse * products[i];
      if (!all_ones) quotient *= numerators[i];
      out.set(i, denominator.is_zero() ? F{} : quotient);
      if (!denominator.is_zero()) inverse *= denominator;
    }
  }
};

template <class F>
void Vectors<F>::combine(const Context& ctx, Operator op, const Operand& a, const Operand& b, View<F> out) {
  constexpr const char* names[] = {"add", "subtract", "multiply", "divide"};
  const char* name = names[static_cast<int>(op)];
  if (a.array()) require_length(name, "a", a.array()->size(), out.size());
  if (b.array()) require_length(name, "b", b.array()->size(), out.size());
  ArrayCall call{ctx, name, Aliasing::same_array};
  const Strided<F> to = call.output(out);
  const auto values = [&](const Operand& operand, const char* argument) {
    return Values<F>{operand.array() ? call.input(*operand.array(), argument) : Strided<const F>{},
                     operand.element()};
  };
  const Values<F> x = values(a, "a");
  const Values<F> y = values(b, "b");

  if (op != Operator::divide) {
    for_each(ctx, out.size(), Combine<F>{op, x, y, to});
  } else if (!b.array()) {
    for_each(ctx, out.size(), Combine<F>{Operator::multiply, x, {{}, y.element.inverse()}, to});
  } else {
    constexpr std::size_t worth_an_inversion = 16;
    const Shares shares = Shares::of(ctx, out.size(), worth_an_inversion);
    const bool in_place = to.data == x.array.data || to.data == y.array.data;
    const Strided<F> products = in_place ? Strided<F>{call.scratch<F>(out.size()).data()} : to;
    for_each(ctx, shares.count,
             DivideShares<F>{x, !a.array() && x.element == F::one(), y.array, shares, products, to});
  }
  call.finish();
}

template <class From, class To, class Map>
struct MapElements {
  Strided<const From> input;
  Strided<To> output;
  Map map;

  VERGLAS_HD void operator()(std::size_t i) const { output.set(i, map(input[i])); }
};

template <class From, class To, class Map>
void map_elements(const Context& ctx, const char* name, View<const From> input, View<To> output,
                  const Map& map) {
  require_length(name, "the input", input.size(), output.size());
  ArrayCall call{ctx, name, Aliasing::same_array};
  const Strided<To> to = call.output(output);
  for_each(ctx, output.size(), MapElements<From, To, Map>{call.input(input, "the input"), to, map});
  call.finish();
}

template <class F>
struct Raise {
  typename PrimeOf<F>::Integer exponent;

  VERGLAS_HD F operator()(const F& base) const {
    // The window for one word has a smaller table, which a short exponent does not pay back.
    return exponent.bit_length() <= 64 ? verglas::power(base, exponent.word[0])
                                       : verglas::power(base, exponent);
  }
};

template <class F>
struct Convert {
  VERGLAS_HD F operator()(const typename PrimeOf<F>::Integer& integer) const {
    return embed<F>(PrimeOf<F>{integer});
  }
  VERGLAS_HD typename PrimeOf<F>::Integer operator()(const F& element) const {
    return coefficient(element, 0).integer();
  }
};

template <class F>
void Vectors<F>::power(const Context& ctx, View<const F> a, const Integer& exponent, View<F> out) {
  map_elements(ctx, "power", a, out, Raise<F>{exponent});
}

template <class F>
void Vectors<F>::from_integers(const Context& ctx, View<const Integer> integers, View<F> out) {
  map_elements(ctx, "from_integers", integers, out, Convert<F>{});
}

template <class F>
void Vectors<F>::to_integers(const Context& ctx, View<const F> a, View<Integer> out) {
  map_elements(ctx, "to_integers", a, out, Convert<F>{});
}

template <class F>
struct FillPowerShares {
  F base;
  F first;
  Shares shares;
  Strided<F> out;
  F ratio = verglas::power(base, shares.step());

  VERGLAS_HD void operator()(std::size_t share) const {
    std::size_t i = shares.first(share);
    F value = first * verglas::power(base, i);
    VERGLAS_NO_UNROLL
    for (std::size_t left = shares.length(share); left > 0; --left, i += shares.step(), value *= ratio)
      out.set(i, value);
  }
};

template <class F>
void Vectors<F>::powers(const Context& ctx, const F& base, const F& first, View<F> out) {
  constexpr std::size_t worth_a_power = 16;
  ArrayCall call{ctx, "powers", Aliasing::none};
  const Shares shares = Shares::of(ctx, out.size(), worth_a_power);
  for_each(ctx, shares.count, FillPowerShares<F>{base, first, shares, call.output(out)});
  call.finish();
}

}  // namespace verglas::detail
