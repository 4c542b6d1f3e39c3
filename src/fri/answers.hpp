// Answers every query of every tree at once. MerkleTree::open would wait for the device several times a tree.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "fri/kernels.hpp"
#include "verglas/fri/scheme.hpp"
#include "verglas/merkle.hpp"
#include "verglas/runtime/detail/call.hpp"

namespace verglas::detail {

/// Add the trees, then `fetch`, then for each index in turn `take` from each tree in turn.
class Answers {
 public:
  explicit Answers(const Context& ctx) : ctx_{ctx}, call_{ctx, "queries"} {}

  /// A binary tree over resident leaves, one for each vector. The index i asks for leaf i >> shift.
  template <class T, class F, class Digest>
  void add(const MerkleTree<F, Digest>& tree, const Batch<const T>& leaves, int shift) {
    call_.use(leaves.elements(), "a tree's leaves");
    for (std::size_t i = 0; i < leaves.length(); ++i) {
      add_piece(leaves.elements().data() + i * leaves.element_stride(), leaves.vector_stride() * sizeof(T),
                sizeof(T), shift, 0);
    }
    const std::size_t digest_size = tree.level(0).size() / tree.leaf_count();
    const std::size_t digest_bytes = digest_size * sizeof(Digest);
    for (int level = 0; level < tree.path_length(); ++level) {
      const View<const Digest> digests = tree.level(level);
      call_.use(digests, "a tree");
      add_piece(digests.data(), digest_bytes, digest_bytes, shift + level, 1);
    }
    lengths_.push_back({leaves.length(), static_cast<std::size_t>(tree.path_length()) * digest_size});
  }

  void fetch(std::span<const std::size_t> indices) {
    bytes_ = gather_pieces(ctx_, pieces_, bytes_each_, indices);
  }

  template <class T, class Digest>
  void take(fri::Answer<T, Digest>& answer) {
    const Lengths& lengths = lengths_[answers_taken_++ % lengths_.size()];
    take(answer.leaf, lengths.leaf);
    take(answer.siblings, lengths.siblings);
  }

 private:
  struct Lengths {
    std::size_t leaf;
    std::size_t siblings;
  };

  void add_piece(const void* data, std::size_t pitch, std::size_t size, int shift, std::uint16_t flip) {
    pieces_.push_back({static_cast<const std::byte*>(data), pitch, bytes_each_,
                       static_cast<std::uint32_t>(size), static_cast<std::uint16_t>(shift), flip});
    bytes_each_ += size;
  }

  template <class T>
  void take(std::vector<T>& elements, std::size_t count) {
    elements.resize(count);
    if (count > 0) std::memcpy(static_cast<void*>(elements.data()), &bytes_[bytes_taken_], count * sizeof(T));
    bytes_taken_ += count * sizeof(T);
  }

  const Context& ctx_;
  Call call_;
  std::vector<Piece> pieces_;
  std::vector<Lengths> lengths_;
  std::size_t bytes_each_ = 0;
  std::vector<std::byte> bytes_;
  std::size_t answers_taken_ = 0;
  std::size_t bytes_taken_ = 0;
};

}  // namespace verglas::detail
