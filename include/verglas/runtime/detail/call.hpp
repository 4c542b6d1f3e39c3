// What every entry point does first.
#pragma once

#include "verglas/runtime/context.hpp"
#include "verglas/runtime/detail/bytes.hpp"

namespace verglas::detail {

/// While it lives, the thread has the context's stream to itself, the context's card is current, and an NVTX
/// range is open. Calls may nest. `name` must be a literal.
class Call {
 public:
  Call(const Context& ctx, const char* name);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call();

  /// Refuses an array that the context cannot reach, and keeps its memory until the stream is done with it.
  void use(const Bytes& array, const char* argument) const;

  /// Refuses a table that was built on another device.
  void require_device(Device device, const char* argument) const;

 private:
  Queue& queue_;
  const char* name_;
  int previous_card_;
};

}  // namespace verglas::detail
