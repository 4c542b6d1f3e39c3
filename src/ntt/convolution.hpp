// Products of polynomials, by two forward transforms and one inverse.
#pragma once

#include <bit>
#include <cstddef>

#include "runtime/residence.hpp"
#include "verglas/ntt.hpp"
#include "verglas/runtime/detail/call.hpp"
#include "verglas/vector.hpp"

namespace verglas::detail {

template <class F>
void require_transform_length(const char* caller, std::size_t length, const Domain<F>& domain) {
  require(std::has_single_bit(length), caller, ": the length, ", length, ", is not a power of two");
  require(length <= domain.size(), caller, ": the length, ", length, ", is beyond the domain's size, ",
          domain.size());
}

/// The polynomial's values at the `length` roots of unity, in bit-reversed order.
template <class F>
Buffer<F> evaluations(const Context& ctx, const Domain<PrimeOf<F>>& domain, View<const F> coefficients,
                      std::size_t length) {
  Buffer<F> values{ctx, length};
  if (coefficients.size() < length || !is_resident(ctx, coefficients)) {
    verglas::copy(ctx, coefficients, values.view().first(coefficients.size()));
    fill_zero(ctx, values.view().slice(coefficients.size(), length - coefficients.size()));
    coefficients = values;
  }
  ntt(ctx, domain, coefficients, values, {.order = Order::to_bit_reversed});
  return values;
}

template <class F>
Buffer<F> product_evaluations(const Context& ctx, const Domain<PrimeOf<F>>& domain, View<const F> a,
                              View<const F> b, std::size_t length) {
  Buffer<F> products = evaluations(ctx, domain, a, length);
  const Buffer<F> factors = evaluations(ctx, domain, b, length);
  vec::multiply(ctx, products, factors, products);
  return products;
}

template <class F>
void Transforms<F>::convolve(const Context& ctx, const Domain<PrimeOf<F>>& domain, View<const F> a,
                             View<const F> b, View<F> product) {
  const Call call{ctx, "convolve"};
  call.require_device(domain.device(), "the domain");
  call.use(a, "a");
  call.use(b, "b");
  call.use(product, "the product");
  const std::size_t length = product.size();
  require_transform_length("convolve", length, domain);
  require(a.size() <= length && b.size() <= length, "convolve: factors of ", a.size(), " and ", b.size(),
          " coefficients do not fit a product of ", length);

  const Buffer<F> values = product_evaluations(ctx, domain, a, b, length);
  inverse_ntt(ctx, domain, values, product, {.order = Order::from_bit_reversed});
}

template <class F>
Buffer<F> Transforms<F>::multiply(const Context& ctx, const Domain<PrimeOf<F>>& domain, View<const F> a,
                                  View<const F> b) {
  const Call call{ctx, "multiply_polynomials"};
  call.require_device(domain.device(), "the domain");
  call.use(a, "a");
  call.use(b, "b");
  if (a.empty() || b.empty()) return {ctx, 0};
  const std::size_t count = a.size() + b.size() - 1;
  require(count <= domain.size(), "multiply_polynomials: the product has ", count,
          " coefficients, which is beyond the domain's size, ", domain.size());

  Buffer<F> values = product_evaluations(ctx, domain, a, b, std::bit_ceil(count));
  inverse_ntt(ctx, domain, values, {.order = Order::from_bit_reversed});
  return count == values.size() ? std::move(values) : upload(ctx, values.view().first(count));
}

}  // namespace verglas::detail
