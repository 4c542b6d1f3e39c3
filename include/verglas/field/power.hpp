// Powers and roots of unity.
#pragma once

#include <cstdint>

#include "verglas/field/uint.hpp"

namespace verglas {

/// base^exponent in any field; 0^0 is 1.
template <class F, int Words>
VERGLAS_HD constexpr F power(const F& base, const UInt<Words>& exponent) {
  // Fixed windows keep the threads of a warp in step, whatever their exponents.
  constexpr int window = Words == 1 ? 2 : 4;
  F small_powers[1 << window] = {F::one(), base};
  VERGLAS_NO_UNROLL
  for (int i = 2; i < 1 << window; ++i) small_powers[i] = small_powers[i - 1] * base;

  int first = detail::greater(exponent.bit_length() - 1, 0) / window * window;
  F result = small_powers[exponent.bits(first, window)];
  for (first -= window; first >= 0; first -= window) {
    VERGLAS_NO_UNROLL
    for (int i = 0; i < window; ++i) result = result.squared();
    if (const std::uint64_t digit = exponent.bits(first, window); digit != 0) result *= small_powers[digit];
  }
  return result;
}

template <class F>
VERGLAS_HD constexpr F power(const F& base, std::uint64_t exponent) {
  return power(base, UInt<1>{exponent});
}

/// base^(2^count).
template <class F>
VERGLAS_HD constexpr F squared_repeatedly(F base, int count) {
  for (; count > 0; --count) base = base.squared();
  return base;
}

/// generator^((p - 1) / 2^two_adicity): a root of unity of the largest power-of-two order, if `generator` is
/// not a square.
template <class F>
VERGLAS_HD constexpr F two_adic_root(const F& generator = F::generator()) {
  return power(generator, F::modulus() >> F::two_adicity);
}

}  // namespace verglas
