// Transforms, of elements or of points, that the device has no room for. They become smaller calls.
#pragma once

#include <cstddef>
#include <functional>

#include "runtime/batch_pieces.hpp"
#include "verglas/field/power.hpp"
#include "verglas/ntt.hpp"

namespace verglas::detail {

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
