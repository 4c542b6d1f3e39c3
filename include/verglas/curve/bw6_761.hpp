// BW6-761, whose scalars are BLS12-377's coordinates, with the generators of arkworks and gnark-crypto.
#pragma once

#include "verglas/curve/bls12_377.hpp"

namespace verglas::bw6_761 {

struct FqParams {
  static constexpr const char* name = "bw6-761-base";
  static constexpr auto modulus = parse_integer<12>(
      "0x0122e824fb83ce0ad187c94004faff3eb926186a81d14688528275ef8087be41707ba638e584e91903cebaff25b42304"
      "8689c8ed12f9fd9071dcd3dc73ebff2e98a116c25667a8f8160cf8aeeaf0a437e6913e6870000082f49d00000000008b");
  static constexpr int generator = 2;
};

using Fr = bls12_377::Fq;
using Fq = PrimeField<FqParams>;

struct G1 {
  using Field = Fq;
  using Scalar = Fr;
  static constexpr const char* curve = "bw6-761";
  static constexpr const char* name = "g1";
  static constexpr bool whole_curve = false;
  static constexpr Fq b{-1};
  static constexpr Fq generator_x = parse<Fq>(
      "0x01075b020ea190c8b277ce98a477beaee6a0cfb7551b27f0ee05c54b85f56fc779017ffac15520ac11dbfcd294c2e746"
      "a17a54ce47729b905bd71fa0c9ea097103758f9a280ca27f6750dd0356133e82055928aca6af603f4088f3af66e5b43d");
  static constexpr Fq generator_y = parse<Fq>(
      "0x0058b84e0a6fc574e6fd637b45cc2a420f952589884c9ec61a7348d2a2e573a3265909f1af7e0dbac5b8fa1771b5b806"
      "cc685d31717a4c55be3fb90b6fc2cdd49f9df141b3053253b2b08119cad0fb93ad1cb2be0b20d2a1bafc8f2db4e95363");
};

struct G2 {
  using Field = Fq;
  using Scalar = Fr;
  static constexpr const char* curve = "bw6-761";
  static constexpr const char* name = "g2";
  static constexpr bool whole_curve = false;
  static constexpr Fq b{4};
  static constexpr Fq generator_x = parse<Fq>(
      "0x0110133241d9b816c852a82e69d660f9d61053aac5a7115f4c06201013890f6d26b41c5dab3da268734ec3f1f09feb58"
      "c5bbcae9ac70e7c7963317a300e1b6bace6948cb3cd208d700e96efbc2ad54b06410cf4fe1bf995ba830c194cd025f1c");
  static constexpr Fq generator_y = parse<Fq>(
      "0x0017c3357761369f8179eb10e4b6d2dc26b7cf9acec2181c81a78e2753ffe3160a1d86c80b95a59c94c97eb733293fef"
      "64f293dbd2c712b88906c170ffa823003ea96fcd504affc758aa2d3a3c5a02a591ec0594f9eac689eb70a16728c73b61");
};

}  // namespace verglas::bw6_761
