#include "streams.hpp"

#include <cuda_runtime_api.h>

#include "array.hpp"

namespace verglas::icicle {
namespace {

void check_cuda(cudaError_t status) {
  if (status == cudaSuccess) return;
  cudaGetLastError();
  throw CudaFailure{status, cudaGetErrorString(status)};
}

}  // namespace

int current_card() {
  check_cuda(cudaGetLastError());
  int card = 0;
  check_cuda(cudaGetDevice(&card));
  return card;
}

void order_streams(cudaStream_t leader, cudaStream_t follower) {
  cudaEvent_t event = nullptr;
  check_cuda(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
  cudaError_t status = cudaEventRecord(event, leader);
  if (status == cudaSuccess) status = cudaStreamWaitEvent(follower, event, 0);
  cudaEventDestroy(event);
  check_cuda(status);
}

void require_reachable(const void* data, int card, const char* argument) {
  cudaPointerAttributes attributes{};
  check_cuda(cudaPointerGetAttributes(&attributes, data));
  require(attributes.type != cudaMemoryTypeUnregistered, argument, " should be in device memory");
  require(attributes.type != cudaMemoryTypeDevice || attributes.device == card, argument, " is on card ",
          attributes.device, ", but the current card is ", card);
}

}  // namespace verglas::icicle
