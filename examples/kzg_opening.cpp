// Commits to a polynomial with the powers of a ceremony, opens it at a point, and verifies that.
// Usage: kzg_opening powers.ptau

#include <iostream>
#include <vector>
#include <verglas/curve/bn254.hpp>
#include <verglas/field/random.hpp>
#include <verglas/kzg.hpp>

namespace vg = verglas;
namespace kzg = verglas::kzg;
using vg::bn254::Curve;
using vg::bn254::Fr;

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument{"usage: kzg_opening powers.ptau"};
  const std::vector<Fr> coefficients = vg::random_elements<Fr>(256, 1);
  const Fr point{5};

  const vg::Context ctx;
  const kzg::Setup setup = kzg::load_ptau<Curve>(ctx, argv[1], coefficients.size());
  const auto commitment = kzg::commit(ctx, setup, coefficients);
  const auto [value, proof] = kzg::open(ctx, setup, coefficients, point);

  const kzg::VerifierKey<Curve>& key = setup.verifier_key();
  const bool right = kzg::verify(key, commitment, point, value, proof) &&
                     !kzg::verify(key, commitment, point, value + Fr::one(), proof);
  std::cout << (right ? "right\n" : "WRONG\n");
  return right ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
