// The group law for the stages that are not the hot loop.
#pragma once

#include "verglas/curve/xyzz.hpp"

namespace verglas::detail {

/// Two points of a wide field do not fit the registers anyway, so their additions are calls, which compile
/// once.
template <class G>
struct PointCalls {
  static constexpr bool wide = sizeof(typename G::Field) > 48;

  VERGLAS_INLINE static void add(Xyzz<G>& sum, const Xyzz<G>& term) {
    if constexpr (wide) {
      called_add(sum, term);
    } else {
      sum += term;
    }
  }

  /// point = 2^doublings point + term.
  VERGLAS_INLINE static void shift_and_add(Xyzz<G>& point, int doublings, const Xyzz<G>& term) {
    VERGLAS_NO_UNROLL
    for (; doublings > 0; --doublings) {
      if constexpr (wide) {
        called_double(point);
      } else {
        point = point.doubled();
      }
    }
    add(point, term);
  }

 private:
  VERGLAS_OUTLINE static void called_add(Xyzz<G>& sum, const Xyzz<G>& term) { sum += term; }
  VERGLAS_OUTLINE static void called_double(Xyzz<G>& point) { point = point.doubled(); }
};

}  // namespace verglas::detail
