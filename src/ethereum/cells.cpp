// EIP-7594: a blob's cells, from the blob or from half of them.

#include <algorithm>
#include <array>
#include <vector>

#include "ethereum/cell_proofs.hpp"
#include "ethereum/cosets.hpp"
#include "ethereum/elements.hpp"
#include "ethereum/entry.hpp"
#include "ethereum/items.hpp"

namespace verglas::ethereum {
namespace {

using namespace detail;
using bls12_381::Fr;

Buffer<Fr> coefficients_of(const Context& ctx, const EthereumTables& tables, Input blobs) {
  Buffer<Fr> elements = decode_elements(ctx, blobs, "blob", elements_per_blob);
  inverse_ntt(ctx, tables.extended, rows(elements, elements.size() / elements_per_blob),
              {.order = Order::from_bit_reversed});
  return elements;
}

void write_cells(const Context& ctx, const EthereumTables& tables, const Buffer<Fr>& coefficients,
                 Output cells) {
  const std::size_t blobs = coefficients.size() / elements_per_blob;
  Buffer<Fr> values{ctx, 2 * coefficients.size()};
  lde(ctx, tables.extended, rows(coefficients, blobs), rows(values, blobs), {.coset = Fr::one()});
  encode_elements(ctx, values, cells);
}

/// Checks the outputs for so many blobs, and then writes those of the polynomials that `make` returns.
template <class Make>
void write_cells_and_proofs(const Context& ctx, const EthereumTables& tables, std::size_t blobs, Output cells,
                            Output proofs, const Make& make) {
  require_items(cells, blobs * cells_per_blob, bytes_per_cell, "the cells");
  require_items(proofs, blobs * cells_per_blob, bytes_per_point, "the proofs");
  if (!tables.cell_bases) fail(ErrorCode::invalid_argument, "the setup was loaded without cell_proofs");
  if (blobs == 0) return;
  const Buffer<Fr> coefficients = make();
  prove_cells(ctx, tables.extended, *tables.cell_bases, coefficients, proofs);
  write_cells(ctx, tables, coefficients, cells);
}

/// Let Z vanish on the missing cells. With zeros for those, the values times Z's are those of f Z, which is
/// then divided by Z on a coset. Z is a polynomial in x^64, so it has one value on each cell.
Buffer<Fr> recover(const Context& ctx, const Domain<Fr>& domain, std::span<const std::uint64_t> indices,
                   const Buffer<Fr>& known, std::size_t blobs) {
  const std::array<Fr, cells_per_blob> roots = cell_shifts(power(domain.root(), elements_per_cell));
  std::vector<Fr> missing;
  for (std::size_t k = 0; k < cells_per_blob; ++k) {
    if (!std::ranges::binary_search(indices, k)) missing.push_back(roots[k]);
  }
  const auto vanishing = [&](const Fr& x) {
    Fr product = Fr::one();
    for (const Fr& root : missing) product *= x - root;
    return product;
  };
  const Fr coset = Fr::generator();
  const Fr coset_power = power(coset, elements_per_cell);
  std::array<CellMove, cells_per_blob> multiply{};
  std::array<CellMove, cells_per_blob> divide{};
  std::array<CellMove, cells_per_blob / 2> truncate{};
  for (std::size_t i = 0; i < indices.size(); ++i) multiply[indices[i]] = {vanishing(roots[indices[i]]), i};
  for (std::size_t k = 0; k < divide.size(); ++k)
    divide[k] = {vanishing(coset_power * roots[k]).inverse(), k};
  for (std::size_t k = 0; k < truncate.size(); ++k) truncate[k] = {Fr::one(), k};

  Buffer<Fr> work = move_cells(ctx, known, blobs, multiply);
  inverse_ntt(ctx, domain, rows(work, blobs), {.order = Order::from_bit_reversed});
  ntt(ctx, domain, rows(work, blobs), {.order = Order::to_bit_reversed, .coset = coset});
  work = move_cells(ctx, work, blobs, divide);
  inverse_ntt(ctx, domain, rows(work, blobs), {.order = Order::from_bit_reversed, .coset = coset});
  return move_cells(ctx, work, blobs, truncate);
}

}  // namespace

void compute_cells(const Context& ctx, const Setup& setup, Input blobs, Output cells) {
  with_tables(ctx, "compute_cells", setup, {cells}, [&](const EthereumTables& tables) {
    const std::size_t count = count_items(blobs, bytes_per_blob, "the blobs");
    require_items(cells, count * cells_per_blob, bytes_per_cell, "the cells");
    if (count > 0) write_cells(ctx, tables, coefficients_of(ctx, tables, blobs), cells);
  });
}

void compute_cells_and_kzg_proofs(const Context& ctx, const Setup& setup, Input blobs, Output cells,
                                  Output proofs) {
  with_tables(ctx, "compute_cells_and_kzg_proofs", setup, {cells, proofs}, [&](const EthereumTables& tables) {
    write_cells_and_proofs(ctx, tables, count_items(blobs, bytes_per_blob, "the blobs"), cells, proofs,
                           [&] { return coefficients_of(ctx, tables, blobs); });
  });
}

void recover_cells_and_kzg_proofs(const Context& ctx, const Setup& setup,
                                  std::span<const std::uint64_t> cell_indices, Input known_cells,
                                  Output cells, Output proofs) {
  with_tables(ctx, "recover_cells_and_kzg_proofs", setup, {cells, proofs}, [&](const EthereumTables& tables) {
    require(cell_indices.size() >= cells_per_blob / 2, "there are ", cell_indices.size(),
            " cell indices, and ", cells_per_blob / 2, " are needed");
    require_cell_indices(cell_indices);
    for (std::size_t i = 1; i < cell_indices.size(); ++i) {
      require(cell_indices[i - 1] < cell_indices[i], "the cell indices must rise, and ", cell_indices[i],
              " follows ", cell_indices[i - 1]);
    }
    const std::size_t blobs = count_items(cells, cells_per_blob * bytes_per_cell, "the cells of the blobs");
    require_items(known_cells, blobs * cell_indices.size(), bytes_per_cell, "the known cells");
    write_cells_and_proofs(ctx, tables, blobs, cells, proofs, [&] {
      return recover(ctx, tables.extended, cell_indices,
                     decode_elements(ctx, known_cells, "cell", elements_per_cell), blobs);
    });
  });
}

}  // namespace verglas::ethereum
