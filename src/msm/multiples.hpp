// The multiples of each point in the table of a Bases.
#pragma once

#include <cstddef>

#include "runtime/wide_access.hpp"
#include "verglas/curve/jacobian.hpp"
#include "verglas/runtime/context.hpp"

namespace verglas::detail {

template <class G>
struct FillMultiples {
  Affine<G>* table;
  std::size_t points;
  int copies;
  int span_bits;

  VERGLAS_HD void operator()(std::size_t i) const {
    auto multiple = Jacobian<G>::from(load(table + i));
    VERGLAS_NO_UNROLL
    for (int copy = 1; copy < copies; ++copy) {
      VERGLAS_NO_UNROLL
      for (int bit = 0; bit < span_bits; ++bit) multiple = multiple.doubled();
      store(table + static_cast<std::size_t>(copy) * points + i, multiple.affine());
    }
  }
};

/// It is with the MSM's kernels, which spares nvcc a file for each group. It must be inside a Call.
template <class G>
void fill_multiples_on_cuda(const Context& ctx, const FillMultiples<G>& fill);

}  // namespace verglas::detail
