// A stream of work on one device, with the memory that it may use.
#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <string_view>

#include "verglas/runtime/device.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): CUDA's own name, so that this header needs none of CUDA's.
struct CUstream_st;

namespace verglas {

namespace detail {
class Queue;
}

/// The same type as cudaStream_t.
using CudaStream = CUstream_st*;

struct ContextOptions {
  /// The most that may be allocated through the context and its forks at once: buffers, tables and scratch.
  std::size_t memory_budget = std::numeric_limits<std::size_t>::max();
  /// The most CPU threads that one call may use, the caller's included; 0 for all.
  int max_threads = 0;
  /// A stream of the caller's to work on. It must outlive the context and all that is made through it.
  std::optional<CudaStream> stream = std::nullopt;
};

/// A handle: copies share the stream. Any thread may use it, and no call changes the thread's current CUDA
/// device.
///
/// Calls whose arguments all lie in device or pinned memory are ordered on the stream and return at once.
/// A call that reads or fills other host memory has finished with it when it returns.
class Context {
 public:
  /// Works on Device::best().
  Context();
  /// Throws if the device cannot be used: it never falls back to the CPU.
  explicit Context(Device device, const ContextOptions& options = {});
  explicit Context(std::string_view device, const ContextOptions& options = {});

  Device device() const;
  int max_threads() const;
  /// Null on the CPU.
  CudaStream stream() const;

  std::size_t memory_budget() const;
  /// Bytes allocated now, and the most that ever were, by this context and its forks together.
  std::size_t memory_in_use() const;
  std::size_t peak_memory() const;

  /// A context with a stream of its own, on the same pool and budget.
  Context fork() const;
  /// Later work here starts only after all that `other` has been given so far.
  void wait_for(const Context& other) const;
  /// Blocks until all work given so far has finished.
  void synchronize() const;

 private:
  friend class detail::Queue;
  explicit Context(std::shared_ptr<detail::Queue> queue);

  std::shared_ptr<detail::Queue> queue_;
};

}  // namespace verglas
