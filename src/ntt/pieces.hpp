// Transforms, of elements or of points, that the device has no room for. They become smaller calls.
#pragma once

#include <cstddef>
#include <functional>

#include "runtime/pieces.hpp"
#include "verglas/field/power.hpp"
#include "verglas/ntt.hpp"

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

/// A transform within a longer one, in place and in its direction. If that has the root w and the coset g,
/// this has the coset g^coset_exponent w^root_exponent.
struct Subtransform {
  ErasedBatch data;
  Order order;
  std::size_t coset_exponent;
  std::size_t root_exponent;

  template <class F>
  NttOptions<F> options(const F& root, const F& coset) const {
    return {order, power(coset, coset_exponent) * power(root, root_exponent)};
  }
};

/// Transforms one vector of at least four elements, which lies on the host, in place by the four-step method.
/// An element takes `item_bytes` on the device, and goes there twice.
void in_four_steps(const Context& ctx, const char* name, const Bytes& data, std::size_t item_bytes,
                   Direction direction, Order order,
                   const std::function<void(const Context&, const Subtransform&)>& transform);

inline bool reverses_input(Order order) {
  return order == Order::from_bit_reversed || order == Order::bit_reversed;
}

inline bool reverses_output(Order order) {
  return order == Order::to_bit_reversed || order == Order::bit_reversed;
}

}  // namespace verglas::detail
