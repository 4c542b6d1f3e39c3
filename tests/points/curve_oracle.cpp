#include "points/curve_oracle.hpp"

#include <ostream>
#include <stdexcept>
#include <utility>

#include "testkit/inputs.hpp"

namespace verglas::test {

std::ostream& operator<<(std::ostream& out, const Point& point) {
  return out << '(' << point.x << ", " << point.y << ')';
}

CurveOracle::CurveOracle(FieldOracle field, FieldOracle scalars, std::span<const std::byte> constants)
    : field_{std::move(field)}, scalars_{std::move(scalars)} {
  const Elements values = field_.decode(constants);
  b_ = values[0];
  generator_ = {values[1], values[2]};
}

Element CurveOracle::conjugate(Element a) const {
  if (field_.degree() == 1) return field_.from(1);
  if (a.coefficients[1] != 0) a.coefficients[1] = field_.modulus() - a.coefficients[1];
  return a;
}

mpz_class CurveOracle::norm(const Element& a) const {
  return field_.multiply(a, conjugate(a)).coefficients[0];
}

Element CurveOracle::divide(const Element& a, const Element& b) const {
  mpz_class inverse = norm(b);
  mpz_invert(inverse.get_mpz_t(), inverse.get_mpz_t(), field_.modulus().get_mpz_t());
  return field_.multiply(field_.multiply(a, conjugate(b)), field_.from(inverse));
}

Element CurveOracle::y_squared(const Element& x) const {
  return field_.add(field_.multiply(field_.multiply(x, x), x), b_);
}

bool CurveOracle::is_square(const Element& a) const {
  return mpz_legendre(norm(a).get_mpz_t(), field_.modulus().get_mpz_t()) >= 0;
}

bool CurveOracle::is_on_curve(const Point& point) const {
  return point.is_infinity() || field_.multiply(point.y, point.y) == y_squared(point.x);
}

Point CurveOracle::negate(const Point& point) const { return {point.x, field_.subtract({}, point.y)}; }

Point CurveOracle::add(const Point& p, const Point& q) const {
  if (p.is_infinity()) return q;
  if (q.is_infinity()) return p;
  const FieldOracle& f = field_;
  if (p.x == q.x && f.add(p.y, q.y).is_zero()) return {};
  const Element slope = p.x == q.x ? divide(f.multiply(f.from(3), f.multiply(p.x, p.x)), f.add(p.y, p.y))
                                   : divide(f.subtract(q.y, p.y), f.subtract(q.x, p.x));
  const Element x = f.subtract(f.multiply(slope, slope), f.add(p.x, q.x));
  return {x, f.subtract(f.multiply(slope, f.subtract(p.x, x)), p.y)};
}

Point CurveOracle::multiply(const mpz_class& k, const Point& point) const {
  if (k < 0) return multiply(-k, negate(point));
  Point sum;
  for (std::size_t bit = mpz_sizeinbase(k.get_mpz_t(), 2); bit-- > 0;) {
    sum = add(sum, sum);
    if (mpz_tstbit(k.get_mpz_t(), bit) != 0) sum = add(sum, point);
  }
  return sum;
}

Points CurveOracle::multiples(const Integers& logarithms) const {
  return testkit::tabulate(logarithms.size(),
                           [&](std::size_t i) { return multiply(logarithms[i], generator_); });
}

Points CurveOracle::sequence(std::size_t count, std::uint64_t seed) const {
  const Point step = multiply(1000003 + seed, generator_);
  Points points;
  for (std::size_t i = 0; i < count; ++i) points.push_back(add(i == 0 ? generator_ : points.back(), step));
  return points;
}

/// Frobenius is an Eisenstein integer a + b w whose norm is the size of the field. That fixes it up to a
/// unit.
mpz_class CurveOracle::count_points(const Point& any) const {
  const mpz_class& p = field_.modulus();
  mpz_class w = 1;
  for (int g = 2; w == 1; ++g) w = field_.power(field_.from(g), (p - 1) / 3).coefficients[0];
  std::pair<mpz_class, mpz_class> larger{p, 0};
  std::pair<mpz_class, mpz_class> smaller{w, -1};
  while (smaller.first * smaller.first >= p) {
    const mpz_class quotient = larger.first / smaller.first;
    larger = {larger.first - quotient * smaller.first, larger.second - quotient * smaller.second};
    std::swap(larger, smaller);
  }
  using Eisenstein = std::pair<mpz_class, mpz_class>;
  const auto [a, b] = smaller;
  Eisenstein frobenius = field_.degree() == 1 ? smaller : Eisenstein{a * a - b * b, 2 * a * b - b * b};
  for (int turn = 0; turn < 6; ++turn) {
    mpz_class count = field_.order() + 1 - (2 * frobenius.first - frobenius.second);
    if (count % r() == 0 && multiply(count, any).is_infinity()) return count;
    frobenius = Eisenstein{frobenius.first - frobenius.second, frobenius.first};
  }
  throw std::logic_error{"no twist has this point"};
}

std::size_t CurveOracle::point_bytes(PointKind kind) const {
  return field_.element_bytes() * coordinate_count(kind);
}

Stored CurveOracle::encode(const Points& points, PointKind kind) const {
  const FieldOracle& f = field_;
  const Elements scales = f.uniform(points.size(), 7);
  Elements flat;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto& [x, y] = points[i];
    const Element& z = scales[i];
    const Element zz = f.multiply(z, z);
    const Element zzz = f.multiply(zz, z);
    Elements coordinates{x, y};
    if (kind == PointKind::jacobian) coordinates = {f.multiply(x, zz), f.multiply(y, zzz), z};
    if (kind == PointKind::xyzz) coordinates = {f.multiply(x, zz), f.multiply(y, zzz), zz, zzz};
    if (kind == PointKind::homogeneous) coordinates = {f.multiply(x, z), f.multiply(y, z), z};
    if (kind != PointKind::affine && points[i].is_infinity()) {
      coordinates = {zz, zzz};
      coordinates.resize(coordinate_count(kind));
    }
    flat.insert(flat.end(), coordinates.begin(), coordinates.end());
  }
  return f.encode(flat);
}

Points CurveOracle::decode(std::span<const std::byte> stored, PointKind kind) const {
  const FieldOracle& f = field_;
  Points points;
  for (std::size_t first = 0; first < stored.size(); first += point_bytes(kind)) {
    const Elements c = f.decode(stored.subspan(first, point_bytes(kind)));
    if (kind == PointKind::affine) {
      points.push_back({c[0], c[1]});
    } else if (c[2].is_zero()) {
      points.emplace_back();
    } else if (kind == PointKind::homogeneous) {
      points.push_back({divide(c[0], c[2]), divide(c[1], c[2])});
    } else if (kind == PointKind::jacobian) {
      points.push_back({divide(c[0], f.power(c[2], 2)), divide(c[1], f.power(c[2], 3))});
    } else {
      if (f.power(c[2], 3) != f.power(c[3], 2)) throw std::domain_error{"zz^3 is not zzz^2"};
      points.push_back({divide(c[0], c[2]), divide(c[1], c[3])});
    }
  }
  return points;
}

}  // namespace verglas::test
