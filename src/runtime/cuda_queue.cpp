#include "runtime/cuda_queue.hpp"

#include <nvtx3/nvToolsExt.h>

#include <algorithm>
#include <cstdint>
#include <limits>

#include "runtime/cuda_capture.hpp"
#include "verglas/base/bits.hpp"
#include "verglas/runtime/detail/launch.hpp"

namespace verglas::detail {
namespace {

OwnedPool make_pool(int card) {
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  properties.location.id = card;
  cudaMemPool_t handle = nullptr;
  check(cudaMemPoolCreate(&handle, &properties), "creating a memory pool");
  OwnedPool pool{handle};

  // By default a pool returns its memory at every synchronisation, and the next call pays to map it again.
  std::uint64_t keep_all = std::numeric_limits<std::uint64_t>::max();
  check(cudaMemPoolSetAttribute(handle, cudaMemPoolAttrReleaseThreshold, &keep_all), "setting up a pool");
  return pool;
}

std::size_t pool_bytes(cudaMemPool_t pool, cudaMemPoolAttr attribute) {
  std::uint64_t bytes = 0;
  check(cudaMemPoolGetAttribute(pool, attribute, &bytes), "measuring a pool");
  return bytes;
}

/// False also for memory that the caller pinned, which needs no staging.
bool is_pageable(const Bytes& bytes) {
  cudaPointerAttributes attributes{};
  check(cudaPointerGetAttributes(&attributes, bytes.data), "inspecting a pointer");
  return attributes.type == cudaMemoryTypeUnregistered;
}

}  // namespace

std::shared_ptr<Queue> make_cuda_queue(QueueSettings settings, std::optional<CudaStream> stream) {
  const int index = settings.device.index;
  const DeviceInfo info = usable_card(index);
  const CurrentCard current{index};
  auto shared = std::make_shared<CudaQueue::Shared>();
  shared->card = {.compute_capability = info.compute_capability, .multiprocessors = info.processors};
  shared->pool = make_pool(index);
  return std::make_shared<CudaQueue>(std::move(settings), std::move(shared), stream);
}

CudaQueue::CudaQueue(QueueSettings settings, std::shared_ptr<const Shared> shared,
                     std::optional<CudaStream> borrowed)
    : Queue{std::move(settings)}, shared_{std::move(shared)}, stream_{borrowed.value_or(nullptr)} {
  if (!borrowed) {
    check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "creating a stream");
    owned_stream_.reset(stream_);
  }
  tail_ = std::make_shared<StreamTail>(card_index(), stream_);
}

CudaQueue::~CudaQueue() {
  tail_->close();
  if (stager_) tail_->wait();  // The card may still be reading the staging slots.
}

std::shared_ptr<Queue> CudaQueue::fork() const {
  const CurrentCard current{card_index()};
  return std::make_shared<CudaQueue>(settings(), shared_, std::nullopt);
}

Context CudaQueue::transfers() {
  if (!transfers_) transfers_ = fork();
  return transfers_->context();
}

void CudaQueue::wait_for(Queue& other) {
  if (other.settings().device.backend == Backend::cpu || &other == this) return;
  const auto& earlier = static_cast<const CudaQueue&>(other);
  require(!earlier.captures(), "wait_for: the other context is recording or rehearsing, and does no work");
  const CurrentCard current{card_index()};
  check(earlier.tail()->hold_back(stream_), "ordering two streams");
}

void CudaQueue::synchronize() {
  const CurrentCard current{card_index()};
  check(cudaStreamSynchronize(stream_), "waiting for the device");
}

int CudaQueue::enter(const char* name) {
  require_not_captured(*this, name);
  call_mutex_.lock();
  nvtxRangePushA(name);
  return select_card(card_index());
}

void CudaQueue::leave(int previous_card) noexcept {
  select_card(previous_card);
  nvtxRangePop();
  call_mutex_.unlock();
}

std::size_t CudaQueue::room(std::size_t wanted) {
  wanted = std::min(wanted, settings().budget->left());
  const std::size_t reserved = pool_bytes(pool(), cudaMemPoolAttrReservedMemCurrent);
  const std::size_t idle = reserved - std::min(reserved, settings().budget->in_use());
  if (wanted <= idle) return wanted;

  // The pool grows in large steps, and the driver needs some memory for modules and thread stacks.
  constexpr std::size_t margin = std::size_t{256} << 20;
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total), "measuring free memory");
  return std::min(wanted, idle + free - std::min(free / 2, margin));
}

Stager& CudaQueue::stager() {
  if (!stager_) stager_.emplace(card_index(), stream_, settings().max_threads);
  return *stager_;
}

void CudaQueue::copy(const Bytes& from, const Bytes& to) {
  const bool from_host = from.location.memory == Memory::host;
  const bool to_host = to.location.memory == Memory::host;
  if (from_host && to_host) return copy_on_host(settings().max_threads, from, to);

  const std::size_t bytes = from.count * from.width;
  const bool contiguous = from.contiguous() && to.contiguous();
  if (to.contiguous() && bytes >= Stager::slot_bytes) {
    if (from_host && to.location.memory == Memory::device && is_pageable(from)) {
      return stager().upload(from, to.data);
    }
    if (contiguous && to_host && from.location.memory == Memory::device && is_pageable(to)) {
      return stager().download(from.data, to.data, bytes);
    }
  }
  // With pageable memory on one side and no device on the other, CUDA copies at once and not in stream order.
  if ((from_host || to_host) && from.location.memory != Memory::device &&
      to.location.memory != Memory::device) {
    synchronize();
  }
  check(contiguous ? cudaMemcpyAsync(to.data, from.data, bytes, cudaMemcpyDefault, stream_)
                   : cudaMemcpy2DAsync(to.data, to.pitch, from.data, from.pitch, from.width, from.count,
                                       cudaMemcpyDefault, stream_),
        "copying");
  if (from_host || to_host) synchronize();
}

void CudaQueue::zero(const Bytes& bytes) {
  if (bytes.location.memory == Memory::host) return zero_on_host(settings().max_threads, bytes);
  check(bytes.contiguous() ? cudaMemsetAsync(bytes.data, 0, bytes.count * bytes.width, stream_)
                           : cudaMemset2DAsync(bytes.data, bytes.pitch, 0, bytes.width, bytes.count, stream_),
        "clearing memory");
}

LaunchShape elementwise_shape(const Context& ctx, std::size_t count) {
  constexpr unsigned warp = 32;
  constexpr std::size_t max_blocks_per_multiprocessor = 4096;
  const auto multiprocessors = static_cast<std::size_t>(CudaQueue::of(ctx).card().multiprocessors);
  const unsigned threads = count < multiprocessors * max_elementwise_threads ? warp : max_elementwise_threads;
  const std::size_t blocks =
      std::min(divide_up(count, threads), multiprocessors * max_blocks_per_multiprocessor);
  return {static_cast<unsigned>(blocks), threads};
}

unsigned resident_blocks(const Context& ctx, const void* kernel, unsigned threads, std::size_t shared_bytes) {
  int blocks = 0;
  check(
      cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, static_cast<int>(threads), shared_bytes),
      "measuring occupancy");
  return static_cast<unsigned>(std::max(blocks, 1) * CudaQueue::of(ctx).card().multiprocessors);
}

void check_launch() { check(cudaGetLastError(), "launching a kernel"); }

}  // namespace verglas::detail
