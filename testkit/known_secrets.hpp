// Setups and keys from secrets that anyone can compute. They are for tests and benchmarks alone.
#pragma once

#include <cstddef>
#include <vector>

#include "testkit/inputs.hpp"
#include "verglas/ntt.hpp"
#include "verglas/points.hpp"
#include "verglas/vector.hpp"

namespace verglas::testkit {

/// Each scalar times the generator.
template <class G>
std::vector<Affine<G>> times_generator(const Context& ctx, const std::vector<typename G::Scalar>& scalars) {
  const points::FixedBase<G> generator{ctx, Affine<G>::generator(), {.expected_scalars = scalars.size()}};
  std::vector<Affine<G>> products(scalars.size());
  points::multiply(ctx, scalars, generator, products);
  return products;
}

template <class F>
std::vector<F> powers_of(const Context& ctx, const F& base, std::size_t count) {
  std::vector<F> powers(count);
  vec::powers(ctx, base, powers);
  return powers;
}

/// The value at tau of each Lagrange polynomial of a domain.
template <class F>
std::vector<F> lagrange_values(const Context& ctx, const F& tau, std::size_t size, RootPreset preset) {
  std::vector<F> values = powers_of(ctx, tau, size);
  inverse_ntt(ctx, Domain<F>{ctx, size, preset}, values);
  return values;
}

}  // namespace verglas::testkit
