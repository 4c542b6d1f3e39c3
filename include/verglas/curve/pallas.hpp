// Pallas, which forms a cycle with Vesta, with the generator of arkworks and pasta_curves.
#pragma once

#include "verglas/curve/group.hpp"
#include "verglas/field/prime_field.hpp"
#include "verglas/field/text.hpp"

namespace verglas::pallas {

struct FrParams {
  static constexpr const char* name = "pallas";
  static constexpr auto modulus =
      parse_integer<4>("0x40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001");
  static constexpr int generator = 5;
};

/// Also the scalar field of Vesta, and named after it.
struct FqParams {
  static constexpr const char* name = "vesta";
  static constexpr auto modulus =
      parse_integer<4>("0x40000000000000000000000000000000224698fc094cf91b992d30ed00000001");
  static constexpr int generator = 5;
};

using Fr = PrimeField<FrParams>;
using Fq = PrimeField<FqParams>;

struct G1 {
  using Field = Fq;
  using Scalar = Fr;
  static constexpr const char* curve = "pallas";
  static constexpr const char* name = "g1";
  static constexpr bool whole_curve = true;
  static constexpr Fq b{5};
  static constexpr Fq generator_x{-1};
  static constexpr Fq generator_y{2};
};

}  // namespace verglas::pallas
