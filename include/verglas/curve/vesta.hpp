// Vesta, which forms a cycle with Pallas, with the generator of arkworks and pasta_curves.
#pragma once

#include "verglas/curve/pallas.hpp"

namespace verglas::vesta {

using Fr = pallas::Fq;
using Fq = pallas::Fr;

struct G1 {
  using Field = Fq;
  using Scalar = Fr;
  static constexpr const char* curve = "vesta";
  static constexpr const char* name = "g1";
  static constexpr bool whole_curve = true;
  static constexpr Fq b{5};
  static constexpr Fq generator_x{-1};
  static constexpr Fq generator_y{2};
};

}  // namespace verglas::vesta
