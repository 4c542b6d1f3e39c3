// Proves a circom circuit over BN254 from the files of snarkjs, and verifies the proof.
// Usage: groth16_proof circuit.zkey witness.wtns

#include <iostream>
#include <verglas/curve/bn254.hpp>
#include <verglas/field/text.hpp>
#include <verglas/groth16.hpp>

namespace vg = verglas;
namespace groth16 = verglas::groth16;
using vg::bn254::Curve;

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument{"usage: groth16_proof circuit.zkey witness.wtns"};

  const vg::Context ctx;
  const groth16::Prover<Curve> prover{ctx, argv[1]};
  const auto [proof, inputs] = prover.prove(ctx, groth16::load_witness<Curve>(argv[2]));
  for (const auto& input : inputs) std::cout << vg::to_decimal(input) << '\n';

  // A verifier needs only the verification key, and no context.
  const groth16::Verifier verifier{prover.verifier().key()};
  const bool right = verifier.verify(inputs, proof);
  std::cout << (right ? "right\n" : "WRONG\n");
  return right ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
