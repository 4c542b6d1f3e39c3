// A cell on the coset h, whose values the polynomial I interpolates, holds if
//
//     tau^64 proof = commitment - I(tau) + h^64 proof.
//
// The batch weighs those equations by the powers of a challenge, as `verify_cell_kzg_proof_batch_impl` does.

#include <map>
#include <string_view>
#include <vector>

#include "ethereum/challenges.hpp"
#include "ethereum/cosets.hpp"
#include "ethereum/entry.hpp"
#include "ethereum/items.hpp"
#include "verglas/vector.hpp"

namespace verglas::ethereum {
namespace {

using namespace detail;
using bls12_381::Fr;
using bls12_381::G1;

/// Commitments in the order of their first appearance, and where each given one is among them.
struct DistinctCommitments {
  explicit DistinctCommitments(std::span<const std::uint8_t> all) {
    std::map<std::string_view, std::uint64_t> seen;
    for (; !all.empty(); all = all.subspan(bytes_per_point)) {
      const auto [place, is_new] = seen.emplace(
          std::string_view{reinterpret_cast<const char*>(all.data()), bytes_per_point}, seen.size());
      if (is_new) bytes.insert(bytes.end(), all.begin(), all.begin() + bytes_per_point);
      indices.push_back(place->second);
    }
  }

  std::vector<std::uint8_t> bytes;
  std::vector<std::uint64_t> indices;
};

/// The coefficients of the weighted sum of the cells' polynomials. Cells with one index are added up first.
std::vector<Fr> interpolated(const Context& ctx, const Domain<Fr>& domain,
                             std::span<const std::uint64_t> indices, std::span<const Fr> values,
                             std::span<const Fr> weights) {
  std::map<std::uint64_t, std::size_t> slots;
  for (const std::uint64_t index : indices) slots.emplace(index, slots.size());
  std::vector<Fr> sums(slots.size() * elements_per_cell);
  for (std::size_t k = 0; k < indices.size(); ++k) {
    Fr* sum = &sums[slots[indices[k]] * elements_per_cell];
    for (std::size_t i = 0; i < elements_per_cell; ++i)
      sum[i] += weights[k] * values[k * elements_per_cell + i];
  }
  inverse_ntt(ctx, domain, rows(sums, slots.size()), {.order = Order::from_bit_reversed});

  const auto inverse_shifts = cell_shifts(domain.root().inverse());
  std::vector<Fr> coefficients(elements_per_cell);
  for (const auto& [index, slot] : slots) {
    Fr scale = Fr::one();
    for (std::size_t i = 0; i < elements_per_cell; ++i, scale *= inverse_shifts[index]) {
      coefficients[i] += scale * sums[slot * elements_per_cell + i];
    }
  }
  return coefficients;
}

bool holds(const Context& ctx, const EthereumTables& tables, const CellClaims& claims) {
  const std::size_t count = claims.cell_indices.size();
  const std::vector<Fr> values = download(ctx, decode_elements(ctx, claims.cells, "cell", elements_per_cell));
  std::vector<Affine<G1>> terms = download(ctx, decompressed<G1>(ctx, claims.proofs, "the proofs"));
  const auto commitments =
      download(ctx, decompressed<G1>(ctx, claims.commitments, "the distinct commitments"));
  terms.insert(terms.end(), commitments.begin(), commitments.end());
  terms.insert(terms.end(), tables.low_powers.begin(), tables.low_powers.end());

  const Fr challenge = cell_challenge(tables, claims);
  const auto shift_powers = cell_shifts(power(tables.extended.root(), elements_per_cell));
  std::vector<Fr> weights(count, Fr::one());
  std::vector<Fr> scalars(count + commitments.size());
  for (std::size_t k = 0; k < count; ++k) {
    if (k > 0) weights[k] = weights[k - 1] * challenge;
    scalars[k] = weights[k] * shift_powers[claims.cell_indices[k]];
    scalars[count + claims.commitment_indices[k]] += weights[k];
  }
  for (const Fr& term : interpolated(ctx, tables.extended, claims.cell_indices, values, weights))
    scalars.push_back(-term);
  return tables.cell_key.scales(msm(ctx, weights, view(terms).first(count)), msm(ctx, scalars, terms));
}

}  // namespace

bool verify_cell_kzg_proof_batch(const Context& ctx, const Setup& setup, Input commitments,
                                 std::span<const std::uint64_t> cell_indices, Input cells, Input proofs) {
  return with_tables(ctx, "verify_cell_kzg_proof_batch", setup, {}, [&](const EthereumTables& tables) {
    const std::size_t count = cell_indices.size();
    require_items(commitments, count, bytes_per_point, "the commitments");
    require_items(cells, count, bytes_per_cell, "the cells");
    require_items(proofs, count, bytes_per_point, "the proofs");
    require_cell_indices(cell_indices);
    if (count == 0) return true;
    const DistinctCommitments distinct{download(ctx, commitments)};
    return holds(
        ctx, tables,
        {distinct.bytes, distinct.indices, cell_indices, download(ctx, cells), download(ctx, proofs)});
  });
}

}  // namespace verglas::ethereum
