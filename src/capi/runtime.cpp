#include "verglas/capi/runtime.h"

#include <bit>
#include <cstddef>
#include <limits>

#include "capi/arrays.hpp"
#include "verglas/runtime/buffer.hpp"

using namespace verglas;
using namespace verglas::capi;

namespace {

constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

std::int32_t card_of(Device device) { return device.backend == Backend::cuda ? device.index : -1; }

template <class Storage>
Region allocated(const Context& ctx, std::size_t bytes) {
  const auto storage = std::make_shared<Storage>(ctx, bytes);
  return {storage->view(), false, storage};
}

}  // namespace

verglas_status verglas_device_count(uint32_t* count) {
  return returning(count, [] { return devices().size(); });
}

verglas_status verglas_device_describe(uint32_t device, verglas_device_info* info) {
  return describing(info, [&] {
    const std::vector<DeviceInfo> all = devices();
    require_choice(device, all.size(), "the device");
    const DeviceInfo& found = all[device];
    verglas_device_info known{
        0, card_of(found.device), found.processors, found.compute_capability, found.memory_bytes, {}};
    found.model.copy(known.model, sizeof known.model - 1);
    return known;
  });
}

verglas_status verglas_require_cuda() {
  return guarded([] {
    if (const std::string obstacle = why_no_cuda(); !obstacle.empty())
      detail::fail(ErrorCode::device_unavailable, obstacle);
  });
}

verglas_status verglas_context_create(const char* device, const verglas_context_options* options,
                                      verglas_context* ctx) {
  return returning(ctx, [&] {
    const verglas_context_options given = options_from(options);
    ContextOptions chosen{given.memory_budget == 0 ? no_limit : given.memory_budget, given.max_threads};
    if (given.has_stream != 0) chosen.stream = std::bit_cast<CudaStream>(given.stream);
    return open_handle(Kind::context, 0,
                       Context{device == nullptr ? Device::best() : Device::parse(device), chosen});
  });
}

verglas_status verglas_context_fork(verglas_context ctx, verglas_context* fork) {
  return returning(fork, [&] { return open_handle(Kind::context, 0, context_of(ctx).fork()); });
}

verglas_status verglas_context_wait_for(verglas_context ctx, verglas_context other) {
  return guarded([&] { context_of(ctx).wait_for(context_of(other)); });
}

verglas_status verglas_context_synchronize(verglas_context ctx) {
  return guarded([&] { context_of(ctx).synchronize(); });
}

verglas_status verglas_context_describe(verglas_context ctx, verglas_context_info* info) {
  return describing(info, [&] {
    const Context context = context_of(ctx);
    return verglas_context_info{0,
                                card_of(context.device()),
                                std::bit_cast<std::uint64_t>(context.stream()),
                                static_cast<std::uint64_t>(context.max_threads()),
                                context.memory_budget() == no_limit ? 0 : context.memory_budget(),
                                context.memory_in_use(),
                                context.peak_memory()};
  });
}

verglas_status verglas_buffer_create(verglas_context ctx, uint64_t bytes, uint32_t memory,
                                     verglas_buffer* buffer) {
  return returning(buffer, [&] {
    require(memory == VERGLAS_DEVICE || memory == VERGLAS_PINNED,
            "a buffer's memory must be device or pinned");
    const auto allocate =
        memory == VERGLAS_DEVICE ? allocated<Buffer<std::byte>> : allocated<PinnedBuffer<std::byte>>;
    return open_handle(Kind::buffer, 0, allocate(context_of(ctx), bytes));
  });
}

verglas_status verglas_buffer_describe(verglas_buffer buffer, verglas_buffer_info* info) {
  return describing(info, [&] {
    const Region region = object_of(buffer, Kind::buffer).as<Region>();
    const Location& place = region.bytes.location();
    const bool on_card = place.memory == Memory::device;
    const std::uint32_t memory = on_card                          ? VERGLAS_DEVICE
                                 : place.memory == Memory::pinned ? VERGLAS_PINNED
                                                                  : VERGLAS_HOST;
    return verglas_buffer_info{0,
                               memory,
                               on_card ? place.device_index : -1,
                               region.read_only,
                               region.bytes.data(),
                               region.bytes.size()};
  });
}

verglas_status verglas_copy(verglas_context ctx, verglas_array from, verglas_array to) {
  return guarded([&] {
    const Array source{from, "the source"};
    const Array target = output(to, "the target");
    require_type("the source", source.type(), target.type());
    detail::copy_bytes(context_of(ctx), source.bytes(), target.bytes());
  });
}

verglas_status verglas_fill_zero(verglas_context ctx, verglas_array array) {
  return guarded([&] { detail::zero_bytes(context_of(ctx), output(array, "the array").bytes()); });
}
