// One of ICICLE's calls: its device, its place in the caller's stream, its memory, and its error code.
#pragma once

#include <utility>
#include <vector>

#include "array.hpp"
#include "icicle.hpp"
#include "verglas/runtime/context.hpp"

namespace verglas::icicle {

using device_context::DeviceContext;

/// In a catch block: the code for what was thrown. It keeps the message for verglas_icicle_last_error.
cudaError_t caught() noexcept;

template <class Work>
cudaError_t guarded(const Work& work) noexcept {
  try {
    work();
    return cudaSuccess;
  } catch (...) {
    return caught();
  }
}

/// A context of this layer's, which is never closed. Callers destroy their streams without notice, so no
/// context may borrow one. Events order a lane with them instead.
struct Lane {
  verglas_context handle;
  Context kernels;  ///< On the same stream, for `for_each`.
  int card;         ///< -1 for the CPU.
};

class Call {
 public:
  /// On the CPU, for constants and for the functions that ICICLE runs on the host.
  Call();
  /// On the current card, after the work in the caller's stream; or on the CPU, if VERGLAS_ICICLE_DEVICE says
  /// so. There every pointer is the host's.
  explicit Call(const DeviceContext& caller);

  verglas_context ctx() const { return lane_.handle; }
  const Lane& lane() const { return lane_; }

  /// On the call's device, until its last copy and the work on it are done.
  Array scratch(const Type& type, std::size_t length) const;
  /// The caller's array, or a copy if it is less aligned than Verglas needs. ICICLE asks for only 4 bytes.
  Array input(const Type& type, const void* data, std::size_t length, bool on_device,
              const char* argument) const;
  /// Likewise. `finish` delivers a copy.
  Array output(const Type& type, void* data, std::size_t length, bool on_device, const char* argument);

  /// The Montgomery forms of standard ones, in scratch.
  Array to_montgomery(const Array& standard) const;
  void to_standard(const Array& montgomery, const Array& standard) const;
  /// The Montgomery forms of standard ones on the host.
  Array constants(const Type& type, const void* data, std::size_t length, const char* argument) const {
    return to_montgomery(input(type, data, length, false, argument));
  }
  /// The Montgomery form of a number, in a prime field.
  Array element(const Type& field, std::uint32_t value) const;

  /// Orders the caller's stream after the call, and waits unless `is_async`.
  void finish(bool is_async = false);

 private:
  Array at(const Type& type, const void* data, std::size_t length, bool on_device) const;
  Array callers(const Type& type, const void* data, std::size_t length, bool on_device,
                const char* argument) const;

  cudaStream_t stream_ = nullptr;
  const Lane& lane_;
  std::vector<std::pair<Array, Array>> deliveries_;
};

}  // namespace verglas::icicle
