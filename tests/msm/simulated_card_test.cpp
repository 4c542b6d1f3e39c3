// The CUDA back end's plan and stages, with the CPU standing in for the card.

#include "msm/msm_fixture.hpp"

namespace verglas::test {
namespace {

TEST(SimulatedCard, HardPatternsOnBothSidesOfEverySwitch) {
  const Context ctx{"cpu"};
  for (const Pattern& pattern : hard_patterns()) {
    const Terms terms = pattern.terms(101);
    const Point expected = terms.sum();
    const Points bases = group::prepare(ctx, terms.points(), room_for(4, 101));
    for (const detail::MsmOverrides& forced : std::vector<detail::MsmOverrides>{
             {},
             {.window_bits = 1, .affine_levels = -1, .endomorphism = -1},
             {.window_bits = 4, .affine_levels = 1, .endomorphism = 1},
             {.window_bits = 5, .affine_levels = 4, .endomorphism = -1, .slice_entries = 1000},
             {.window_bits = 9, .piece_length = 40, .affine_levels = 2},
         }) {
      const Route route{.forced = forced, .engine = Engine::simulated_card};
      EXPECT_EQ(sums(ctx, terms, route), expected) << pattern.name;
      EXPECT_EQ(sums(ctx, terms.scalars(), bases, route), expected) << pattern.name;
    }
  }
}

TEST(SimulatedCard, BatchesInPiecesFromEitherMemory) {
  for (const std::size_t sets : {1U, 2U, 5U, 10U}) {
    const KnownBatch batch{10, 5, sets};
    for (const Engine engine : {Engine::simulated_card, Engine::simulated_card_with_uploads}) {
      for (const auto forced : {detail::MsmOverrides{}, {.piece_sums = 3}, {.piece_length = 2}}) {
        for (const Vectors& scalars : {batch.by_row, batch.by_column}) {
          EXPECT_EQ(sums(Context{"cpu"}, scalars, batch.points, {.forced = forced, .engine = engine}),
                    batch.sums);
        }
      }
    }
  }
}

TEST(SimulatedCard, PointsOutsideTheGroupDoNoHarm) {
  const Context ctx{"cpu"};
  sum_strays(ctx, Engine::simulated_card);
  EXPECT_EQ(ctx.memory_in_use(), 0U);
}

TEST(SimulatedCard, KeepsToItsBudgetOrNamesTheBytesNeeded) {
  const Terms terms = uniform_pattern(brief).terms(2000);
  const auto run_within = [&](std::size_t budget) {
    return sums(Context{"cpu", {.memory_budget = budget}}, terms,
                {.engine = Engine::simulated_card_with_uploads});
  };
  for (const std::size_t points : {4000U, 8000U, 16000U})
    EXPECT_EQ(run_within(points * point_bytes()), terms.sum());
  EXPECT_TRUE(refuses([&] { run_within(1000); }, "bytes are needed", ErrorCode::out_of_memory));
}

}  // namespace
}  // namespace verglas::test
