// All that this layer asks of the CUDA runtime. Nothing calls it in a build without CUDA.
#pragma once

#include <stdexcept>

#include "icicle.hpp"

namespace verglas::icicle {

/// An error of the runtime's own, which the caller gets unchanged.
struct CudaFailure : std::runtime_error {
  CudaFailure(cudaError_t status, const char* message) : std::runtime_error{message}, code{status} {}

  cudaError_t code;
};

/// Throws and clears any error that is pending, as ICICLE does.
int current_card();

/// Makes later work on `follower` start after all that `leader` has been given so far.
void order_streams(cudaStream_t leader, cudaStream_t follower);

/// Refuses a pointer that would fault in a kernel on `card`.
void require_reachable(const void* data, int card, const char* argument);

}  // namespace verglas::icicle
