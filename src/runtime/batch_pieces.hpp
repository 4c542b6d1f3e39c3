// Work on a batch that the device has no room for, a few vectors at a time.
#pragma once

#include <cstddef>
#include <functional>

#include "runtime/pieces.hpp"

namespace verglas::detail {

/// A Batch without its element type.
struct ErasedBatch {
  Bytes bytes;
  std::size_t vectors;
  Layout layout;

  std::size_t length() const { return bytes.count / vectors; }

  template <class T>
  static ErasedBatch of(const Batch<T>& batch) {
    return {batch.elements(), batch.count(), batch.layout()};
  }

  template <class T>
  Batch<T> as() const {
    return {{reinterpret_cast<T*>(bytes.data), bytes.count, bytes.location, bytes.pitch / sizeof(T)},
            vectors,
            layout};
  }
};

using BatchWork = std::function<void(const Context&, const ErasedBatch& input, const ErasedBatch& output)>;

/// Calls `work` on those vectors of both batches, as many at a time as fit if each also takes
/// `scratch_bytes`. Several columns go through copies on the device.
void by_vectors(const Context& ctx, const char* name, const ErasedBatch& input, const ErasedBatch& output,
                Range vectors, std::size_t scratch_bytes, const BatchWork& work);

}  // namespace verglas::detail
