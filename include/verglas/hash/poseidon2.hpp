// The Poseidon2 permutation (Grassi, Khovratovich and Schofnegger, 2023).
#pragma once

#include <string_view>
#include <vector>

#include "verglas/hash/poseidon.hpp"

namespace verglas {

/// The 4 x 4 matrix M from which the external layer is built. Widths 2 and 3 have none.
enum class Poseidon2Block {
  authors,  ///< [5 7 1 3; 4 6 1 1; 1 3 5 7; 1 1 4 6]. At width 4 the layer is M.
  plonky3,  ///< [2 3 1 1; 1 2 3 1; 1 1 2 3; 3 1 1 2]. At width 4 the layer is 2 M, as in Plonky3.
};

template <class F>
struct Poseidon2Parameters {
  PoseidonShape shape;
  Poseidon2Block block = Poseidon2Block::authors;
  /// One for each S-box, in the order of the rounds: `width` for a full round, and one for a partial one.
  std::vector<F> round_constants;
  /// The internal layer takes x[i] to diagonal[i] x[i] + the sum of x. It must be invertible.
  std::vector<F> diagonal;
};

namespace detail {

template <class F>
struct Poseidon2 {
  static std::vector<F> grain(const PoseidonShape& shape);
  static Poseidon2Parameters<F> preset(std::string_view name);
  static Permutation<F> make(const Context& ctx, const Poseidon2Parameters<F>& parameters,
                             const PoseidonOverrides& overrides);
};

}  // namespace detail

/// The round constants that the authors' script draws from the Grain generator.
template <FieldOfPrimeOrder F>
std::vector<F> grain_poseidon2_constants(const PoseidonShape& shape) {
  return detail::Poseidon2<F>::grain(shape);
}

/// The parameters of Hasher<F>{ctx, name}, for a name that starts with "poseidon2-".
template <FieldOfPrimeOrder F>
Poseidon2Parameters<F> poseidon2_preset(std::string_view name) {
  return detail::Poseidon2<F>::preset(name);
}

/// The permutation, for a width of 2, 3, 4, 8, 12, 16, 20 or 24. It waits for its tables to reach the device.
template <FieldOfPrimeOrder F>
Permutation<F> poseidon2(const Context& ctx, const Poseidon2Parameters<F>& parameters) {
  return detail::Poseidon2<F>::make(ctx, parameters, {});
}

}  // namespace verglas
