// A verifier on the host is the answer to each of these.

#include <bit>
#include <cstddef>
#include <type_traits>
#include <vector>

#include "testkit/groth16_circuit.hpp"
#include "testkit/polynomials.hpp"
#include "testkit/trials/draw.hpp"
#include "verglas/build.hpp"
#include "verglas/fri.hpp"
#include "verglas/groth16.hpp"
#include "verglas/kzg.hpp"

namespace verglas::testkit {
namespace {

template <class C>
bool opens_kzg(Draw& draw) {
  using Fr = typename C::Fr;
  const Context& ctx = draw.ctx();
  const Context cpu{"cpu"};
  const Fr tau = draw.element<Fr>();
  const Fr point = draw.elements<Fr>(1)[0];
  const std::vector<Fr> coefficients = draw.elements<Fr>(draw.size());
  const auto powers = times_generator<typename C::G1>(cpu, powers_of(cpu, tau, draw.size()));
  const kzg::Setup<C> setup{
      ctx,
      {.monomial = powers, .tau_g2 = (tau * Affine<typename C::G2>::generator()).affine()},
      {.max_bytes = 0}};
  Placed<Fr> polynomial = draw.place(coefficients);
  const auto commitment = kzg::commit(ctx, setup, polynomial.view());
  const auto [value, proof] = kzg::open(ctx, setup, polynomial.view(), point);
  return commitment == (evaluate(coefficients, tau) * powers[0]).affine() &&
         value == evaluate(coefficients, point) &&
         kzg::verify(setup.verifier_key(), commitment, point, value, proof);
}

template <class C>
bool proves_groth16(Draw& draw) {
  using Fr = typename C::Fr;
  std::vector<Fr> witness = draw.elements<Fr>(draw.size() + 1);
  witness[0] = Fr::one();
  const RandomCircuit<C> circuit{witness, 1, std::bit_ceil(draw.size())};
  const groth16::Prover<C> prover{
      draw.ctx(), circuit.zkey(Context{"cpu"}), {.max_bytes = draw.below(2) << 20}};
  const auto [proof, inputs] = prover.prove(draw.ctx(), draw.place(witness).view(), {.verify = false});
  return inputs == std::vector{witness[1]} && prover.verifier().verify(inputs, proof);
}

template <class F, class E>
bool opens_fri(Draw& draw) {
  const std::size_t count = draw.vector_count();
  const int bits = std::countr_zero(std::bit_floor(draw.size() / count));
  const fri::Parameters parameters{.degree_bits = bits,
                                   .cap_height = 1,
                                   .arity_bits = std::vector(static_cast<std::size_t>(bits / 3), 3),
                                   .query_count = 8,
                                   .grinding_bits = 6};
  const bool salted = draw.flip();
  Placed<F> trace = draw.place(draw.elements<F>(count << bits));
  const std::vector<fri::Opening<E>> openings{{draw.element<E>(), {{0, 0, count}}}};

  const Context& ctx = draw.ctx();
  const fri::Prover prover{ctx, fri::plonky2_scheme<F>(ctx, parameters)};
  const auto commitment = prover.commit(ctx, {trace.view(), count, draw.layout()}, {.salted = salted});
  const auto values = prover.evaluate(ctx, {commitment}, openings);
  auto transcript = fri::plonky2_challenger<F>(ctx);
  transcript.observe(commitment.cap(ctx));
  auto verifier_transcript = transcript;
  const auto proof = prover.prove(ctx, {commitment}, openings, values, transcript);
  const fri::Verifier verifier{prover.scheme(), {{count, salted}}};
  return verifier.verify({commitment.cap(ctx)}, openings, values, proof, verifier_transcript);
}

}  // namespace

void add_prover_trials(std::vector<Trial>& all) {
  PairingCurves::for_each([&]<class C>() {
    all.push_back({"KZG", C::name, 1 << 12, opens_kzg<C>});
    all.push_back({"Groth16", C::name, 1 << 10, proves_groth16<C>});
  });
  Fields::for_each([&]<class E>() {
    if constexpr (std::is_same_v<E, GoldilocksExt2>)
      all.push_back({"FRI", E::name, 1 << 18, opens_fri<PrimeOf<E>, E>});
  });
}

}  // namespace verglas::testkit
