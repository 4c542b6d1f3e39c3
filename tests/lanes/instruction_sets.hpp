// Runs a suite on each instruction set that the machine has, and on the portable twin of the IFMA lanes.
#pragma once

#include <gtest/gtest.h>

#include <string>

#include "verglas/field/detail/instruction_set.hpp"

namespace verglas::test {

/// The parameter is a value of VERGLAS_CPU_ISA, or "twin", for which a test passes in the twin's kernel.
class OnInstructionSet : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (on_twin()) return;
    const auto wanted = detail::instruction_set_cap(GetParam().c_str());
    if (wanted > usual_) GTEST_SKIP() << "this processor, or VERGLAS_CPU_ISA, does not allow " << GetParam();
    detail::active_instruction_set = wanted.value_or(usual_);
  }

  void TearDown() override { detail::active_instruction_set = usual_; }

  static bool on_twin() { return GetParam() == "twin"; }

 private:
  detail::InstructionSet usual_ = detail::active_instruction_set;
};

}  // namespace verglas::test

#define VERGLAS_ON_EACH_INSTRUCTION_SET(Suite)                                          \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values("portable", "adx", "ifma", "twin"), \
                           [](const auto& set) { return set.param; })

/// For code that on_lane_target chooses.
#define VERGLAS_ON_EACH_LANE_TARGET(Suite)                                         \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values("portable", "avx2", "avx512"), \
                           [](const auto& set) { return set.param; })
