// Leaves for large Merkle trees, and a cheap check of those trees.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "testkit/inputs.hpp"
#include "verglas/merkle.hpp"

namespace verglas::testkit {

/// A matrix of uniform elements, made on the device. They repeat after a prime number of them, so that in
/// either layout no two of up to 2^24 rows are equal.
template <class F>
Buffer<F> distinct_rows(const Context& ctx, std::size_t height, std::size_t width) {
  constexpr std::size_t period = (1 << 24) + 43;
  return upload_repeated(ctx, uniform_elements<F>(std::min(period, height * width), 1), height * width);
}

/// Whether the first leaf, the last, and 200 others open to their rows and verify on the host.
template <class F, class Digest>
bool openings_verify(const Context& ctx, const MerkleTree<F, Digest>& tree, const Batch<const F>& leaves) {
  std::vector<std::size_t> indices{0, leaves.count() - 1};
  for (SeededRandom random{2}; indices.size() < 202;) indices.push_back(random() % leaves.count());
  const std::vector<Digest> cap = tree.cap(ctx);
  return std::ranges::all_of(tree.open(ctx, leaves, indices), [&](const MerkleOpening<F, Digest>& opening) {
    return opening.rows[0] == download(ctx, leaves[opening.index]) && tree.verifier().verify(cap, opening);
  });
}

}  // namespace verglas::testkit
