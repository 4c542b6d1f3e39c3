// The laws of a pairing on every curve, and its exact values.

#include "verglas/pairing.hpp"

#include <nlohmann/json.hpp>
#include <vector>

#include "conformance/vectors.hpp"
#include "verglas/build.hpp"
#include "verglas/field/random.hpp"

namespace verglas::test {
namespace {

template <class C>
struct Laws {
  using Fr = typename C::Fr;
  using P = Affine<typename C::G1>;
  using Q = Affine<typename C::G2>;

  static P g1(const Fr& logarithm) { return (logarithm * P::generator()).affine(); }
  static Q g2(const Fr& logarithm) { return (logarithm * Q::generator()).affine(); }

  SeededRandom words{7};
  Gt<C> base = pairing<C>(P::generator(), Q::generator());
};

/// Runs `check(laws)` on each curve.
template <class Check>
void on_each_curve(Check check) {
  PairingCurves::for_each([&]<class C>() {
    SCOPED_TRACE(C::name);
    Laws<C> laws;
    check(laws);
  });
}

TEST(Pairing, TheGeneratorsGiveAnElementOfOrderR) {
  on_each_curve([]<class C>(Laws<C>& laws) {
    EXPECT_FALSE(laws.base.is_one());
    EXPECT_TRUE((laws.base.power(-C::Fr::one()) * laws.base).is_one());
    EXPECT_EQ(laws.base.power(-C::Fr::one()), laws.base.inverse());
    EXPECT_TRUE(laws.base.power({}).is_one());
  });
}

TEST(Pairing, ProductsAreBilinearWithInfinitiesAnywhere) {
  on_each_curve([]<class C>(Laws<C>& laws) {
    using Fr = typename C::Fr;
    std::vector<Affine<typename C::G1>> p;
    std::vector<Affine<typename C::G2>> q;
    std::vector<PreparedG2<C>> prepared;
    Fr exponent{};
    for (std::size_t count = 0; count <= 66; ++count) {
      if (count % 32 <= 2) {
        const Gt<C> expected = laws.base.power(exponent);
        EXPECT_TRUE(multi_pairing<C>(p, q) == expected && multi_pairing<C>(p, prepared) == expected) << count;
      }
      const Fr a = count % 5 == 4 ? Fr{} : Fr::random(laws.words);
      const Fr b = count % 7 == 1 ? Fr{} : Fr::random(laws.words);
      p.push_back(laws.g1(a));
      prepared.emplace_back(q.emplace_back(laws.g2(b)));
      exponent += a * b;
    }
  });
}

TEST(Pairing, UnequalCountsAreRefused) {
  on_each_curve([]<class C>(Laws<C>& /*laws*/) {
    const std::vector<Affine<typename C::G1>> p(2);
    EXPECT_TRUE(refuses([&] { multi_pairing<C>(p, std::vector<Affine<typename C::G2>>(3)); }, "but 3 of G2"));
    EXPECT_TRUE(refuses([&] { multi_pairing<C>(p, std::vector<PreparedG2<C>>(1)); }, "but 1 of G2"));
  });
}

using PairingValues = OnVectors;
VERGLAS_ON_BACKENDS(PairingValues, "cpu");

TEST_P(PairingValues, AreThoseOfSnarkjs) {
  on_each_curve([]<class C>(Laws<C>& /*laws*/) {
    using Fq = typename C::G1::Field;
    using Fq2 = typename C::G2::Field;
    const std::string name = C::name;
    if (name == "bls12-377") return;
    const std::string circuit = name == "bn254" ? "bn128_multiplier" : "bls12381_multiplier";
    const auto key = nlohmann::json::parse(open("groth16/" + circuit + "/verification_key.json"));
    const auto pair = [](const nlohmann::json& numbers) {
      return Fq2{parse<Fq>(numbers.at(0).get<std::string>()), parse<Fq>(numbers.at(1).get<std::string>())};
    };
    const Fq2 alpha = pair(key.at("vk_alpha_1"));
    const nlohmann::json& beta = key.at("vk_beta_2");
    const Gt<C> value = pairing<C>({alpha.c0, alpha.c1}, {pair(beta.at(0)), pair(beta.at(1))});
    for (std::size_t i = 0; i < 6; ++i) {
      EXPECT_TRUE(value.coefficients()[i] == pair(key.at("vk_alphabeta_12").at(i / 3).at(i % 3))) << i;
    }
  });
}

}  // namespace
}  // namespace verglas::test
