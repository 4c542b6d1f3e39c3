// Long runs, a large key, and a card that another process fills. They measure the whole card, so they run
// alone.

#include <malloc.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/queue.hpp"
#include "scale/pressure.hpp"
#include "testkit/groth16_circuit.hpp"
#include "testkit/trials/trials.hpp"
#include "verglas/build.hpp"
#include "verglas/groth16.hpp"

namespace verglas::test {
namespace {

/// What the process has taken, through the library's count or past it.
struct Footprint {
  std::size_t heap = mallinfo2().uordblks + mallinfo2().hblkhd;
  std::size_t room_on_device;

  explicit Footprint(const Context& ctx) {
    ctx.synchronize();
    room_on_device = detail::Queue::of(ctx).room(std::numeric_limits<std::size_t>::max());
  }
};

class ManyCases : public UnderPressure {};
VERGLAS_ON_EACH_BACKEND(ManyCases);

// The first cases load kernels and fill caches. A leak of 256 bytes in each later one would show.
TEST_P(ManyCases, SmallOnes) {
  expect_right_answers(19'700, 0, 14);
  const Footprint warm{ctx()};
  expect_right_answers(80'000, 0, 14, 19'700);
  const Footprint last{ctx()};
  EXPECT_LE(last.heap, warm.heap + (20 << 20));
  EXPECT_GE(last.room_on_device + (20 << 20), warm.room_on_device);
}

TEST_P(ManyCases, LargeOnes) { expect_right_answers(300, 14, 22); }

TEST_P(ManyCases, AThousandProofsLeaveMemoryFlat) {
  PairingCurves::for_each([&]<class C>() {
    auto witness = testkit::witness_elements<typename C::Fr>(200, 1);
    witness[0] = C::Fr::one();
    const groth16::Prover<C> prover{ctx(), testkit::RandomCircuit<C>{witness, 1, 256}.zkey(ctx())};
    const auto after_proofs = [&](int count) {
      for (int i = 0; i < count; ++i) prover.prove(ctx(), witness, {.verify = i % 100 == 0});
      return Footprint{ctx()};
    };
    const Footprint warm = after_proofs(100);
    const Footprint last = after_proofs(1000);
    EXPECT_LE(last.heap, warm.heap + (64 << 10)) << C::name;
    EXPECT_GE(last.room_on_device, warm.room_on_device) << C::name;
  });
}

class LargeKey : public OnBackend {};
VERGLAS_ON_BACKENDS(LargeKey, "cuda");

TEST_P(LargeKey, IsMappedPastFourGibibytes) {
  PairingCurves::for_each([&]<class C>() {
    if constexpr (std::string_view{C::name} == "bn254") {
      constexpr std::size_t size = 1 << 23;
      auto witness = testkit::witness_elements<typename C::Fr>(size, 1);
      witness[0] = C::Fr::one();
      const std::filesystem::path file = testing::TempDir() + "verglas-" + std::to_string(getpid()) + ".zkey";
      {
        const std::vector<std::byte> zkey = testkit::RandomCircuit<C>{witness, 1, size}.zkey(ctx());
        std::ofstream{file, std::ios::binary}.write(reinterpret_cast<const char*>(zkey.data()),
                                                    std::ssize(zkey));
      }
      EXPECT_GT(std::filesystem::file_size(file), std::size_t{5} << 30);
      EXPECT_NO_THROW({
        const groth16::Prover<C> prover(ctx(), file);
        const auto proven = prover.prove(ctx(), witness, {.verify = false});
        EXPECT_TRUE(prover.verifier().verify(std::vector{witness[1]}, proven.proof));
      });
      std::filesystem::remove(file);
    }
  });
}

class FullCard : public UnderPressure {};
VERGLAS_ON_BACKENDS(FullCard, "cuda");

/// The other process of the next test: it takes whatever is free, again and again, for a few seconds.
TEST_P(FullCard, DISABLED_Fill) {
  std::vector<Buffer<std::byte>> taken;
  const auto take_all = [&] {
    for (std::size_t bytes = std::size_t{1} << 36; bytes >= 1 << 20;) {
      if (refuses([&] { taken.emplace_back(ctx(), bytes); }, "out of memory", ErrorCode::out_of_memory))
        bytes /= 2;
    }
  };
  take_all();
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds{2};
  while (std::chrono::steady_clock::now() < end) take_all();
  EXPECT_FALSE(taken.empty());
}

TEST_P(FullCard, GivesTheAnswerOrAnErrorAndThenWorksAgain) {
  const auto& trials = testkit::trials();
  std::string words[] = {"/proc/self/exe", "--gtest_also_run_disabled_tests", "--gtest_filter=*_Fill/*"};
  char* const arguments[] = {words[0].data(), words[1].data(), words[2].data(), nullptr};
  pid_t other = 0;
  ASSERT_EQ(posix_spawn(&other, arguments[0], nullptr, nullptr, arguments, environ), 0);

  // Most kernels are first used while the card is full. A new context has an empty pool, and the old one has
  // only what it has needed so far.
  std::vector<std::uint64_t> refused;
  const auto run = [&](std::uint64_t seed) {
    const testkit::Trial& trial = trials[seed * 7 % trials.size()];
    EXPECT_TRUE(trial.passes(seed % 2 == 0 ? ctx() : with_budget(), 1 << 12, seed)) << trial.name();
  };
  int status = 0;
  for (std::uint64_t seed = 0; waitpid(other, &status, WNOHANG) == 0; ++seed) {
    try {
      run(seed);
    } catch (const Error& error) {
      EXPECT_EQ(error.code(), ErrorCode::out_of_memory) << error.what();
      refused.push_back(seed);
    }
  }
  EXPECT_EQ(status, 0);
  EXPECT_FALSE(refused.empty());
  refused.resize(std::min(refused.size(), trials.size()));
  for (const std::uint64_t seed : refused) run(seed);
  EXPECT_EQ(ctx().memory_in_use(), 0);
}

}  // namespace
}  // namespace verglas::test
