// Commits to a trace as Plonky2 does, opens it at a random point, and checks that as a verifier would.

#include <iostream>
#include <vector>
#include <verglas/field/random.hpp>
#include <verglas/fri.hpp>

namespace vg = verglas;
namespace fri = verglas::fri;
using F = vg::Goldilocks;
using E = vg::GoldilocksExt2;

namespace {

constexpr std::size_t count = 20;

/// Both sides take the point from a transcript that has seen the commitment.
std::vector<fri::Opening<E>> openings_after(const std::vector<F>& cap, fri::Challenger<F>& challenger) {
  challenger.observe(cap);
  return {
      {.point = challenger.challenge<E>(), .polynomials = {{.commitment = 0, .first = 0, .count = count}}}};
}

}  // namespace

int main() try {
  const fri::Parameters parameters{.degree_bits = 10, .arity_bits = {4, 2}};
  const std::vector<F> trace = vg::random_elements<F>(count << parameters.degree_bits, 1);

  const vg::Context ctx;
  const fri::Prover prover{ctx, fri::plonky2_scheme(ctx, parameters)};
  const fri::Commitment commitment = prover.commit(ctx, vg::rows(trace, count));
  const std::vector<F> cap = commitment.cap(ctx);
  fri::Challenger challenger = fri::plonky2_challenger(ctx);
  const auto openings = openings_after(cap, challenger);
  fri::OpenedValues<E> values = prover.evaluate(ctx, {commitment}, openings);
  const fri::Proof proof = prover.prove(ctx, {commitment}, openings, values, challenger);

  // The verifier needs no card. It is sent the cap, the values and the proof.
  const vg::Context cpu{"cpu"};
  const fri::Verifier verifier{fri::plonky2_scheme(cpu, parameters), {{.count = count}}};
  const auto accepted = [&] {
    fri::Challenger transcript = fri::plonky2_challenger(cpu);
    return verifier.verify({cap}, openings_after(cap, transcript), values, proof, transcript);
  };
  const bool honest = accepted();
  values[0][0] += E::one();
  const bool right = honest && !accepted();
  std::cout << proof.queries.size() << (right ? " queries: right\n" : " queries: WRONG\n");
  return right ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
