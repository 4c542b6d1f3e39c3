// Recoding: every way of cutting a scalar up must add up to it again.

#include "msm/digits.hpp"
#include "msm/endomorphism.hpp"
#include "msm/msm_fixture.hpp"

namespace verglas::test {
namespace {

const detail::ScalarFormat<Fr> format{.montgomery = true, .bound_bits = Fr::Integer::bit_count};

Fr value_of(const detail::SignedInteger<Fr::Integer::word_count>& integer) {
  return integer.negative ? -Fr{integer.magnitude} : Fr{integer.magnitude};
}

std::vector<Fr> hard_scalars(std::size_t count) {
  std::vector<Fr> scalars;
  for (const Pattern& pattern : hard_patterns()) {
    for (const Fr& scalar : pattern.terms(count).scalars) scalars.push_back(scalar);
  }
  return scalars;
}

TEST(Digits, AddUpToTheScalarInEveryLayout) {
  const auto scalars = hard_scalars(8);
  for (const int span_bits : {Fr::bit_count, 128, 37, 20}) {
    for (int max_width = 1; max_width <= 23; ++max_width) {
      const auto layout = detail::WindowLayout::covering(format.signed_bits(), span_bits, max_width);
      ASSERT_LE(layout.max_width(), max_width);
      for (const Fr& scalar : scalars) {
        const auto integer = format.read(scalar.montgomery());
        Fr sum{};
        for (int i = layout.copies * layout.windows - 1; i >= 0; --i) {
          const int window = i % layout.windows;
          const int width = layout.width(window);
          const int digit = detail::signed_digit(
              integer.magnitude, i / layout.windows * layout.span_bits + layout.first_bit(window), width);
          ASSERT_LE(std::abs(digit), 1 << (width - 1));
          sum = sum * Fr{1 << width} + Fr{digit};
        }
        ASSERT_EQ(integer.negative ? -sum : sum, scalar) << span_bits << ' ' << max_width;
      }
    }
  }
}

TEST(Endomorphism, HalvesAreShortAndAddUpToTheScalar) {
  const auto& endomorphism = detail::Endomorphism<G>::get();
  const Fr lambda = detail::cube_root_of_unity<Fr>();
  EXPECT_EQ(endomorphism.image(known().point(0)), (lambda * known().point(0)).affine());
  EXPECT_LE(endomorphism.splitter.signed_bits(), Fr::bit_count / 2 + 1);

  auto scalars = hard_scalars(2000);
  scalars.insert(scalars.end(), {lambda, -lambda, lambda + Fr{1}});
  for (const Fr& scalar : scalars) {
    const auto halves = endomorphism.splitter.split(format.read(scalar.montgomery()));
    ASSERT_EQ(value_of(halves.part[0]) + value_of(halves.part[1]) * lambda, scalar);
    for (const auto& half : halves.part)
      ASSERT_LT(half.magnitude.bit_length(), endomorphism.splitter.signed_bits());
  }
}

}  // namespace
}  // namespace verglas::test
