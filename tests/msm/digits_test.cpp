// Recoding: every way of cutting a scalar up must add up to it again.

#include "msm/digits.hpp"

#include <algorithm>

#include "msm/cpu/terms.hpp"
#include "msm/msm_fixture.hpp"
#include "verglas/field/random.hpp"
#include "verglas/field/text.hpp"

namespace verglas::test {
namespace {

Big value_of(const SignedWords& integer) { return big(integer.magnitude) * (integer.negative ? -1 : 1); }

/// Calls check(value, recoded) for the scalars of `terms`.
void for_each_scalar(const Terms& terms, const std::function<void(const Big&, const Recoded&)>& check) {
  const Array integers = terms.integers().elements;
  const std::vector<Recoded> recoded = group::recode(terms.scalars());
  for (std::size_t i = 0; i < recoded.size(); ++i) {
    ASSERT_NO_FATAL_FAILURE(check(big(integers.slice(i, 1).read()), recoded[i]));
  }
}

Terms hard_terms(std::size_t count_each) {
  Terms terms;
  for (const Pattern& pattern : hard_patterns()) {
    for (std::size_t i = 0; i < count_each; ++i) pattern.add_term(terms, i);
  }
  return terms;
}

TEST(Digits, AddUpToTheScalarInEveryLayout) {
  for_each_scalar(hard_terms(8), [](const Big& scalar, const Recoded& recoded) {
    UInt<12> magnitude{};
    std::ranges::copy(recoded.whole.magnitude, magnitude.word);
    for (const int span_bits : {order_bits(), 128, 37, 20}) {
      for (int max_width = 1; max_width <= 23; ++max_width) {
        const auto layout = detail::WindowLayout::covering(order_bits(), span_bits, max_width);
        ASSERT_LE(layout.max_width(), max_width);
        Big sum;
        for (int i = layout.copies * layout.windows - 1; i >= 0; --i) {
          const int window = i % layout.windows;
          const int width = layout.width(window);
          const int digit = detail::signed_digit(
              magnitude, i / layout.windows * layout.span_bits + layout.first_bit(window), width);
          ASSERT_LE(std::abs(digit), 1 << (width - 1));
          sum = sum * (1 << width) + digit;
        }
        ASSERT_EQ(modulo_order(recoded.whole.negative ? Big{-sum} : sum), scalar)
            << span_bits << ' ' << max_width;
      }
    }
  });
}

TEST(Endomorphism, HalvesAreShortAndAddUpToTheScalar) {
  const Big lambda = big(group::lambda());
  EXPECT_EQ(modulo_order(lambda * lambda + lambda + 1), 0);
  EXPECT_EQ(group::image(multiple(5)), multiple(5 * lambda));
  EXPECT_LE(group::half_bits(), (order_bits() + 3) / 2);

  Terms terms = hard_terms(2000);
  for (const Big& scalar : std::vector<Big>{lambda, -lambda, lambda + 1}) terms.add(scalar, 0);
  const Big bound = Big{1} << static_cast<unsigned>(group::half_bits() - 1);
  for_each_scalar(terms, [&](const Big& scalar, const Recoded& recoded) {
    ASSERT_EQ(modulo_order(value_of(recoded.halves[0]) + value_of(recoded.halves[1]) * lambda), scalar);
    for (const SignedWords& half : recoded.halves) ASSERT_LT(big(half.magnitude), bound);
  });
}

TEST(CpuDigits, OfNegativeIntegersAndPastTheTop) {
  SeededRandom random{4};
  for (int trial = 0; trial < 20; ++trial) {
    const UInt<2> integer{random(), random()};
    UInt<4> extended = integer.resized<4>();
    if (integer.bit(127)) extended.word[2] = extended.word[3] = ~std::uint64_t{0};
    for (int first = 0; first < 200; ++first) {
      for (int width = 1; width <= 30; ++width) {
        ASSERT_EQ((detail::cpu::DigitReader{integer.word, 2, first, width}[0]),
                  detail::signed_digit(extended, first, width))
            << integer << ' ' << first << ' ' << width;
      }
    }
  }
}

}  // namespace
}  // namespace verglas::test
