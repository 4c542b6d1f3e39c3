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

/// Two lazy values whose product is x^Exponent, so that the caller may take it in the form that it needs.
template <int Exponent, class Lazy>
struct PowerFactors {
  static_assert(Exponent == 3 || Exponent == 5 || Exponent == 7);

  typename Lazy::Raw left;
  typename Lazy::Raw right;

  VERGLAS_INLINE static PowerFactors of(const typename Lazy::Raw& x) {
    const auto square = Lazy::multiply(x, x);
    if constexpr (Exponent == 3) return {square, x};
    if constexpr (Exponent == 5) return {Lazy::multiply(square, square), x};
    if constexpr (Exponent == 7) return {Lazy::multiply(square, x), Lazy::multiply(square, square)};
  }
};

VERGLAS_END_LANE_CODE
