// XYZZ coordinates, which have the cheapest addition without an inversion.
// Formulas: the Explicit-Formulas Database, shortw/xyzz (add-2008-s, madd-2008-s, dbl-2008-s-1).
#pragma once

#include "verglas/curve/affine.hpp"

namespace verglas {

/// The point (x / zz, y / zzz), where zz^3 = zzz^2. It is infinity if zz is zero, as in `Xyzz{}`.
template <class G>
struct Xyzz {
  using Group = G;
  using Field = typename G::Field;

  Field x;
  Field y;
  Field zz;
  Field zzz;

  VERGLAS_INLINE static constexpr Xyzz from(const Affine<G>& point) {
    return point.is_infinity() ? Xyzz{} : Xyzz{point.x, point.y, Field::one(), Field::one()};
  }

  VERGLAS_INLINE constexpr bool is_infinity() const { return zz.is_zero(); }

  /// `affine`, given the inverse of `denominator`, which is zero for infinity alone.
  VERGLAS_HD constexpr Affine<G> affine(const Field& inverse) const {
    return {x * (zz * inverse).squared(), y * inverse};
  }
  VERGLAS_HD constexpr Affine<G> affine() const { return affine(denominator().inverse()); }
  VERGLAS_HD constexpr Field denominator() const { return is_infinity() ? Field{} : zzz; }

  VERGLAS_HD constexpr Xyzz doubled() const {
    Xyzz result = *this;
    result.step(y.doubled(), tangent_rise(), true);
    return result;
  }

  VERGLAS_INLINE constexpr Xyzz& operator+=(const Affine<G>& other) {
    if (other.is_infinity()) return *this;
    if (is_infinity()) return *this = {other.x, other.y, Field::one(), Field::one()};
    add_difference(other.x * zz - x, other.y * zzz - y);
    return *this;
  }

  VERGLAS_INLINE constexpr Xyzz& operator+=(const Xyzz& other) {
    if (other.is_infinity()) return *this;
    if (is_infinity()) return *this = other;
    const Field other_x = other.x * zz;
    const Field other_y = other.y * zzz;
    *this = {x * other.zz, y * other.zzz, zz * other.zz, zzz * other.zzz};
    add_difference(other_x - x, other_y - y);
    return *this;
  }

  VERGLAS_HD constexpr Xyzz operator-() const { return {x, -y, zz, zzz}; }
  VERGLAS_HD constexpr Xyzz& operator-=(const Affine<G>& other) { return *this += -other; }
  VERGLAS_HD constexpr Xyzz& operator-=(const Xyzz& other) { return *this += -other; }
  friend VERGLAS_HD constexpr Xyzz operator+(Xyzz a, const Affine<G>& b) { return a += b; }
  friend VERGLAS_HD constexpr Xyzz operator+(Xyzz a, const Xyzz& b) { return a += b; }
  friend VERGLAS_HD constexpr Xyzz operator-(const Xyzz& a, const Affine<G>& b) { return a + -b; }
  friend VERGLAS_HD constexpr Xyzz operator-(const Xyzz& a, const Xyzz& b) { return a + -b; }

  /// Compares points, not coordinates.
  friend VERGLAS_HD constexpr bool operator==(const Xyzz& a, const Xyzz& b) {
    if (a.is_infinity() || b.is_infinity()) return a.is_infinity() == b.is_infinity();
    return a.x * b.zz == b.x * a.zz && a.y * b.zzz == b.y * a.zzz;
  }

 private:
  VERGLAS_INLINE constexpr Field tangent_rise() const {
    const Field xx = x.squared();
    return xx.doubled() + xx;
  }

  /// Adds the point (x + run, y + rise) that has the same zz and zzz. For the opposite point, run is zero,
  /// and so the new zz is.
  VERGLAS_INLINE constexpr void add_difference(Field run, Field rise) {
    const bool tangent = run.is_zero() && rise.is_zero();
    if (tangent) [[unlikely]] {
      run = y.doubled();
      rise = tangent_rise();
    }
    step(run, rise, tangent);
  }

  /// The chord and tangent rules differ in one term, so a kernel holds one copy of their products.
  VERGLAS_INLINE constexpr void step(const Field& run, const Field& rise, bool tangent) {
    const Field run_squared = run.squared();
    const Field run_cubed = run * run_squared;
    const Field scaled_x = x * run_squared;
    zz *= run_squared;
    zzz *= run_cubed;
    x = rise.squared() - scaled_x.doubled();
    if (!tangent) x -= run_cubed;
    y = sum_of_products(rise, scaled_x - x, -y, run_cubed);
  }
};

}  // namespace verglas
