// What an ethereum::Setup holds.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "verglas/ethereum.hpp"
#include "verglas/hash.hpp"

namespace verglas::detail {

struct EthereumTables {
  using Curve = bls12_381::Curve;

  static ethereum::Setup make(const Context& ctx, std::string_view text,
                              const ethereum::SetupOptions& options);
  static const EthereumTables& of(const ethereum::Setup& setup);

  kzg::Setup<Curve> blobs;
  Domain<Curve::Fr> extended;  ///< Of twice a blob's length.
  Hasher<std::uint8_t> blob_hasher;
  Hasher<std::uint8_t> cell_hasher;
  std::vector<kzg::Point<Curve>> low_powers;  ///< As many as a cell has elements.
  kzg::VerifierKey<Curve> cell_key;           ///< Its tau is the setup's to that power.
  std::optional<Bases<Curve::G1>> cell_bases;
};

}  // namespace verglas::detail
