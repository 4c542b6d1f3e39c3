// Loads and stores of whole elements, 16 bytes at a time on a card.
#pragma once

#include <cstring>

#include "verglas/base/annotations.hpp"

namespace verglas::detail {

/// The unit of a wide access. Elements are only 8-byte aligned by type, but device arrays are by contract.
struct alignas(16) Quad {
  unsigned limb[4];
};

template <class T>
inline constexpr int quads_in = sizeof(T) / sizeof(Quad);

/// Reads a T whose quads lie `pitch` quads apart. A pitch of many makes a warp's accesses coalesce.
template <class T>
VERGLAS_INLINE T load_quads(const Quad* from, unsigned pitch) {
  static_assert(sizeof(T) % sizeof(Quad) == 0);
  Quad quads[quads_in<T>];
  VERGLAS_UNROLL
  for (int i = 0; i < quads_in<T>; ++i) quads[i] = from[static_cast<unsigned>(i) * pitch];
  T value;
  memcpy(static_cast<void*>(&value), quads, sizeof value);
  return value;
}

template <class T>
VERGLAS_INLINE void store_quads(Quad* to, unsigned pitch, const T& value) {
  Quad quads[quads_in<T>];
  memcpy(quads, &value, sizeof value);
  VERGLAS_UNROLL
  for (int i = 0; i < quads_in<T>; ++i) to[static_cast<unsigned>(i) * pitch] = quads[i];
}

template <class T>
VERGLAS_INLINE T load(const T* from) {
#ifdef __CUDA_ARCH__
  return load_quads<T>(reinterpret_cast<const Quad*>(from), 1);
#else
  return *from;
#endif
}

template <class T>
VERGLAS_INLINE void store(T* to, const T& value) {
#ifdef __CUDA_ARCH__
  store_quads(reinterpret_cast<Quad*>(to), 1, value);
#else
  *to = value;
#endif
}

}  // namespace verglas::detail
