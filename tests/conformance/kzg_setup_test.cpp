// Ethereum's KZG setup: 4096 points of G1 in Lagrange form, 65 powers in G2, and 4096 powers in G1.

#include "conformance/vectors.hpp"
#include "verglas/curve/bls12_381.hpp"
#include "verglas/ecntt.hpp"
#include "verglas/points.hpp"

namespace verglas::test {
namespace {

using bls12_381::G1;
using bls12_381::G2;

using KzgSetup = OnVectors;
VERGLAS_ON_EACH_BACKEND(KzgSetup);

TEST_P(KzgSetup, ThePowersTransformIntoTheLagrangeBasis) {
  constexpr std::size_t size = 4096;
  constexpr auto zcash = points::Encoding::zcash;
  const Bytes file = read_hex_lines("kzg/trusted_setup.txt", 2);
  ASSERT_EQ(file.size(), 2 * size * 48 + 65 * 96);

  std::vector<Affine<G2>> g2_powers(65);
  points::decompress(ctx(), view(file).slice(size * 48, 65 * 96), zcash, g2_powers);
  EXPECT_EQ(g2_powers[0], Affine<G2>::generator());

  Buffer<Affine<G1>> powers{ctx(), size};
  points::decompress(ctx(), view(file).slice(file.size() - size * 48, size * 48), zcash, powers);
  inverse_ecntt(ctx(), Domain<bls12_381::Fr>{ctx(), size}, powers);
  Bytes lagrange(size * 48);
  points::compress(ctx(), powers, zcash, lagrange);
  EXPECT_TRUE(lagrange == Bytes(file.begin(), file.begin() + size * 48));
}

}  // namespace
}  // namespace verglas::test
