// Ethereum's blobs, and Groth16.
#pragma once

#include "bench/measure.hpp"

namespace verglas::bench {

void add_blob_cases(Suite& suite);
void add_groth16_cases(Suite& suite);

}  // namespace verglas::bench
