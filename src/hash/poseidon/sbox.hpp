// The power maps.
#pragma once

#include "lanes/target.hpp"
#include "verglas/base/bits.hpp"

VERGLAS_BEGIN_LANE_CODE

/// x^exponent, for a positive exponent. For 3, 5, 7 and 17 no chain is shorter.
template <class Value>
VERGLAS_INLINE Value raised(const Value& x, int exponent) {
  Value result = x;
  VERGLAS_NO_UNROLL
  for (int bit = bit_length(static_cast<unsigned>(exponent)) - 2; bit >= 0; --bit) {
    result = result.squared();
    if ((exponent >> bit & 1) != 0) result = result * x;
  }
  return result;
}

/// For each of `Count` lazy values x, two whose product is x^Exponent, so that the caller may take it in the
/// form that it needs. They advance in step, because a CPU does not look far enough ahead to overlap whole
/// S-boxes.
template <int Exponent, class Lazy, int Count>
struct PowerFactors {
  static_assert(Exponent == 3 || Exponent == 5 || Exponent == 7);
  using Raw = typename Lazy::Raw;

  Raw left[Count];
  Raw right[Count];

  VERGLAS_INLINE explicit PowerFactors(const Raw* x) {
    VERGLAS_UNROLL
    for (int i = 0; i < Count; ++i) right[i] = Lazy::multiply(x[i], x[i]);
    VERGLAS_UNROLL
    for (int i = 0; i < Count; ++i) {
      left[i] = Exponent == 7 ? Lazy::multiply(right[i], x[i]) : x[i];
      if constexpr (Exponent > 3) right[i] = Lazy::multiply(right[i], right[i]);
    }
  }
};

VERGLAS_END_LANE_CODE
