// The lazy field must agree with the exact one on both representatives of every value.

#include "msm/cuda/lazy_field.hpp"

#include <bit>
#include <vector>

#include "msm/endomorphism.hpp"
#include "msm/msm_fixture.hpp"

namespace verglas::test {
namespace {

using Exact = detail::Endomorphism<G>::Subfield;
using Lazy = detail::LazyField<Exact>;

TEST(LazyField, AgreesOverItsWholeRange) {
  const Exact::Integer p = Exact::modulus();
  const Exact::Integer one{1};
  std::vector<Exact::Integer> stored = {{}, one, p >> 1, p - one, p, p + one, p + p - one};
  for (const Exact& value : random_elements<Exact>(12, 1)) {
    stored.insert(stored.end(), {value.montgomery(), value.montgomery() + p});
  }
  const auto exact = [&](const Lazy& lazy) {
    EXPECT_LT(std::bit_cast<Exact::Integer>(lazy), p + p);
    return std::bit_cast<Exact>(canonical(lazy));
  };
  for (const auto& first : stored) {
    const auto a = std::bit_cast<Lazy>(first);
    const Exact x = Exact::from_montgomery(first < p ? first : first - p);
    ASSERT_EQ(exact(a), x);
    ASSERT_EQ(a.is_zero(), x.is_zero());
    ASSERT_EQ(exact(a.squared()), x * x);
    ASSERT_EQ(exact(a.inverse()), x.inverse());
    for (const auto& second : stored) {
      const auto b = std::bit_cast<Lazy>(second);
      const Exact y = exact(b);
      ASSERT_EQ(exact(a + b), x + y);
      ASSERT_EQ(exact(a - b), x - y);
      ASSERT_EQ(exact(a * b), x * y);
      ASSERT_EQ(exact(sum_of_products(a, b, b, b)), (x + y) * y);
    }
  }
}

}  // namespace
}  // namespace verglas::test
