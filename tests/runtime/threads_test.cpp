// The process's pool of CPU threads.

#include "verglas/runtime/detail/threads.hpp"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <set>
#include <stdexcept>
#include <thread>
#include <vector>

namespace verglas::test {
namespace {

using detail::parallel_for;

/// The threads that have called `note`.
class Census {
 public:
  void note() {
    const std::scoped_lock lock{mutex_};
    threads_.insert(gettid());
  }
  std::size_t size() const { return threads_.size(); }

 private:
  std::mutex mutex_;
  std::set<pid_t> threads_;
};

/// Whether `threads` tasks come to run at the same time.
bool run_together(int threads) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{30};
  std::atomic<int> arrived = 0;
  std::atomic<int> met = 0;
  parallel_for(threads, static_cast<std::size_t>(threads), [&](std::size_t) {
    ++arrived;
    while (arrived < threads && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
    met += arrived == threads ? 1 : 0;
  });
  return met == threads;
}

TEST(Threads, RangesCoverEveryIndexOnce) {
  for (const int threads : {1, 2, 4}) {
    for (const std::size_t count : {0U, 1U, 2U, 15U, 16U, 17U, 10'007U}) {
      for (const std::size_t grain : {0U, 1U, 16U, 20'000U}) {
        std::vector<std::atomic<int>> visits(count);
        detail::parallel_ranges(threads, count, grain, [&](std::size_t begin, std::size_t end) {
          EXPECT_TRUE(end - begin >= grain || end == count);
          for (std::size_t i = begin; i < end; ++i) ++visits.at(i);
        });
        EXPECT_EQ(std::count(visits.begin(), visits.end(), 1), count);
      }
    }
  }
}

TEST(Threads, ALoopUsesAllThatItMayAndNoMore) {
  EXPECT_TRUE(run_together(4));
  for (const int threads : {1, 2}) {
    Census census;
    parallel_for(threads, 200, [&](std::size_t) {
      census.note();
      std::this_thread::sleep_for(std::chrono::microseconds{50});
    });
    EXPECT_LE(census.size(), threads);
  }
}

TEST(Threads, ManyCallersShareOnePool) {
  constexpr int callers = 64;
  constexpr int threads = 4;
  Census census;
  std::atomic<int> done = 0;
  const auto task = [&](std::size_t) {
    census.note();
    ++done;
    std::this_thread::yield();
  };
  {
    std::vector<std::jthread> all(callers);
    for (std::jthread& caller : all) caller = std::jthread{[&] { parallel_for(threads, 100, task); }};
  }
  EXPECT_EQ(done, callers * 100);
  EXPECT_LT(census.size(), callers + std::max(threads, detail::hardware_threads()));
}

TEST(Threads, AnExceptionReachesTheCallerAfterEveryTaskHasLeft) {
  for (std::size_t failing = 0; failing < 50; ++failing) {
    std::atomic<int> inside = 0;
    const auto task = [&](std::size_t i) {
      if (i >= failing) throw std::range_error{"task"};
      ++inside;
      std::this_thread::sleep_for(std::chrono::microseconds{100});
      --inside;
    };
    EXPECT_THROW(parallel_for(4, 1'000'000, task), std::range_error);
    EXPECT_EQ(inside, 0);
  }
  EXPECT_TRUE(run_together(4));
}

TEST(Threads, LoopsNest) {
  std::atomic<std::size_t> sum = 0;
  parallel_for(4, 10, [&](std::size_t i) {
    parallel_for(4, 10, [&](std::size_t j) {
      parallel_for(4, 10, [&](std::size_t k) { sum += 100 * i + 10 * j + k; });
    });
  });
  EXPECT_EQ(sum, 999 * 1000 / 2);
}

TEST(Threads, AChildForkedWhileThePoolIsBusyGetsItsOwn) {
  ASSERT_TRUE(run_together(4));
  const std::jthread busy{[](const std::stop_token& stop) {
    while (!stop.stop_requested()) parallel_for(4, 8, [](std::size_t) {});
  }};
  for (int attempt = 0; attempt < 20; ++attempt) {
    const pid_t child = fork();
    if (child == 0) {
      alarm(60);
      _exit(run_together(4) ? 0 : 1);
    }
    int status = -1;
    ASSERT_EQ(waitpid(child, &status, 0), child);
    ASSERT_EQ(status, 0);
  }
}

}  // namespace
}  // namespace verglas::test
