// The points of y^2 = x^3 + b, with the textbook's affine formulas over GMP.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <span>
#include <vector>

#include "support/field_oracle.hpp"
#include "verglas/points.hpp"

namespace verglas::test {

using detail::PointKind;
inline constexpr PointKind point_kinds[] = {PointKind::affine, PointKind::jacobian, PointKind::xyzz,
                                            PointKind::homogeneous};

inline std::size_t coordinate_count(PointKind kind) {
  return kind == PointKind::affine ? 2 : kind == PointKind::xyzz ? 4 : 3;
}

/// `Point{}` is infinity.
struct Point {
  Element x;
  Element y;

  bool is_infinity() const { return x.is_zero() && y.is_zero(); }
  bool operator==(const Point& other) const = default;
};

std::ostream& operator<<(std::ostream& out, const Point& point);

using Points = std::vector<Point>;
using Integers = std::vector<mpz_class>;

class CurveOracle {
 public:
  /// `constants` holds b and the generator's x and y.
  CurveOracle(FieldOracle field, FieldOracle scalars, std::span<const std::byte> constants);

  const FieldOracle& field() const { return field_; }
  const FieldOracle& scalars() const { return scalars_; }
  const mpz_class& r() const { return scalars_.modulus(); }
  const Point& generator() const { return generator_; }

  /// x^3 + b.
  Element y_squared(const Element& x) const;
  bool is_square(const Element& a) const;
  bool is_on_curve(const Point& point) const;

  Point negate(const Point& point) const;
  Point add(const Point& p, const Point& q) const;
  /// Any integer times any point of the curve.
  Point multiply(const mpz_class& k, const Point& point) const;
  /// The generator times each.
  Points multiples(const Integers& logarithms) const;
  /// Distinct points of the group, for one addition each.
  Points sequence(std::size_t count, std::uint64_t seed) const;

  /// The number of points on the curve, given one of them whose order is large.
  mpz_class count_points(const Point& any) const;

  std::size_t point_bytes(PointKind kind) const;
  /// Projective points get random denominators. Their infinity has a random x and y.
  Stored encode(const Points& points, PointKind kind = PointKind::affine) const;
  /// Throws if a word is not below p, or if zz^3 is not zzz^2.
  Points decode(std::span<const std::byte> stored, PointKind kind = PointKind::affine) const;

 private:
  mpz_class norm(const Element& a) const;
  Element conjugate(Element a) const;
  Element divide(const Element& a, const Element& b) const;

  FieldOracle field_;
  FieldOracle scalars_;
  Element b_;
  Point generator_;
};

}  // namespace verglas::test
