// for_each, and the order of work within and between streams.

#include <algorithm>
#include <optional>

#include "runtime/words.hpp"
#include "support/backends.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::test {
namespace {

using Streams = OnBackend;
VERGLAS_ON_EACH_BACKEND(Streams);

constexpr std::size_t length = 100'000;

TEST_P(Streams, ForEachVisitsEveryIndexOnce) {
  for (const std::size_t count : {1U, 2U, 31U, 32U, 33U, 127U, 129U, 65'537U, (1U << 24) + 1}) {
    Buffer<Word> words = zeros(ctx(), count);
    add_index(ctx(), words, 1);
    EXPECT_TRUE(download(ctx(), words) == counting(count, 1)) << count;
  }
}

TEST_P(Streams, ForEachOutsideNvccRunsOnTheCpuOnly) {
  const auto run = [&] { for_each(ctx(), 1, [](std::size_t) { detail::require(false, "it ran"); }); };
  EXPECT_TRUE(on_cuda() ? refuses(run, "not compiled by nvcc", ErrorCode::device_unavailable)
                        : refuses(run, "it ran"));
}

TEST_P(Streams, WaitForOrdersTwoContexts) {
  for (const Context& other : {ctx().fork(), context_with({}), ctx()}) {
    Buffer<Word> words = zeros(ctx(), length);
    stall(ctx());
    add_index(ctx(), words, 5);
    other.wait_for(ctx());
    EXPECT_TRUE(download(other, words) == counting(length, 5));
  }
}

TEST_P(Streams, TheCpuWaitsForPinnedResults) {
  const Buffer<Word> words = upload(ctx(), counting(length));
  PinnedBuffer<Word> pinned{ctx(), length};
  stall(ctx());
  copy(ctx(), words, pinned);
  const Context cpu{"cpu"};
  cpu.wait_for(ctx());
  EXPECT_TRUE(download(cpu, pinned) == counting(length));
}

TEST_P(Streams, ABufferFreedDuringUseOnAnotherStreamIsNotReusedEarly) {
  for (const bool reader_outlives_buffer : {true, false}) {
    Buffer<Word> result{ctx(), length};
    Buffer<Word> source = upload(ctx(), counting(length));
    std::optional<Context> reader = ctx().fork();
    reader->wait_for(ctx());
    stall(*reader);
    copy(*reader, source, result);
    if (!reader_outlives_buffer) reader.reset();

    // Freeing makes the owner's stream wait for the reader's, so `result` is ready too.
    source = {};
    const Buffer<Word> poison = zeros(ctx(), length);
    EXPECT_TRUE(download(ctx(), result) == counting(length));
  }
}

TEST_P(Streams, APinnedBufferIsFreedOnlyAfterItsLastUse) {
  Buffer<Word> words = zeros(ctx(), length);
  {
    PinnedBuffer<Word> pinned{ctx(), length};
    std::iota(pinned.begin(), pinned.end(), 0);
    stall(ctx());
    copy(ctx(), pinned, words);
  }
  PinnedBuffer<Word> poison{ctx(), length};
  std::ranges::fill(poison, 0);
  EXPECT_TRUE(download(ctx(), words) == counting(length));
}

TEST_P(Streams, AForkOutlivesItsParent) {
  const Context fork = context_with({.memory_budget = length * sizeof(Word)}).fork();
  EXPECT_TRUE(download(fork, upload(fork, counting(length))) == counting(length));
  EXPECT_EQ(fork.peak_memory(), fork.memory_budget());
}

}  // namespace
}  // namespace verglas::test
