// The method that every case shares: warm, from the call until the device is idle, and checked.
#pragma once

#include <benchmark/benchmark.h>

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "verglas/base/error.hpp"
#include "verglas/runtime/context.hpp"

namespace verglas::bench {

/// A case with its inputs built.
struct Work {
  std::function<void()> run;
  /// Makes the first call, and says whether its result is right.
  std::function<bool()> verify;
};

/// Registers cases, and holds the inputs of one at a time: they are built once for all its repetitions.
class Suite {
 public:
  explicit Suite(Context ctx) : ctx_{std::move(ctx)} {}

  bool all_right() const { return all_right_; }

  /// `Case` is built from the context and `arguments`, and has the two members of Work.
  template <class Case, class... Arguments>
  void add(const std::string& name, Arguments... arguments) {
    add_work(name, [this, arguments...] {
      const auto built = std::make_shared<Case>(ctx_, arguments...);
      return Work{[built] { built->run(); }, [built] { return built->verify(); }};
    });
  }

  /// The same on a context with so many GiB, which the name then ends in. The case's inputs are on the host.
  template <class Case, class... Arguments>
  void add_within(std::size_t gibibytes, const std::string& name, Arguments... arguments) {
    add_work(name + "/budget" + std::to_string(gibibytes) + 'g', [this, gibibytes, arguments...] {
      const Context limited{ctx_.device(), {.memory_budget = gibibytes << 30}};
      const auto built = std::make_shared<Case>(limited, arguments...);
      const auto run = [built, limited] {
        built->run();
        limited.synchronize();
      };
      return Work{run, [built] { return built->verify(); }};
    });
  }

 private:
  void add_work(const std::string& name, std::function<Work()> prepare) {
    const auto body = [this, name, prepare = std::move(prepare)](benchmark::State& state) {
      if (current_ != name) begin(name, prepare);
      if (!failure_.empty()) return state.SkipWithError(failure_.c_str());
      for ([[maybe_unused]] const auto iteration : state) state.SetIterationTime(seconds_per_call());
    };
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the registry owns it.
    benchmark::RegisterBenchmark(name.c_str(), body)
        ->UseManualTime()
        ->Iterations(1)
        ->Unit(benchmark::kMillisecond);
  }

  void begin(const std::string& name, const std::function<Work()>& prepare) {
    current_ = name;
    failure_.clear();
    work_ = {};
    try {
      work_ = prepare();
      if (!work_.verify()) failure_ = "the result is wrong";
      calls_at_once_ = 1;
      // The card's clock drops while the host prepares and checks.
      const auto warm = std::chrono::steady_clock::now() + warm_up;
      double seconds = seconds_per_call();
      while (std::chrono::steady_clock::now() < warm) seconds = seconds_per_call();
      if (seconds < 1e-3) calls_at_once_ = 10;
    } catch (const Error& error) {
      failure_ = error.what();
    }
    all_right_ = all_right_ && failure_.empty();
  }

  double seconds_per_call() const {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < calls_at_once_; ++i) work_.run();
    ctx_.synchronize();
    return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count() / calls_at_once_;
  }

  static constexpr std::chrono::milliseconds warm_up{30};

  Context ctx_;
  std::string current_;
  Work work_;
  std::string failure_;
  int calls_at_once_ = 1;
  bool all_right_ = true;
};

}  // namespace verglas::bench
