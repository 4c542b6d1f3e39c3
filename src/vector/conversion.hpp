// Plain integers to elements, and back.
#pragma once

#include <cstddef>

#include "vector/checks.hpp"
#include "vector/elementwise.hpp"

namespace verglas::detail {

template <class F>
constexpr vec::Plain<F> stored_form(const F& element) {
  if constexpr (SmallField<F>) {
    return element.stored();
  } else {
    return element.montgomery();
  }
}

/// For a field whose stored form is the plain one.
template <class F>
struct ReduceWords {
  Strided<const F> words;
  std::size_t length;
  Strided<F> out;

  VERGLAS_HD void operator()(std::size_t run) const {
    Run<F> values = words.run(run * run_length<F>, length);
    VERGLAS_UNROLL
    for (F& value : values.at) value = F{value.stored()};
    out.set_run(run * run_length<F>, length, values);
  }
};

/// Reads the words of `input` as elements of the prime field F, which are stored as x R. So a product by R
/// converts from integers, of which Montgomery's product takes any, and a product by 1 / R converts to them.
template <class F>
void convert(const Context& ctx, bool to_integers, View<const F> input, View<F> output) {
  constexpr vec::Plain<F> radix = stored_form(F::one());
  const char* name = to_integers ? "to_integers" : "from_integers";
  ArrayCall call{ctx, name, Aliasing::same_array};
  const auto piece = [&](const Context& lane, Range range) {
    convert(lane, to_integers, range.of(input), range.of(output));
  };
  if (mapped_in_pieces(ctx, name, output, {NamedArray{input, "the input"}}, 0, piece)) return;
  const Strided<F> to = call.output(output);
  const Strided<const F> from = call.input(input, "the input");
  if constexpr (radix == vec::Plain<F>{1}) {
    for_each(ctx, runs_in<F>(output.size()), ReduceWords<F>{from, output.size(), to});
  } else {
    static const F factors[] = {F{radix}, F{radix}.inverse()};
    combine_values(ctx, Operator::multiply, {from}, Values<F>::all(factors[to_integers ? 1 : 0]),
                   output.size(), to);
  }
  call.finish();
}

/// Calls convert(integers, coefficients) on matching parts of the two arrays.
template <class Coefficient, class Plain, class F, class Convert>
void for_each_part(const View<Plain>& integers, const View<F>& elements, const Convert& convert) {
  constexpr std::size_t degree = sizeof(F) / sizeof(Coefficient);
  if (Bytes{elements}.contiguous()) return convert(integers, reinterpreted<Coefficient>(elements));
  for (std::size_t c = 0; c < degree; ++c) {
    convert(integers.slice(c, elements.size(), degree),
            View<Coefficient>{reinterpret_cast<Coefficient*>(elements.data()) + c, elements.size(),
                              elements.location(), elements.stride() * degree});
  }
}

template <class F>
void Vectors<F>::from_integers(const Context& ctx, View<const Plain> integers, View<F> out) {
  const Call call{ctx, "from_integers"};
  check_conversion("from_integers", integers, out);
  if constexpr (ExtensionField<F>) {
    call.use(out, "the output");
    for_each_part<Prime>(integers, out, [&](View<const Plain> from, View<Prime> to) {
      Vectors<Prime>::from_integers(ctx, from, to);
    });
  } else {
    convert(ctx, false, reinterpreted<const F>(integers), out);
  }
}

template <class F>
void Vectors<F>::to_integers(const Context& ctx, View<const F> a, View<Plain> out) {
  const Call call{ctx, "to_integers"};
  check_conversion("to_integers", out, a);
  if constexpr (ExtensionField<F>) {
    for_each_part<const Prime>(
        out, a, [&](View<Plain> to, View<const Prime> from) { Vectors<Prime>::to_integers(ctx, from, to); });
  } else {
    convert(ctx, true, a, reinterpreted<F>(out));
  }
}

}  // namespace verglas::detail
