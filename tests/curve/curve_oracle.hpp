// The group law on GMP's integers: the judge of the catalogue's curves.
#pragma once

#include <gmpxx.h>

#include <span>

#include "support/field_oracle.hpp"
#include "verglas/curve/affine.hpp"
#include "verglas/field/uint.hpp"

namespace verglas::test {

template <int Words>
mpz_class to_gmp(const UInt<Words>& integer) {
  mpz_class number;
  mpz_import(number.get_mpz_t(), Words, -1, 8, 0, 0, integer.word);
  return number;
}

/// y^2 = x^3 + b, over a prime field or a quadratic extension of one.
class CurveOracle {
 public:
  /// x and y, which are both zero for infinity.
  using Point = Elements;

  /// It takes the declared constants from G, and none of its arithmetic.
  template <class G>
  static CurveOracle of() {
    return {FieldOracle::of<typename G::Field>(), std::as_bytes(std::span{&G::b, 1})};
  }

  template <class G>
  Point read(const Affine<G>& point) const {
    return field_.decode(std::as_bytes(std::span{&point, 1}));
  }

  static Point infinity() { return Point(2); }
  bool contains(const Point& p) const;
  Point sum(const Point& p, const Point& q) const;
  Point multiple(const mpz_class& k, const Point& p) const;

 private:
  CurveOracle(FieldOracle field, std::span<const std::byte> b);
  Element quotient(const Element& a, const Element& b) const;

  FieldOracle field_;
  Element b_;
};

}  // namespace verglas::test
