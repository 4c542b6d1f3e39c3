// BLS12-377, from Zexe, with the generators of arkworks and gnark-crypto.
#pragma once

#include "verglas/curve/family.hpp"
#include "verglas/curve/group.hpp"
#include "verglas/field/prime_field.hpp"
#include "verglas/field/quadratic_extension.hpp"
#include "verglas/field/text.hpp"

namespace verglas::bls12_377 {

struct FrParams {
  static constexpr const char* name = "bls12-377";
  static constexpr auto modulus =
      parse_integer<4>("0x12ab655e9a2ca55660b44d1e5c37b00159aa76fed00000010a11800000000001");
  static constexpr int generator = 22;
};

/// Also the scalar field of BW6-761, and named after it.
struct FqParams {
  static constexpr const char* name = "bw6-761";
  static constexpr auto modulus = parse_integer<6>(
      "0x01ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f1ef3622fba094800170b5d44300000008508c00000000001");
  static constexpr int generator = 15;
};

using Fr = PrimeField<FrParams>;
using Fq = PrimeField<FqParams>;
using Fq2 = QuadraticExtension<Fq, -5>;

struct G1 {
  using Field = Fq;
  using Scalar = Fr;
  static constexpr const char* curve = "bls12-377";
  static constexpr const char* name = "g1";
  static constexpr bool whole_curve = false;
  static constexpr Fq b{1};
  static constexpr Fq generator_x = parse<Fq>(
      "0x008848defe740a67c8fc6225bf87ff5485951e2caa9d41bb188282c8bd37cb5cd5481512ffcd394eeab9b16eb21be9ef");
  static constexpr Fq generator_y = parse<Fq>(
      "0x01914a69c5102eff1f674f5d30afeec4bd7fb348ca3e52d96d182ad44fb82305c2fe3d3634a9591afd82de55559c8ea6");
};

struct G2 {
  using Field = Fq2;
  using Scalar = Fr;
  static constexpr const char* curve = "bls12-377";
  static constexpr const char* name = "g2";
  static constexpr bool whole_curve = false;
  static constexpr Fq2 b{Fq{}, Fq{-5}.inverse()};
  static constexpr Fq2 generator_x{parse<Fq>("0x018480be71c785fec89630a2a3841d01c565f071203e5031"
                                             "7ea501f557db6b9b71889f52bb53540274e3e48f7c005196"),
                                   parse<Fq>("0x00ea6040e700403170dc5a51b1b140d5532777ee6651cecb"
                                             "e7223ece0799c9de5cf89984bff76fe6b26bfefa6ea16afe")};
  static constexpr Fq2 generator_y{parse<Fq>("0x00690d665d446f7bd960736bcbb2efb4de03ed7274b49a58"
                                             "e458c282f832d204f2cf88886d8c7c2ef094094409fd4ddf"),
                                   parse<Fq>("0x00f8169fd28355189e549da3151a70aa61ef11ac3d591bf1"
                                             "2463b01acee304c24279b83f5e52270bd9a1cdd185eb8f93")};
};

struct Curve {
  using Fr = bls12_377::Fr;
  using G1 = bls12_377::G1;
  using G2 = bls12_377::G2;
  static constexpr const char* name = "bls12-377";
  static constexpr CurveSeed seed{CurveFamily::barreto_lynn_scott, 0x8508c00000000001, +1};
  static constexpr int twist[2] = {0, 1};
};

}  // namespace verglas::bls12_377
