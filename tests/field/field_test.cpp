// Prime fields: their laws on both back ends, their constants, and their roots of unity.

#include <algorithm>
#include <bit>
#include <limits>
#include <map>
#include <set>

#include "field/fields.hpp"
#include "field/oracle.hpp"
#include "support/backends.hpp"
#include "verglas/curve/bls12_381.hpp"
#include "verglas/curve/bn254.hpp"
#include "verglas/field/random.hpp"
#include "verglas/field/roots.hpp"
#include "verglas/field/square_root.hpp"

namespace verglas::test {
namespace {

using FieldLaws = OnBackend;
VERGLAS_ON_EACH_BACKEND(FieldLaws);

TEST_P(FieldLaws, AgreeWithGmp) {
  for (const Implementation& field : field_operators()) check_laws(ctx(), field);
}

template <class F>
constexpr bool works_at_compile_time() {
  constexpr F six{6};
  constexpr F root = square_root(F{36}).value;
  return F{2} * F{3} == six && six + F{-7} == -F::one() && F{1} - six == F{-5} && six.squared() == F{36} &&
         F{42} / six == F{7} && power(F{3}, 5) == F{243} && sum_of_products(six, six, six, F{2}) == F{48} &&
         (root == six || root == -six) && parse<F>("0x2A").integer() == typename F::Integer{42};
}
static_assert(works_at_compile_time<FullWord>());
static_assert(works_at_compile_time<bn254::Fq>());

static_assert(sizeof(bn254::Fr) == 32 && sizeof(bls12_381::Fq2) == 96 && alignof(bls12_381::Fq) == 8);
static_assert(std::is_trivial_v<bn254::Fr> && std::is_trivial_v<bn254::Fq2>);

void check_declaration(const Big& p, int bit_count, int two_adicity, const Big& generator) {
  EXPECT_NE(mpz_probab_prime_p(p.get_mpz_t(), 25), 0);
  EXPECT_EQ(mpz_sizeinbase(p.get_mpz_t(), 2), bit_count);
  EXPECT_EQ(mpz_scan1(Big{p - 1}.get_mpz_t(), 0), two_adicity);
  for (int factor = 2; factor < 1000; ++factor) {
    if ((p - 1) % factor != 0) continue;
    EXPECT_NE(power_modulo(generator, (p - 1) / factor, p), 1) << "the generator is a power " << factor;
  }
}

TEST(Field, DeclarationsAreSound) {
  const auto check = []<class F>() {
    SCOPED_TRACE(F::name);
    check_declaration(big(F::modulus()), F::bit_count, F::two_adicity, big(F::generator().integer()));
  };
  for_each_prime_field(check);
  PrimeFields::for_each(check);
}

TEST(Field, TakesSignedAndUnsignedIntegers) {
  for_each_prime_field([]<class F>() {
    const auto check = [](auto value) {
      EXPECT_EQ(big(F{value}.integer()), reduced(Big{value}, big(F::modulus()))) << F::name;
    };
    for (const long value :
         {0L, 1L, -1L, std::numeric_limits<long>::min(), std::numeric_limits<long>::max()}) {
      check(value);
    }
    check(std::numeric_limits<unsigned long>::max());
  });
}

TEST(Field, CompoundAssignmentsMayAlias) {
  using F = bn254::Fr;
  F x{5};
  const F& same = x;
  EXPECT_EQ(x += same, F{10});
  EXPECT_EQ(x *= same, F{100});
  EXPECT_EQ(x /= same, F{1});
  EXPECT_EQ(x -= same, F{});
}

TEST(Field, TheInlinedTwinAgrees) {
  using F = bls12_381::Fr;
  using Twin = detail::Inlined<F>;
  const auto x = random_elements<F>(2, 1);
  const auto a = std::bit_cast<Twin>(x[0]);
  const auto b = std::bit_cast<Twin>(x[1]);
  EXPECT_EQ(std::bit_cast<F>(sum_of_products(a * b, a, b.squared(), b)), x[0] * x[0] * x[1] + power(x[1], 3));
}

TEST(Random, IsSplitMix64) {
  SeededRandom random{0};  // The state starts at 0.
  EXPECT_EQ(random(), 0xe220a8397b1dcdaf);
  EXPECT_EQ(random(), 0x6e789e6aa1b965f4);
}

TEST(Random, ElementsAreReducedAndFillTheField) {
  for_each_prime_field([]<class F>() {
    std::map<Big, int> octiles;
    for (const F& x : random_elements<F>(4000, 1)) ++octiles[8 * big(x.montgomery()) / big(F::modulus())];
    EXPECT_EQ(octiles.size(), 8) << F::name;
    for (const auto& [octile, count] : octiles) EXPECT_NEAR(count, 500, 100) << F::name;
  });
}

TEST(Random, SeedsNameDistinctSequences) {
  std::set<bn254::Fr::Integer> seen;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    for (const auto& x : random_elements<bn254::Fr>(30, seed)) seen.insert(x.montgomery());
  }
  EXPECT_EQ(seen.size(), 900);
  EXPECT_EQ(random_elements<bn254::Fr>(8, 3)[7], random_element<bn254::Fr>(3, 7));
}

TEST(Roots, MatchThePublishedConstants) {
  const auto bn254_root = [](RootPreset preset) { return root_of_unity<bn254::Fr>(1 << 28, preset); };
  const auto bls_root = [](RootPreset preset) { return root_of_unity<bls12_381::Fr>(1ULL << 32, preset); };
  // arkworks and gnark-crypto; snarkjs agrees on BN254, and halo2curves on BLS12-381.
  EXPECT_EQ(to_decimal(bn254_root(RootPreset::standard)),
            "19103219067921713944291392827692070036145651957329286315305642004821462161904");
  EXPECT_EQ(to_decimal(bls_root(RootPreset::standard)),
            "10238227357739495823651030575849232062558860180284477541189508159991286009131");
  EXPECT_EQ(bn254_root(RootPreset::snarkjs), bn254_root(RootPreset::standard));
  EXPECT_EQ(bls_root(RootPreset::halo2), bls_root(RootPreset::standard));
  // ffjavascript's Fr.w[32], and halo2curves' ROOT_OF_UNITY.
  EXPECT_EQ(to_decimal(bls_root(RootPreset::snarkjs)),
            "937917089079007706106976984802249742464848817460758522850752807661925904159");
  EXPECT_EQ(to_hex(bn254_root(RootPreset::halo2)),
            "0x3ddb9f5166d18b798865ea93dd31f743215cf6dd39329c8d34f1ed960c37c9c");
}

TEST(Roots, HaveTheOrderAskedFor) {
  PrimeFields::for_each([]<class F>() {
    for (const RootPreset preset :
         {RootPreset::standard, RootPreset::snarkjs, RootPreset::halo2, RootPreset::plonky2}) {
      EXPECT_EQ(root_of_unity<F>(1, preset), F::one());
      for (int log_size = 1; log_size <= std::min(int{F::two_adicity}, 63); ++log_size) {
        const std::size_t size = std::size_t{1} << log_size;
        EXPECT_EQ(power(root_of_unity<F>(size, preset), size / 2), F{-1}) << F::name << ' ' << size;
      }
    }
  });
}

TEST(Roots, RefuseSizesWithNoSubgroup) {
  EXPECT_TRUE(refuses([] { root_of_unity<bn254::Fr>(0); }, "0 is not a power of two"));
  EXPECT_TRUE(refuses([] { root_of_unity<bn254::Fr>(1000); }, "1000 is not a power of two"));
  EXPECT_TRUE(refuses([] { root_of_unity<bn254::Fr>(1 << 29); }, "two-adicity of bn254, which is 28"));
}

}  // namespace
}  // namespace verglas::test
