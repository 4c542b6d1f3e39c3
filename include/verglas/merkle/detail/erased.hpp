// Merkle trees without element types. The typed classes are thin covers over this, which is compiled once.
#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "verglas/hash/detail/erased.hpp"
#include "verglas/merkle/options.hpp"
#include "verglas/runtime/context_group.hpp"

namespace verglas::detail {

/// All about a tree but its contents.
class TreePlan;
class AnyTree;
using SharedPlan = std::shared_ptr<const TreePlan>;
using SharedTree = std::shared_ptr<const AnyTree>;

/// Elements on the host.
using Blob = std::vector<std::byte>;

template <class T>
std::vector<T> elements_of(const Blob& blob) {
  std::vector<T> elements(blob.size() / sizeof(T));
  if (!blob.empty()) std::memcpy(static_cast<void*>(elements.data()), blob.data(), blob.size());
  return elements;
}

struct AnyOpening {
  std::vector<Blob> rows;
  Blob siblings;
};

/// One level of a tree, where it lies.
struct TreeLevel {
  const std::byte* data;
  std::size_t elements;
  Location location;
};

SharedPlan plan_tree(SharedHasher leaf_hasher, SharedHasher node_hasher, std::vector<MatrixShape> shapes,
                     const MerkleOptions& options);
bool verify_opening(const TreePlan& plan, std::span<const std::byte> cap, std::size_t index,
                    std::span<const std::span<const std::byte>> rows, std::span<const std::byte> siblings);

SharedTree build_tree(const Context& ctx, const SharedHasher& leaf_hasher, const SharedHasher& node_hasher,
                      std::span<const Matrix> leaves, const MerkleOptions& options,
                      const HashOverrides& overrides = {});
SharedTree build_tree(const ContextGroup& group, std::span<const SharedHasher> hashers,
                      std::span<const Matrix> leaves, const MerkleOptions& options);
const SharedPlan& plan_of(const AnyTree& tree);
std::size_t leaf_count(const AnyTree& tree);
int path_length(const AnyTree& tree);
TreeLevel level_of(const AnyTree& tree, int level);
Blob cap_of(const Context& ctx, const AnyTree& tree);
Blob root_of(const Context& ctx, const AnyTree& tree);
/// With no leaves, it gives the siblings alone.
std::vector<AnyOpening> open_tree(const Context& ctx, const AnyTree& tree, std::span<const Matrix> leaves,
                                  View<const std::size_t> indices, const HashOverrides& overrides = {});

}  // namespace verglas::detail
