// The loops over a blob's elements that no primitive has. The results are on the context's device.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "verglas/curve/bls12_381.hpp"
#include "verglas/runtime/buffer.hpp"

namespace verglas::detail {

using BlobElement = bls12_381::Fr;

/// From 32 big-endian bytes each, modulo r.
Buffer<BlobElement> reduce_elements(const Context& ctx, View<const std::uint8_t> bytes);

/// The same, but it refuses a number that is not below r. It says which element of which `item` that is,
/// where each has `item_length`. It waits for the device.
Buffer<BlobElement> decode_elements(const Context& ctx, View<const std::uint8_t> bytes, std::string_view item,
                                    std::size_t item_length);

void encode_elements(const Context& ctx, View<const BlobElement> elements, View<std::uint8_t> bytes);

/// A cell of the output is the input's cell `source` times `factor`.
struct alignas(16) CellMove {
  BlobElement factor;
  std::size_t source;
};

/// Each of the `blobs` in `cells` becomes one cell for each move.
Buffer<BlobElement> move_cells(const Context& ctx, View<const BlobElement> cells, std::size_t blobs,
                               std::span<const CellMove> moves);

}  // namespace verglas::detail
