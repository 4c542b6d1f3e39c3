// The word fields and their extensions against GMP, and against the constants of Plonky2 and Plonky3.

#include <limits>
#include <string_view>

#include "field/oracle.hpp"
#include "field/small_operators.hpp"
#include "support/backends.hpp"
#include "support/field_oracle.hpp"
#include "verglas/build.hpp"
#include "verglas/field/babybear.hpp"
#include "verglas/field/bytes.hpp"
#include "verglas/field/goldilocks.hpp"
#include "verglas/field/koalabear.hpp"
#include "verglas/field/mersenne31.hpp"
#include "verglas/field/random.hpp"
#include "verglas/field/roots.hpp"
#include "verglas/field/square_root.hpp"
#include "verglas/field/text.hpp"

namespace verglas::test {
namespace {

using WordFields = TypeList<Goldilocks, BabyBear, KoalaBear, Mersenne31>;

static_assert(sizeof(GoldilocksExt2) == 16 && sizeof(BabyBearExt4) == 16 && alignof(Mersenne31Ext4) == 4);
static_assert(std::is_trivial_v<Goldilocks> && std::is_trivial_v<KoalaBearExt4>);
static_assert(std::string_view{Mersenne31Ext4::name} == "mersenne31-ext4" && degree_of<Mersenne31Ext4> == 4);
static_assert(BabyBear{42} / BabyBear{-6} == BabyBear{-7});

void check_small_laws(const Context& ctx, const FieldOracle& field, SmallOperators* operators) {
  // Every pair of a few hostile elements, and then many more of those.
  const Elements few = field.hostile(60, 1);
  Elements a = field.hostile(4000, 2);
  Elements b = field.hostile(4000, 3);
  for (const Element& x : few) {
    a.insert(a.end(), few.size(), x);
    b.insert(b.end(), few.begin(), few.end());
  }
  for (const auto& [x, y, c, d] : hostile_operands(field.modulus(), 2000)) {
    a.push_back(field.from(x));
    b.push_back(field.from(y));
  }
  const Element zero;
  const Element one = field.from(1);
  for (const StoredWords words : {StoredWords::reduced, StoredWords::unreduced}) {
    const Elements results = field.decode(operators(ctx, field.encode(a, words), field.encode(b, words)));
    auto result = results.begin();
    for (std::size_t i = 0; i < a.size(); ++i) {
      const Element& x = a[i];
      const Element& y = b[i];
      int law = 0;
      for (const Element& expected :
           {field.add(x, y), field.subtract(x, y), field.subtract(zero, x), field.add(x, x),
            field.multiply(x, y), field.multiply(x, field.from(y.coefficients[0])), field.multiply(x, x),
            field.multiply(field.add(x, y), y), x, x == y ? one : zero, x.is_zero() ? one : zero}) {
        ASSERT_EQ(*result++, expected) << field.name() << ", law " << law << " of " << x << " and " << y;
        ++law;
      }
      const Element& inverse = *result++;
      ASSERT_TRUE(x.is_zero() ? inverse.is_zero() : field.multiply(x, inverse) == one)
          << field.name() << ": " << x;
    }
  }
}

using SmallFieldLaws = OnBackend;
VERGLAS_ON_EACH_BACKEND(SmallFieldLaws);

TEST_P(SmallFieldLaws, AgreeWithGmp) {
  const std::vector<SmallOperators*> operators = small_operators();
  auto next = operators.begin();
  Fields::for_each([&]<class F>() {
    if constexpr (SmallField<F>) check_small_laws(ctx(), FieldOracle::of<F>(), *next++);
  });
}

TEST(WordField, ConvertsIntegersTextAndBytes) {
  WordFields::for_each([]<class F>() {
    const Big p = big(F::modulus());
    for (const long value :
         {0L, 1L, -1L, 1L << 31, std::numeric_limits<long>::min(), std::numeric_limits<long>::max()}) {
      const F x{value};
      EXPECT_EQ(big(x.integer()), reduced(Big{value}, p)) << F::name;
      EXPECT_EQ(parse<F>(to_decimal(x)), x);
      EXPECT_EQ(from_bytes<F>(to_bytes(x, std::endian::big), std::endian::big), x);
    }
    EXPECT_EQ(big(F{~0UL}.integer()), Big{~0UL} % p);
    EXPECT_EQ(to_bytes(F{1}, std::endian::big)[sizeof(F) - 1], 1);
    EXPECT_TRUE(refuses([&] { parse<F>(p.get_str()); }, "not below the modulus"));
  });
}

TEST(WordField, SquareRootsExistExactlyForSquares) {
  WordFields::for_each([]<class F>() {
    for (const F& x : random_elements<F>(100, 1)) {
      const SquareRoot<F> root = square_root(x);
      EXPECT_EQ(root.exists, is_square(big(x.integer()), big(F::modulus())));
      EXPECT_EQ(root.value.squared(), root.exists ? x : F{}) << F::name;
    }
  });
}

TEST(WordField, StoredFormsAndRootsAreThoseOfPlonky2AndPlonky3) {
  EXPECT_EQ(BabyBear::one().stored(), 0x0ffffffeU);
  EXPECT_EQ(KoalaBear::one().stored(), 0x01fffffeU);
  EXPECT_EQ(Goldilocks{5}.stored(), 5U);
  EXPECT_EQ(Mersenne31{5}.stored(), 5U);
  EXPECT_EQ(root_of_unity<BabyBear>(1 << 27), BabyBear{0x1a427a41});
  EXPECT_EQ(root_of_unity<KoalaBear>(1 << 24), KoalaBear{0x6ac49f88});
  EXPECT_EQ(root_of_unity<Goldilocks>(1UL << 32), Goldilocks{1753635133440165772});
  EXPECT_EQ(root_of_unity<Goldilocks>(1UL << 32, RootPreset::plonky2), Goldilocks{7277203076849721926});
  EXPECT_TRUE(refuses([] { root_of_unity<Mersenne31>(4); }, "two-adicity of mersenne31, which is 1"));
}

}  // namespace
}  // namespace verglas::test
