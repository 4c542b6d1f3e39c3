// Resident arrays, as a functor sees them.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "runtime/wide_access.hpp"

namespace verglas::detail {

/// How many elements a thread takes at once: as many as fill a wide access.
template <class T, std::size_t Width = sizeof(T)>
inline constexpr std::size_t run_length = sizeof(Quad) % Width == 0 ? sizeof(Quad) / Width : 1;

/// Neighbouring elements.
template <class T, std::size_t Length = run_length<T>>
struct Run {
  T at[Length];
};

/// An array or a batch.
template <class T>
struct Strided {
  using Value = std::remove_const_t<T>;
  static constexpr std::size_t run_length = detail::run_length<Value>;

  T* data = nullptr;
  std::size_t stride = 1;
  std::size_t vector_stride = 0;

  template <std::same_as<const T> Const>
  VERGLAS_INLINE operator Strided<Const>() const {
    return {data, stride, vector_stride};
  }

  VERGLAS_INLINE Strided vector(std::size_t v) const { return {data + v * vector_stride, stride, 0}; }
  /// Element i of every vector.
  VERGLAS_INLINE Strided across(std::size_t i) const { return {data + i * stride, vector_stride, 0}; }
  /// Whether the vectors are the columns of a matrix.
  bool interleaved() const { return vector_stride < stride; }

  VERGLAS_INLINE Value operator[](std::size_t i) const {
    if constexpr (sizeof(T) % sizeof(Quad) == 0) {
      return load<Value>(data + i * stride);
    } else {
      return data[i * stride];
    }
  }

  VERGLAS_INLINE void set(std::size_t i, const Value& value) const {
    if constexpr (sizeof(T) % sizeof(Quad) == 0) {
      store(data + i * stride, value);
    } else {
      data[i * stride] = value;
    }
  }

  /// The elements from `first`, which is below `end`. Those from `end` on are not touched, and read as zero.
  template <std::size_t Length = run_length>
  VERGLAS_INLINE Run<Value, Length> run(std::size_t first, std::size_t end) const {
    using Elements = Run<Value, Length>;
    if constexpr (run_length > 1 && Length % run_length == 0) {
      if (is_whole(first, Length, end)) return load(reinterpret_cast<const Elements*>(data + first));
    }
    Elements elements;
    VERGLAS_UNROLL
    for (std::size_t k = 0; k < Length; ++k) {
      elements.at[k] = k == 0 || first + k < end ? (*this)[first + k] : Value{};
    }
    return elements;
  }

  VERGLAS_INLINE void set_run(std::size_t first, std::size_t end, const Run<Value>& elements) const {
    if constexpr (run_length > 1) {
      if (is_whole(first, run_length, end)) return store_whole(data + first, elements);
    }
    VERGLAS_UNROLL
    for (std::size_t k = 0; k < run_length; ++k) {
      if (k == 0 || first + k < end) set(first + k, elements.at[k]);
    }
  }

 private:
  VERGLAS_INLINE static void store_whole(T* to, const Run<Value>& elements) {
#ifdef __CUDA_ARCH__
    // nvcc would split a plain store, to share its parts with the stores of single elements.
    uint4 quad;
    memcpy(&quad, &elements, sizeof quad);
    __stwb(reinterpret_cast<uint4*>(to), quad);
#else
    for (std::size_t k = 0; k < run_length; ++k) to[k] = elements.at[k];
#endif
  }

  /// Whether a run is contiguous, complete and aligned. A slice of an array need be none of those.
  VERGLAS_INLINE bool is_whole(std::size_t first, std::size_t length, std::size_t end) const {
    return stride == 1 && first + length <= end &&
           reinterpret_cast<std::uintptr_t>(data + first) % sizeof(Quad) == 0;
  }
};

}  // namespace verglas::detail
