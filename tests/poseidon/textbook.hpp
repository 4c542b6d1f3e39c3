// Poseidon and Poseidon2 as their papers define them, on GMP's integers.
#pragma once

#include <gmpxx.h>

#include <vector>

#include "verglas/hash/poseidon2.hpp"

namespace verglas::test {

using Numbers = std::vector<mpz_class>;

/// The parameters of any of the three constructors, without their field's type.
struct Recipe {
  enum class Form { poseidon, optimised, poseidon2 };

  Form form;
  PoseidonShape shape;
  Numbers round_constants;
  Numbers matrix;  ///< The MDS matrix, or Poseidon2's diagonal.
  Poseidon2Block block = Poseidon2Block::authors;
  Numbers pre_sparse_matrix = {};
  Numbers sparse_matrices = {};
};

/// Permutes states that lie one after another.
Numbers textbook(const Recipe& recipe, const mpz_class& p, const Numbers& states);

}  // namespace verglas::test
