// Lets one algorithm be compiled both for any processor and for AVX-512 IFMA, with no compiler flag.
//
// Code that is generic over a lane type lies between VERGLAS_BEGIN_LANE_CODE and VERGLAS_END_LANE_CODE, after
// its includes. In a file that first defines VERGLAS_IFMA_FILE, that code alone gets the wide instructions,
// and a namespace of its own, so the linker can never hand it to a caller that has not checked the processor.
// GCC does not give the instructions to friends defined in a class, nor Clang to lambdas: use neither.
#pragma once

#include "verglas/base/annotations.hpp"

// clang-format off
#ifndef VERGLAS_IFMA_FILE
#define VERGLAS_BEGIN_LANE_CODE namespace verglas::detail { inline namespace on_any_processor {
#define VERGLAS_END_LANE_CODE } }
#elif defined(__clang__)
#define VERGLAS_BEGIN_LANE_CODE                                                                     \
  _Pragma("clang attribute push(__attribute__((target(\"avx512f,avx512ifma\"))), apply_to = function)") \
  namespace verglas::detail { inline namespace on_ifma {
#define VERGLAS_END_LANE_CODE } } _Pragma("clang attribute pop")
#else
// The target pragma comes last, because GCC 14 drops whatever follows it in a macro.
#define VERGLAS_BEGIN_LANE_CODE                                             \
  namespace verglas::detail { inline namespace on_ifma {                    \
  _Pragma("GCC push_options") _Pragma("GCC target(\"avx512f,avx512ifma\")")
#define VERGLAS_END_LANE_CODE } } _Pragma("GCC pop_options")
#endif
// clang-format on
