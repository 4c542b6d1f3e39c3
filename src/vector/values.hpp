// What the functors over field elements share.
#pragma once

#include <cstddef>
#include <type_traits>

#include "runtime/arrays.hpp"
#include "verglas/vector.hpp"

namespace verglas::detail {

template <class F>
VERGLAS_OUTLINE F called_product(F a, F b) {
  return a * b;
}

/// a b. As in the wide fields, a product in an extension is a call, which keeps builds short.
template <class F>
VERGLAS_INLINE F product_of(const F& a, const F& b) {
  if constexpr (ExtensionField<F>) {
    return called_product(a, b);
  } else {
    return a * b;
  }
}

template <class F>
VERGLAS_OUTLINE F inverse_of(F a) {
  return a.inverse();
}

/// An Operand: the first of the two arrays that is not null, or else `element` at every index.
template <class F>
struct Values {
  using Prime = PrimeOf<F>;

  Strided<const F> array{};
  Strided<const Prime> prime_array{};
  F element{};
  bool in_prime_field = false;  ///< Of an extension, which makes a product cheaper.

  static Values all(const F& value) {
    return {{}, {}, value, ExtensionField<F> && value == embed<F>(coefficient(value, 0))};
  }

  template <class T>
  static Values from(const Strided<const T>& values) {
    if constexpr (std::is_same_v<T, F>) {
      return {values};
    } else {
      return {{}, values, {}, true};
    }
  }

  /// Makes an operand one of a call's inputs.
  static Values of(ArrayCall& call, const vec::Operand<F>& operand, const char* argument) {
    if constexpr (ExtensionField<F>) {
      if (operand.prime_array) return from(call.input(*operand.prime_array, argument));
    }
    if (!operand.array) return all(operand.element);
    Values values{call.input(*operand.array, argument)};
    if (operand.repeats) values.array.stride = 0;
    return values;
  }

  bool is_element() const { return array.data == nullptr && prime_array.data == nullptr; }

  VERGLAS_INLINE Values vector(std::size_t v) const {
    return {array.vector(v), prime_array.vector(v), element, in_prime_field};
  }

  VERGLAS_INLINE F operator[](std::size_t i) const { return run<1>(i, i + 1).at[0]; }

  /// As Strided::run, except that what lies from `end` on is unspecified.
  template <std::size_t Length = run_length<F>>
  VERGLAS_INLINE Run<F, Length> run(std::size_t first, std::size_t end) const {
    if (array.data != nullptr) return array.template run<Length>(first, end);
    Run<F, Length> values;
    VERGLAS_UNROLL
    for (F& value : values.at) value = element;
    if constexpr (ExtensionField<F>) {
      if (prime_array.data != nullptr) {
        const Run<Prime, Length> primes = prime_array.template run<Length>(first, end);
        VERGLAS_UNROLL
        for (std::size_t k = 0; k < Length; ++k) values.at[k] = embed<F>(primes.at[k]);
      }
    }
    return values;
  }

  /// x times one of these values.
  VERGLAS_INLINE F times(const F& x, const F& value) const {
    if constexpr (ExtensionField<F>) {
      if (in_prime_field) return x * coefficient(value, 0);
    }
    return product_of(x, value);
  }
};

/// base^exponent, in little code and with no table.
template <class F>
VERGLAS_OUTLINE F raised(F base, std::size_t exponent) {
  F result = F::one();
  VERGLAS_NO_UNROLL
  for (; exponent != 0; exponent /= 2, base = product_of(base, base)) {
    if (exponent % 2 != 0) result = product_of(result, base);
  }
  return result;
}

/// The length of an operand. One that stands at every index has the length `any`.
template <class F>
std::size_t length_of(const vec::Operand<F>& operand, std::size_t any) {
  if (operand.prime_array) return operand.prime_array->size();
  return operand.array && !operand.repeats ? operand.array->size() : any;
}

}  // namespace verglas::detail
