// The CUDA back end's plan and stages, with the CPU standing in for the card. Only the sort is replaced.

#include <algorithm>
#include <numeric>

#include "msm/cuda/pipeline.hpp"
#include "msm/msm_fixture.hpp"

namespace verglas::test {
namespace {

struct SimulatedCard {
  using HotGroup = detail::LazyGroup<G>;

  Context ctx;
  bool uploads;

  static int compute_capability() { return 90; }
  static int multiprocessors() { return 1; }

  Context transfers() const { return ctx.fork(); }
  bool holds(const auto& /*array*/) const { return !uploads; }
  void for_each(std::size_t count, const auto& functor) const { verglas::for_each(ctx, count, functor); }

  template <class Functor>
  static std::uint32_t threads_for() {
    return 75;
  }

  void run_threads(std::uint32_t threads, const auto& functor) const {
    for_each(threads, [&](std::size_t thread) { functor(static_cast<std::uint32_t>(thread), threads); });
  }

  static void sort(const detail::SortShape& shape, const detail::SortArrays& arrays) {
    std::vector<std::vector<std::uint32_t>> runs(shape.buckets());
    for (std::uint32_t at = 0; at < shape.digits(); ++at) {
      const std::uint32_t row = at / shape.length;
      const std::uint32_t set = row / shape.copies;
      const std::uint32_t magnitude = arrays.digits[at] & ~detail::entry_sign;
      const std::uint32_t point = set / shape.windows * shape.points_per_sum +
                                  row % shape.copies * shape.points_per_copy + at % shape.length;
      if (magnitude == 0) continue;
      runs[(set << shape.bucket_bits) + magnitude - 1].push_back(point |
                                                                 (arrays.digits[at] & detail::entry_sign));
    }
    arrays.offsets[0] = 0;
    for (std::size_t b = 0; b < runs.size(); ++b) {
      runs[b].resize(detail::round_up(runs[b].size(), 1 << shape.padding_bits), detail::padding_entry);
      std::ranges::copy(runs[b], arrays.entries + arrays.offsets[b]);
      arrays.offsets[b + 1] = arrays.offsets[b] + static_cast<std::uint32_t>(runs[b].size());
    }
    EXPECT_LE(arrays.offsets[runs.size()], shape.max_entries());
  }
};

std::vector<Point> simulate(const SimulatedCard& card, const Scalars<Fr>& scalars,
                            const detail::PointTable<G>& table, const detail::MsmOverrides& forced) {
  std::vector<Point> sums(scalars.words().count());
  const std::size_t length = scalars.words().length();
  const detail::MsmJob<G> job{.scalars = scalars.words(),
                              .format = {.montgomery = true, .bound_bits = Fr::Integer::bit_count},
                              .table = table,
                              .points_per_sum = table.points.size() == length ? 0 : length,
                              .sums = sums,
                              .overrides = forced};
  detail::MsmPipeline{card.ctx, card, job}.run();
  return sums;
}

TEST(SimulatedCard, HardPatternsOnBothSidesOfEverySwitch) {
  const SimulatedCard card{Context{"cpu"}, false};
  for (const Pattern& pattern : hard_patterns()) {
    const Terms terms = pattern.terms(101);
    const Point expected = terms.sum();
    const Bases<G> bases{card.ctx, terms.points, room_for(4, 101)};
    for (const detail::MsmOverrides& forced : std::vector<detail::MsmOverrides>{
             {},
             {.window_bits = 1, .affine_levels = -1, .endomorphism = -1},
             {.window_bits = 4, .affine_levels = 1, .endomorphism = 1},
             {.window_bits = 5, .affine_levels = 4, .endomorphism = -1, .slice_entries = 1000},
             {.window_bits = 9, .piece_length = 40, .affine_levels = 2},
         }) {
      EXPECT_EQ(simulate(card, terms.scalars, {terms.points}, forced)[0], expected) << pattern.name;
      EXPECT_EQ(simulate(card, terms.scalars, detail::Msm<G>::table(card.ctx, bases), forced)[0], expected)
          << pattern.name;
    }
  }
}

TEST(SimulatedCard, BatchesInPiecesFromEitherMemory) {
  constexpr std::size_t count = 10;
  constexpr std::size_t length = 13;
  const auto by_row = random_elements<Fr>(count * length, 1);
  const auto by_column = testkit::tabulate(
      count * length, [&](std::size_t i) { return by_row[i % count * length + i / count]; });
  for (const std::size_t step : {std::size_t{0}, length}) {
    const auto points = known().on_host(step == 0 ? length : count * length);
    const auto expected = testkit::tabulate(count, [&](std::size_t v) {
      return known().sum(std::span{by_row}.subspan(v * length, length), v * step);
    });
    for (const bool uploads : {false, true}) {
      const SimulatedCard card{Context{"cpu"}, uploads};
      for (const auto forced : {detail::MsmOverrides{}, {.piece_sums = 3}, {.piece_length = 5}}) {
        EXPECT_EQ(simulate(card, rows(by_row, count), {points}, forced), expected);
        EXPECT_EQ(simulate(card, columns(by_column, count), {points}, forced), expected);
      }
    }
  }
}

TEST(SimulatedCard, KeepsToItsBudgetOrNamesTheBytesNeeded) {
  const Terms terms = uniform_pattern().terms(2000);
  const auto run_within = [&](std::size_t budget) {
    return simulate({Context{"cpu", {.memory_budget = budget}}, true}, terms.scalars, {terms.points}, {})[0];
  };
  for (const std::size_t points : {4000U, 8000U, 16000U})
    EXPECT_EQ(run_within(points * sizeof(Point)), terms.sum());
  EXPECT_TRUE(refuses([&] { run_within(1000); }, "bytes are needed", ErrorCode::out_of_memory));
}

}  // namespace
}  // namespace verglas::test
