// All the cell proofs of a blob at once, after Feist and Khovratovich, "Fast amortized KZG proofs" (2023).
//
// A cell's points are the roots of x^64 - c, for a 128th root of unity c. Its proof commits to the quotient
// by that, which is the sum of c^u h_u, where h_u commits to the polynomial less its lowest 64 (u + 1) terms:
//
//     h_u = the sum over i below 64, and j above u, of f[64 j + i] tau^(64 (j - u - 1) + i).
//
// For each i that is a convolution of length 128. So the transform of h is, at each of its 128 positions, one
// MSM of 64 transformed coefficients with 64 transformed powers.
#pragma once

#include <cstddef>
#include <optional>

#include "verglas/ethereum.hpp"

namespace verglas::detail {

/// The transformed powers, position by position.
Bases<bls12_381::G1> make_cell_bases(const Context& ctx, const Domain<bls12_381::Fr>& domain,
                                     View<const Affine<bls12_381::G1>> powers,
                                     std::optional<std::size_t> max_bytes);

/// From the coefficients of one blob or more, on the device, to the compressed proofs of each in turn.
void prove_cells(const Context& ctx, const Domain<bls12_381::Fr>& domain, const Bases<bls12_381::G1>& bases,
                 View<const bls12_381::Fr> coefficients, ethereum::Output proofs);

}  // namespace verglas::detail
