// Commits to a polynomial as KZG does, with an MSM over prepared bases, and checks the commitment.

#include <iostream>
#include <vector>
#include <verglas/verglas.hpp>

namespace vg = verglas;
using vg::bls12_381::Fr;
using vg::bls12_381::G1;

int main() try {
  constexpr std::size_t terms = 1 << 10;
  const auto generator = vg::Affine<G1>::generator();

  // A toy setup, tau^i G. A real one comes from a ceremony, and nobody knows its tau.
  const Fr tau = vg::random_element<Fr>(1);
  std::vector<vg::Jacobian<G1>> powers;
  for (std::size_t i = 0; i < terms; ++i) powers.push_back(vg::power(tau, i) * generator);

  const vg::Context ctx;
  const vg::Bases<G1> setup{ctx, vg::normalize(powers)};  // Prepared once, for any number of commitments.
  const std::vector<Fr> f = vg::random_elements<Fr>(terms, 2);
  const vg::Affine<G1> commitment = vg::msm(ctx, f, setup);

  Fr f_at_tau{};
  for (std::size_t i = 0; i < terms; ++i) f_at_tau += f[i] * vg::power(tau, i);
  const bool right = commitment == (f_at_tau * generator).affine();
  std::cout << commitment << (right ? ": right\n" : ": WRONG\n");
  return right ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
