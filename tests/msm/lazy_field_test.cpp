// The lazy field must agree with the exact one on both representatives of every value.

#include "msm/cuda/lazy_field.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <vector>

#include "verglas/build.hpp"
#include "verglas/field/random.hpp"

namespace verglas::test {
namespace {

template <class Exact>
void check_whole_range() {
  using Lazy = detail::LazyField<Exact>;
  using Integer = typename Exact::Integer;
  const Integer p = Exact::modulus();
  const Integer one{1};
  std::vector<Integer> stored = {{}, one, p >> 1, p - one, p, p + one, p + p - one};
  for (const Exact& value : random_elements<Exact>(12, 1)) {
    stored.insert(stored.end(), {value.montgomery(), value.montgomery() + p});
  }
  const auto exact = [&](const Lazy& lazy) {
    EXPECT_LT(std::bit_cast<Integer>(lazy), p + p);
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

TEST(LazyField, AgreesOverItsWholeRange) {
  Groups::for_each([]<class G>() {
    using F = typename G::Field;
    if constexpr (std::same_as<typename detail::LazyGroup<G>::Field, detail::LazyField<F>>)
      check_whole_range<F>();
  });
}

}  // namespace
}  // namespace verglas::test
