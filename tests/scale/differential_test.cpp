// Every primitive at random, and with each of its allocations failing in turn.

#include <set>

#include "runtime/queue.hpp"
#include "scale/pressure.hpp"
#include "testkit/trials/trials.hpp"

namespace verglas::test {
namespace {

class AnyPrimitive : public UnderPressure {};
VERGLAS_ON_BACKENDS(AnyPrimitive, "cpu", "simulated_card", "cuda");

TEST_P(AnyPrimitive, IsRightOrRefused) { expect_right_answers(1500, 0, 13); }

TEST_P(AnyPrimitive, SurvivesEachFailedAllocation) {
  const Context ctx = with_budget();
  detail::Budget& budget = *detail::Queue::of(ctx).settings().budget;
  std::set<std::string> seen;
  std::size_t failures = 0;
  for (const testkit::Trial& trial : testkit::trials()) {
    if (!seen.insert(trial.primitive).second) continue;
    for (const std::uint64_t seed : {1U, 2U}) {
      // The last round runs to its end, so it is also the call after a failure.
      for (std::ptrdiff_t spared = 0;; ++spared, ++failures) {
        SCOPED_TRACE(testing::Message() << trial.name() << ", seed " << seed << ", allocation " << spared);
        budget.fail_after(spared);
        bool right = false;
        const auto refusal = refuses([&] { right = trial.passes(ctx, 20, seed); }, "bytes are needed",
                                     ErrorCode::out_of_memory);
        ASSERT_EQ(ctx.memory_in_use(), 0);
        ASSERT_TRUE(right || refusal) << refusal.message();
        if (budget.failure_is_pending()) break;
      }
    }
  }
  EXPECT_GT(failures, seen.size());
}

}  // namespace
}  // namespace verglas::test
