// The Fiat-Shamir challenges of polynomial-commitments.md and polynomial-commitments-sampling.md in
// ethereum/consensus-specs.
#pragma once

#include <cstdint>
#include <span>

#include "ethereum/elements.hpp"
#include "ethereum/tables.hpp"

namespace verglas::detail {

/// SHA-256 after the constant start of each message.
Hasher<std::uint8_t> make_blob_hasher(const Context& ctx);
Hasher<std::uint8_t> make_cell_hasher(const Context& ctx);

/// `compute_challenge` for each blob and its commitment. There is at least one.
Buffer<BlobElement> blob_challenges(const Context& ctx, const EthereumTables& tables, ethereum::Input blobs,
                                    ethereum::Input commitments);

/// Cells on the host, each with an index into the commitments, an index in its blob and a proof.
struct CellClaims {
  std::span<const std::uint8_t> commitments;
  std::span<const std::uint64_t> commitment_indices;
  std::span<const std::uint64_t> cell_indices;
  std::span<const std::uint8_t> cells;
  std::span<const std::uint8_t> proofs;
};

/// `compute_verify_cell_kzg_proof_batch_challenge`.
BlobElement cell_challenge(const EthereumTables& tables, const CellClaims& claims);

}  // namespace verglas::detail
