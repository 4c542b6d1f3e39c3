// Launch shapes and error checks, free of CUDA's headers.
#pragma once

#include <cstddef>

#include "verglas/runtime/context.hpp"

namespace verglas::detail {

struct LaunchShape {
  unsigned blocks;
  unsigned threads;
};

/// Blocks this small can be launched whatever registers their kernel needs.
inline constexpr unsigned max_elementwise_threads = 128;

/// A shape for a grid-stride loop over `count` items that spreads them over every multiprocessor.
LaunchShape elementwise_shape(const Context& ctx, std::size_t count);

/// Throws if the thread's last kernel launch failed.
void check_launch();

}  // namespace verglas::detail
