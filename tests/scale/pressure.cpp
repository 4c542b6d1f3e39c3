#include "scale/pressure.hpp"

#include <atomic>
#include <cmath>
#include <thread>
#include <vector>

#include "runtime/queue.hpp"
#include "testkit/trials/trials.hpp"
#include "verglas/field/random.hpp"

namespace verglas::test {

Context UnderPressure::with_budget(std::size_t bytes) {
  if (GetParam() != "simulated_card") return context_with({.memory_budget = bytes});
  detail::QueueSettings settings = detail::Queue::of(Context{"cpu", {.memory_budget = bytes}}).settings();
  settings.simulated_card_threads = 40;
  settings.stages_host_memory = true;
  return detail::make_cpu_queue(settings)->context();
}

void UnderPressure::expect_right_answers(std::size_t cases, double least_log_size, double log_size,
                                         std::uint64_t first_seed) {
  const Context shared = with_budget();
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> refused = 0;
  const auto run_case = [&](std::uint64_t seed) {
    SeededRandom random{seed, 1};
    const auto uniform = [&](double from, double to) {
      return from + (to - from) * std::ldexp(static_cast<double>(random()), -64);
    };
    const testkit::Trial& trial = testkit::trials()[random() % testkit::trials().size()];
    const double log_length = uniform(least_log_size, log_size);
    const auto size = static_cast<std::size_t>(std::exp2(log_length));
    const bool limited = random() % 2 == 0;
    const Context ctx =
        limited ? with_budget(static_cast<std::size_t>(std::exp2(uniform(1, 9) + std::max(log_length, 13.0))))
                : (random() % 2 == 0 ? shared : shared.fork());
    SCOPED_TRACE(testing::Message() << trial.name() << ", size " << size << ", seed " << seed << ", budget "
                                    << ctx.memory_budget());
    try {
      EXPECT_TRUE(trial.passes(ctx, size, seed));
      EXPECT_TRUE(!on_cuda() || trial.passes(Context{"cpu"}, size, seed));
    } catch (const Error& error) {
      EXPECT_TRUE(limited && error.code() == ErrorCode::out_of_memory) << error.what();
      ++refused;
    }
    EXPECT_TRUE(!limited || ctx.memory_in_use() == 0);
  };
  {
    std::vector<std::jthread> threads(8);
    for (std::jthread& thread : threads) {
      thread = std::jthread{[&] {
        for (std::size_t i = next++; i < cases; i = next++) run_case(first_seed + i);
      }};
    }
  }
  EXPECT_EQ(shared.memory_in_use(), 0);
  EXPECT_LT(refused, cases / 4);
}

}  // namespace verglas::test
