// Many elements of a small field as one value, on the CPU.
//
// A Plane has a WordField's operators, and each runs a SIMD loop over a few cache lines. An extension of
// planes so has the formulas of the extension of words, and only the loops are compiled for each
// instruction set.
#pragma once

#include <algorithm>
#include <cstddef>

#include "vector/values.hpp"
#include "vector/word_kernels.hpp"
#include "verglas/field/power.hpp"
#include "verglas/field/quartic_extension.hpp"

namespace verglas::detail {

template <class F>
struct alignas(64) Plane {
  static constexpr std::size_t length = 512 / sizeof(F);
  /// A task sets this before it uses planes.
  static inline thread_local const WordKernels<F>* kernels = nullptr;

  F at[length];

  static Plane all(F value) {
    Plane plane;
    std::ranges::fill(plane.at, value);
    return plane;
  }

  static Plane one() { return all(F::one()); }

  Plane operator+(const Plane& other) const { return with(kernels->add, other); }
  Plane operator-(const Plane& other) const { return with(kernels->subtract, other); }
  Plane operator*(const Plane& other) const { return with(kernels->multiply, other); }
  Plane operator-() const { return Plane{} - *this; }
  Plane doubled() const { return *this + *this; }
  Plane squared() const { return *this * *this; }
  Plane inverse() const { return power(*this, F::Engine::p - 2); }

  Plane& operator*=(const Plane& other) {
    kernels->multiply(at, other.at, at, length);
    return *this;
  }

  friend Plane sum_of_products(const Plane& a, const Plane& b, const Plane& c, const Plane& d) {
    Plane sum;
    kernels->sum_of_products(a.at, b.at, c.at, d.at, sum.at, length);
    return sum;
  }

 private:
  Plane with(typename WordKernels<F>::Binary loop, const Plane& other) const {
    Plane result;
    loop(at, other.at, result.at, length);
    return result;
  }
};

template <class F>
struct OverPlanes {
  using type = Plane<F>;
};

template <class Base, auto NonResidue>
struct OverPlanes<QuadraticExtension<Base, NonResidue>> {
  using type = QuadraticExtension<typename OverPlanes<Base>::type, NonResidue>;
};

template <class Base, int NonResidue>
struct OverPlanes<QuarticExtension<Base, NonResidue>> {
  using type = QuarticExtension<typename OverPlanes<Base>::type, NonResidue>;
};

/// A plane for each coefficient of F, one after another.
template <class F>
using Planes = typename OverPlanes<F>::type;

/// Copies `count` elements of `degree` coefficients each into an array for each coefficient, `pitch` apart.
/// The stride of `elements` counts coefficients.
template <class Prime>
void split(Strided<const Prime> elements, std::size_t degree, std::size_t count, Prime* planes,
           std::size_t pitch) {
  if (elements.stride != degree) {
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t c = 0; c < degree; ++c) planes[c * pitch + i] = elements.data[i * elements.stride + c];
    }
  } else if (degree == 1) {
    std::copy_n(elements.data, count, planes);
  } else {
    Plane<Prime>::kernels->split(elements.data, degree, planes, pitch, count);
  }
}

/// The same for the values from index `first`, and their first `degree` coefficients.
template <class F, class Prime = PrimeOf<F>>
void split(const Values<F>& values, std::size_t degree, std::size_t first, std::size_t count, Prime* planes,
           std::size_t pitch) {
  if (const Strided<const F> array = values.array; array.data != nullptr) {
    const auto* start = reinterpret_cast<const Prime*>(array.data + first * array.stride);
    return split<Prime>({start, array.stride * degree_of<F>}, degree, count, planes, pitch);
  }
  for (std::size_t c = 0; c < degree; ++c) {
    if (const Strided<const Prime> array = values.prime_array; c == 0 && array.data != nullptr) {
      split<Prime>({array.data + first * array.stride, array.stride}, 1, count, planes, pitch);
    } else {
      std::fill_n(planes + c * pitch, count, coefficient(values.element, static_cast<int>(c)));
    }
  }
}

/// Values `first` to `end`, or as many as fit. The places that are left over are not zero.
template <class F>
Planes<F> load_planes(const Values<F>& values, std::size_t first, std::size_t end) {
  using Prime = PrimeOf<F>;
  constexpr std::size_t length = Plane<Prime>::length;
  const std::size_t count = std::min(length, end - first);
  Planes<F> planes;
  auto* words = reinterpret_cast<Prime*>(&planes);
  if (count < length) std::fill_n(words, degree_of<F> * length, Prime::one());
  split(values, degree_of<F>, first, count, words, length);
  return planes;
}

template <class F>
void store_planes(const Planes<F>& planes, Strided<F> out, std::size_t first, std::size_t end) {
  using Prime = PrimeOf<F>;
  constexpr std::size_t length = Plane<Prime>::length;
  constexpr std::size_t degree = degree_of<F>;
  const std::size_t count = std::min(length, end - first);
  const auto* words = reinterpret_cast<const Prime*>(&planes);
  auto* to = reinterpret_cast<Prime*>(out.data + first * out.stride);
  if (out.stride != 1) {
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t c = 0; c < degree; ++c) to[i * out.stride * degree + c] = words[c * length + i];
    }
  } else if constexpr (degree == 1) {
    std::copy_n(words, count, to);
  } else {
    Plane<Prime>::kernels->join(words, length, to, degree, count);
  }
}

}  // namespace verglas::detail
