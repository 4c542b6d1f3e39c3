// Shows that c = a b in every row of a table, as PLONK does: a b - c vanishes on the rows, so it is a
// multiple of x^n - 1, which one random point confirms.

#include <iostream>
#include <vector>
#include <verglas/verglas.hpp>

namespace vg = verglas;
using vg::bls12_381::Fr;
using Polynomial = vg::Polynomial<Fr>;

int main() try {
  constexpr std::size_t rows = 1 << 16;
  const vg::Context ctx;
  const vg::Domain<Fr> domain{ctx, 2 * rows};  // Large enough for the product.

  const std::vector<Fr> left = vg::random_elements<Fr>(rows, 1);
  const std::vector<Fr> right = vg::random_elements<Fr>(rows, 2);
  vg::Buffer<Fr> products{ctx, rows};
  vg::vec::multiply(ctx, left, right, products);

  const auto a = Polynomial::from_evaluations(ctx, domain, left);
  const auto b = Polynomial::from_evaluations(ctx, domain, right);
  const auto c = Polynomial::from_evaluations(ctx, domain, products);
  const auto [quotient, remainder] = (a * b - c).divide_by_vanishing(rows);

  const Fr z = vg::random_element<Fr>(3);
  const bool holds =
      remainder.degree() == -1 && a(z) * b(z) - c(z) == quotient(z) * (vg::power(z, rows) - Fr::one());
  std::cout << "A quotient of degree " << quotient.degree() << " on " << ctx.device().name()
            << (holds ? ": right\n" : ": WRONG\n");
  return holds ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
