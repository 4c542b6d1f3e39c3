// The field of Starknet and Cairo: p = 2^251 + 17 2^192 + 1.
#pragma once

#include "verglas/field/prime_field.hpp"
#include "verglas/field/text.hpp"

namespace verglas {

struct Stark252Params {
  static constexpr const char* name = "stark252";
  static constexpr auto modulus =
      parse_integer<4>("0x0800000000000011000000000000000000000000000000000000000000000001");
  static constexpr int generator = 3;
};

using Stark252 = PrimeField<Stark252Params>;

}  // namespace verglas
