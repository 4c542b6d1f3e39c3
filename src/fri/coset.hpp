// The points at which a codeword holds a polynomial's values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "verglas/base/bits.hpp"
#include "verglas/field/power.hpp"
#include "verglas/field/traits.hpp"

namespace verglas::detail {

/// shift * root^i for i below 2^bits, in bit-reversed order. So points 2k and 2k + 1 are opposite, and their
/// square is point k of folded(1).
template <class F>
struct Coset {
  F shift;
  F root;
  int bits;

  std::size_t size() const { return std::size_t{1} << bits; }

  F operator[](std::size_t index) const {
    return shift * power(root, reverse_bits(static_cast<std::uint32_t>(index), bits));
  }

  template <class E>
  bool contains(const E& point) const {
    return squared_repeatedly(point, bits) == embed<E>(squared_repeatedly(shift, bits));
  }

  /// The index that a challenge queries.
  std::size_t index_of(const F& challenge) const { return challenge.integer().word[0] % size(); }

  /// The points to the power 2^arity_bits.
  Coset folded(int arity_bits) const {
    return {squared_repeatedly(shift, arity_bits), squared_repeatedly(root, arity_bits), bits - arity_bits};
  }

  Coset inverses() const { return {shift.inverse(), root.inverse(), bits}; }
};

/// The value at x of a short polynomial on the host.
template <class E>
E horner(std::span<const E> coefficients, const E& x) {
  E value{};
  for (std::size_t i = coefficients.size(); i > 0; --i) value = value * x + coefficients[i - 1];
  return value;
}

}  // namespace verglas::detail
