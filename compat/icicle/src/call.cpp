#include "call.hpp"

#include <strings.h>

#include <bit>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <new>

#include "streams.hpp"
#include "verglas/build_options.hpp"

namespace verglas::icicle {
namespace {

thread_local char last_error[512];

cudaError_t noted(cudaError_t code, const char* message) {
  std::snprintf(last_error, sizeof last_error, "%s", message);
  return code;
}

bool cpu_is_chosen() {
  const char* device = std::getenv("VERGLAS_ICICLE_DEVICE");
  if (device == nullptr || *device == '\0' || strcasecmp(device, "cuda") == 0) return false;
  require(strcasecmp(device, "cpu") == 0, "VERGLAS_ICICLE_DEVICE must be cpu or cuda, not '", device, "'");
  return true;
}

const Lane& cpu_lane() {
  static const Lane& lane = *[] {
    verglas_context handle = 0;
    check(verglas_context_create("cpu", nullptr, &handle));
    return new Lane{handle, Context{Device{}}, -1};
  }();
  return lane;
}

/// A card's lanes share one pool. Streams that share a lane only wait for each other.
[[maybe_unused]] const Lane& card_lane(int card, cudaStream_t stream) {
  constexpr std::size_t most_lanes = 16;
  struct Card {
    std::vector<const Lane*> lanes;
    std::map<cudaStream_t, std::size_t> lane_of;
  };
  static std::mutex mutex;
  static auto& cards = *new std::map<int, Card>;

  const std::scoped_lock lock{mutex};
  auto& [lanes, lane_of] = cards[card];
  const std::size_t index = lane_of.try_emplace(stream, lane_of.size() % most_lanes).first->second;
  while (lanes.size() <= index) {
    const Device device{Backend::cuda, card};
    verglas_context handle = 0;
    check(lanes.empty() ? verglas_context_create(device.name().c_str(), nullptr, &handle)
                        : verglas_context_fork(lanes[0]->handle, &handle));
    verglas_context_info info{};
    info.size = sizeof info;
    check(verglas_context_describe(handle, &info));
    lanes.push_back(
        new Lane{handle, Context{device, {.stream = std::bit_cast<CudaStream>(info.stream)}}, card});
  }
  return *lanes[index];
}

const Lane& lane_after(cudaStream_t stream) {
  if (cpu_is_chosen()) return cpu_lane();
  static const std::string& obstacle = *new std::string{why_no_cuda()};
  if constexpr (built_with_cuda) {
    if (obstacle.empty()) {
      const Lane& lane = card_lane(current_card(), stream);
      order_streams(stream, lane.kernels.stream());
      return lane;
    }
  }
  detail::fail(ErrorCode::device_unavailable, obstacle, "; set VERGLAS_ICICLE_DEVICE=cpu to use the CPU");
}

/// The context's reference is a pointer to callers in other languages, who may leave it null.
cudaStream_t stream_of(const DeviceContext& caller) {
  const cudaStream_t* address = nullptr;
  std::memcpy(static_cast<void*>(&address), static_cast<const void*>(&caller), sizeof(void*));
  return address == nullptr ? nullptr : *address;
}

bool is_aligned(const Array& array) {
  const bool in_quads = array.memory == VERGLAS_DEVICE && array.element->bytes % 16 == 0;
  return reinterpret_cast<std::uintptr_t>(array.data) % (in_quads ? 16 : array.element->alignment) == 0;
}

cudaError_t cuda_error_for(ErrorCode code) {
  if (code == ErrorCode::invalid_argument) return cudaErrorInvalidValue;
  if (code == ErrorCode::out_of_memory) return cudaErrorMemoryAllocation;
  return code == ErrorCode::device_unavailable ? cudaErrorNoDevice : cudaErrorUnknown;
}

}  // namespace

cudaError_t caught() noexcept {
  try {
    throw;
  } catch (const CudaFailure& failure) {
    return noted(failure.code, failure.what());
  } catch (const Error& error) {
    return noted(cuda_error_for(error.code()), error.what());
  } catch (const std::bad_alloc&) {
    return noted(cudaErrorMemoryAllocation, "the host is out of memory");
  } catch (const std::exception& error) {
    return noted(cudaErrorUnknown, error.what());
  }
}

Call::Call() : lane_{cpu_lane()} {}
Call::Call(const DeviceContext& caller) : stream_{stream_of(caller)}, lane_{lane_after(stream_)} {}

Array Call::at(const Type& type, const void* data, std::size_t length, bool on_device) const {
  Array array{{}, &type, nullptr};
  array.data = const_cast<void*>(data);
  array.length = length;
  array.vectors = 1;
  array.type = type.as_stored;
  if (on_device && lane_.card >= 0) {
    array.memory = VERGLAS_DEVICE;
    array.card = lane_.card;
  }
  return array;
}

Array Call::callers(const Type& type, const void* data, std::size_t length, bool on_device,
                    const char* argument) const {
  if (times(length, type.bytes) == 0) return at(type, nullptr, 0, on_device);
  require(data != nullptr, argument, " is null");
  if constexpr (built_with_cuda) {
    if (on_device && lane_.card >= 0) require_reachable(data, lane_.card, argument);
  }
  return at(type, data, length, on_device);
}

Array Call::scratch(const Type& type, std::size_t length) const {
  const Handle buffer = open(verglas_buffer_create, ctx(), times(length, type.bytes), VERGLAS_DEVICE);
  verglas_buffer_info info{};
  info.size = sizeof info;
  check(verglas_buffer_describe(*buffer, &info));
  Array array = at(type, info.data, length, true);
  array.keeper = buffer;
  return array;
}

Array Call::input(const Type& type, const void* data, std::size_t length, bool on_device,
                  const char* argument) const {
  Array given = callers(type, data, length, on_device, argument);
  if (is_aligned(given)) return given;
  Array copy = scratch(type, length);
  check(verglas_copy(ctx(), given.as_bytes(), copy.as_bytes()));
  return copy;
}

Array Call::output(const Type& type, void* data, std::size_t length, bool on_device, const char* argument) {
  Array given = callers(type, data, length, on_device, argument);
  if (is_aligned(given)) return given;
  return deliveries_.emplace_back(scratch(type, length), given).first;
}

Array Call::to_montgomery(const Array& standard) const {
  if (standard.element->kind == VERGLAS_KIND_BYTE) return standard;
  Array result = scratch(*standard.element, standard.length);
  check(verglas_convert(ctx(), standard.standard(), result));
  return result;
}

void Call::to_standard(const Array& montgomery, const Array& standard) const {
  const auto move = standard.element->kind == VERGLAS_KIND_BYTE ? verglas_copy : verglas_convert;
  check(move(ctx(), montgomery, standard.standard()));
}

Array Call::element(const Type& field, std::uint32_t value) const {
  std::vector<std::uint32_t> limbs(field.bytes / 4);
  limbs.at(0) = value;
  return constants(field, limbs.data(), 1, "a constant");
}

void Call::finish(bool is_async) {
  for (const auto& [from, to] : deliveries_) check(verglas_copy(ctx(), from.as_bytes(), to.as_bytes()));
  if constexpr (built_with_cuda) {
    if (is_async && lane_.card >= 0) return order_streams(lane_.kernels.stream(), stream_);
  }
  check(verglas_context_synchronize(ctx()));
}

}  // namespace verglas::icicle

const char* verglas_icicle_last_error() { return verglas::icicle::last_error; }
