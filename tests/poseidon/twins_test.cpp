// What only a card or an IFMA processor runs, through its portable twin; and the cost of a schedule.

#include <gtest/gtest.h>

#include <bit>
#include <cstring>

#include "hash/poseidon/card.hpp"
#include "hash/poseidon/ifma_arithmetic.hpp"
#include "hash/poseidon/scheduler.hpp"
#include "hash/poseidon/specialise.hpp"
#include "lanes/portable_words.hpp"
#include "poseidon/subjects.hpp"
#include "verglas/build.hpp"
#include "verglas/curve/bls12_381.hpp"
#include "verglas/curve/bw6_761.hpp"
#include "verglas/field/random.hpp"
#include "verglas/field/stark252.hpp"

namespace verglas::test {
namespace {

using namespace detail;

/// start + the sum of values[i] factors[i].
template <class Arithmetic, class F>
F sum_by(const F& start, const std::vector<F>& values, const std::vector<F>& factors) {
  typename Arithmetic::Sum sum{Arithmetic::value_of(-F::one()), start + F::one()};
  for (std::size_t i = 0; i < values.size(); ++i) sum.add(Arithmetic::value_of(values[i]), factors[i]);
  F lanes[Arithmetic::lanes];
  Arithmetic::store(sum.total(), lanes);
  return lanes[Arithmetic::lanes - 1];
}

template <class F>
class WideSums : public testing::Test {};
/// The fullest modulus, the longest, and the one with the most zero limbs.
using SumFields = testing::Types<bls12_381::Fr, bw6_761::Fr, Stark252>;
TYPED_TEST_SUITE(WideSums, SumFields);

/// Totals next to a multiple of p are where an estimated quotient is off by one.
TYPED_TEST(WideSums, AreExactAtTheirExtremes) {
  using F = TypeParam;
  const F least = F::from_montgomery({1});
  SeededRandom random{1};
  for (std::size_t terms = 0; terms <= max_poseidon_slots; ++terms) {
    for (const bool largest : {true, false}) {
      std::vector<F> values;
      std::vector<F> factors;
      F products{};
      while (values.size() < terms) {
        values.push_back(largest ? -least : F::random(random));
        factors.push_back(largest ? -least : F::random(random));
        products += values.back() * factors.back();
      }
      for (const F& total : {F{}, least, -least, F::random(random)}) {
        const F start = total - products;
        ASSERT_TRUE((sum_by<WideArithmetic<F, LimbSum<F>>>(start, values, factors) == total)) << terms;
        ASSERT_TRUE((sum_by<WideArithmetic<F>>(start, values, factors) == total)) << terms;
        ASSERT_TRUE((sum_by<IfmaArithmetic<F, PortableWords>>(start, values, factors) == total)) << terms;
      }
    }
  }
}

/// Runs a form as a card's thread does and on eight lanes, and compares both with the host's own kernel.
template <class F, class Form>
void check_twins(const Form& form) {
  const auto width = static_cast<std::size_t>(form.shape.width);
  SeededRandom random{2};
  std::vector<F> expected(width * block_states);
  for (F& element : expected) element = F::random(random);
  std::vector<F> on_lanes = expected;
  typename OnCard<F, Form>::Field on_card[OnCard<F, Form>::max_width];
  for (std::size_t i = 0; i < width; ++i) on_card[i] = CardArithmetic<F>::load(&expected[i * block_states]);

  BlockPermuter<F, WideArithmetic<F>>{expected.data(), 8}(form);
  BlockPermuter<F, IfmaArithmetic<F, PortableWords>>{on_lanes.data(), 8}(form);
  OnCard<F, Form>{form}(on_card);
  EXPECT_TRUE(on_lanes == expected);
  for (std::size_t i = 0; i < width; ++i) {
    EXPECT_TRUE(on_card[i].montgomery() == expected[i * block_states].montgomery());
  }
}

template <class F>
std::vector<F> random_elements(int count) {
  SeededRandom random{static_cast<std::uint64_t>(count)};
  std::vector<F> elements;
  while (std::ssize(elements) < count) elements.push_back(F::random(random));
  return elements;
}

template <class F>
RoundTables<F> random_schedule(const PoseidonShape& shape) {
  const int rounds = shape.full_rounds + shape.partial_rounds;
  return schedule_of(PoseidonParameters<F>{shape, random_elements<F>(rounds * shape.width),
                                           random_elements<F>(shape.width * shape.width)});
}

TEST(PoseidonTwins, WideKernels) {
  using F = bls12_381::Fr;
  const PoseidonShape shape{8, 5, 4, 12};
  const auto [steps, constants] = random_schedule<F>(shape);
  check_twins<F>(Schedule<F>{shape, steps.data(), constants.data(), static_cast<int>(steps.size())});
  check_twins<F>(Poseidon2Rounds<F>{shape, Poseidon2Block::authors, constants.data()});
}

TEST(PoseidonTwins, Plonky2OnEitherPipe) {
  const Subject* subject = subject_named("goldilocks");
  if (subject == nullptr) GTEST_SKIP() << "the build leaves out Goldilocks";
  const Recipe recipe = subject->preset("poseidon-plonky2", 0);
  PoseidonParameters<Goldilocks> parameters{recipe.shape, {}, plonky2_mds<Goldilocks>()};
  for (const mpz_class& constant : recipe.round_constants)
    parameters.round_constants.emplace_back(constant.get_ui());

  Numbers states = states_with_rare_carries(recipe, subject->oracle.modulus());
  for (const mpz_class& element : subject->hostile(200 * recipe.shape.width, 1)) states.push_back(element);
  const auto permuted = [&]<class Thread>(const Thread& thread) {
    Stored stored = subject->encode(states);
    Goldilocks state[Thread::max_width];
    for (std::size_t at = 0; at < stored.size(); at += sizeof state) {
      std::memcpy(static_cast<void*>(state), &stored[at], sizeof state);
      thread(state);
      std::memcpy(&stored[at], state, sizeof state);
    }
    return subject->decode(stored);
  };
  const Plonky2Constants constants = plonky2_constants(parameters);
  const Numbers expected = textbook(recipe, subject->oracle.modulus(), states);
  EXPECT_TRUE(permuted(OnCard<Goldilocks, Plonky2Constants>{constants}) == expected);
  EXPECT_TRUE(permuted(OnCard<Goldilocks, Plonky2Constants, FloatingHalves>{constants}) == expected);
}

TEST(PoseidonSchedule, APartialRoundIsOneSumOfTwiceTheWidthLessTwo) {
  for (const int width : {2, 3, 9, max_poseidon_width}) {
    const auto shorter = random_schedule<bls12_381::Fr>({width, 5, 4, 20});
    const auto longer = random_schedule<bls12_381::Fr>({width, 5, 4, 21});
    EXPECT_EQ(longer.steps.size() - shorter.steps.size(), 2);
    EXPECT_EQ(longer.constants.size() - shorter.constants.size(), 1 + 2 * width - 2);
    for (const Step& step : longer.steps) {
      EXPECT_LT(step.target, slots_for(width));
      EXPECT_EQ(step.sources >> slots_for(width), 0);
    }
  }
}

}  // namespace
}  // namespace verglas::test
