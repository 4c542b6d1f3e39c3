// Poseidon's textbook constants, as the optimised ones that compute the same map.
#pragma once

#include "verglas.h"

namespace verglas::icicle {

/// Room for the members of OptimisedPoseidonParameters.
struct SparseForm {
  void* round_constants;
  void* pre_sparse_matrix;
  void* sparse_matrices;
};

/// Arrays are on the host, as Verglas stores them. `mds` is a symmetric Cauchy matrix.
void derive_bls12_377_sparse_form(const verglas_poseidon_shape& shape, const void* round_constants,
                                  const void* mds, const SparseForm& form);

}  // namespace verglas::icicle
