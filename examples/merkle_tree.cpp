// Commits to a matrix as Plonky2 does, answers queries, and checks the answers as a verifier would.

#include <iostream>
#include <vector>
#include <verglas/verglas.hpp>

namespace vg = verglas;
using F = vg::Goldilocks;

int main() try {
  constexpr std::size_t height = 1 << 12;
  constexpr std::size_t width = 20;
  constexpr vg::MerkleOptions options{.cap_height = 4};

  // Each column is contiguous, as it is after an extension. A leaf is a row, and nothing is transposed.
  const vg::Context ctx;
  const vg::Buffer<F> matrix = vg::upload(ctx, vg::random_elements<F>(height * width, 1));
  const auto leaves = vg::columns(matrix, height);
  const vg::MerkleTree tree{ctx, vg::Hasher<F>{ctx, "poseidon-plonky2"}, leaves, options};
  const std::vector<F> cap = tree.cap(ctx);
  const std::vector<std::size_t> queries{7, 2024, 4095};
  auto openings = tree.open(ctx, leaves, queries);

  // The verifier needs no card: only the hash, the shape and the cap.
  const vg::MerkleVerifier verifier{
      vg::Hasher<F>{vg::Context{"cpu"}, "poseidon-plonky2"}, {{height, width}}, options};
  bool right = true;
  for (std::size_t i = 0; i < queries.size(); ++i) {
    right = right && openings[i].index == queries[i] && verifier.verify(cap, openings[i]);
    openings[i].rows[0][0] += F::one();
    right = right && !verifier.verify(cap, openings[i]);
  }
  std::cout << cap[0] << (right ? ": right\n" : ": WRONG\n");
  return right ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
