// A proof as src/util/serialization in Plonky2 1.1.0 writes it. Only a Merkle path says how long it is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "verglas/fri/scheme.hpp"

namespace verglas::detail {

class ProofBytes {
 public:
  /// Reduced elements and bytes lie in memory as they are written.
  template <std::ranges::contiguous_range Items>
  ProofBytes& add(const Items& items) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(std::ranges::data(items));
    bytes_.insert(bytes_.end(), first, first + std::span{items}.size_bytes());
    return *this;
  }

  template <class E, class Digest>
  void add(const fri::Proof<E, Digest>& proof, std::size_t digest_size) {
    const auto add_answer = [&](const auto& answer) {
      add(answer.leaf);
      bytes_.push_back(static_cast<std::uint8_t>(answer.siblings.size() / digest_size));
      add(answer.siblings);
    };
    for (const std::vector<Digest>& cap : proof.caps) add(cap);
    for (const fri::Query<E, Digest>& query : proof.queries) {
      for (const auto& answer : query.commitments) add_answer(answer);
      for (const auto& answer : query.folds) add_answer(answer);
    }
    add(proof.final_polynomial).add(std::span{&proof.nonce, 1});
  }

  std::vector<std::uint8_t> take() { return std::move(bytes_); }

 private:
  std::vector<std::uint8_t> bytes_;
};

}  // namespace verglas::detail
