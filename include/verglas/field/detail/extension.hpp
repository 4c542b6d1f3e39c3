// What the extension fields share: products by small constants, and their names.
#pragma once

#include "verglas/field/traits.hpp"

namespace verglas::detail {

/// real + imaginary u, in a quadratic extension where u^2 = -1.
struct Gaussian {
  int real;
  int imaginary;
};

/// Factor * value, for a small nonzero int or Gaussian.
template <auto Factor, class F>
VERGLAS_INLINE constexpr F times(const F& value) {
  if constexpr (!std::is_integral_v<decltype(Factor)>) {
    return {times<Factor.real>(value.c0) - times<Factor.imaginary>(value.c1),
            times<Factor.real>(value.c1) + times<Factor.imaginary>(value.c0)};
  } else if constexpr (Factor < 0) {
    return -times<-Factor>(value);
  } else if constexpr (Factor == 1) {
    return value;
  } else if constexpr (Factor > 4 && SmallField<F>) {
    constexpr PrimeOf<F> factor{Factor};
    return value * factor;
  } else if constexpr (Factor % 2 == 0) {
    return times<Factor / 2>(value).doubled();
  } else {
    return times<Factor - 1>(value) + value;
  }
}

/// "babybear-ext4".
template <class Prime, int Degree>
struct ExtensionName {
  char text[40]{};

  constexpr ExtensionName() {
    char* end = text;
    for (const char* c = Prime::name; *c != 0; ++c) *end++ = *c;
    for (const char* c = "-ext"; *c != 0; ++c) *end++ = *c;
    *end = '0' + Degree;
  }
};

template <class Prime, int Degree>
inline constexpr ExtensionName<Prime, Degree> extension_name{};

}  // namespace verglas::detail
