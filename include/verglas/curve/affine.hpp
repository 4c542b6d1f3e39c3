// Points as users store them.
//
// A group G, the parameter of every point type, is the subgroup of prime order r of y^2 = x^3 + b. It
// declares
//
//     using Field;                           // of the coordinates
//     using Scalar;                          // the field of order r
//     static constexpr const char* curve;    // "bn254"
//     static constexpr const char* name;     // "g1"
//     static constexpr Field b, generator_x, generator_y;
//     static constexpr bool whole_curve;     // true if the curve has no other points
#pragma once

#include "verglas/base/annotations.hpp"

namespace verglas {

/// (x, y), with (0, 0) for infinity. `Affine{}` is infinity.
template <class G>
struct Affine {
  using Group = G;
  using Field = typename G::Field;

  Field x;
  Field y;

  VERGLAS_HD static constexpr Affine generator() {
    constexpr Affine point{G::generator_x, G::generator_y};
    return point;
  }

  VERGLAS_INLINE constexpr bool is_infinity() const { return x.is_zero() && y.is_zero(); }
  VERGLAS_INLINE constexpr Affine operator-() const { return {x, -y}; }

  friend VERGLAS_HD constexpr bool operator==(const Affine& a, const Affine& b) {
    return a.x == b.x && a.y == b.y;
  }
};

}  // namespace verglas
