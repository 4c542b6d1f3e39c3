// ICICLE's trees, a level at a time. Unlike a MerkleTree, they pad the bottom level to a power of the arity,
// and hash a shorter matrix's rows with the hasher of the nodes.

#include <algorithm>
#include <bit>
#include <cstring>

#include "functions.hpp"
#include "hashers.hpp"

namespace verglas::icicle {
namespace {

struct Tree {
  const Hasher& leaf_hasher;
  const Hasher& node_hasher;
  Absorb leaf_mode;
  std::size_t digest_length;  ///< In the hashers' elements.
  std::size_t height;         ///< In edges.
  /// The matrices that enter at each level, from the bottom: the caller's, as batches of their rows.
  std::vector<std::vector<Array>> entering;
};

std::size_t nodes_at(std::size_t depth, std::size_t arity) {
  require(arity >= 2, "the arity must be at least 2, not ", arity);
  std::size_t nodes = 1;
  while (depth-- > 0) nodes = times(nodes, arity);
  return nodes;
}

/// A digest for each of `count` nodes, with zeros past the last row. Rows reach the device a piece at a time.
Array digest_rows(const Call& call, const Hasher& hasher, Absorb mode, std::span<const Array> matrices,
                  std::size_t count, std::size_t length) {
  constexpr std::size_t most_rows = std::size_t{1} << 20;
  constexpr std::size_t most_bytes = std::size_t{1} << 30;
  const Type& element = *hasher.shape.element;
  std::size_t row_bytes = 1;
  for (const Array& matrix : matrices) row_bytes += matrix.width() * element.bytes;
  const std::size_t step = std::clamp<std::size_t>(most_bytes / row_bytes, 1, most_rows);

  const std::size_t height = matrices[0].vectors;
  const Array digests = call.scratch(element, count * length);
  for (std::size_t first = 0; first < height; first += step) {
    const std::size_t rows = std::min(step, height - first);
    std::vector<Array> pieces;
    for (const Array& matrix : matrices) {
      pieces.push_back(
          call.to_montgomery(matrix.slice(first * matrix.width(), rows * matrix.width())).batch(rows));
    }
    hasher.hash(call, mode, pieces, digests.slice(first * length, rows * length).batch(rows));
  }
  check(verglas_fill_zero(call.ctx(), digests.slice(height * length, (count - height) * length)));
  return digests.batch(count);
}

Array compress(const Call& call, const Tree& tree, std::span<const Array> children) {
  const std::size_t count = children[0].vectors;
  Array parents = call.scratch(*children[0].element, count * tree.digest_length).batch(count);
  tree.node_hasher.hash(call, Absorb::block, children, parents);
  return parents;
}

void build(Call& call, const Tree& tree, const TreeBuilderConfig& config, void* digests) {
  const std::size_t length = tree.digest_length;
  tree.leaf_hasher.check_lengths(tree.leaf_mode == Absorb::block ? tree.entering[0][0].width() : 0, length);
  tree.node_hasher.check_lengths(times(config.arity, length), length);
  const std::size_t kept =
      config.keep_rows == 0 ? tree.height + 1 : std::min<std::size_t>(config.keep_rows, tree.height + 1);
  std::size_t kept_nodes = 0;
  for (std::size_t depth = 0; depth < kept; ++depth) kept_nodes += nodes_at(depth, config.arity);
  const Array to = call.output(*tree.leaf_hasher.shape.element, digests, times(kept_nodes, length),
                               config.are_outputs_on_device, "the digests");

  Array level = digest_rows(call, tree.leaf_hasher, tree.leaf_mode, tree.entering[0],
                            nodes_at(tree.height, config.arity), length);
  std::size_t written = 0;
  for (std::size_t index = 0; index <= tree.height; ++index) {
    if (index > 0) {
      const Array children = level.batch(level.vectors / config.arity);
      level = compress(call, tree, {&children, 1});
    }
    if (index > 0 && !tree.entering[index].empty()) {
      const Array joined[] = {level, digest_rows(call, tree.node_hasher, Absorb::rows, tree.entering[index],
                                                 level.vectors, length)};
      level = compress(call, tree, joined);
    }
    if (tree.height - index >= kept) continue;
    call.to_standard(level.batch(1), to.slice(written, level.length));
    written += level.length;
  }
  // ICICLE waits for a tree even if it is asynchronous.
  call.finish();
}

void build_over_blocks(const Hasher& bottom, const Hasher& compression, const void* leaves, void* digests,
                       unsigned height, unsigned block_length, std::size_t digest_length,
                       const TreeBuilderConfig& config) {
  Call call{config.ctx};
  const std::size_t count = nodes_at(height, config.arity);
  Tree tree{bottom, compression, Absorb::block, digest_length, height, {}};
  tree.entering.resize(height + 1);
  tree.entering[0].push_back(call.input(*bottom.shape.element, leaves, times(count, block_length),
                                        config.are_inputs_on_device, "the leaves")
                                 .batch(count));
  build(call, tree, config, digests);
}

std::size_t log_rounded_up(std::size_t rows) { return static_cast<std::size_t>(std::bit_width(rows - 1)); }

}  // namespace

cudaError_t build_tree(const char* field, const void* leaves, void* digests, unsigned height,
                       unsigned block_length, const void* compression, const void* bottom_layer,
                       const TreeBuilderConfig* config) {
  return guarded([&] {
    const std::size_t length = non_null(config, "the config").digest_elements;
    build_over_blocks(*published(field, bottom_layer, "the bottom layer's hasher"),
                      *published(field, compression, "the compression hasher"), leaves, digests, height,
                      block_length, length, *config);
  });
}

cudaError_t build_keccak_tree(int bits, const void* leaves, void* digests, unsigned height,
                              unsigned block_length, const TreeBuilderConfig* config) {
  return guarded([&] {
    const std::size_t bytes = non_null(config, "the config").digest_elements * sizeof(std::uint64_t);
    const SharedHasher hasher = keccak_hasher(bits);
    build_over_blocks(*hasher, *hasher, leaves, digests, height, block_length, bytes, *config);
  });
}

cudaError_t commit(const char* field, const void* matrices, unsigned count, void* digests, const void* hasher,
                   const void* compression, const TreeBuilderConfig* config) {
  return guarded([&] {
    Call call{non_null(config, "the config").ctx};
    require(config->arity == 2, "mmcs_commit builds binary trees, and the arity is ", config->arity);
    require(matrices != nullptr && count > 0, "there are no matrices");
    std::vector<matrix::Matrix<const void>> given(count);
    std::memcpy(given.data(), matrices, count * sizeof given[0]);
    std::size_t height = 0;
    for (const auto& matrix : given) {
      require(matrix.height > 0, "a matrix has no rows");
      height = std::max(height, log_rounded_up(matrix.height));
    }

    const SharedHasher leaf_hasher = published(field, hasher, "the hasher");
    const SharedHasher node_hasher = published(field, compression, "the compression hasher");
    Tree tree{*leaf_hasher, *node_hasher, Absorb::rows, config->digest_elements, height, {}};
    tree.entering.resize(height + 1);
    for (const auto& [values, width, rows] : given) {
      std::vector<Array>& level = tree.entering[height - log_rounded_up(rows)];
      const std::size_t others = level.empty() ? rows : level[0].vectors;
      require(rows == others, "matrices of ", others, " and ", rows,
              " rows enter at one level, so they must be equally tall");
      level.push_back(
          call.input(Type::named(field), values, times(rows, width), config->are_inputs_on_device, "a matrix")
              .batch(rows));
    }
    build(call, tree, *config, digests);
  });
}

}  // namespace verglas::icicle
