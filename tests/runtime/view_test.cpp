// Views, batches, and when two arrays overlap.

#include <algorithm>
#include <array>
#include <span>

#include "runtime/words.hpp"
#include "support/backends.hpp"

namespace verglas::test {
namespace {

static_assert(std::convertible_to<WordVector&, View<Word>> &&
              std::convertible_to<Buffer<Word>&, View<Word>> &&
              std::convertible_to<std::span<Word>, View<Word>> &&
              std::convertible_to<std::array<Word, 2>&, View<Word>> &&
              std::convertible_to<View<Word>, Batch<const Word>>);
static_assert(!std::convertible_to<const WordVector&, View<Word>> &&
              !std::convertible_to<const Buffer<Word>&, View<Word>> &&
              !std::convertible_to<View<const Word>, View<Word>> &&
              !std::convertible_to<std::vector<int>&, View<Word>>);

WordVector elements(View<const Word> words) {
  WordVector result(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) result[i] = words.data()[i * words.stride()];
  return result;
}

TEST(Views, SlicesCompose) {
  const WordVector words = counting(20);
  EXPECT_EQ(elements(view(words).first(3)), (WordVector{0, 1, 2}));
  EXPECT_EQ(elements(view(words).slice(1, 7, 3).slice(2, 3, 2)), (WordVector{7, 13, 19}));
  EXPECT_TRUE(view(words).slice(20, 0).empty());
}

TEST(Views, KeepTheirLocation) {
  WordVector words(4);
  const View<const Word> part = device_view(words.data(), 4, 3).slice(1, 2);
  EXPECT_EQ(part.location().memory, Memory::device);
  EXPECT_EQ(part.location().device_index, 3);
}

TEST(Views, RefuseWhatLiesOutside) {
  const WordVector words = counting(10);
  constexpr std::size_t huge = ~std::size_t{0};
  for (const auto& bounds : {std::array<std::size_t, 3>{0, 11, 1},
                             {10, 1, 1},
                             {11, 0, 1},
                             {1, 4, 3},
                             {0, 2, 0},
                             {2, huge, 1},
                             {1, 2, huge},
                             {0, 3, huge / 2 + 1}}) {
    EXPECT_TRUE(refuses([&] { view(words).slice(bounds[0], bounds[1], bounds[2]); }, "do not lie within 10"));
  }
  EXPECT_TRUE(refuses([] { View<Word>{nullptr, 1}; }, "a null pointer"));
  EXPECT_TRUE(refuses([&] { View<const Word>{words.data(), 1, {}, 0}; }, "stride must be at least 1"));
}

TEST(Batches, FindTheirVectors) {
  const WordVector words = counting(12);
  const View<const Word> even = view(words).slice(0, 6, 2);
  EXPECT_EQ(elements(rows(even, 2)[1]), (WordVector{6, 8, 10}));
  EXPECT_EQ(elements(columns(even, 2)[1]), (WordVector{2, 6, 10}));
  for (const Batch<const Word>& batch : {rows(even, 2), columns(even, 2)}) {
    EXPECT_EQ(batch.length(), 3);
    EXPECT_EQ(batch.vector_stride() + 2 * batch.element_stride(), 10);
    EXPECT_EQ(batch.vector_stride(), elements(batch[1])[0]);
  }
}

TEST(Batches, MayBeEmptyButNotRagged) {
  const WordVector none;
  const WordVector words = counting(7);
  EXPECT_EQ(rows(none, 0).length(), 0);
  EXPECT_TRUE(columns(none, 3)[2].empty());
  EXPECT_TRUE(refuses([&] { rows(words, 2); }, "7 elements do not divide into 2 vectors"));
  EXPECT_TRUE(refuses([&] { columns(words, 0); }, "7 elements do not divide into 0 vectors"));
  EXPECT_TRUE(refuses([&] { rows(words, 7)[7]; }, "there is no vector 7 among 7"));
}

TEST(Overlap, IsNeverMissedAndIsExactAtEqualStrides) {
  const WordVector words = counting(24);
  std::vector<View<const Word>> views;
  for (std::size_t i = 0; i < std::size_t{8} * 5 * 4; ++i) {
    views.push_back(view(words).slice(i % 8, i / 8 % 5, 1 + i / 40));
  }
  for (const View<const Word>& a : views) {
    for (const View<const Word>& b : views) {
      const WordVector in_a = elements(a);
      const WordVector in_b = elements(b);
      const bool shared = std::ranges::find_first_of(in_a, in_b) != in_a.end();
      if (!shared && a.stride() != b.stride()) continue;
      ASSERT_EQ(detail::overlap(a, b), shared)
          << testing::PrintToString(in_a) << testing::PrintToString(in_b);
    }
  }
}

}  // namespace
}  // namespace verglas::test
