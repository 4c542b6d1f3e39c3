// Jacobian coordinates, which have the cheapest doubling, and which arkworks, gnark-crypto and blst use.
// Formulas: the Explicit-Formulas Database, shortw/jacobian-0 (dbl-2009-l, add-1998-cmo-2, madd-2004-hmv).
#pragma once

#include "verglas/curve/affine.hpp"
#include "verglas/curve/xyzz.hpp"

namespace verglas {

/// The point (x / z^2, y / z^3). It is infinity if z is zero, as in `Jacobian{}`.
template <class G>
struct Jacobian {
  using Group = G;
  using Field = typename G::Field;

  Field x;
  Field y;
  Field z;

  VERGLAS_HD static constexpr Jacobian from(const Affine<G>& point) {
    return point.is_infinity() ? Jacobian{} : Jacobian{point.x, point.y, Field::one()};
  }

  VERGLAS_HD static constexpr Jacobian from(const Xyzz<G>& point) {
    return {point.x * point.zz, point.y * point.zzz, point.zz};
  }

  VERGLAS_INLINE constexpr bool is_infinity() const { return z.is_zero(); }

  /// `affine`, given the inverse of `denominator`, which is zero for infinity alone.
  VERGLAS_HD constexpr Affine<G> affine(const Field& inverse) const {
    const Field inverse_squared = inverse.squared();
    return {x * inverse_squared, y * inverse_squared * inverse};
  }
  VERGLAS_HD constexpr Affine<G> affine() const { return affine(z.inverse()); }
  VERGLAS_HD constexpr Field denominator() const { return z; }

  VERGLAS_HD constexpr Xyzz<G> xyzz() const {
    const Field zz = z.squared();
    return {x, y, zz, zz * z};
  }

  VERGLAS_HD constexpr Jacobian doubled() const {
    const Field xx = x.squared();
    const Field rise = xx.doubled() + xx;
    const Field twice_yy = y.squared().doubled();
    const Field scaled_x = (x * twice_yy).doubled();
    const Field new_x = rise.squared() - scaled_x.doubled();
    return {new_x, rise * (scaled_x - new_x) - twice_yy.squared().doubled(), (y * z).doubled()};
  }

  VERGLAS_HD constexpr Jacobian& operator+=(const Affine<G>& other) {
    if (other.is_infinity()) return *this;
    if (is_infinity()) return *this = from(other);
    const Field zz = z.squared();
    return add_difference(other.x * zz - x, other.y * zz * z - y);
  }

  VERGLAS_HD constexpr Jacobian& operator+=(const Jacobian& other) {
    if (other.is_infinity()) return *this;
    if (is_infinity()) return *this = other;
    const Field zz = z.squared();
    const Field other_zz = other.z.squared();
    const Field other_x = other.x * zz;
    const Field other_y = other.y * zz * z;
    *this = {x * other_zz, y * other_zz * other.z, z * other.z};
    return add_difference(other_x - x, other_y - y);
  }

  VERGLAS_HD constexpr Jacobian operator-() const { return {x, -y, z}; }
  VERGLAS_HD constexpr Jacobian& operator-=(const Affine<G>& other) { return *this += -other; }
  VERGLAS_HD constexpr Jacobian& operator-=(const Jacobian& other) { return *this += -other; }
  friend VERGLAS_HD constexpr Jacobian operator+(Jacobian a, const Affine<G>& b) { return a += b; }
  friend VERGLAS_HD constexpr Jacobian operator+(Jacobian a, const Jacobian& b) { return a += b; }
  friend VERGLAS_HD constexpr Jacobian operator-(Jacobian a, const Affine<G>& b) { return a -= b; }
  friend VERGLAS_HD constexpr Jacobian operator-(Jacobian a, const Jacobian& b) { return a -= b; }

  /// Compares points, not coordinates.
  friend VERGLAS_HD constexpr bool operator==(const Jacobian& a, const Jacobian& b) {
    return a.xyzz() == b.xyzz();
  }

 private:
  /// Adds the point (x + run, y + rise) that has the same z. For the opposite point, run is zero, and so the
  /// new z is.
  VERGLAS_HD constexpr Jacobian& add_difference(const Field& run, const Field& rise) {
    if (run.is_zero() && rise.is_zero()) return *this = doubled();
    const Field run_squared = run.squared();
    const Field run_cubed = run * run_squared;
    const Field scaled_x = x * run_squared;
    x = rise.squared() - scaled_x.doubled() - run_cubed;
    y = sum_of_products(rise, scaled_x - x, -y, run_cubed);
    z *= run;
    return *this;
  }
};

}  // namespace verglas
