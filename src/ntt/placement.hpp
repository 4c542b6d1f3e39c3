// Where a pass of either back end finds its elements.
#pragma once

#include <cstddef>
#include <cstdint>

#include "verglas/base/bits.hpp"
#include "verglas/runtime/view.hpp"

namespace verglas::detail {

/// A batch, with position i of a vector at index i, or at i bit-reversed.
template <class T>
struct Placement {
  T* data;
  std::size_t vector_stride;
  std::size_t element_stride;
  bool reversed;

  static Placement of(const Batch<T>& batch, bool reversed) {
    return {batch.elements().data(), batch.vector_stride(), batch.element_stride(), reversed};
  }

  /// It is additive over positions that share no bit.
  VERGLAS_INLINE std::size_t offset(std::uint64_t position, int log_length) const {
    return element_stride *
           (reversed ? reverse_bits(static_cast<std::uint32_t>(position), log_length) : position);
  }

  bool interleaved() const { return vector_stride < element_stride; }
};

}  // namespace verglas::detail
