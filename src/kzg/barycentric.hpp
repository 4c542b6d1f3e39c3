// Many polynomials in evaluation form, each at its own point. The points stay on the device, so nothing
// waits.
#pragma once

#include "runtime/arrays.hpp"

namespace verglas::detail {

/// Its arrays are resident and contiguous, but for the evaluations.
template <class F>
struct EvaluatedPolynomials {
  View<const F> abscissas;  ///< The roots of unity of one order, in the order of the evaluations.
  Strided<const F> evaluations;
  View<const F> points;  ///< One for each polynomial. It may be an abscissa.

  /// Unless `quotients` is empty, it gets the evaluations of each (f(x) - f(z)) / (x - z) in turn.
  void open(ArrayCall& call, View<F> values, View<F> quotients) const;
};

}  // namespace verglas::detail
