#include "curve/curve_oracle.hpp"

#include <utility>

namespace verglas::test {

CurveOracle::CurveOracle(FieldOracle field, std::span<const std::byte> b)
    : field_{std::move(field)}, b_{field_.decode(b).at(0)} {}

bool CurveOracle::contains(const Point& p) const {
  return field_.power(p[1], 2) == field_.add(field_.power(p[0], 3), b_);
}

CurveOracle::Point CurveOracle::sum(const Point& p, const Point& q) const {
  if (p == infinity()) return q;
  if (q == infinity()) return p;
  const FieldOracle& f = field_;
  if (p[0] == q[0] && f.add(p[1], q[1]).is_zero()) return infinity();
  const Element slope = p == q ? quotient(f.multiply(f.from(3), f.multiply(p[0], p[0])), f.add(p[1], p[1]))
                               : quotient(f.subtract(q[1], p[1]), f.subtract(q[0], p[0]));
  const Element x = f.subtract(f.multiply(slope, slope), f.add(p[0], q[0]));
  return {x, f.subtract(f.multiply(slope, f.subtract(p[0], x)), p[1])};
}

CurveOracle::Point CurveOracle::multiple(const mpz_class& k, const Point& p) const {
  Point total = infinity();
  for (const char bit : k.get_str(2)) {
    total = sum(total, total);
    if (bit == '1') total = sum(total, p);
  }
  return total;
}

/// By the conjugate, so that only the prime field has to invert.
Element CurveOracle::quotient(const Element& a, const Element& b) const {
  Element conjugate = b;
  conjugate.coefficients[1] = field_.from(-b.coefficients[1]).coefficients[0];
  mpz_class scale = field_.multiply(b, conjugate).coefficients[0];
  mpz_invert(scale.get_mpz_t(), scale.get_mpz_t(), field_.modulus().get_mpz_t());
  return field_.multiply(field_.multiply(a, conjugate), field_.from(scale));
}

}  // namespace verglas::test
