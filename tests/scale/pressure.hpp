// Contexts with little memory, and many random trials at once.
#pragma once

#include <cstddef>
#include <limits>

#include "support/backends.hpp"

namespace verglas::test {

/// Beside the devices, the parameter may be "simulated_card": the CPU, copying and cutting up work as a card
/// does.
class UnderPressure : public OnBackend {
 protected:
  static Context with_budget(std::size_t bytes = std::numeric_limits<std::size_t>::max());

  /// Runs seeded cases from eight threads. Each draws a trial, a size up to 2^log_size, and for half of them
  /// a budget. It must be right, or under a budget refused for its memory, and must give all memory back. On
  /// a card, the CPU then gets the same case.
  static void expect_right_answers(std::size_t cases, double least_log_size, double log_size,
                                   std::uint64_t first_seed = 0);
};

}  // namespace verglas::test
