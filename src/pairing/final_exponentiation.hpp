// Takes the value of a Miller loop into the target group.
#pragma once

#include <vector>

#include "pairing/signed_digits.hpp"
#include "pairing/tower.hpp"
#include "verglas/curve/family.hpp"

namespace verglas::detail {

/// For a base in the cyclotomic subgroup.
template <class C>
Fq12<C> cyclotomic_power(const Fq12<C>& base, const std::vector<int>& digits) {
  if (digits.empty()) return {};
  const Fq12<C> inverse = base.conjugate();
  Fq12<C> result = digits.front() > 0 ? base : inverse;
  for (std::size_t i = 1; i < digits.size(); ++i) {
    result = result.cyclotomic_squared();
    if (digits[i] != 0) result = result * (digits[i] > 0 ? base : inverse);
  }
  return result;
}

/// The power k (p^12 - 1) / r. The factor k makes it cheaper, and is the one that snarkjs takes:
/// 2 x (6 x^2 + 3 x + 1) on a BN curve, and 3 on BLS12.
template <class C>
Fq12<C> final_exponentiation(const Fq12<C>& value) {
  static const std::vector<int> seed = signed_digits(UInt<2>{C::seed.magnitude}, C::seed.sign);
  const auto to_x = [](const Fq12<C>& base) { return cyclotomic_power(base, seed); };
  const auto cube = [](const Fq12<C>& base) { return base.cyclotomic_squared() * base; };

  // The power (p^6 - 1) (p^2 + 1) is in the cyclotomic subgroup.
  const Fq12<C> unitary = value.conjugate() * value.inverse();
  const Fq12<C> f = unitary.frobenius().frobenius() * unitary;

  if constexpr (C::seed.family == CurveFamily::barreto_naehrig) {
    // With a = 12 x^3 + 6 x^2 + 6 x and b = a - 2 x, the rest is (a + 6 x^2 + 1) + b p + a p^2 + (b - 1) p^3
    // (Fuentes-Castaneda, Knapp and Rodriguez-Henriquez, "Faster hashing to G2").
    const Fq12<C> f_2x = to_x(f).cyclotomic_squared();
    const Fq12<C> f_6x = cube(f_2x);
    const Fq12<C> f_6xx = to_x(f_6x);
    const Fq12<C> f_a = to_x(f_6xx.cyclotomic_squared()) * f_6xx * f_6x;
    const Fq12<C> f_b = f_a * f_2x.conjugate();
    return (((f_b * f.conjugate()).frobenius() * f_a).frobenius() * f_b).frobenius() * f_a * f_6xx * f;
  } else {
    // The rest is (x - 1)^2 (x + p) (x^2 + p^2 - 1) + 3 (Hayashida, Hayasaka and Teruya, ePrint 2020/875).
    const auto to_x_less_1 = [&](const Fq12<C>& base) { return to_x(base) * base.conjugate(); };
    const Fq12<C> a = to_x_less_1(to_x_less_1(f));
    const Fq12<C> b = to_x(a) * a.frobenius();
    return to_x(to_x(b)) * b.frobenius().frobenius() * b.conjugate() * cube(f);
  }
}

}  // namespace verglas::detail
