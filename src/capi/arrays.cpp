#include "capi/arrays.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace verglas::capi {
namespace {

/// From the array's origin to the end of its last element.
std::size_t extent(const verglas_array& array, const char* argument) {
  const std::size_t element = described(array.type).bytes;
  constexpr std::size_t most = PTRDIFF_MAX / 2;
  require(
      array.offset <= most && array.stride <= most / element && array.length <= most / element / array.stride,
      argument, " has ", array.length, " elements in steps of ", array.stride, " from byte ", array.offset,
      ", which is more than can be addressed");
  return array.offset + (array.length == 0 ? 0 : ((array.length - 1) * array.stride + 1) * element);
}

}  // namespace

verglas_array shared_array(verglas_type type, const detail::Bytes& elements,
                           std::shared_ptr<const void> keeper) {
  verglas_array array{};
  array.data = elements.data;
  array.length = elements.count;
  array.stride = elements.pitch / elements.width;
  array.type = type;
  array.memory = elements.location.memory == Memory::device ? VERGLAS_DEVICE : VERGLAS_HOST;
  array.card = elements.location.device_index;
  const View<std::byte> bytes{elements.data, extent(array, "the array"), elements.location};
  array.owner = open_handle(Kind::buffer, 0, Region{bytes, true, std::move(keeper)});
  return array;
}

Array::Array(const verglas_array& array, const char* argument, Access access)
    : array_{array}, argument_{argument} {
  array_.stride = std::max<std::uint64_t>(array.stride, 1);
  array_.vectors = std::max<std::uint64_t>(array.vectors, 1);
  require(array.type >= 1 && array.type <= verglas_type_count(), argument,
          " has no type: see verglas_type_named");
  require(array.layout <= VERGLAS_REPEATED, argument, " has the unknown layout ", array.layout);
  require(!repeated() || (access == Access::read && array.length == 1), argument,
          " is repeated, so it must be an input of one element");
  require(array.length % vectors() == 0, argument, " has ", array.length,
          " elements, which do not divide into ", vectors(), " vectors");
  const std::size_t end = extent(array_, argument);

  if (array.owner != 0) {
    const Object owner = object_of(array.owner, Kind::buffer);
    const Region& region = owner.as<Region>();
    require(end <= region.bytes.size(), argument, " ends at byte ", end, " of a buffer of ",
            region.bytes.size());
    require(access == Access::read || !region.read_only, argument, " is read-only");
    array_.data = region.bytes.data();
    location_ = region.bytes.location();
    keeper_ = owner.value;
  } else {
    require(array.memory <= VERGLAS_DEVICE, argument,
            " must be in host or device memory, unless it has an owner");
    if (array.memory == VERGLAS_DEVICE) location_ = {Memory::device, array.card};
  }
  if (array.length == 0) return;
  array_.data = static_cast<std::byte*>(non_null(array_.data, argument)) + array.offset;
  const std::size_t alignment = described(array.type).alignment;
  require(reinterpret_cast<std::uintptr_t>(array_.data) % alignment == 0, argument, " must be aligned to ",
          alignment, " bytes");
}

detail::Bytes Array::bytes() const {
  detail::Bytes bytes = View<std::byte>{static_cast<std::byte*>(array_.data), array_.length, location_};
  bytes.width = described(type()).bytes;
  bytes.pitch = bytes.width * array_.stride;
  return bytes;
}

void Array::require_one_vector() const {
  require(vectors() == 1, argument_, " must be one vector, not ", vectors());
}

void Array::require_contiguous_on_host() const {
  require(on_host() && bytes().contiguous(), argument_, " must be contiguous, in the host's own memory");
}

}  // namespace verglas::capi
