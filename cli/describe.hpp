// A device in words.
#pragma once

#include <ostream>

#include "verglas/runtime/device.hpp"

namespace verglas::cli {

/// As in "cuda:0  NVIDIA H200, 132 multiprocessors, 139 GiB, compute capability 9.0".
inline std::ostream& operator<<(std::ostream& out, const DeviceInfo& info) {
  const bool card = info.device.backend == Backend::cuda;
  out << info.device.name() << "  " << info.model << ", " << info.processors
      << (card ? " multiprocessors, " : " threads, ") << (info.memory_bytes >> 30) << " GiB";
  if (card)
    out << ", compute capability " << info.compute_capability / 10 << '.' << info.compute_capability % 10;
  return out;
}

}  // namespace verglas::cli
