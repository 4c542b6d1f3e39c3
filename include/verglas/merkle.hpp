// Merkle trees over the rows of matrices, with any hash.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "verglas/hash.hpp"
#include "verglas/merkle/detail/erased.hpp"
#include "verglas/merkle/options.hpp"

namespace verglas {

/// What a tree holds at one index, and the way from there to the cap.
template <class T, class Digest = T>
struct MerkleOpening {
  std::size_t index = 0;
  /// A row of each matrix, in the order given. A matrix that enters k levels up gives row index / arity^k, or
  /// nothing if it ends before that.
  std::vector<std::vector<T>> rows;
  /// From the leaves up, the arity - 1 other children of each parent, from left to right.
  std::vector<Digest> siblings;

  bool operator==(const MerkleOpening&) const = default;
};

/// Checks openings on the host. It knows the tree's shape, so no node can pass for a leaf.
template <class T, class Digest = T>
class MerkleVerifier {
 public:
  MerkleVerifier(const Hasher<T, Digest>& hasher, std::vector<MatrixShape> shapes,
                 const MerkleOptions& options = {})
      : MerkleVerifier{hasher, hasher, std::move(shapes), options} {}

  template <class Other>
  MerkleVerifier(const Hasher<T, Digest>& leaf_hasher, const Hasher<Other, Digest>& node_hasher,
                 std::vector<MatrixShape> shapes, const MerkleOptions& options = {})
      : plan_{detail::plan_tree(leaf_hasher.erased(), node_hasher.erased(), std::move(shapes), options)} {}

  explicit MerkleVerifier(detail::SharedPlan plan) : plan_{std::move(plan)} {}

  /// False, and never an error, also if the index or any length does not fit the shape.
  [[nodiscard]] bool verify(std::span<const Digest> cap, const MerkleOpening<T, Digest>& opening) const {
    std::vector<std::span<const std::byte>> rows;
    for (const std::vector<T>& row : opening.rows) rows.push_back(std::as_bytes(std::span{row}));
    return detail::verify_opening(detail::alive(plan_), std::as_bytes(cap), opening.index, rows,
                                  std::as_bytes(std::span{opening.siblings}));
  }

 private:
  detail::SharedPlan plan_;
};

/// The digests of a tree, on one device. It is immutable, its copies share them, and it keeps no leaves.
///
/// Each vector of a batch is a leaf: `rows(matrix, height)` for a row-major matrix, and
/// `columns(matrix, height)` for one whose columns are contiguous. Matrices of one height are hashed side by
/// side. Shorter ones enter higher up, as in Plonky3's MerkleTreeMmcs. Leaves on the host go to a card in
/// pieces, so they may exceed its memory.
template <class T, class Digest = T>
class MerkleTree {
 public:
  using Opening = MerkleOpening<T, Digest>;

  MerkleTree(const Context& ctx, const Hasher<T, Digest>& hasher,
             const detail::Converted<Matrices<T>>& leaves, const MerkleOptions& options = {})
      : MerkleTree{ctx, hasher, hasher, leaves, options} {}

  /// Leaves go through the first hasher's `hash`, and children through the second's `compress`.
  template <class Other>
  MerkleTree(const Context& ctx, const Hasher<T, Digest>& leaf_hasher,
             const Hasher<Other, Digest>& node_hasher, const detail::Converted<Matrices<T>>& leaves,
             const MerkleOptions& options = {})
      : tree_{detail::build_tree(ctx, leaf_hasher.erased(), node_hasher.erased(), leaves.erased(), options)} {
  }

  /// The members share the work, each with its own copy of one hasher. The tree ends on the first member's
  /// device, and is the same as if that had built it alone.
  MerkleTree(const ContextGroup& group, const std::vector<Hasher<T, Digest>>& hashers,
             const detail::Converted<Matrices<T>>& leaves, const MerkleOptions& options = {}) {
    std::vector<detail::SharedHasher> erased;
    for (const Hasher<T, Digest>& hasher : hashers) {
      const std::vector<Digest> children(hasher.digest_size() *
                                         static_cast<std::size_t>(std::max(options.arity, 0)));
      detail::require(hasher.compress(children) == hashers[0].compress(children), "MerkleTree: hasher ",
                      erased.size(), " is not the same as the first");
      erased.push_back(hasher.erased());
    }
    tree_ = detail::build_tree(group, erased, leaves.erased(), options);
  }

  /// The height of the tallest matrix.
  std::size_t leaf_count() const { return detail::leaf_count(detail::alive(tree_)); }
  /// The levels from the leaves' digests, which are level 0, up to the cap.
  int path_length() const { return detail::path_length(detail::alive(tree_)); }

  /// The digests of a level that was kept, without its padding. The view is valid while the tree lives.
  View<const Digest> level(int level) const {
    const detail::TreeLevel found = detail::level_of(detail::alive(tree_), level);
    return {reinterpret_cast<const Digest*>(found.data), found.elements, found.location};
  }

  /// The commitment: the digests of the top level, padding included. It waits for the device.
  std::vector<Digest> cap(const Context& ctx) const {
    return detail::elements_of<Digest>(detail::cap_of(ctx, detail::alive(tree_)));
  }

  /// The cap, which must be a single digest.
  std::vector<Digest> root(const Context& ctx) const {
    return detail::elements_of<Digest>(detail::root_of(ctx, detail::alive(tree_)));
  }

  /// An opening for each index, in any order and with repeats. `leaves` hold what the tree was built from, in
  /// any layout and place. The indices are on the host. It waits for the device.
  std::vector<Opening> open(const Context& ctx, const Matrices<T>& leaves,
                            View<const std::size_t> indices) const {
    std::vector<Opening> openings;
    for (const auto& erased : detail::open_tree(ctx, detail::alive(tree_), leaves.erased(), indices)) {
      const std::size_t index = indices.data()[openings.size() * indices.stride()];
      Opening& opening =
          openings.emplace_back(Opening{index, {}, detail::elements_of<Digest>(erased.siblings)});
      for (const detail::Blob& row : erased.rows) opening.rows.push_back(detail::elements_of<T>(row));
    }
    return openings;
  }

  /// The same with no rows, for a tree that kept all its levels.
  std::vector<Opening> open(const Context& ctx, View<const std::size_t> indices) const {
    return open(ctx, Matrices<T>{}, indices);
  }

  MerkleVerifier<T, Digest> verifier() const {
    return MerkleVerifier<T, Digest>{detail::plan_of(detail::alive(tree_))};
  }

 private:
  detail::SharedTree tree_;
};

}  // namespace verglas
