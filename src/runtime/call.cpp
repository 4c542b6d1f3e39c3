#include "verglas/runtime/detail/call.hpp"

#include <cstdint>

#include "runtime/queue.hpp"
#include "verglas/base/error.hpp"

namespace verglas::detail {

Call::Call(const Context& ctx, const char* name)
    : queue_{Queue::of(ctx)}, name_{name}, previous_card_{queue_.enter(name)} {}

Call::~Call() { queue_.leave(previous_card_); }

void Call::use(const Bytes& array, const char* argument) const {
  if (array.count == 0) return;
  if (array.location.memory == Memory::device) {
    require_device({Backend::cuda, array.location.device_index}, argument);
    constexpr std::size_t widest_load = 16;
    require(array.width % widest_load != 0 || reinterpret_cast<std::uintptr_t>(array.data) % widest_load == 0,
            name_, ": ", argument, " must be aligned to ", widest_load, " bytes in device memory");
  }
  queue_.use(array);
}

void Call::require_device(Device device, const char* argument) const {
  const Device own = queue_.settings().device;
  if (device != own) {
    fail(ErrorCode::invalid_argument, name_, ": ", argument, " is on ", device.name(),
         ", but the context works on ", own.name());
  }
}

}  // namespace verglas::detail
