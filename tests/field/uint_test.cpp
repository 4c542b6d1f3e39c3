// Fixed-width integers against GMP, and index arithmetic.

#include <gtest/gtest.h>

#include "field/oracle.hpp"
#include "verglas/base/bits.hpp"

namespace verglas::test {
namespace {

/// The name of a law that the operands break, or null.
template <int Count>
const char* broken_arithmetic(const Big& a, const Big& b) {
  const Big limit = power_of_two(std::size_t{64} * Count);
  const UInt<Count> x = narrowed<Count>(a);
  const UInt<Count> y = narrowed<Count>(b);
  const std::uint64_t word = y.word[0];
  UInt<Count> z = x;
  if (big(x + y) != (a + b) % limit || z.add_with_carry(y) != (a + b >= limit)) return "add";
  z = x;
  if (big(x - y) != reduced(a - b, limit) || z.subtract_with_borrow(y) != (a < b)) return "subtract";
  if (big(wide_product(x, y)) != a * b || big(wide_product(x, UInt<1>{word})) != a * word) return "multiply";
  z = x;
  const std::uint64_t overflow = z.multiply_add(word, x.word[0]);
  if (overflow * limit + big(z) != a * word + x.word[0]) return "multiply_add";
  z = x;
  if (z.divide(word | 1) != a % (word | 1) || big(z) != a / (word | 1)) return "divide";
  if ((x == y) != (a == b) || x.is_zero() != (a == 0)) return "equality";
  if ((x < y) != (a < b) || (x > y) != (a > b) || (x <= y) != (a <= b) || (x >= y) != (a >= b))
    return "order";
  if (big(x.template resized<2>()) != a % power_of_two(128)) return "resize";
  return nullptr;
}

template <int Count>
const char* broken_bit_operation(const Big& a, std::size_t position) {
  constexpr std::size_t bits = std::size_t{64} * Count;
  const UInt<Count> x = narrowed<Count>(a);
  const auto at = static_cast<int>(position);
  if (big(x << at) != (a << position) % power_of_two(bits)) return "shift left";
  if (big(x >> at) != a >> position) return "shift right";
  if (position < bits && x.bit(at) != (mpz_tstbit(a.get_mpz_t(), position) != 0)) return "bit";
  for (const std::size_t count : {0U, 1U, 17U, 63U}) {
    if (x.bits(at, static_cast<int>(count)) != (a >> position) % power_of_two(count)) return "bits";
  }
  if (x.bit_length() != static_cast<int>(a == 0 ? 0 : mpz_sizeinbase(a.get_mpz_t(), 2))) return "bit_length";
  if (x.trailing_zeros() != static_cast<int>(a == 0 ? bits : mpz_scan1(a.get_mpz_t(), 0))) return "zeros";
  return nullptr;
}

template <int Count>
void check_width() {
  constexpr std::size_t bits = std::size_t{64} * Count;
  std::size_t position = 0;
  for (const auto& [a, b, c, d] : hostile_operands(power_of_two(bits), 4000)) {
    position = (position + 1) % (bits + 130);
    ASSERT_STREQ(broken_arithmetic<Count>(a, b), nullptr) << a << " and " << b;
    ASSERT_STREQ(broken_bit_operation<Count>(b, position), nullptr) << b << " at " << position;
  }
}

TEST(UInt, OneWordAgreesWithGmp) { check_width<1>(); }
TEST(UInt, ThreeWordsAgreeWithGmp) { check_width<3>(); }
TEST(UInt, FourWordsAgreeWithGmp) { check_width<4>(); }

static_assert((UInt<2>{3} << 63) == UInt<2>{1ULL << 63, 1} && UInt<2>{0, 4}.bit_length() == 67);
static_assert(detail::divide_up(~0U, 2) == 1U << 31 && detail::round_up(17, 8) == 24 &&
              detail::round_up(16, 8) == 16);

TEST(Bits, ReverseWithinAnyWidth) {
  for (int count = 0; count <= 32; ++count) {
    for (int bit = 0; bit < 32; ++bit) {
      EXPECT_EQ(detail::reverse_bits(1U << bit, count), bit < count ? 1U << (count - 1 - bit) : 0);
    }
  }
}

}  // namespace
}  // namespace verglas::test
