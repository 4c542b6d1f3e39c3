// msm/CURVE/GROUP/N, and its variants.
#pragma once

#include "bench/measure.hpp"

namespace verglas::bench {

void add_msm_cases(Suite& suite);

}  // namespace verglas::bench
