// Buffers, and copies between every two kinds of memory.

#include <algorithm>
#include <cstdint>

#include "runtime/words.hpp"
#include "support/backends.hpp"
#include "verglas/field/random.hpp"

namespace verglas::test {
namespace {

using Buffers = OnBackend;
VERGLAS_ON_EACH_BACKEND(Buffers);

constexpr std::size_t mebibyte = std::size_t{1} << 20;
constexpr Memory every_memory[] = {Memory::host, Memory::pinned, Memory::device};

/// A copy of some words in one kind of memory.
class Placed {
 public:
  Placed(const Context& ctx, Memory memory, const WordVector& words) {
    if (memory == Memory::host) view_ = host_ = WordVector(words.size());
    if (memory == Memory::pinned) view_ = pinned_ = PinnedBuffer<Word>{ctx, words.size()};
    if (memory == Memory::device) view_ = device_ = Buffer<Word>{ctx, words.size()};
    copy(ctx, words, view_);
  }

  View<Word> all() const { return view_; }

 private:
  WordVector host_;
  PinnedBuffer<Word> pinned_;
  Buffer<Word> device_;
  View<Word> view_;
};

TEST_P(Buffers, MayBeEmpty) {
  Buffer<Word> empty{ctx(), 0};
  fill_zero(ctx(), empty);
  add_index(ctx(), empty);
  EXPECT_TRUE(download(ctx(), empty).empty());
  EXPECT_TRUE(download(ctx(), Buffer<Word>{}).empty());
  EXPECT_TRUE((PinnedBuffer<Word>{ctx(), 0}.empty()));
  EXPECT_EQ(ctx().peak_memory(), 0);
}

TEST_P(Buffers, MovesHandOverTheMemory) {
  Buffer<Word> source = upload(ctx(), counting(5));
  Buffer<Word> target{ctx(), 100};
  target = std::move(source);
  EXPECT_EQ(download(ctx(), target), counting(5));
  EXPECT_EQ(ctx().memory_in_use(), 5 * sizeof(Word));
}

TEST_P(Buffers, BytesSurviveTheRoundTripAtAnySizeAndAlignment) {
  std::vector<std::uint8_t> bytes(37 * mebibyte + 12);
  std::ranges::generate(bytes,
                        [random = SeededRandom{1}]() mutable { return static_cast<std::uint8_t>(random()); });
  for (const int threads : {0, 1}) {
    const Context context = context_with({.max_threads = threads});
    for (const std::size_t size : {std::size_t{1}, mebibyte - 1, mebibyte, mebibyte + 1, 2 * mebibyte,
                                   5 * mebibyte + 3, bytes.size() - 1}) {
      const Buffer<std::uint8_t> buffer = upload(context, view(bytes).slice(1, size));
      std::vector<std::uint8_t> back(size + 2, 0xaa);
      copy(context, buffer, view(back).slice(1, size));
      EXPECT_TRUE(std::equal(back.begin() + 1, back.end() - 1, bytes.begin() + 1)) << size;
      EXPECT_TRUE(back.front() == 0xaa && back.back() == 0xaa) << size;
    }
  }
}

TEST_P(Buffers, TheSourceMayChangeAsSoonAsAnUploadReturns) {
  for (const std::size_t count : {std::size_t{100}, mebibyte}) {
    WordVector words = counting(count);
    stall(ctx());
    const Buffer<Word> buffer = upload(ctx(), words);
    std::ranges::fill(words, 0);
    EXPECT_TRUE(download(ctx(), buffer) == counting(count)) << count;
  }
}

TEST_P(Buffers, StridedCopiesTouchOnlyTheirElements) {
  const auto check = [&](Memory from, Memory to, std::size_t count, std::size_t from_step,
                         std::size_t to_step) {
    const Placed source{ctx(), from, counting(3 * count + 1)};
    WordVector expected(3 * count + 2, ~Word{0});
    const Placed target{ctx(), to, expected};
    copy(ctx(), source.all().slice(1, count, from_step), target.all().slice(2, count, to_step));
    for (std::size_t i = 0; i < count; ++i) expected[2 + i * to_step] = 1 + i * from_step;
    EXPECT_TRUE(download(ctx(), target.all()) == expected)
        << static_cast<int>(from) << " to " << static_cast<int>(to) << ": " << count << " in steps of "
        << from_step << " and " << to_step;
  };
  for (const Memory from : every_memory) {
    for (const Memory to : every_memory) {
      for (const std::size_t count : {1U, 7U, 300'001U}) {
        check(from, to, count, 1, 1);
        check(from, to, count, 1, 3);
        check(from, to, count, 2, 1);
        check(from, to, count, 3, 2);
      }
    }
  }
}

TEST_P(Buffers, FillZeroTouchesOnlyItsElements) {
  constexpr std::size_t count = 100'003;
  for (const Memory memory : every_memory) {
    for (const std::size_t step : {1U, 3U}) {
      WordVector expected = counting(3 * count + 1, 1);
      const Placed words{ctx(), memory, expected};
      fill_zero(ctx(), words.all().slice(1, count, step));
      for (std::size_t i = 0; i < count; ++i) expected[1 + i * step] = 0;
      EXPECT_TRUE(download(ctx(), words.all()) == expected) << static_cast<int>(memory) << ' ' << step;
    }
  }
}

TEST_P(Buffers, InterleavedColumnsMayBeCopiedButOverlapsAreRefused) {
  Buffer<Word> buffer = upload(ctx(), counting(6));
  const View<Word> all = buffer;
  EXPECT_TRUE(refuses([&] { copy(ctx(), all.first(3), all.slice(2, 3)); }, "overlap"));
  EXPECT_TRUE(refuses([&] { copy(ctx(), counting(5), buffer); }, "has 5 elements and the destination 6"));
  copy(ctx(), columns(all, 2)[1], columns(all, 2)[0]);
  EXPECT_EQ(download(ctx(), buffer), (WordVector{1, 1, 3, 3, 5, 5}));
}

TEST_P(Buffers, MemoryOnAnotherCardIsRefused) {
  WordVector words(4);
  EXPECT_TRUE(refuses([&] { fill_zero(ctx(), device_view(words.data(), 4, 77)); },
                      "the array is on cuda:77, but the context works on " + ctx().device().name()));
}

TEST_P(Buffers, PinnedBuffersAreHostArraysOutsideACardsBudget) {
  PinnedBuffer<Word> pinned{ctx(), 1000};
  EXPECT_EQ(ctx().memory_in_use(), on_cuda() ? 0 : 1000 * sizeof(Word));
  std::iota(pinned.begin(), pinned.end(), 0);
  Buffer<Word> buffer = upload(ctx(), pinned);
  add_index(ctx(), buffer);
  copy(ctx(), buffer, pinned);
  ctx().synchronize();
  EXPECT_EQ(pinned[999], 2 * 999);
}

TEST_P(Buffers, OutliveTheirContext) {
  Buffer<Word> buffer;
  PinnedBuffer<Word> pinned;
  {
    const Context brief = context_with({});
    buffer = upload(brief, counting(1000));
    pinned = PinnedBuffer<Word>{brief, 1000};
    copy(brief, buffer, pinned);
    brief.synchronize();
  }
  EXPECT_EQ(download(ctx(), buffer), counting(1000));
  EXPECT_EQ(download(ctx(), pinned), counting(1000));
}

}  // namespace
}  // namespace verglas::test
