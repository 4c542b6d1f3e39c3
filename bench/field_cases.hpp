// field/bn254/OP
#pragma once

#include "bench/measure.hpp"

namespace verglas::bench {

void add_field_cases(Suite& suite);

}  // namespace verglas::bench
