// The device's carry flag, with a twin on the host so that code built on it is tested without a GPU.
#pragma once

#include <cstdint>

#include "verglas/base/annotations.hpp"

namespace verglas::detail {

using Limb = std::uint32_t;

/// -x, in a form that ptxas does not recognise. It would move a negation into the products that follow, and
/// split each wide multiply-add in two.
VERGLAS_INLINE Limb opaque_negation(Limb x) {
#ifdef __CUDA_ARCH__
  asm("not.b32 %0, %1;" : "=r"(x) : "r"(x - 1));
  return x;
#else
  return 0 - x;
#endif
}

/// Each operation takes the flag in if `chained`, and leaves its own carry or borrow there. `chained` must be
/// a constant once loops are unrolled. A chain is all additions or all subtractions, and on the device no
/// other chain may run between its links: there is one flag.
class CarryChain {
 public:
#ifdef __CUDA_ARCH__
  VERGLAS_INLINE Limb add(Limb a, Limb b, bool chained) {
    if (chained) {
      asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
    } else {
      asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
    }
    return a;
  }

  VERGLAS_INLINE Limb subtract(Limb a, Limb b, bool chained) {
    if (chained) {
      asm volatile("subc.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
    } else {
      asm volatile("sub.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
    }
    return a;
  }

  /// (pair[0], pair[1]) += x y. The assembler fuses the two halves into one wide multiply-add.
  VERGLAS_INLINE void multiply_add(Limb* pair, Limb x, Limb y, bool chained) {
    if (chained) {
      asm volatile("madc.lo.cc.u32 %0, %1, %2, %0;" : "+r"(pair[0]) : "r"(x), "r"(y));
    } else {
      asm volatile("mad.lo.cc.u32 %0, %1, %2, %0;" : "+r"(pair[0]) : "r"(x), "r"(y));
    }
    asm volatile("madc.hi.cc.u32 %0, %1, %2, %0;" : "+r"(pair[1]) : "r"(x), "r"(y));
  }
#else
  VERGLAS_INLINE Limb add(Limb a, Limb b, bool chained) {
    return keep_flag(std::uint64_t{a} + b + (chained ? flag_ : 0));
  }

  VERGLAS_INLINE Limb subtract(Limb a, Limb b, bool chained) {
    return keep_flag(std::uint64_t{a} - b - (chained ? flag_ : 0));
  }

  VERGLAS_INLINE void multiply_add(Limb* pair, Limb x, Limb y, bool chained) {
    const std::uint64_t product = std::uint64_t{x} * y;
    pair[0] = add(pair[0], static_cast<Limb>(product), chained);
    pair[1] = add(pair[1], static_cast<Limb>(product >> 32), true);
  }

 private:
  VERGLAS_INLINE Limb keep_flag(std::uint64_t wide) {
    flag_ = static_cast<Limb>(wide >> 32) & 1;
    return static_cast<Limb>(wide);
  }

  Limb flag_ = 0;
#endif
};

}  // namespace verglas::detail
