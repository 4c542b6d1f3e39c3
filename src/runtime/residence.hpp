// Whether a back end can work on an array where it lies.
#pragma once

#include "verglas/runtime/context.hpp"
#include "verglas/runtime/detail/bytes.hpp"

namespace verglas::detail {

/// For an array that a Call has accepted. A card works on its own memory alone; the rest must be copied.
inline bool is_resident(const Context& ctx, const Bytes& array) {
  return ctx.device().backend == Backend::cpu || array.location.memory == Memory::device;
}

}  // namespace verglas::detail
