// Function annotations that let one definition serve the host and the device.
#pragma once

#ifdef __CUDACC__
#define VERGLAS_HD __host__ __device__
#else
#define VERGLAS_HD
#endif

// For host and device: always inlined, and never inlined.
#define VERGLAS_INLINE VERGLAS_HD inline __attribute__((always_inline))
#define VERGLAS_OUTLINE VERGLAS_HD __attribute__((noinline))

// Loops over limbs must unroll, or their arrays leave the registers.
#if defined(__CUDA_ARCH__) || (defined(__clang__) && !defined(__CUDACC__))
#define VERGLAS_UNROLL _Pragma("unroll")
#define VERGLAS_NO_UNROLL _Pragma("unroll 1")
#elif defined(__CUDACC__)
#define VERGLAS_UNROLL
#define VERGLAS_NO_UNROLL
#else
#define VERGLAS_UNROLL _Pragma("GCC unroll 32")
#define VERGLAS_NO_UNROLL _Pragma("GCC unroll 1")
#endif

namespace verglas::detail {

/// std::is_constant_evaluated, which device code may not call.
VERGLAS_INLINE constexpr bool constant_evaluated() { return __builtin_is_constant_evaluated(); }

}  // namespace verglas::detail
