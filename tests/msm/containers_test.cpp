// What the erased suites cannot show: that `msm` takes arrays as users hold them.

#include <array>
#include <span>
#include <tuple>
#include <vector>

#include "support/backends.hpp"
#include "verglas/build.hpp"
#include "verglas/msm.hpp"

namespace verglas::test {
namespace {

using MsmContainers = OnBackend;
VERGLAS_ON_EACH_BACKEND(MsmContainers);

TEST_P(MsmContainers, ArraysVectorsSpansBuffersAndBases) {
  using G = std::tuple_element_t<0, Groups::Apply<std::tuple>>;
  using Fr = G::Scalar;
  const auto g = Affine<G>::generator();
  const std::array scalars{Fr{1}, Fr{5}, Fr{1}};
  const std::vector<Fr::Integer> integers{{1}, {5}, {1}};
  const std::vector<Affine<G>> points{g, {}, g};
  const Affine<G> expected = (g + g).affine();
  EXPECT_EQ(msm(ctx(), scalars, points), expected);
  EXPECT_EQ(msm(ctx(), integers, std::span{points}), expected);
  EXPECT_EQ(msm(ctx(), upload(ctx(), scalars), upload(ctx(), points)), expected);
  EXPECT_EQ(msm(ctx(), view(integers).first(1), Bases<G>{ctx(), points}.first(1)), g);
  std::vector<Affine<G>> sums(3);
  msm(ctx(), columns(scalars, 3), points, sums);
  EXPECT_EQ(sums, points);
}

}  // namespace
}  // namespace verglas::test
