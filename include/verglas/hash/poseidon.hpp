// The Poseidon permutation (Grassi, Khovratovich, Rechberger, Roy and Schofnegger, 2019).
#pragma once

#include <string_view>
#include <vector>

#include "verglas/hash.hpp"

namespace verglas {

inline constexpr int max_poseidon_width = 17;

/// The sizes of a Poseidon or a Poseidon2. The library does not judge whether the rounds are enough.
struct PoseidonShape {
  int width = 0;
  int exponent = 0;  ///< Of the S-box. It is at least 3, and shares no factor with p - 1.
  /// Half come before the partial rounds, and half after. Neither count may exceed 1023.
  int full_rounds = 0;
  int partial_rounds = 0;  ///< Their S-box is on element 0.

  friend constexpr bool operator==(const PoseidonShape&, const PoseidonShape&) = default;
};

/// As in the paper, a round adds its constants, applies the S-boxes, and multiplies by the matrix.
template <class F>
struct PoseidonParameters {
  PoseidonShape shape;
  std::vector<F> round_constants;  ///< `width` for every round, the partial ones too.
  std::vector<F> mds;              ///< Row-major, and invertible. The state is a column on its right.
};

/// The form of Filecoin's Neptune and of ICICLE 2. Here the state is a row, on the left of each matrix.
template <class F>
struct OptimisedPoseidonParameters {
  PoseidonShape shape;
  /// `width` that are added first, then one that is added after each S-box, but for those of the last round.
  std::vector<F> round_constants;
  std::vector<F> mds;                ///< Row-major.
  std::vector<F> pre_sparse_matrix;  ///< Replaces `mds` in the last full round before the partial ones.
  /// For each partial round, the first column and then the rest of the first row. The rest is the identity's.
  std::vector<F> sparse_matrices;
};

enum class GrainFlavour {
  authors,   ///< The authors' script, which also draws the points of a Cauchy matrix.
  filecoin,  ///< The seed has 1 for the S-box, and entry (i, j) of the matrix is 1 / (i + j + width).
};

struct GrainOptions {
  GrainFlavour flavour = GrainFlavour::authors;
  int field_bits = 0;  ///< The bits of each draw; 0 for those of the modulus.
};

namespace detail {

/// Lets tests force the choices of kernel that are otherwise made from the parameters and the card.
struct PoseidonOverrides {
  enum class Pipe { best, integer, floating };

  bool general_kernel = false;
  Pipe plonky2_pipe = Pipe::best;
};

template <class F>
struct Poseidon {
  static PoseidonParameters<F> grain(const PoseidonShape& shape, const GrainOptions& options);
  static PoseidonParameters<F> preset(std::string_view name, int inputs);
  static Permutation<F> make(const Context& ctx, const PoseidonParameters<F>& parameters,
                             const PoseidonOverrides& overrides);
  static Permutation<F> make_unchecked(const Context& ctx, const OptimisedPoseidonParameters<F>& parameters);
};

}  // namespace detail

/// Constants from the paper's Grain generator. It takes the first matrix that is defined, without the
/// script's search for subspace trails.
template <FieldOfPrimeOrder F>
PoseidonParameters<F> grain_poseidon(const PoseidonShape& shape, const GrainOptions& options = {}) {
  return detail::Poseidon<F>::grain(shape, options);
}

/// The parameters of Hasher<F>{ctx, name, inputs}, for a name that starts with "poseidon-".
template <FieldOfPrimeOrder F>
PoseidonParameters<F> poseidon_preset(std::string_view name, int inputs = 0) {
  return detail::Poseidon<F>::preset(name, inputs);
}

/// The permutation, for a width from 2 to 17. It derives the sparse form of the rounds, and waits for its
/// tables to reach the device.
template <FieldOfPrimeOrder F>
Permutation<F> poseidon(const Context& ctx, const PoseidonParameters<F>& parameters) {
  return detail::Poseidon<F>::make(ctx, parameters, {});
}

/// Takes the exponent on trust, so the map may not be a permutation. It is for matching hashes that exist
/// already, such as ICICLE's fifth power on BLS12-377. The matrices must still be invertible.
template <FieldOfPrimeOrder F>
Permutation<F> unchecked_poseidon_from_optimised(const Context& ctx,
                                                 const OptimisedPoseidonParameters<F>& parameters) {
  return detail::Poseidon<F>::make_unchecked(ctx, parameters);
}

}  // namespace verglas
