// The shape of a Merkle tree, on which a prover and a verifier agree.
#pragma once

#include <cstddef>

namespace verglas {

/// What stands in for the missing nodes, when the leaves are not a power of the arity.
enum class MerklePadding {
  zero_digests,   ///< A digest of zeros, on every level, as in Plonky3.
  zero_subtrees,  ///< The tree is as if its leaves' digests went on with zeros, as in Ethereum's SSZ.
  zero_leaves,    ///< The tree is as if its leaves went on with rows of zeros.
};

struct MerkleOptions {
  int arity = 2;
  /// The commitment is the level this far below the root, or the leaves' digests if the tree is shorter.
  int cap_height = 0;
  MerklePadding padding = MerklePadding::zero_digests;
  /// Keeps only so many levels, from the cap down; 0 for all. Openings rebuild what they need of the rest.
  int kept_levels = 0;
};

struct MatrixShape {
  std::size_t height;
  std::size_t width;  ///< In elements of the hasher's input: an extension's count as their coefficients.

  bool operator==(const MatrixShape&) const = default;
};

}  // namespace verglas
