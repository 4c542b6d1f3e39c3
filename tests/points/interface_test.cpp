// The public templates, which the other suites go around, with the arrays that callers hold.

#include <array>
#include <vector>

#include "support/backends.hpp"
#include "verglas/curve/bn254.hpp"
#include "verglas/ecntt.hpp"
#include "verglas/points.hpp"

namespace verglas::test {
namespace {

using bn254::Fr;
using bn254::G1;
using AffinePoints = std::vector<Affine<G1>>;

using Interface = OnBackend;
VERGLAS_ON_EACH_BACKEND(Interface);

constexpr Affine<G1> g = Affine<G1>::generator();

AffinePoints multiples(std::initializer_list<int> logarithms) {
  AffinePoints all;
  for (const int k : logarithms) all.push_back((Fr{k} * g).affine());
  return all;
}

TEST_P(Interface, Products) {
  const std::array scalars{Fr{2}, Fr{-3}};
  const points::FixedBase base{ctx(), g, {.expected_scalars = 2}};
  Buffer<Jacobian<G1>> products{ctx(), 2};
  points::multiply(ctx(), upload(ctx(), scalars), base, products);
  points::multiply(ctx(), Fr{5}, products, products);
  points::multiply(ctx(), Fr::Integer{7}, view(products).slice(1, 1), view(products).slice(1, 1));
  std::vector<Xyzz<G1>> xyzz(2);
  points::multiply(ctx(), std::vector{Fr::Integer{3}, Fr::Integer{1}}, products, xyzz);
  points::convert(ctx(), xyzz, products);
  AffinePoints affine(2);
  points::normalize(ctx(), products, affine);
  EXPECT_EQ(affine, multiples({30, -105}));

  points::random(ctx(), 4, affine);
  EXPECT_EQ(affine[1], (points::random_logarithm<Fr>(4, 1) * g).affine());
}

TEST_P(Interface, PlainCoordinates) {
  using Integer = bn254::Fq::Integer;
  const std::vector<points::Plain<Homogeneous<G1>>> plain{{{Integer{3}, Integer{6}, Integer{3}}}};
  std::vector<Homogeneous<G1>> stored(1);
  points::from_integers(ctx(), plain, stored);
  EXPECT_EQ(stored[0].affine(), g);
  std::vector<points::Plain<Affine<G1>>> out(1);
  points::to_integers(ctx(), AffinePoints{g}, out);
  EXPECT_TRUE(out[0] == (points::Plain<Affine<G1>>{{Integer{1}, Integer{2}}}));
}

TEST_P(Interface, Transforms) {
  const Domain<Fr> domain{ctx(), 8};
  const NttOptions<Fr> on_coset{.coset = Fr{10}};
  const AffinePoints input = multiples({1, 2, 3, 4});
  Buffer<Homogeneous<G1>> values{ctx(), 4};
  AffinePoints data(4);
  ecntt(ctx(), domain, columns(input, 2), rows(values, 2), on_coset);
  inverse_ecntt(ctx(), domain, rows(values, 2), columns(data, 2));
  EXPECT_EQ(data, multiples({1, 2, 30, 40}));
  ecntt(ctx(), domain, rows(data, 2), {.order = Order::bit_reversed});
  EXPECT_EQ(data, multiples({3, -1, 70, -10}));
  inverse_ecntt(ctx(), domain, view(data).slice(2, 2), on_coset);
  EXPECT_EQ(data, multiples({3, -1, 30, 4}));
  if (on_cuda()) {
    EXPECT_TRUE(refuses([&] { ecntt(ctx(), Domain<Fr>{Context{"cpu"}, 4}, data); }, "the domain is on cpu"));
  }
}

}  // namespace
}  // namespace verglas::test
