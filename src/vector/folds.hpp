// Sums, products, inner products and prefixes.
#pragma once

#include <cstddef>

#include "runtime/fold.hpp"
#include "vector/checks.hpp"
#include "vector/packed.hpp"
#include "vector/values.hpp"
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
  VERGLAS_INLINE static F combine(const F& a, const F& b) { return product_of(a, b); }
};

/// Each vector of a batch, times one vector, element by element. A is F, or its prime field.
template <class A, class F>
struct Products {
  static constexpr std::size_t run_length = detail::run_length<A>;

  Strided<const A> batch;
  Values<F> factors;

  bool interleaved() const { return batch.interleaved(); }
  VERGLAS_INLINE Products vector(std::size_t v) const { return {batch.vector(v), factors}; }

  VERGLAS_INLINE Run<F, run_length> run(std::size_t first, std::size_t end) const {
    const Run<A> values = batch.run(first, end);
    Run<F, run_length> products = factors.template run<run_length>(first, end);
    VERGLAS_UNROLL
    for (std::size_t k = 0; k < run_length; ++k) {
      if constexpr (std::is_same_v<A, F>) {
        products.at[k] = factors.times(values.at[k], products.at[k]);
      } else {
        products.at[k] = products.at[k] * values.at[k];
      }
    }
    return products;
  }
};

/// Takes the inner products in SIMD lanes if that is worth it, and says whether it has.
template <class A, class F>
bool packed_inner_products(ArrayCall& call, Strided<const A> a, std::size_t vectors, const Values<F>& b,
                           std::size_t length, Strided<F> out) {
  if constexpr (SmallField<F>) {
    if (vectors == 0 || !worth_packing(call.ctx(), a.interleaved() ? vectors * length : length)) return false;
    constexpr std::size_t degree = degree_of<A>;
    const Strided<const PrimeOf<F>> coefficients{reinterpret_cast<const PrimeOf<F>*>(a.data),
                                                 degree * a.stride, degree * a.vector_stride};
    PackedVectors<F>::inner_product(call, coefficients, degree, vectors, b, length, out);
  }
  return SmallField<F>;
}

template <class F>
void Vectors<F>::fold(const Context& ctx, Operator op, Batch<const F> a, View<F> out) {
  const char* name = op == Operator::add ? "sum" : "product";
  check_result_count(name, a.count(), out.size());
  ArrayCall call{ctx, name, Aliasing::none};
  const auto half = [&](const Batch<const F>& part, Range /*positions*/, View<F> results) {
    fold(ctx, op, part, results);
  };
  if (folded_in_pieces(ctx, name, op, a, std::nullopt, out, half)) return;
  const Strided<F> to = call.output(out);
  const Strided<const F> from = call.input(a, "the input");
  if (op == Operator::multiply) {
    detail::fold<Multiplication<F>>(call, from, a.count(), a.length(), to);
  } else if (!packed_inner_products(call, from, a.count(), Values<F>::all(F::one()), a.length(), to)) {
    detail::fold<Addition<F>>(call, from, a.count(), a.length(), to);
  }
  call.finish();
}

template <class A, class F>
void inner_products(const Context& ctx, const Batch<const A>& a, const vec::Operand<F>& b,
                    const View<F>& out) {
  check_result_count("inner_product", a.count(), out.size());
  check_inner_product(a.count(), a.length(), length_of(b, a.length()));
  ArrayCall call{ctx, "inner_product", Aliasing::none};
  const auto half = [&](const Batch<const A>& part, Range positions, View<F> results) {
    inner_products(ctx, part, part_of(b, positions), results);
  };
  if (folded_in_pieces(ctx, "inner_product", Operator::add, a, array_of(b, "b"), out, half)) return;
  const Strided<F> to = call.output(out);
  const Products<A, F> products{call.input(a, "a"), Values<F>::of(call, b, "b")};
  if (!packed_inner_products(call, products.batch, a.count(), products.factors, a.length(), to)) {
    fold<Addition<F>>(call, products, a.count(), a.length(), to);
  }
  call.finish();
}

template <class F>
void Vectors<F>::inner_product(const Context& ctx, Batch<const F> a, const Operand& b, View<F> out) {
  inner_products(ctx, a, b, out);
}

template <class F>
void Vectors<F>::prime_inner_product(const Context& ctx, Batch<const Prime> a, const Operand& b,
                                     View<F> out) {
  inner_products(ctx, a, b, out);
}

template <class F>
void Vectors<F>::prefix(const Context& ctx, Operator op, View<const F> a, View<F> out, vec::Prefix kind) {
  const char* name = op == Operator::add ? "prefix_sum" : "prefix_product";
  ArrayCall call{ctx, name, Aliasing::same_array};
  call.require_length("the input", a.size(), out.size());
  if (scanned_in_pieces(ctx, name, op, a, out, kind)) return;
  const Strided<F> to = call.output(out);
  const auto run = op == Operator::add ? scan<Addition<F>> : scan<Multiplication<F>>;
  run(call, call.input(a, "the input"), a.size(), kind == vec::Prefix::inclusive, to);
  call.finish();
}

}  // namespace verglas::detail
