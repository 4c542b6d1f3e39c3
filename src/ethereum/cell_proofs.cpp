#include "ethereum/cell_proofs.hpp"

#include "verglas/ecntt.hpp"
#include "verglas/vector.hpp"

namespace verglas::detail {
namespace {

using bls12_381::Fr;
using bls12_381::G1;

constexpr std::size_t terms = ethereum::elements_per_cell;
constexpr std::size_t positions = ethereum::cells_per_blob;

}  // namespace

Bases<G1> make_cell_bases(const Context& ctx, const Domain<Fr>& domain, View<const Affine<G1>> powers,
                          std::optional<std::size_t> max_bytes) {
  // The convolution wants j - u - 1 at the index u - j, so the rows of powers run backwards from the end.
  Buffer<Affine<G1>> table{ctx, positions * terms};
  fill_zero(ctx, table);
  for (std::size_t j = 0; j < positions / 2; ++j) {
    verglas::copy(ctx, powers.slice(j * terms, terms),
                  table.view().slice((positions - 1 - j) * terms, terms));
  }
  ecntt(ctx, domain, columns(table, terms), {.order = Order::to_bit_reversed});
  return {ctx, table, {.max_bytes = max_bytes, .sum_length = terms}};
}

void prove_cells(const Context& ctx, const Domain<Fr>& domain, const Bases<G1>& bases,
                 View<const Fr> coefficients, ethereum::Output proofs) {
  const std::size_t blobs = coefficients.size() / ethereum::elements_per_blob;
  Buffer<Affine<G1>> by_blob{ctx, blobs * positions};
  {
    Buffer<Fr> by_term{ctx, coefficients.size()};
    Buffer<Fr> scalars{ctx, 2 * coefficients.size()};
    vec::transpose(ctx, coefficients, coefficients.size() / terms, by_term);
    lde(ctx, domain, rows(by_term, terms * blobs), rows(scalars, terms * blobs), {.coset = Fr::one()});
    msm(ctx, columns(scalars, by_blob.size()), bases, by_blob);
  }

  // With the blobs side by side, the half of each convolution that wraps round is one range.
  Buffer<Jacobian<G1>> h{ctx, by_blob.size()};
  inverse_ecntt(ctx, domain, rows(by_blob, blobs), columns(h, blobs), {.order = Order::from_bit_reversed});
  fill_zero(ctx, h.view().slice(h.size() / 2, h.size() / 2));
  ecntt(ctx, domain, columns(h, blobs), rows(by_blob, blobs), {.order = Order::to_bit_reversed});
  points::compress(ctx, by_blob, points::Encoding::zcash, proofs);
}

}  // namespace verglas::detail
