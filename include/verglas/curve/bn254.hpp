// BN254 (alt_bn128), as in EIP-196 and EIP-197.
#pragma once

#include "verglas/curve/family.hpp"
#include "verglas/curve/group.hpp"
#include "verglas/field/prime_field.hpp"
#include "verglas/field/quadratic_extension.hpp"
#include "verglas/field/text.hpp"

namespace verglas::bn254 {

struct FrParams {
  static constexpr const char* name = "bn254";
  static constexpr auto modulus =
      parse_integer<4>("0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001");
  static constexpr int generator = 5;
  static constexpr int halo2_generator = 7;
};

/// Also the scalar field of Grumpkin, and named after it.
struct FqParams {
  static constexpr const char* name = "grumpkin";
  static constexpr auto modulus =
      parse_integer<4>("0x30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47");
  static constexpr int generator = 3;
};

using Fr = PrimeField<FrParams>;
using Fq = PrimeField<FqParams>;
using Fq2 = QuadraticExtension<Fq, -1>;

struct G1 {
  using Field = Fq;
  using Scalar = Fr;
  static constexpr const char* curve = "bn254";
  static constexpr const char* name = "g1";
  static constexpr bool whole_curve = true;
  static constexpr Fq b{3};
  static constexpr Fq generator_x{1};
  static constexpr Fq generator_y{2};
};

struct G2 {
  using Field = Fq2;
  using Scalar = Fr;
  static constexpr const char* curve = "bn254";
  static constexpr const char* name = "g2";
  static constexpr bool whole_curve = false;
  static constexpr Fq2 b = Fq2{Fq{3}, Fq{}} / Fq2{Fq{9}, Fq{1}};
  static constexpr Fq2 generator_x{
      parse<Fq>("0x1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed"),
      parse<Fq>("0x198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2")};
  static constexpr Fq2 generator_y{
      parse<Fq>("0x12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa"),
      parse<Fq>("0x090689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b")};
};

struct Curve {
  using Fr = bn254::Fr;
  using G1 = bn254::G1;
  using G2 = bn254::G2;
  static constexpr const char* name = "bn254";
  static constexpr CurveSeed seed{CurveFamily::barreto_naehrig, 0x44e992b44a6909f1, +1};
  static constexpr int twist[2] = {9, 1};
};

}  // namespace verglas::bn254
