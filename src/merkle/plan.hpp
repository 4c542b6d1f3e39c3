// A tree's geometry and hashes, which the builder and the verifier share.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "hash/job.hpp"
#include "verglas/merkle/detail/erased.hpp"

namespace verglas::detail {

class TreePlan {
 public:
  struct Level {
    std::size_t size = 0;               ///< Its nodes, without padding.
    std::size_t leaves_each = 1;        ///< The leaves under a full node.
    std::vector<std::size_t> entering;  ///< The matrices whose rows are hashed in here, in the order given.
    Blob filler;                        ///< The digest of a missing node.
  };

  TreePlan(SharedHasher leaf_hasher, SharedHasher node_hasher, std::vector<MatrixShape> shapes,
           const MerkleOptions& options);

  const AnyHasher& leaf_hasher() const { return *leaf_hasher_; }
  const AnyHasher& node_hasher() const { return *node_hasher_; }
  const std::vector<MatrixShape>& shapes() const { return shapes_; }
  std::size_t arity() const { return arity_; }
  unsigned input_unit() const { return leaf_hasher_->traits.input.size; }
  std::size_t digest_bytes() const { return leaf_hasher_->traits.digest_bytes(); }

  /// Level 0 is the leaves' digests, and level top() is the cap.
  const Level& level(std::size_t index) const { return levels_[index]; }
  std::size_t top() const { return levels_.size() - 1; }
  std::size_t lowest_kept() const { return lowest_kept_; }
  /// With its padding.
  std::size_t cap_size() const { return cap_size_; }
  /// The rows of the matrices that enter at a level; 0 if none does.
  std::size_t entering_height(std::size_t index) const;

  /// Digests laid one after another at `data`, as messages of `count` each.
  Segment digests_at(const std::byte* data, std::size_t count) const;
  /// Writes the digests of rows, `pitch` bytes apart.
  void digest_rows(const Context& ctx, std::vector<Segment> rows, std::size_t count, std::byte* to,
                   std::size_t pitch) const;
  /// Writes the parents of groups of children, `pitch` bytes apart.
  void compress(const Context& ctx, const std::byte* children, const Work& work, std::byte* to,
                std::size_t pitch) const;

 private:
  void lay_out_levels(const MerkleOptions& options);
  void place(std::size_t matrix, MerklePadding padding);
  void derive_fillers(MerklePadding padding);
  bool keeps_as_it_is(std::size_t length) const;
  std::size_t entering_length(const Level& level) const;

  SharedHasher leaf_hasher_;
  SharedHasher node_hasher_;
  std::vector<MatrixShape> shapes_;
  std::size_t arity_;
  std::vector<Level> levels_;
  std::size_t lowest_kept_ = 0;
  std::size_t cap_size_ = 1;
};

}  // namespace verglas::detail
