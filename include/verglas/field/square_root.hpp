// Square roots in prime fields and their quadratic extensions.
#pragma once

#include "verglas/field/power.hpp"
#include "verglas/field/quadratic_extension.hpp"

namespace verglas {

/// One of the two roots, the same on every device; zero where none exists. Device code has no std::optional.
template <class F>
struct SquareRoot {
  bool exists;
  F value;
};

/// The method of Tonelli and Shanks. For p = 3 mod 4 it comes down to one power.
template <FieldOfPrimeOrder F>
VERGLAS_OUTLINE constexpr SquareRoot<F> square_root(const F& a) {
  if (a.is_zero()) return {true, F{}};

  // Invariant: root^2 = a excess, where the order of `excess` divides that of `unity`, 2^log_order.
  const F partial = power(a, F::modulus() >> (F::two_adicity + 1));
  F root = a * partial;
  F excess = root * partial;
  F unity = F::two_adicity > 1 ? two_adic_root<F>() : -F::one();
  for (int log_order = F::two_adicity; excess != F::one();) {
    int log_excess = 0;
    for (F x = excess; x != F::one(); x = x.squared()) ++log_excess;
    if (log_excess == log_order) return {false, F{}};

    const F correction = squared_repeatedly(unity, log_order - log_excess - 1);
    unity = correction.squared();
    root *= correction;
    excess *= unity;
    log_order = log_excess;
  }
  return {true, root};
}

/// The complex method: Adj and Rodriguez-Henriquez, "Square root computation over even extension fields".
template <class Base, int NonResidue>
VERGLAS_HD constexpr SquareRoot<QuadraticExtension<Base, NonResidue>> square_root(
    const QuadraticExtension<Base, NonResidue>& a) {
  if (a.c1.is_zero()) {
    if (const auto real = square_root(a.c0); real.exists) return {true, {real.value, Base{}}};
    return {true, {Base{}, square_root(a.c0 / Base{NonResidue}).value}};
  }
  const auto length = square_root(a.norm());
  if (!length.exists) return {false, {}};

  auto real = square_root((a.c0 + length.value) / Base{2});
  if (!real.exists) real = square_root((a.c0 - length.value) / Base{2});
  return {true, {real.value, a.c1 / real.value.doubled()}};
}

}  // namespace verglas
