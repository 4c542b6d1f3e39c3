// Mersenne-31, p = 2^31 - 1, as in Plonky3.
#pragma once

#include "verglas/field/detail/mersenne_arithmetic.hpp"
#include "verglas/field/quadratic_extension.hpp"
#include "verglas/field/word_field.hpp"

namespace verglas {

struct Mersenne31Params {
  using Engine = detail::MersenneArithmetic;
  static constexpr const char* name = "mersenne31";
  static constexpr int generator = 7;
};

/// Stored as a plain 32-bit word in [0, p], where p stands for zero.
using Mersenne31 = WordField<Mersenne31Params>;
/// The complex numbers: i^2 = -1.
using Mersenne31Ext2 = QuadraticExtension<Mersenne31, -1>;
/// Over those, u^2 = 2 + i.
using Mersenne31Ext4 = QuadraticExtension<Mersenne31Ext2, detail::Gaussian{2, 1}>;

}  // namespace verglas
