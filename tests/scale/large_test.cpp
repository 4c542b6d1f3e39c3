#include "scale/pressure.hpp"

namespace verglas::test {
namespace {

class ManyCases : public UnderPressure {};
VERGLAS_ON_EACH_BACKEND(ManyCases);

TEST_P(ManyCases, SmallOnes) { expect_right_answers(99'700, 0, 14); }
TEST_P(ManyCases, LargeOnes) { expect_right_answers(300, 14, 22); }

}  // namespace
}  // namespace verglas::test
