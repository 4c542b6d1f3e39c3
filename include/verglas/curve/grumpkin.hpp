// Grumpkin, which forms a cycle with BN254, with the generator of arkworks and gnark-crypto.
#pragma once

#include "verglas/curve/bn254.hpp"

namespace verglas::grumpkin {

using Fr = bn254::Fq;
using Fq = bn254::Fr;

struct G1 {
  using Field = Fq;
  using Scalar = Fr;
  static constexpr const char* curve = "grumpkin";
  static constexpr const char* name = "g1";
  static constexpr bool whole_curve = true;
  static constexpr Fq b{-17};
  static constexpr Fq generator_x{1};
  static constexpr Fq generator_y = parse<Fq>("0x2cf135e7506a45d632d270d45f1181294833fc48d823f272c");
};

}  // namespace verglas::grumpkin
