// The CUDA back ends' plans and kernels, run on the CPU.

#include <gtest/gtest.h>

#include <array>
#include <set>

#include "ntt/trial.hpp"
#include "ntt/word/shape.hpp"

namespace verglas::test {
namespace {

void on_simulated(bool small, const std::function<void(const Subject&)>& test) {
  std::vector<Subject> list = on_simulated_card();
  std::erase_if(list, [&](const Subject& subject) { return subject.small() != small; });
  for_each_subject(list, test);
}

TEST(SimulatedCard, WideFieldsInOnePassOrTwo) {
  on_simulated(false, [](const Subject& subject) {
    for (int log_length = 1; log_length <= 11; ++log_length) {
      const Trial trial{subject, Context{"cpu"}, log_length};
      trial.check_every_option(log_length, log_length < 6 ? 5 : 1);
      if (log_length % 4 == 2) trial.check_every_option(log_length, (1024U >> log_length) + 1);
    }
  });
}

TEST(SimulatedCard, WideFieldsInEveryNumberOfPassesWithSplitTables) {
  on_simulated(false, [](const Subject& subject) {
    for (const auto [pass_bits, table_bits] : {std::array{2, 6}, {3, 12}, {5, 7}}) {
      const Trial trial{subject, Context{"cpu"}, 12, {.max_pass_bits = pass_bits, .table_bits = table_bits}};
      trial.check_every_option(7, pass_bits == 2 ? 3 : 1);
      trial.check_every_extension(6, 1, 1);
    }
  });
}

TEST(SimulatedCard, WordFieldsInOnePassOrTwo) {
  on_simulated(true, [](const Subject& subject) {
    for (int log_length = 1; log_length <= 13; ++log_length) {
      const Trial trial{subject, Context{"cpu"}, log_length};
      trial.check_every_option(log_length, 1);
      if (log_length <= 10) trial.check_every_option(log_length, log_length % 3 == 0 ? 19 : 3);
    }
  });
}

TEST(SimulatedCard, WordFieldsInThreePasses) {
  on_simulated(true, [](const Subject& subject) {
    if (subject.field.degree() > 1) return;
    const Trial trial{subject, Context{"cpu"}, 16, {.max_pass_bits = 7}};
    trial.check_every_option(15, 1);
    trial.check(Operation::lde, {trial.hostile(1 << 15, 1), trial.hostile(1 << 15, 2)}, 1 << 16, 3);
  });
}

TEST(SimulatedCard, WordFieldsExtend) {
  on_simulated(true, [](const Subject& subject) {
    for (const int pass_bits : {7, 12}) {
      const Trial trial{subject, Context{"cpu"}, 13, {.max_pass_bits = pass_bits}};
      for (const int log_length : {1, 3, 4, 5, 8, 9})
        trial.check_every_extension(log_length, 1 + log_length % 3, 3);
    }
  });
}

TEST(SimulatedCard, ReversesInPlaceWhenThereIsNoRoomForScratch) {
  for_each_subject(on_simulated_card(), [](const Subject& subject) {
    const Context tight{"cpu", {.memory_budget = 5 * 256 * subject.field.element_bytes()}};
    Trial{subject, Context{"cpu"}, 8, {.max_pass_bits = 4}}.on(tight).check_every_option(8, 2);
  });
}

/// The 32-byte sectors that the first warp touches when each thread moves its first element.
std::size_t sectors(const detail::PassShape& pass, const detail::Deal& deal, const detail::Side& side) {
  std::set<std::size_t> touched;
  for (std::uint32_t thread = 0; thread < 32; ++thread) {
    const detail::Cell cell = pass.cell(deal, thread);
    const detail::Column column = pass.column(cell.column);
    touched.insert(side.offset(column, column.index | cell.row << pass.lower_bits) << pass.word_bits >> 5);
  }
  return touched.size();
}

/// The most threads of the first warp, or half warp for words of 8 bytes, that meet in one bank.
std::size_t conflicts(const detail::PassShape& pass, const detail::Deal& deal) {
  std::multiset<std::uint32_t> banks;
  for (std::uint32_t thread = 0; thread < 128U >> pass.word_bits; ++thread) {
    banks.insert(pass.slot(pass.cell(deal, thread)) % 128);
  }
  return banks.count(0);
}

TEST(WordPlan, EveryAccessFillsItsSectorsAndSpreadsOverTheBanks) {
  for (int choice = 0; choice < 8; ++choice) {
    for (const std::size_t width : {1U, 2U, 4U, 64U}) {
      for (int log_length = 15; log_length <= 27; ++log_length) {
        const detail::Side input{width << log_length, width, (choice & 1) != 0, 0, {}};
        const detail::Side output{width << log_length, width, (choice & 2) != 0, 0, {}};
        const int word_bits = 2 + choice / 4;
        SCOPED_TRACE(testing::Message() << "choice " << choice << ", " << width << " of 2^" << log_length);
        for (const auto& pass :
             detail::plan_passes({input, output, output, 2, width, log_length, 0, word_bits, 132, 12})) {
          EXPECT_EQ(sectors(pass, pass.deals[0], pass.input), 1U << word_bits);
          EXPECT_EQ(sectors(pass, pass.deals[pass.last_deal], pass.output), 1U << word_bits);
          for (int deal = 0; deal <= pass.last_deal; ++deal) EXPECT_LE(conflicts(pass, pass.deals[deal]), 2);
        }
      }
    }
  }
}

}  // namespace
}  // namespace verglas::test
