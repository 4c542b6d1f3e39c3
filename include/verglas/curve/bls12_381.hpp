// BLS12-381, as in EIP-2537.
#pragma once

#include "verglas/curve/family.hpp"
#include "verglas/curve/group.hpp"
#include "verglas/field/prime_field.hpp"
#include "verglas/field/quadratic_extension.hpp"
#include "verglas/field/text.hpp"

namespace verglas::bls12_381 {

struct FrParams {
  static constexpr const char* name = "bls12-381";
  static constexpr auto modulus =
      parse_integer<4>("0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001");
  static constexpr int generator = 7;
};

struct FqParams {
  static constexpr const char* name = "bls12-381-base";
  static constexpr auto modulus = parse_integer<6>(
      "0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab");
  static constexpr int generator = 2;
};

using Fr = PrimeField<FrParams>;
using Fq = PrimeField<FqParams>;
using Fq2 = QuadraticExtension<Fq, -1>;

struct G1 {
  using Field = Fq;
  using Scalar = Fr;
  static constexpr const char* curve = "bls12-381";
  static constexpr const char* name = "g1";
  static constexpr bool whole_curve = false;
  static constexpr Fq b{4};
  static constexpr Fq generator_x = parse<Fq>(
      "0x17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb");
  static constexpr Fq generator_y = parse<Fq>(
      "0x08b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1");
};

struct G2 {
  using Field = Fq2;
  using Scalar = Fr;
  static constexpr const char* curve = "bls12-381";
  static constexpr const char* name = "g2";
  static constexpr bool whole_curve = false;
  static constexpr Fq2 b{Fq{4}, Fq{4}};
  static constexpr Fq2 generator_x{parse<Fq>("0x024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02"
                                             "b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8"),
                                   parse<Fq>("0x13e02b6052719f607dacd3a088274f65596bd0d09920b61a"
                                             "b5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e")};
  static constexpr Fq2 generator_y{parse<Fq>("0x0ce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a7"
                                             "6d429a695160d12c923ac9cc3baca289e193548608b82801"),
                                   parse<Fq>("0x0606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af"
                                             "267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be")};
};

struct Curve {
  using Fr = bls12_381::Fr;
  using G1 = bls12_381::G1;
  using G2 = bls12_381::G2;
  static constexpr const char* name = "bls12-381";
  static constexpr CurveSeed seed{CurveFamily::barreto_lynn_scott, 0xd201000000010000, -1};
  static constexpr int twist[2] = {1, 1};
};

}  // namespace verglas::bls12_381
