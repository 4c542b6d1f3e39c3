// Whether a back end can work on an array where it lies.
#pragma once

#include <cstddef>

#include "verglas/runtime/context.hpp"
#include "verglas/runtime/detail/bytes.hpp"

namespace verglas::detail {

/// For an array that a Call has accepted. A card works on its own memory alone; the rest must be copied.
bool is_resident(const Context& ctx, const Bytes& array);

/// Whether the context only counts memory. Values that it brings back from the device are not to be checked.
bool rehearses(const Context& ctx);

/// What a copy of the array takes on the device: nothing if it needs none.
inline std::size_t staged_bytes(const Context& ctx, const Bytes& array) {
  return is_resident(ctx, array) ? 0 : array.count * array.width;
}

}  // namespace verglas::detail
