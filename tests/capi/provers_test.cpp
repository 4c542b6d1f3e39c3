// Pairings, KZG and Groth16. Ethereum's functions are tested through each binding, and Plonky2's through
// Rust's.

#include "capi/fixture.hpp"
#include "testkit/groth16_circuit.hpp"

namespace verglas::test {
namespace {

using C = bn254::Curve;
using G2 = C::G2;
using Points = std::vector<Affine<G1>>;
using Elements = std::vector<Fr>;

class Provers : public CInterface {
 protected:
  const Context cpu{"cpu"};
  const Fr tau{77};
  const Points powers = testkit::times_generator<G1>(cpu, testkit::powers_of(cpu, tau, 8));
  const std::vector<Affine<G2>> g2 = testkit::times_generator<G2>(cpu, {Fr::one(), tau});

  verglas_kzg_setup setup(const verglas_kzg_options* options = nullptr) {
    return opened([&](verglas_handle* out) {
      return verglas_kzg_setup_create(c, array("bn254-g1", powers), {}, array("bn254-g2", g2), nullptr,
                                      options, out);
    });
  }
};
VERGLAS_ON_EACH_BACKEND(Provers);

TEST_P(Provers, APairingCheck) {
  const auto check = [&](const Points& left, std::uint32_t* is_one) {
    return verglas_pairing_check(array("bn254-g1", left), array("bn254-g2", g2), is_one);
  };
  std::uint32_t is_one = 0;
  EXPECT_OK(check({powers[1], -powers[0]}, &is_one));
  EXPECT_EQ(is_one, 1);
  EXPECT_OK(check({powers[1], powers[0]}, &is_one));
  EXPECT_EQ(is_one, 0);
  EXPECT_TRUE(fails(check({powers[1], {powers[1].y, powers[1].x}}, &is_one), "point 1 in G1"));
}

TEST_P(Provers, ASetupGainsTheOtherBasis) {
  auto options = sized<verglas_kzg_options>();
  options.keep = VERGLAS_KEEP_BOTH;
  options.domain_size = 4;
  const verglas_kzg_setup both = setup(&options);
  auto info = sized<verglas_kzg_info>();
  EXPECT_OK(verglas_kzg_setup_describe(both, &info));
  EXPECT_EQ(std::tuple(info.curve, info.domain_size, info.monomial, info.lagrange),
            std::tuple(type_named("bn254"), 4, 8, 4));
  const Points lagrange(4);
  EXPECT_OK(verglas_kzg_setup_points(c, both, VERGLAS_KZG_LAGRANGE, array("bn254-g1", lagrange)));
  EXPECT_EQ(lagrange,
            testkit::times_generator<G1>(cpu, testkit::lagrange_values(cpu, tau, 4, RootPreset::standard)));
  EXPECT_TRUE(fails(verglas_kzg_setup_points(c, both, 4, array("bn254-g1", lagrange)), "the list"));
}

TEST_P(Provers, KzgOpeningsAloneAndFolded) {
  const verglas_kzg_setup key = setup();
  const Elements coefficients{Fr{1}, Fr{2}, Fr{3}, Fr{4}};
  const verglas_array polynomials = array("bn254", coefficients, 2);
  const Elements at{Fr{10}, Fr{10}};
  const Fr challenge{9};
  Elements values(2);
  Elements evaluated(2);
  Points commitments(2);
  Points proofs(2);
  Points folded(1);
  EXPECT_OK(verglas_kzg_commit(c, key, polynomials, VERGLAS_COEFFICIENTS, array("bn254-g1", commitments)));
  EXPECT_OK(verglas_kzg_evaluate(c, key, polynomials, VERGLAS_COEFFICIENTS, array("bn254", at),
                                 array("bn254", evaluated)));
  EXPECT_OK(verglas_kzg_open(c, key, polynomials, VERGLAS_COEFFICIENTS, array("bn254", at),
                             array("bn254", values), array("bn254-g1", proofs)));
  EXPECT_OK(verglas_kzg_open_folded(c, key, polynomials, VERGLAS_COEFFICIENTS, at.data(), &challenge,
                                    array("bn254-g1", folded)));
  EXPECT_EQ(commitments, testkit::times_generator<G1>(cpu, {Fr{1 + 2 * 77}, Fr{3 + 4 * 77}}));
  EXPECT_EQ(values, (Elements{Fr{21}, Fr{43}}));
  EXPECT_EQ(evaluated, values);

  const verglas_kzg_verifier verifier = opened([&](verglas_handle* out) {
    return verglas_kzg_verifier_create(array("bn254-g1", Points{powers[0]}), array("bn254-g2", g2), out);
  });
  for (const std::uint32_t expected : {1U, 0U}) {
    std::uint32_t valid[] = {2, 2};
    EXPECT_OK(verglas_kzg_verify(c, verifier, array("bn254-g1", commitments), array("bn254", at),
                                 array("bn254", values), array("bn254-g1", proofs), &valid[0]));
    EXPECT_OK(verglas_kzg_verify_folded(c, verifier, array("bn254-g1", commitments), at.data(),
                                        array("bn254", values), &challenge, folded.data(), &valid[1]));
    EXPECT_EQ(std::pair(valid[0], valid[1]), std::pair(expected, expected));
    values[1] += Fr::one();
  }
  EXPECT_TRUE(fails(verglas_kzg_commit(c, key, polynomials, 2, array("bn254-g1", commitments)), "the form"));
}

TEST_P(Provers, AGroth16Proof) {
  Elements witness{Fr{1}, Fr{5}, Fr{6}, Fr{7}};
  const std::vector<std::byte> zkey = testkit::RandomCircuit<C>{witness, 1, 4}.zkey(cpu);
  const verglas_groth16_prover prover = opened([&](verglas_handle* out) {
    return verglas_groth16_prover_read(c, array("u8", zkey), type_named("bn254"), nullptr, out);
  });
  auto info = sized<verglas_groth16_info>();
  EXPECT_OK(verglas_groth16_prover_describe(prover, &info));
  EXPECT_EQ(std::tuple(info.signals, info.public_inputs, info.domain_size), std::tuple(4, 1, 4));

  Points key_g1(3);
  std::vector<Affine<G2>> key_g2(3);
  EXPECT_OK(verglas_groth16_verification_key(prover, array("bn254-g1", key_g1), array("bn254-g2", key_g2)));
  const verglas_groth16_verifier verifier = opened([&](verglas_handle* out) {
    return verglas_groth16_verifier_create(array("bn254-g1", key_g1), array("bn254-g2", key_g2), out);
  });

  Points a_and_c(2);
  std::vector<Affine<G2>> b(1);
  Elements inputs(1);
  const auto prove = [&] {
    return verglas_groth16_prove(c, prover, array("bn254", witness), nullptr, array("bn254-g1", a_and_c),
                                 array("bn254-g2", b), array("bn254", inputs));
  };
  EXPECT_OK(prove());
  EXPECT_EQ(inputs[0], witness[1]);
  for (const std::uint32_t expected : {1U, 0U}) {
    std::uint32_t valid = 2;
    EXPECT_OK(verglas_groth16_verify(verifier, array("bn254", inputs), array("bn254-g1", a_and_c),
                                     array("bn254-g2", b), &valid));
    EXPECT_EQ(valid, expected);
    inputs[0] += Fr::one();
  }
  witness[3] += Fr::one();
  EXPECT_TRUE(fails(prove(), "witness", VERGLAS_UNSATISFIED));
}

}  // namespace
}  // namespace verglas::test
