// Operations on whole points: scalar multiplication, membership, and normalisation in bulk.
#pragma once

#include <cstddef>
#include <ostream>
#include <span>
#include <vector>

#include "verglas/curve/homogeneous.hpp"
#include "verglas/curve/jacobian.hpp"
#include "verglas/curve/xyzz.hpp"
#include "verglas/field/uint.hpp"

namespace verglas {

template <class G>
VERGLAS_HD constexpr Jacobian<G> operator+(const Affine<G>& a, const Affine<G>& b) {
  return Jacobian<G>::from(a) + b;
}

template <class G>
VERGLAS_HD constexpr Jacobian<G> operator-(const Affine<G>& a, const Affine<G>& b) {
  return a + -b;
}

/// Right for any integer and any point of the curve, in the group or not. Variable time.
template <class G, int Words>
VERGLAS_HD constexpr Jacobian<G> operator*(const UInt<Words>& scalar, const Jacobian<G>& point) {
  // Booth's signed digits in [-8, 8]: a window reads its own four bits and the one below.
  constexpr int window = 4;
  Jacobian<G> multiples[(1 << (window - 1)) + 1] = {};
  VERGLAS_NO_UNROLL
  for (int i = 1; i <= 1 << (window - 1); ++i) multiples[i] = multiples[i - 1] + point;

  Jacobian<G> sum{};
  for (int first = scalar.bit_length() / window * window; first >= 0; first -= window) {
    VERGLAS_NO_UNROLL
    for (int i = 0; i < window; ++i) sum = sum.doubled();
    const int bits = static_cast<int>(scalar.bits(first, window));
    const int digit = bits - (bits >> (window - 1) << window) + (first > 0 && scalar.bit(first - 1) ? 1 : 0);
    sum += digit < 0 ? -multiples[-digit] : multiples[digit];
  }
  return sum;
}

template <class G, int Words>
VERGLAS_HD constexpr Jacobian<G> operator*(const UInt<Words>& scalar, const Affine<G>& point) {
  return scalar * Jacobian<G>::from(point);
}

template <class G, int Words>
VERGLAS_HD constexpr Xyzz<G> operator*(const UInt<Words>& scalar, const Xyzz<G>& point) {
  return (scalar * Jacobian<G>::from(point)).xyzz();
}

template <class Point>
VERGLAS_HD constexpr auto operator*(const typename Point::Group::Scalar& scalar, const Point& point) {
  return scalar.integer() * point;
}

/// Infinity is on the curve.
template <class G>
VERGLAS_HD constexpr bool is_on_curve(const Affine<G>& point) {
  constexpr typename G::Field b = G::b;
  // In the other order, GCC 12 takes half a minute over BLS12-377's G2.
  return point.y.squared() == point.x.squared() * point.x + b || point.is_infinity();
}

/// True for the points of the curve whose order divides r: what msm expects, and what to ask of any point
/// from outside.
template <class G>
VERGLAS_HD constexpr bool is_in_subgroup(const Affine<G>& point) {
  return is_on_curve(point) && (G::whole_curve || (G::Scalar::modulus() * point).is_infinity());
}

/// Converts `count` Jacobian, XYZZ or homogeneous points with one inversion (Montgomery's trick).
/// The arrays must not overlap.
template <class Point>
VERGLAS_HD constexpr void normalize(const Point* points, std::size_t count,
                                    Affine<typename Point::Group>* affine) {
  auto product = Point::Field::one();
  for (std::size_t i = 0; i < count; ++i) {
    affine[i].x = product;
    if (!points[i].is_infinity()) product *= points[i].denominator();
  }
  auto inverse = product.inverse();
  for (std::size_t i = count; i-- > 0;) {
    if (points[i].is_infinity()) {
      affine[i] = {};
    } else {
      affine[i] = points[i].affine(inverse * affine[i].x);
      inverse *= points[i].denominator();
    }
  }
}

template <class Points>
auto normalize(const Points& points) {
  std::vector<Affine<typename Points::value_type::Group>> affine(points.size());
  normalize(points.data(), points.size(), affine.data());
  return affine;
}

/// The coordinates in hex, with spaces between.
template <class G>
std::ostream& operator<<(std::ostream& out, const Affine<G>& point) {
  return out << point.x << ' ' << point.y;
}

}  // namespace verglas
