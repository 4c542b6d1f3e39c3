// Lets one algorithm be compiled for several instruction sets, with no compiler flag.
//
// Code that is generic over a lane type lies between VERGLAS_BEGIN_LANE_CODE and VERGLAS_END_LANE_CODE, after
// its includes. In a file that first defines VERGLAS_AVX2_FILE, VERGLAS_AVX512_FILE or VERGLAS_IFMA_FILE,
// that code alone gets the wide instructions, and a namespace of its own, so the linker can never hand it to
// a caller that has not checked the processor. A source listed under LANES in CMake is compiled as it is, and
// once more with each of the first two macros.
//
// GCC does not give the instructions to friends defined in a class, nor Clang to lambdas: use neither.
#pragma once

#include "verglas/base/annotations.hpp"

#ifdef VERGLAS_IFMA_FILE
#define VERGLAS_LANE_NAMESPACE on_ifma
#define VERGLAS_LANE_FEATURES "avx512f,avx512ifma"
#elif defined(VERGLAS_AVX512_FILE)
#define VERGLAS_LANE_NAMESPACE on_avx512
#define VERGLAS_LANE_FEATURES "avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2"
#elif defined(VERGLAS_AVX2_FILE)
#define VERGLAS_LANE_NAMESPACE on_avx2
#define VERGLAS_LANE_FEATURES "avx2,bmi,bmi2"
#endif

// clang-format off
#define VERGLAS_PRAGMA_TEXT(...) _Pragma(#__VA_ARGS__)
#define VERGLAS_PRAGMA(...) VERGLAS_PRAGMA_TEXT(__VA_ARGS__)

#ifndef VERGLAS_LANE_FEATURES
#define VERGLAS_BEGIN_LANE_CODE namespace verglas::detail { inline namespace on_any_processor {
#define VERGLAS_END_LANE_CODE } }
#elif defined(__clang__)
#define VERGLAS_BEGIN_LANE_CODE                                                                            \
  VERGLAS_PRAGMA(clang attribute push(__attribute__((target(VERGLAS_LANE_FEATURES))), apply_to = function)) \
  namespace verglas::detail { inline namespace VERGLAS_LANE_NAMESPACE {
#define VERGLAS_END_LANE_CODE } } _Pragma("clang attribute pop")
#else
// The target pragma comes last, because GCC 14 drops whatever follows it in a macro.
#define VERGLAS_BEGIN_LANE_CODE                                                 \
  namespace verglas::detail { inline namespace VERGLAS_LANE_NAMESPACE {         \
  _Pragma("GCC push_options") VERGLAS_PRAGMA(GCC target(VERGLAS_LANE_FEATURES))
#define VERGLAS_END_LANE_CODE } } _Pragma("GCC pop_options")
#endif
// clang-format on

namespace verglas::detail {

/// What a LANES source is compiled for. `portable` has as many lanes as `avx512`, and so is its twin.
enum class LaneTarget { portable, avx2, avx512 };

/// The target of the file being compiled.
#ifdef VERGLAS_AVX512_FILE
constexpr LaneTarget lane_target = LaneTarget::avx512;
#elif defined(VERGLAS_AVX2_FILE)
constexpr LaneTarget lane_target = LaneTarget::avx2;
#else
constexpr LaneTarget lane_target = LaneTarget::portable;
#endif

}  // namespace verglas::detail
