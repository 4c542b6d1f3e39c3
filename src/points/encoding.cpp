#include "points/encoding.hpp"

namespace verglas::detail {

EncodingRule EncodingRule::of(points::Encoding encoding, std::string_view curve, int bits, int degree) {
  const int size = degree * divide_up(bits, 8);
  const int spare_bits = round_up(bits, 8) - bits;
  // The formats of the crates bls12_381, pasta_curves and ark-ec, and of gnark-crypto's marshal.go.
  const EncodingRule zcash{size, true, false, 0xe0, 0x80, 0xa0, 0xc0};
  const EncodingRule pasta{size, false, true, 0x80, 0x00, 0x80, 0x00};
  const EncodingRule arkworks{spare_bits < 2 ? size + 1 : size, false, false, 0xc0, 0x00, 0x80, 0x40};
  const EncodingRule narrow_gnark{size, true, false, 0xc0, 0x80, 0xc0, 0x40};

  switch (encoding) {
    case points::Encoding::zcash:
      if (curve == "bls12-381") return zcash;
      require(curve == "pallas" || curve == "vesta", "encoding: Zcash has none for ", curve);
      return pasta;
    case points::Encoding::arkworks:
      return curve == "bls12-381" ? zcash : arkworks;
    case points::Encoding::gnark:
      require(spare_bits >= 2, "encoding: gnark-crypto has none for ", curve);
      return spare_bits == 2 ? narrow_gnark : zcash;
  }
  fail(ErrorCode::invalid_argument, "encoding: ", static_cast<int>(encoding), " is not one of the encodings");
}

}  // namespace verglas::detail
