// What generic code asks of a field.
#pragma once

#include <type_traits>

#include "verglas/base/annotations.hpp"

namespace verglas {

/// A PrimeField or a WordField.
template <class F>
concept FieldOfPrimeOrder = requires { typename F::Parameters; };

/// It has `degree` coefficients in the field `Base`, which operator[] reaches.
template <class F>
concept ExtensionField = requires { typename F::Base; };

namespace detail {

template <class F>
struct PrimeSubfield {
  using type = F;
};

template <ExtensionField F>
struct PrimeSubfield<F> : PrimeSubfield<typename F::Base> {};

}  // namespace detail

/// The field at the bottom of a tower of extensions. An element lies in memory as degree_of<F> of those.
template <class F>
using PrimeOf = typename detail::PrimeSubfield<F>::type;

template <class F>
inline constexpr int degree_of = sizeof(F) / sizeof(PrimeOf<F>);  // NOLINT(bugprone-sizeof-expression)

/// A WordField or an extension of one.
template <class F>
concept SmallField = requires { typename PrimeOf<F>::Word; };

/// A reference to coefficient i over the prime field, for i below degree_of<F>.
template <class F>
VERGLAS_INLINE constexpr auto& coefficient(F& element, [[maybe_unused]] int i) {
  if constexpr (ExtensionField<F>) {
    constexpr int each = degree_of<typename F::Base>;
    return coefficient(element[i / each], i % each);
  } else {
    return element;
  }
}

/// An element of the prime field as one of F.
template <class F>
VERGLAS_INLINE constexpr F embed(const PrimeOf<F>& value) {
  F element{};
  coefficient(element, 0) = value;
  return element;
}

/// The same element with every stored word below p. Only Goldilocks and Mersenne-31 have other forms.
template <class F>
VERGLAS_INLINE constexpr F reduced(F element) {
  if constexpr (SmallField<F>) {
    VERGLAS_UNROLL
    for (int i = 0; i < degree_of<F>; ++i) coefficient(element, i) = coefficient(element, i).reduced();
  }
  return element;
}

}  // namespace verglas
