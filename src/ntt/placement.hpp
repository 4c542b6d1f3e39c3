// Where a pass of either back end finds its elements.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "verglas/base/bits.hpp"
#include "verglas/field/traits.hpp"
#include "verglas/runtime/view.hpp"

namespace verglas::detail {

/// A batch over a prime field, with position i of a vector at index i, or at i bit-reversed.
template <class T>
struct Placement {
  T* data;
  std::size_t vector_stride;
  std::size_t element_stride;
  bool reversed;

  /// A batch over an extension is placed by the first coefficient of each element.
  template <class Element>
  static Placement of(const Batch<Element>& batch, bool reversed) {
    constexpr std::size_t degree = degree_of<std::remove_const_t<Element>>;
    return {reinterpret_cast<T*>(batch.elements().data()), batch.vector_stride() * degree,
            batch.element_stride() * degree, reversed};
  }

  /// It is additive over positions that share no bit.
  VERGLAS_INLINE std::size_t offset(std::uint64_t position, int log_length) const {
    return element_stride *
           (reversed ? reverse_bits(static_cast<std::uint32_t>(position), log_length) : position);
  }

  bool interleaved() const { return vector_stride < element_stride; }
  Placement<const T> read_only() const { return {data, vector_stride, element_stride, reversed}; }
  Placement ordered(bool as_reversed) const { return {data, vector_stride, element_stride, as_reversed}; }
};

}  // namespace verglas::detail
