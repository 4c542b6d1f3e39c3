// KZG against a known tau: a commitment is f(tau) G, and a proof is (f(tau) - f(z)) / (tau - z) G.

#include "verglas/kzg.hpp"

#include "conformance/vectors.hpp"
#include "instance.hpp"
#include "testkit/known_secrets.hpp"

namespace verglas::test {
namespace {

using C = detail::Instance;
using Fr = C::Fr;
using Point = kzg::Point<C>;
using Elements = std::vector<Fr>;
using Points = std::vector<Point>;
using enum kzg::Keep;

constexpr std::size_t domain_size = 8;
constexpr std::size_t power_count = 11;

Fr horner(std::span<const Fr> coefficients, const Fr& x) {
  Fr value{};
  for (std::size_t i = coefficients.size(); i > 0; --i) value = value * x + coefficients[i - 1];
  return value;
}

class Kzg : public OnBackend {
 protected:
  const Context cpu{"cpu"};
  const Fr tau = random_element<Fr>(1);
  const Points powers = times_g(testkit::powers_of(cpu, tau, power_count));
  const Points basis = times_g(testkit::lagrange_values(cpu, tau, domain_size, RootPreset::standard));
  const Affine<C::G2> tau_g2 = testkit::times_generator<C::G2>(cpu, {tau})[0];

  Points times_g(const Elements& scalars) const { return testkit::times_generator<C::G1>(cpu, scalars); }

  kzg::Setup<C> setup(const kzg::SetupOptions<C>& options = {}) const {
    return {ctx(), {.monomial = powers, .tau_g2 = tau_g2}, options};
  }

  static Fr abscissa(std::size_t i, std::size_t length, bool bit_reversed) {
    const auto exponent = static_cast<std::uint32_t>(i);
    return power(root_of_unity<Fr>(length),
                 bit_reversed ? detail::reverse_bits(exponent, std::countr_zero(length)) : exponent);
  }

  /// Three polynomials in columns on the device, each opened at its own point: any, one of the domain, and
  /// zero.
  void expect_right_openings(const kzg::Setup<C>& key, std::size_t length, Form form) const {
    constexpr std::size_t count = 3;
    const Elements zs{random_element<Fr>(2), abscissa(5, domain_size, false), Fr{}};
    Elements matrix(count * length);
    Elements at_tau;
    Elements values;
    Elements slopes;
    for (std::size_t v = 0; v < count; ++v) {
      const Elements f = random_elements<Fr>(length, 3 + v);
      for (std::size_t i = 0; i < length; ++i) {
        matrix[i * count + v] =
            form == Form::coefficients ? f[i] : horner(f, abscissa(i, length, key.bit_reversed()));
      }
      at_tau.push_back(horner(f, tau));
      values.push_back(horner(f, zs[v]));
      slopes.push_back((at_tau[v] - values[v]) / (tau - zs[v]));
    }
    const Buffer<Fr> resident = upload(ctx(), matrix);
    const Batch<const Fr> batch = columns(resident, count);
    Points commitments(count);
    Points proofs(count);
    Elements opened(count);
    Elements evaluated(count);
    kzg::commit(ctx(), key, batch, commitments, {form});
    kzg::open(ctx(), key, batch, upload(ctx(), zs), opened, proofs, {form});
    kzg::evaluate(ctx(), key, batch, zs, evaluated, {form});
    EXPECT_EQ(commitments, times_g(at_tau));
    EXPECT_EQ(proofs, times_g(slopes));
    EXPECT_EQ(opened, values);
    EXPECT_EQ(evaluated, values);

    const Fr challenge = random_element<Fr>(7);
    kzg::evaluate(ctx(), key, batch, zs[1], evaluated, {form});
    EXPECT_EQ(kzg::open_folded(ctx(), key, batch, zs[1], challenge, {form}),
              times_g({(horner(at_tau, challenge) - horner(evaluated, challenge)) / (tau - zs[1])})[0]);
    kzg::open(ctx(), key, batch[1], zs, opened, proofs, {form});
    EXPECT_EQ(opened[1], values[1]);
    EXPECT_EQ(proofs[2], times_g({(at_tau[1] - opened[2]) / tau})[0]);
  }
};
VERGLAS_ON_EACH_BACKEND(Kzg);

TEST_P(Kzg, EitherFormOpensOnEitherBasisInEitherOrder) {
  for (const kzg::Keep keep : {monomial, lagrange, both}) {
    for (const bool bit_reversed : {false, true}) {
      const kzg::Setup<C> key = setup({.keep = keep, .bit_reversed = bit_reversed});
      for (const std::size_t length : {std::size_t{0}, std::size_t{1}, std::size_t{5}, key.capacity()}) {
        SCOPED_TRACE(testing::Message{} << static_cast<int>(keep) << ' ' << bit_reversed << ' ' << length);
        expect_right_openings(key, length, Form::coefficients);
      }
      for (const std::size_t length : {1U, 4U, 8U}) expect_right_openings(key, length, Form::evaluations);
    }
  }
}

TEST_P(Kzg, ConvertsBetweenBases) {
  const kzg::Setup<C> converted = kzg::convert(ctx(), setup(), lagrange);
  EXPECT_EQ(download(ctx(), converted.points().lagrange), basis);
  EXPECT_TRUE(converted.points().monomial.empty());
  const kzg::Setup<C> back{ctx(), {.lagrange = basis, .tau_g2 = tau_g2}, {.keep = both, .max_bytes = 0}};
  EXPECT_EQ(download(ctx(), back.points().monomial), Points(powers.begin(), powers.begin() + domain_size));
  EXPECT_EQ(back.verifier_key().g1(), Point::generator());
  EXPECT_EQ(back.memory_bytes(), 2 * domain_size * sizeof(Point));
}

TEST_P(Kzg, OnlyTrueOpeningsVerify) {
  const kzg::Setup<C> key = setup();
  const kzg::VerifierKey<C>& verifier = key.verifier_key();
  const Elements all = random_elements<Fr>(3 * power_count, 1);
  const Elements zs = random_elements<Fr>(3, 2);
  Points commitments(3);
  Points proofs(3);
  Elements values(3);
  kzg::commit(ctx(), key, rows(all, 3), commitments);
  kzg::open(ctx(), key, rows(all, 3), zs, values, proofs);
  EXPECT_TRUE(kzg::verify(verifier, commitments[0], zs[0], values[0], proofs[0]));
  EXPECT_FALSE(kzg::verify(verifier, commitments[0], zs[1], values[0], proofs[0]));
  EXPECT_FALSE(kzg::verify(verifier, commitments[0], zs[0], values[0], Point{}));
  EXPECT_TRUE(kzg::verify_batch(ctx(), verifier, commitments, zs, values, proofs));
  EXPECT_TRUE(kzg::verify_batch(ctx(), verifier, {}, zs[0], {}, {}));

  // Errors that cancel in a plain sum.
  values[1] += Fr::one();
  values[2] -= Fr::one();
  EXPECT_FALSE(kzg::verify_batch(ctx(), verifier, commitments, zs, values, proofs));

  kzg::evaluate(ctx(), key, rows(all, 3), zs[0], values);
  const Point folded = kzg::open_folded(ctx(), key, rows(all, 3), zs[0], zs[1]);
  const auto holds = [&](const Fr& challenge) {
    return kzg::verify_folded(ctx(), verifier, commitments, zs[0], values, challenge, folded);
  };
  EXPECT_TRUE(holds(zs[1]));
  EXPECT_FALSE(holds(zs[2]));
  EXPECT_TRUE(refuses([&] { holds(Fr{}); }, "the challenge"));
  values[2] += Fr::one();
  EXPECT_FALSE(holds(zs[1]));

  const auto verify = [&](const Fr& value, const Point& proof) {
    return
        [&, value, proof] { static_cast<void>(kzg::verify(verifier, commitments[0], zs[0], value, proof)); };
  };
  EXPECT_TRUE(refuses(verify(Fr::from_montgomery(Fr::modulus()), proofs[0]), "value 0 is not below"));
  EXPECT_TRUE(refuses(verify(Fr{}, {proofs[0].y, proofs[0].x}), "proof 0 is not on the curve"));
}

TEST_P(Kzg, RefusesPointsThatAreNotWhatTheyAreGivenAs) {
  const auto refused = [&](const kzg::SetupPoints<C>& given, const char* words,
                           const kzg::SetupOptions<C>& options = {}) {
    return refuses([&] { kzg::Setup<C>{ctx(), given, options}; }, words);
  };
  Points changed = powers;
  changed.back() = changed.front();
  EXPECT_TRUE(refused({.monomial = changed, .tau_g2 = tau_g2}, "not the powers"));
  changed[4].y = changed[4].x;
  EXPECT_TRUE(refused({.monomial = changed, .tau_g2 = tau_g2}, "monomial point 4 is not on the curve"));
  EXPECT_TRUE(refused({.monomial = basis, .tau_g2 = tau_g2}, "not the powers"));
  EXPECT_TRUE(
      refused({.lagrange = view(powers).first(domain_size), .tau_g2 = tau_g2}, "are a monomial basis"));
  EXPECT_TRUE(refused({.lagrange = basis, .tau_g2 = tau_g2}, "in natural order", {.bit_reversed = true}));
  EXPECT_TRUE(
      refused({.lagrange = basis, .tau_g2 = tau_g2}, "this root", {.root = abscissa(3, domain_size, false)}));
  EXPECT_TRUE(refused({.monomial = view(powers).slice(1, 3), .lagrange = basis, .tau_g2 = tau_g2},
                      "different generators"));
  EXPECT_TRUE(refused({.lagrange = view(basis).first(6), .tau_g2 = tau_g2}, "not a power of two"));
  EXPECT_TRUE(refused({.monomial = powers, .tau_g2 = tau_g2}, "do not cover", {.domain_size = 16}));
  EXPECT_TRUE(refused({.monomial = powers}, "infinity"));
  EXPECT_TRUE(refused({.monomial = powers, .tau_g2 = Affine<C::G2>::generator()}, "tau is 1"));
  EXPECT_TRUE(refused({.tau_g2 = tau_g2}, "needs the points"));
}

TEST_P(Kzg, BadArgumentsLeaveTheOutputsAlone) {
  const kzg::Setup<C> key = setup();
  const Elements f = random_elements<Fr>(12, 1);
  Points out(2, Point::generator());
  Elements values(2);
  EXPECT_TRUE(refuses([&] { kzg::commit(ctx(), key, f); }, "12 coefficients, and the setup takes 11"));
  EXPECT_TRUE(refuses([&] { kzg::commit(ctx(), key, rows(f, 2), out, {Form::evaluations}); },
                      "6, is not a power of two"));
  EXPECT_TRUE(refuses([&] { kzg::commit(ctx(), key, rows(f, 3), out); }, "room for 2"));
  EXPECT_TRUE(refuses([&] { kzg::open(ctx(), key, rows(f, 3), tau, values, out); }, "3 polynomials for 2"));
  EXPECT_TRUE(refuses([&] { kzg::open(ctx(), key, rows(f, 2), f, values, out); }, "12 points for 2"));
  EXPECT_TRUE(refuses([&] { kzg::open(ctx(), key, rows(f, 2), values, values, out); }, "overlaps"));
  EXPECT_EQ(out, Points(2, Point::generator()));
}

using Ptau = OnVectors;
VERGLAS_ON_EACH_BACKEND(Ptau);

TEST_P(Ptau, PreparedBasesEqualComputedOnesForAnyRoot) {
  const bool is_bn254 = std::string_view{C::name} == "bn254";
  const std::filesystem::path file =
      path(is_bn254 ? "groth16/ptau/bn128_08.ptau" : "groth16/ptau/bls12381_08.ptau");
  if (std::string_view{C::name} == "bls12-377") {
    EXPECT_TRUE(
        refuses([&] { kzg::load_ptau<C>(ctx(), file, 1); }, "it is for bls12-381, not for bls12-377"));
    return;
  }
  const kzg::PtauInfo info = kzg::describe_ptau(file);
  EXPECT_STREQ(info.curve, C::name);
  EXPECT_EQ(info.powers, 511);
  EXPECT_TRUE(info.prepared);
  EXPECT_EQ(kzg::load_ptau<C>(ctx(), file, 511, {.keep = both, .max_bytes = 0}).domain().size(), 256);

  for (kzg::SetupOptions<C> options : {kzg::SetupOptions<C>{.root = RootPreset::snarkjs},
                                       {.bit_reversed = true},
                                       {.root = power(root_of_unity<Fr>(16), 11)}}) {
    const kzg::Setup<C> computed = kzg::convert(ctx(), kzg::load_ptau<C>(ctx(), file, 20, options), lagrange);
    options.keep = lagrange;
    EXPECT_EQ(download(ctx(), kzg::load_ptau<C>(ctx(), file, 20, options).points().lagrange),
              download(ctx(), computed.points().lagrange));
  }

  std::vector<std::byte> bytes = read_bytes(file);
  EXPECT_TRUE(refuses([&] { kzg::read_ptau<C>(ctx(), bytes, 512); }, "511 powers, and 512"));
  EXPECT_TRUE(refuses([&] { kzg::read_ptau<C>(ctx(), std::span{bytes}.first(9999), 4); }, "truncated"));
  bytes[500] ^= std::byte{1};
  EXPECT_TRUE(refuses([&] { kzg::read_ptau<C>(ctx(), bytes, 16); }, "is not on the curve"));
}

}  // namespace
}  // namespace verglas::test
