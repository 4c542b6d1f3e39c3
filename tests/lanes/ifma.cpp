// The operations under test, on eight IFMA lanes.

#ifdef __x86_64__
#define VERGLAS_IFMA_FILE

#include "lanes/eight_lanes.hpp"
#include "lanes/ifma_words.hpp"
#include "lanes/operations.hpp"

namespace verglas::test {

LaneOperations ifma_operations(std::string_view field) {
  LaneOperations operations = nullptr;
  for_each_lane_field([&]<class F>() {
    if (field == F::name) operations = detail::AllOperations<detail::EightLanes<F, detail::IfmaWords>>::run;
  });
  return operations;
}

}  // namespace verglas::test
#endif
