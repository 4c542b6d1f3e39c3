// Multiplies two random polynomials on the best device, and checks the product at a random point.

#include <iostream>
#include <numeric>
#include <vector>
#include <verglas/verglas.hpp>

namespace vg = verglas;
using vg::bls12_381::Fr;

namespace {

Fr evaluate(const std::vector<Fr>& coefficients, const Fr& x) {
  return std::accumulate(coefficients.rbegin(), coefficients.rend(), Fr{},
                         [&](const Fr& value, const Fr& coefficient) { return value * x + coefficient; });
}

}  // namespace

int main() try {
  const vg::Context ctx;
  const std::size_t terms = ctx.device().backend == vg::Backend::cuda ? 1 << 22 : 1 << 18;
  const std::vector<Fr> a = vg::random_elements<Fr>(terms, 1);
  const std::vector<Fr> b = vg::random_elements<Fr>(terms, 2);

  const vg::Domain<Fr> domain{ctx, 2 * terms};
  const vg::Buffer<Fr> product = vg::multiply_polynomials(ctx, domain, a, b);  // It stays on the device.

  const Fr x = vg::random_element<Fr>(3);
  const bool right = evaluate(vg::download(ctx, product), x) == evaluate(a, x) * evaluate(b, x);
  std::cout << product.size() << " coefficients on " << ctx.device().name()
            << (right ? ": right\n" : ": WRONG\n");
  return right ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
