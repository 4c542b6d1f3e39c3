// Homogeneous projective coordinates, for exchange with libraries that use them, such as ICICLE.
#pragma once

#include "verglas/curve/jacobian.hpp"

namespace verglas {

/// The point (x / z, y / z). It is infinity if z is zero; conversions write that as (0, 1, 0).
template <class G>
struct Homogeneous {
  using Group = G;
  using Field = typename G::Field;

  Field x;
  Field y;
  Field z;

  VERGLAS_HD static constexpr Homogeneous from(const Affine<G>& point) { return from(Xyzz<G>::from(point)); }
  VERGLAS_HD static constexpr Homogeneous from(const Jacobian<G>& point) { return from(point.xyzz()); }

  VERGLAS_HD static constexpr Homogeneous from(const Xyzz<G>& point) {
    if (point.is_infinity()) return {Field{}, Field::one(), Field{}};
    return {point.x * point.zzz, point.y * point.zz, point.zz * point.zzz};
  }

  VERGLAS_HD constexpr bool is_infinity() const { return z.is_zero(); }

  /// `affine`, given the inverse of `denominator`, which is zero for infinity alone.
  VERGLAS_HD constexpr Affine<G> affine(const Field& inverse) const { return {x * inverse, y * inverse}; }
  VERGLAS_HD constexpr Affine<G> affine() const { return affine(z.inverse()); }
  VERGLAS_HD constexpr Field denominator() const { return z; }

  VERGLAS_HD constexpr Jacobian<G> jacobian() const { return {x * z, y * z.squared(), z}; }
  VERGLAS_HD constexpr Xyzz<G> xyzz() const { return jacobian().xyzz(); }

  /// Compares points, not coordinates.
  friend VERGLAS_HD constexpr bool operator==(const Homogeneous& a, const Homogeneous& b) {
    return a.xyzz() == b.xyzz();
  }
};

}  // namespace verglas
