#include <iostream>
#include <vector>
#include <verglas/verglas.hpp>

namespace vg = verglas;

namespace {

/// The transform of (5, 3) is (8, 2), and 8 G + 2 G is 10 G.
template <class G>
bool works(const vg::Context& ctx) {
  using Fr = typename G::Scalar;
  std::vector scalars{Fr{5}, Fr{3}};
  vg::ntt(ctx, vg::Domain<Fr>{ctx, 2}, scalars);
  const auto generator = vg::Affine<G>::generator();
  return vg::msm(ctx, scalars, std::vector(2, generator)) == (Fr{10} * generator).affine();
}

}  // namespace

int main() try {
  const vg::Context ctx;
  return works<vg::FIRST_CURVE::G1>(ctx) && works<vg::SECOND_CURVE::G1>(ctx) ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
