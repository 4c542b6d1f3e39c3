// The running products and sums that the two arguments commit to. Arrays are resident and contiguous.
#pragma once

#include <cstddef>

#include "plonky2/terms.hpp"
#include "verglas/plonky2.hpp"
#include "verglas/runtime/view.hpp"

namespace verglas::detail {

/// Writes Z and the partial products of one challenge from the rows of `trace`. `whole` gets the product over
/// all the rows, which is 1 if the copy constraints hold.
void write_partial_products(const Context& ctx, const terms::Job& trace, const terms::Permutation& argument,
                            View<Goldilocks> z, View<Goldilocks> partial_products, View<Goldilocks> whole);

/// Writes the columns of the partial sums, on the rows of one table and its lookups.
void write_partial_sums(const Context& ctx, const terms::Job& trace, const terms::LookupLayout& layout,
                        const plonky2::Table& table, View<Goldilocks> partial_sums);

/// From a polynomial's values on a coset, in bit-reversed order, to those of p(g x), where g is the coset's
/// root to the power `step`.
void write_next_values(const Context& ctx, const Goldilocks* values, std::size_t step, View<Goldilocks> next);

}  // namespace verglas::detail
