// Direct evaluation, which checks a transform of any size at a few outputs.
#pragma once

#include <cstddef>
#include <span>

#include "testkit/inputs.hpp"
#include "verglas/field/power.hpp"

namespace verglas::testkit {

/// The polynomial's value at x, by Horner's rule.
template <class F>
F evaluate(std::span<const std::type_identity_t<F>> coefficients, const F& x) {
  return sum_over_ranges(coefficients.size(), [&](std::size_t begin, std::size_t end) {
    F value{};
    for (std::size_t i = end; i > begin; --i) value = value * x + coefficients[i - 1];
    return value * power(x, begin);
  });
}

/// Where index `index` lies in a bit-reversed array whose `length` is a power of two.
inline std::size_t bit_reversed(std::size_t index, std::size_t length) {
  std::size_t reversed = 0;
  for (; length > 1; length /= 2, index /= 2) reversed = 2 * reversed + index % 2;
  return reversed;
}

}  // namespace verglas::testkit
