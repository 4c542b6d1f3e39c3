// For loops over a hash's state. A card keeps that in registers, so they must unroll there. A CPU indexes
// memory, and a loop compiles faster.
#pragma once

#include "verglas/base/annotations.hpp"

#ifdef __CUDA_ARCH__
#define VERGLAS_UNROLL_ON_CARD VERGLAS_UNROLL
#else
#define VERGLAS_UNROLL_ON_CARD VERGLAS_NO_UNROLL
#endif
