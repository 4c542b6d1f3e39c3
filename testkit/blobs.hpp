// Random blobs, and a check of their cells.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <vector>

#include "testkit/inputs.hpp"
#include "verglas/ethereum.hpp"
#include "verglas/field/bytes.hpp"

namespace verglas::testkit {

inline std::vector<std::uint8_t> random_blobs(std::size_t count, std::uint64_t seed) {
  std::vector<std::uint8_t> blobs;
  for (const auto& element : uniform_elements<bls12_381::Fr>(count * ethereum::elements_per_blob, seed)) {
    std::ranges::copy(to_bytes(element, std::endian::big), std::back_inserter(blobs));
  }
  return blobs;
}

/// Whether every cell and proof is right for its blob's commitment.
inline bool cells_verify(const Context& ctx, const ethereum::Setup& setup, ethereum::Input blobs,
                         ethereum::Input cells, ethereum::Input proofs) {
  using namespace ethereum;
  std::vector<std::uint8_t> each(blobs.size() / bytes_per_blob * bytes_per_point);
  blob_to_kzg_commitment(ctx, setup, blobs, each);
  std::vector<std::uint8_t> commitments;
  std::vector<std::uint64_t> indices;
  for (std::size_t i = 0; i < cells.size() / bytes_per_cell; ++i) {
    std::copy_n(&each[i / cells_per_blob * bytes_per_point], bytes_per_point,
                std::back_inserter(commitments));
    indices.push_back(i % cells_per_blob);
  }
  return verify_cell_kzg_proof_batch(ctx, setup, commitments, indices, cells, proofs);
}

}  // namespace verglas::testkit
