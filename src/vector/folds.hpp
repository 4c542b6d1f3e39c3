// Sums, products, inner products and prefixes.
#pragma once

#include <cstddef>

#include "runtime/fold.hpp"
#include "vector/elementwise.hpp"
#include "verglas/vector.hpp"

namespace verglas::detail {

template <class F>
struct Addition {
  using Value = F;
  VERGLAS_INLINE static F identity() { return F{}; }
  VERGLAS_INLINE static F combine(const F& a, const F& b) { return a + b; }
};

template <class F>
struct Multiplication {
  using Value = F;
  VERGLAS_INLINE static F identity() { return F::one(); }
  VERGLAS_INLINE static F combine(const F& a, const F& b) { return a * b; }
};

/// Each vector of a batch, times one vector, element by element.
template <class F>
struct Products {
  Strided<const F> batch;
  Strided<const F> factors;

  VERGLAS_INLINE Products vector(std::size_t v) const { return {batch.vector(v), factors}; }
  VERGLAS_INLINE F operator[](std::size_t i) const { return batch[i] * factors[i]; }
};

inline void require_result_count(const char* caller, std::size_t vectors, std::size_t results) {
  require(vectors == results, caller, ": there are ", vectors, " vectors, but room for ", results,
          " results");
}

template <class F>
void Vectors<F>::fold(const Context& ctx, Operator op, Batch<const F> a, View<F> out) {
  const char* name = op == Operator::add ? "sum" : "product";
  require_result_count(name, a.count(), out.size());
  ArrayCall call{ctx, name, Aliasing::none};
  const Strided<F> to = call.output(out);
  const Strided<const F> from = call.input(a, "the input");
  if (op == Operator::add) {
    detail::fold<Addition<F>>(call, from, a.count(), a.length(), to);
  } else {
    detail::fold<Multiplication<F>>(call, from, a.count(), a.length(), to);
  }
  call.finish();
}

template <class F>
void Vectors<F>::inner_product(const Context& ctx, Batch<const F> a, View<const F> b, View<F> out) {
  require_result_count("inner_product", a.count(), out.size());
  require(a.count() == 0 || a.length() == b.size(), "inner_product: a has length ", a.length(), " and b ",
          b.size());
  ArrayCall call{ctx, "inner_product", Aliasing::none};
  const Strided<F> to = call.output(out);
  detail::fold<Addition<F>>(call, Products<F>{call.input(a, "a"), call.input(b, "b")}, a.count(), a.length(),
                            to);
  call.finish();
}

template <class F>
void Vectors<F>::prefix(const Context& ctx, Operator op, View<const F> a, View<F> out, vec::Prefix kind) {
  const char* name = op == Operator::add ? "prefix_sum" : "prefix_product";
  require_length(name, "the input", a.size(), out.size());
  ArrayCall call{ctx, name, Aliasing::same_array};
  const Strided<F> to = call.output(out);
  const auto run = op == Operator::add ? scan<Addition<F>> : scan<Multiplication<F>>;
  run(call, call.input(a, "the input"), a.size(), kind == vec::Prefix::inclusive, to);
  call.finish();
}

}  // namespace verglas::detail
