// Transforms and products of sizes that fill a card, against the same work on their logarithms.

#include <vector>

#include "support/backends.hpp"
#include "testkit/inputs.hpp"
#include "verglas/curve/bn254.hpp"
#include "verglas/ecntt.hpp"
#include "verglas/points.hpp"

namespace verglas::test {
namespace {

using G = bn254::G1;
using F = G::Scalar;

class LargePoints : public OnBackend {
 protected:
  static std::vector<Affine<G>> multiples(const Context& ctx, const std::vector<F>& logarithms) {
    std::vector<Affine<G>> all(logarithms.size());
    const points::FixedBase base{ctx, Affine<G>::generator(), {.expected_scalars = all.size()}};
    points::multiply(ctx, logarithms, base, all);
    return all;
  }
};
VERGLAS_ON_EACH_BACKEND(LargePoints);

/// The options rotate with the size, and each size runs in both directions.
TEST_P(LargePoints, TransformsOfEveryLength) {
  const int longest = on_cuda() ? 20 : 14;
  const Domain<F> domain{ctx(), std::size_t{1} << longest};
  for (int log_length = 0; log_length <= longest; ++log_length) {
    for (const bool inverse : {false, true}) {
      const std::size_t vectors = log_length < 8 ? 67 : log_length < longest - 3 ? 3 : 1;
      const NttOptions<F> options{static_cast<Order>(log_length % 4), F{log_length % 3 == 0 ? 7 : 1}};
      const Layout layout = log_length / 4 % 2 == 0 ? Layout::rows : Layout::columns;
      std::vector<F> logarithms = testkit::uniform_elements<F>(vectors << log_length, 1);
      logarithms[logarithms.size() / 3] = {};
      Buffer<Affine<G>> data = upload(ctx(), multiples(ctx(), logarithms));
      if (inverse) {
        inverse_ecntt(ctx(), domain, Batch<Affine<G>>{data, vectors, layout}, options);
        inverse_ntt(ctx(), domain, Batch<F>{logarithms, vectors, layout}, options);
      } else {
        ecntt(ctx(), domain, Batch<Affine<G>>{data, vectors, layout}, options);
        ntt(ctx(), domain, Batch<F>{logarithms, vectors, layout}, options);
      }
      ASSERT_TRUE(download(ctx(), data) == multiples(ctx(), logarithms)) << log_length << ", " << inverse;
    }
  }
}

TEST_P(LargePoints, ProductsBeyondOnePiece) {
  const std::size_t count = (std::size_t{1} << (on_cuda() ? 22 : 16)) + 1;
  const std::vector<F> scalars = testkit::witness_elements<F>(count, 2);
  Buffer<Affine<G>> data{ctx(), count};
  points::random(ctx(), 3, data);
  points::multiply(ctx(), scalars, data, data);
  EXPECT_FALSE(points::first_flaw(ctx(), data));
  const auto logarithms =
      testkit::tabulate(count, [&](std::size_t i) { return scalars[i] * points::random_logarithm<F>(3, i); });
  EXPECT_TRUE(download(ctx(), data) == multiples(ctx(), logarithms));
}

}  // namespace
}  // namespace verglas::test
