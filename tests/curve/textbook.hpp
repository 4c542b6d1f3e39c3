// The group law as textbooks give it, with an inversion for each addition: the oracle of the curve tests.
#pragma once

#include "verglas/curve/affine.hpp"
#include "verglas/field/uint.hpp"

namespace verglas::test {

template <class G>
Affine<G> textbook_sum(const Affine<G>& p, const Affine<G>& q) {
  if (p.is_infinity()) return q;
  if (q.is_infinity()) return p;
  if (p == -q) return {};
  const auto xx = p.x * p.x;
  const auto slope = p == q ? (xx + xx + xx) / (p.y + p.y) : (q.y - p.y) / (q.x - p.x);
  const auto x = slope * slope - p.x - q.x;
  return {x, slope * (p.x - x) - p.y};
}

template <class G, int Words>
Affine<G> textbook_multiple(const UInt<Words>& k, const Affine<G>& p) {
  Affine<G> sum{};
  for (int bit = k.bit_length() - 1; bit >= 0; --bit) {
    sum = textbook_sum(sum, sum);
    if (k.bit(bit)) sum = textbook_sum(sum, p);
  }
  return sum;
}

}  // namespace verglas::test
