// Roots of unity, as each ecosystem chooses them.
#pragma once

#include <bit>
#include <cstddef>

#include "verglas/base/error.hpp"
#include "verglas/field/power.hpp"

namespace verglas {

/// Each takes the root of order n to be g^((p - 1) / n), for its own non-square g.
enum class RootPreset {
  standard,  ///< g is F::generator(), as in arkworks, Plonky3 and Ethereum's KZG.
  snarkjs,   ///< g is the smallest non-square. It differs from the standard on BLS12-381.
  halo2,     ///< g is the generator of halo2curves. It differs from the standard on BN254.
  plonky2,   ///< g is Plonky2's generator. It differs from the standard on Goldilocks.
};

namespace detail {

template <class F>
constexpr F preset_generator(RootPreset preset) {
  if (preset == RootPreset::snarkjs) {
    F candidate{2};
    while (power(candidate, F::modulus() >> 1) == F::one()) candidate += F::one();
    return candidate;
  }
  if constexpr (requires { F::Parameters::halo2_generator; }) {
    if (preset == RootPreset::halo2) return F{F::Parameters::halo2_generator};
  }
  if constexpr (requires { F::Parameters::plonky2_generator; }) {
    if (preset == RootPreset::plonky2) return F{F::Parameters::plonky2_generator};
  }
  return F::generator();
}

/// log2(size). Throws unless F has a subgroup of that power-of-two size.
template <class F>
constexpr int subgroup_log_size(std::size_t size) {
  require(std::has_single_bit(size), "size: ", size, " is not a power of two");
  const int log_size = std::countr_zero(size);
  require(log_size <= F::two_adicity, "size: 2^", log_size, " is beyond the two-adicity of ", F::name,
          ", which is ", F::two_adicity);
  return log_size;
}

}  // namespace detail

/// The preset's root of order `size`, a power of two. Throws if the field has none.
template <class F>
constexpr F root_of_unity(std::size_t size, RootPreset preset = RootPreset::standard) {
  const int log_size = detail::subgroup_log_size<F>(size);
  return squared_repeatedly(two_adic_root(detail::preset_generator<F>(preset)), F::two_adicity - log_size);
}

}  // namespace verglas
