// The exponents of a pairing, in the form that its loops read.
#pragma once

#include <vector>

#include "points/membership_constants.hpp"

namespace verglas::detail {

/// The non-adjacent form of sign * magnitude, from its highest digit that is not zero. The magnitude's top
/// bit must be clear.
template <int Words>
std::vector<int> signed_digits(const UInt<Words>& magnitude, int sign = 1) {
  const auto form = non_adjacent(SignedInteger<Words>{magnitude, sign < 0});
  std::vector<int> digits;
  for (int i = (form.plus + form.minus).bit_length(); i-- > 0;) digits.push_back(form.digit(i));
  return digits;
}

}  // namespace verglas::detail
