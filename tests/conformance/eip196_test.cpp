// BN254's addition, multiplication and pairing, as in EIP-196 and EIP-197.

#include <algorithm>

#include "conformance/precompile.hpp"
#include "verglas/curve/bn254.hpp"

namespace verglas::test {
namespace {

using Eip196 = OnVectors;
VERGLAS_ON_EACH_BACKEND(Eip196);

using G1 = Precompile<bn254::G1, 32>;

/// Short inputs are padded with zeros, and long ones cut.
Bytes resized(Bytes input, std::size_t size) {
  input.resize(size);
  return input;
}

TEST_P(Eip196, Addition) {
  for (const PrecompileCase& c : read_cases("eip196_197/bn256Add.json")) {
    SCOPED_TRACE(c.name);
    EXPECT_EQ(G1::add(ctx(), resized(c.input, 2 * G1::point_bytes)), G1::decode(c.expected));
  }
}

TEST_P(Eip196, Multiplication) {
  for (const PrecompileCase& c : read_cases("eip196_197/bn256ScalarMul.json")) {
    SCOPED_TRACE(c.name);
    EXPECT_EQ(G1::multiply_and_sum(ctx(), resized(c.input, G1::term_bytes)), G1::decode(c.expected));
  }
}

TEST_P(Eip196, Pairing) {
  // Each coordinate has its imaginary part first.
  const auto decode_g2 = [](std::span<const std::uint8_t> encoded) {
    Bytes bytes(encoded.begin(), encoded.end());
    for (auto at = bytes.begin(); at != bytes.end(); at += 64) std::rotate(at, at + 32, at + 64);
    return Precompile<bn254::G2, 32>::decode(bytes);
  };
  for (const PrecompileCase& c : read_cases("eip196_197/bn256Pairing.json")) {
    EXPECT_EQ((pairing_check<bn254::Curve, 32>(c.input, decode_g2)), c.expected.back() == 1) << c.name;
  }
}

}  // namespace
}  // namespace verglas::test
