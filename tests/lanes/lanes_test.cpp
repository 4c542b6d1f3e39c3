// Each lane type against the portable engine, and the choice of instruction set.

#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

#include "lanes/host.hpp"
#include "lanes/instruction_sets.hpp"
#include "lanes/operations.hpp"
#include "lanes/portable_words.hpp"
#include "verglas/base/error.hpp"
#include "verglas/field/random.hpp"

namespace verglas::test {
namespace {

/// Stored forms that provoke carries: the neighbours of 0, p, p / 2 and the ends of limbs and words.
template <class F>
std::vector<F> hostile_elements() {
  using Integer = typename F::Integer;
  const Integer one{1};
  const Integer p = F::modulus();
  std::vector<F> elements = random_elements<F>(4, 1);
  for (const Integer& stored :
       {Integer{}, one, p - one, p - one - one, p >> 1, (p >> 1) + one, one << 52, (one << 52) - one,
        (one << 64) - one, p - (one << 104), (one << (F::bit_count - 1)) - one, F::one().montgomery()}) {
    elements.push_back(F::from_montgomery(stored));
  }
  return elements;
}

/// Products are taken by WordArithmetic, which shares nothing with the lanes.
template <class F>
bool is_right(const F& a, const F& b, const Results<F>& got) {
  const auto times = [](const F& x, const F& y) {
    return F::from_montgomery(
        detail::WordArithmetic<typename F::Constants>::multiply(x.montgomery(), y.montgomery()));
  };
  const F ab = times(a, b);
  const F aa = times(a, a);
  const F bb = times(b, b);
  const F gain = times(F{got.stages}, ab);
  using Extension = typename Results<F>::Extension;
  return got.sum == a + b && got.difference == a - b && got.product == ab && got.square == aa &&
         got.two_products == ab + bb && got.scaled == ab && got.a_unless_zero == (a.is_zero() ? b : a) &&
         got.stages >= 7 && got.sums == a + gain && got.differences == a - gain &&
         got.extension_product == Extension{times(F{-4}, ab), aa + bb} &&
         got.times_conjugate == Extension{times(F{6}, ab), bb - aa} && got.norm == aa + times(F{5}, bb);
}

class Lanes : public OnInstructionSet {
 protected:
  template <class F>
  static LaneOperations operations() {
    if (on_twin()) return detail::AllOperations<TwinLanes<F>>::run;
#ifdef __x86_64__
    if (GetParam() == "ifma") return ifma_operations(F::name);
    if (GetParam() == "adx") return detail::AllOperations<detail::OneLane<F, detail::AdxFactor>>::run;
#endif
    return detail::AllOperations<detail::OneLane<F>>::run;
  }
};
VERGLAS_ON_EACH_INSTRUCTION_SET(Lanes);

TEST_P(Lanes, EveryOperationOnFieldsOfEveryShape) {
  for_each_lane_field([]<class F>() {
    std::vector<F> a = random_elements<F>(64, 2);
    std::vector<F> b = random_elements<F>(64, 3);
    const std::vector<F> hostile = hostile_elements<F>();
    for (const F& x : hostile) {
      a.insert(a.end(), hostile.size(), x);
      b.insert(b.end(), hostile.begin(), hostile.end());
    }
    std::vector<Results<F>> results(a.size());
    operations<F>()(a.data(), b.data(), results.data(), a.size());
    for (std::size_t i = 0; i < a.size(); ++i) {
      ASSERT_TRUE(is_right(a[i], b[i], results[i])) << F::name << ' ' << a[i] << ' ' << b[i];
    }
  });
}

/// Matches the choice, or the error, of a new process that starts with this setting.
void expect_report(const char* setting, const char* words) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const std::string before = detail::instruction_set_setting();
  setenv("VERGLAS_CPU_ISA", setting, 1);
  const auto report = [] {
    try {
      std::cerr << "set " << static_cast<int>(detail::checked_instruction_set());
    } catch (const Error& error) {
      std::cerr << error.what();
    }
    std::exit(0);
  };
  EXPECT_EXIT(report(), testing::ExitedWithCode(0), words);
  setenv("VERGLAS_CPU_ISA", before.c_str(), 1);
}

TEST(InstructionSetSetting, CapsTheChoiceInEitherLetterCase) { expect_report("Portable", "set 0"); }

TEST(InstructionSetSetting, NeverRaisesIt) {
  expect_report("ifma",
                ("set " + std::to_string(static_cast<int>(detail::supported_instruction_set()))).c_str());
}

TEST(InstructionSetSetting, IsRefusedIfItNamesNone) {
  expect_report("sse2", "VERGLAS_CPU_ISA: 'sse2' is not portable, adx, avx2, avx512 or ifma");
}

}  // namespace
}  // namespace verglas::test
