// Devices, contexts and budgets.

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <thread>

#include "runtime/words.hpp"
#include "support/backends.hpp"
#include "verglas/build_options.hpp"

namespace verglas::test {
namespace {

using Contexts = OnBackend;
VERGLAS_ON_EACH_BACKEND(Contexts);

TEST(Devices, NamesAreReadInEitherCase) {
  EXPECT_EQ(Device::parse("CPU").name(), "cpu");
  EXPECT_EQ(Device::parse("cuda").name(), "cuda:0");
  EXPECT_EQ(Device::parse("Cuda:12"), (Device{Backend::cuda, 12}));
}

TEST(Devices, OtherNamesAreRefused) {
  for (const char* name :
       {"", "gpu", "cpu:0", "cuda:", "cuda:-1", "cuda:1x", "cuda: 1", "cuda:99999999999"}) {
    EXPECT_TRUE(
        refuses([&] { Device::parse(name); }, "'" + std::string{name} + "' is not cpu, cuda or cuda:N"));
  }
}

TEST(Devices, TheCpuComesFirstAndACardIsBest) {
  const std::vector<DeviceInfo> all = devices();
  EXPECT_EQ(all.at(0).device, Device{});
  for (const DeviceInfo& info : all) {
    EXPECT_TRUE(!info.model.empty() && info.processors > 0 && info.memory_bytes > 0) << info.device.name();
  }
  EXPECT_EQ(why_no_cuda().empty(), all.size() > 1);
  EXPECT_TRUE(built_with_cuda || all.size() == 1);
  EXPECT_EQ(Context{}.device().backend, all.back().device.backend);
}

TEST(Devices, AMissingCardIsAnErrorAndNeverTheCpu) {
  EXPECT_TRUE(refuses([] { Context{"cuda:999"}; }, "CUDA is unavailable: ", ErrorCode::device_unavailable));
}

TEST(ContextOptions, AreChecked) {
  EXPECT_TRUE(refuses([] { Context{"cpu", {.max_threads = -1}}; }, "max_threads: -1 is negative"));
  EXPECT_TRUE(refuses([] { Context{"cpu", {.stream = nullptr}}; }, "cannot work on a CUDA stream"));
  EXPECT_TRUE(refuses([] { Context{Device{Backend::cpu, 1}}; }, "the CPU has no index 1"));
}

TEST_P(Contexts, ThreadsAreCappedByTheMachine) {
  EXPECT_EQ(ctx().max_threads(), devices().front().processors);
  EXPECT_EQ(context_with({.max_threads = 1 << 20}).max_threads(), ctx().max_threads());
  EXPECT_EQ(context_with({.max_threads = 1}).fork().max_threads(), 1);
}

TEST_P(Contexts, CopiesShareTheStreamAndForksDoNot) {
  EXPECT_EQ(Context{ctx()}.stream(), ctx().stream());
  EXPECT_EQ(ctx().fork().stream() != ctx().stream(), on_cuda());
  EXPECT_EQ(ctx().fork().device(), ctx().device());
}

TEST_P(Contexts, UseAfterAMoveIsAnError) {
  Context source = ctx();
  const Context target = std::move(source);
  // NOLINTNEXTLINE(bugprone-use-after-move): that is the mistake under test.
  EXPECT_TRUE(refuses([&] { source.synchronize(); }, "moved from"));
}

TEST_P(Contexts, TheBudgetCountsAContextAndItsForks) {
  const Context limited = context_with({.memory_budget = 8000});
  const Context fork = limited.fork();
  {
    const Buffer<Word> first{limited, 600};
    const Buffer<Word> second{fork, 400};
    EXPECT_EQ(limited.memory_in_use(), 8000);
    EXPECT_TRUE(refuses([&] { Buffer<Word>{fork, 1}; },
                        "8 bytes are needed, and 0 of the context's budget of 8000",
                        ErrorCode::out_of_memory));
  }
  EXPECT_EQ(fork.memory_in_use(), 0);
  EXPECT_EQ(fork.peak_memory(), 8000);
  EXPECT_EQ(fork.memory_budget(), 8000);
  EXPECT_EQ(ctx().peak_memory(), 0);
  EXPECT_EQ(download(limited, upload(limited, counting(1000))), counting(1000));
}

TEST_P(Contexts, ImpossibleSizesLeaveTheContextUsable) {
  EXPECT_TRUE(refuses([&] { Buffer<Word>{ctx(), std::size_t{1} << 47}; }, "1125899906842624 bytes",
                      ErrorCode::out_of_memory));
  EXPECT_TRUE(refuses([&] { Buffer<Word>{ctx(), std::numeric_limits<std::size_t>::max() / 4}; },
                      "more than can be addressed", ErrorCode::out_of_memory));
  EXPECT_EQ(ctx().memory_in_use(), 0);
  EXPECT_EQ(download(ctx(), upload(ctx(), counting(9))), counting(9));
}

TEST_P(Contexts, ManyThreadsShareOneWithinItsBudget) {
  constexpr std::size_t length = 5000;
  const Context shared = context_with({.memory_budget = 3 * length * sizeof(Word)});
  std::atomic<int> right = 0;
  const auto work = [&](Word addend) {
    for (int done = 0; done < 20;) {
      try {
        Buffer<Word> words = zeros(shared, length);
        add_index(shared, words, addend);
        right += download(shared, words) == counting(length, addend) ? 1 : 0;
        ++done;
      } catch (const Error& error) {
        ASSERT_EQ(error.code(), ErrorCode::out_of_memory);
        std::this_thread::yield();
      }
    }
  };
  {
    std::vector<std::jthread> threads;
    for (Word i = 0; i < 16; ++i) threads.emplace_back(work, i);
  }
  EXPECT_EQ(right, 16 * 20);
  EXPECT_LE(shared.peak_memory(), shared.memory_budget());
  EXPECT_EQ(shared.memory_in_use(), 0);
}

TEST_P(Contexts, AForkedChildWorksOnTheCpuAndGetsAnErrorFromACard) {
  const auto works = [](const Context& context) {
    Buffer<Word> words = zeros(context, 1 << 18);
    add_index(context, words);
    return download(context, words) == counting(words.size());
  };
  ASSERT_TRUE(works(ctx()) && works(Context{"cpu"}));

  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    try {
      _exit(works(Context{"cpu"}) && works(ctx()) ? 0 : 1);
    } catch (const Error&) {
      _exit(works(Context{"cpu"}) ? 2 : 1);
    }
  }
  int status = 0;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  ASSERT_TRUE(WIFEXITED(status)) << "signal " << WTERMSIG(status);
  EXPECT_EQ(WEXITSTATUS(status), on_cuda() ? 2 : 0);
}

}  // namespace
}  // namespace verglas::test
