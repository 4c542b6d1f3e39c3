// Transforms whose results other libraries have fixed, through the typed interface with its defaults.

#include <vector>

#include "support/backends.hpp"
#include "verglas/field/goldilocks.hpp"
#include "verglas/field/text.hpp"
#include "verglas/ntt.hpp"

namespace verglas::test {
namespace {

using KnownNtt = OnBackend;
VERGLAS_ON_EACH_BACKEND(KnownNtt);

TEST_P(KnownNtt, Plonky2AndPlonky3HaveTheirOwnRoots) {
  const Domain<Goldilocks> plonky3{ctx(), 8};
  const Domain<Goldilocks> plonky2{ctx(), 8, RootPreset::plonky2};
  const auto output_one = [&](const Domain<Goldilocks>& domain) {
    std::vector<Goldilocks> data(8);
    for (std::size_t i = 0; i < data.size(); ++i) data[i] = Goldilocks{i};
    ntt(ctx(), domain, data);
    return data[1].stored();
  };
  EXPECT_EQ(output_one(plonky3), 18445622567621360637U);
  EXPECT_EQ(output_one(plonky2), 18445613771394122749U);
}

TEST_P(KnownNtt, ExtensionIsBitReversedOnTheGeneratorsCosetByDefault) {
  const Domain<Goldilocks> domain{ctx(), 4};
  const std::vector x{Goldilocks{0}, Goldilocks{1}};
  std::vector<Goldilocks> values(4);
  lde(ctx(), domain, x, values);
  const Goldilocks g{7};
  EXPECT_EQ(values, (std::vector{g, -g, g * domain.root(), -g * domain.root()}));
}

}  // namespace
}  // namespace verglas::test
