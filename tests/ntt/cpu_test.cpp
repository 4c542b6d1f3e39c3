// The CPU's NTT for wide fields, on each instruction set.

#include <array>
#include <vector>

#include "lanes/instruction_sets.hpp"
#include "ntt/trial.hpp"

namespace verglas::test {
namespace {

class CpuNtt : public OnInstructionSet {
 protected:
  static void on_wide_fields(const std::function<void(const Subject&)>& test) {
    std::vector<Subject> list = on_twin() ? on_twin_lanes() : subjects();
    std::erase_if(list, [](const Subject& subject) { return subject.small(); });
    for_each_subject(list, test);
  }
};
VERGLAS_ON_EACH_INSTRUCTION_SET(CpuNtt);

TEST_P(CpuNtt, EveryLengthTo2To10) {
  on_wide_fields([](const Subject& subject) {
    for (int log_length = 1; log_length <= 10; ++log_length) {
      Trial{subject, Context{"cpu"}, log_length + 1}.check_every_option(log_length, 1);
    }
  });
}

TEST_P(CpuNtt, BatchesThatFillATileOrDoNot) {
  on_wide_fields([](const Subject& subject) {
    const Trial trial{subject, Context{"cpu"}, 5};
    for (const int log_length : {1, 3, 5}) {
      for (const std::size_t count : {3U, 4U, 7U, 8U, 9U}) trial.check_every_option(log_length, count);
    }
  });
}

TEST_P(CpuNtt, EveryNumberOfPassesAndSplitTables) {
  on_wide_fields([](const Subject& subject) {
    for (const auto [pass_bits, table_bits] : {std::array{1, 1}, {2, 4}, {3, 8}, {4, 9}, {9, 5}}) {
      const Trial trial{subject, Context{"cpu"}, 10, {.max_pass_bits = pass_bits, .table_bits = table_bits}};
      for (const Operation operation : {Operation::ntt, Operation::inverse_ntt}) {
        trial.check(operation, {trial.hostile(512, 1)}, 512, 5);
      }
    }
  });
}

TEST_P(CpuNtt, ExtremeValuesThroughALongPass) {
  on_wide_fields([](const Subject& subject) {
    std::vector<Stored> vectors;
    for (const std::size_t period : {0U, 1U, 2U, 3U})
      vectors.push_back(largest_words(subject, 1 << 11, period));
    Trial{subject, Context{"cpu"}, 11, {.max_pass_bits = 11}}.check(Operation::ntt, vectors, 1 << 11, 1);
  });
}

}  // namespace
}  // namespace verglas::test
