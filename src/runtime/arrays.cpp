#include "runtime/arrays.hpp"

namespace verglas::detail {
namespace {

/// The elements of `array`, side by side in `copy`.
Bytes copied(Bytes array, Allocation& copy) {
  array.data = static_cast<std::byte*>(copy.data());
  array.pitch = array.width;
  array.location = copy.location();
  return array;
}

}  // namespace

ArrayCall::ArrayCall(const Context& ctx, const char* name, Aliasing aliasing)
    : ctx_{ctx}, call_{ctx, name}, name_{name}, aliasing_{aliasing} {}

ArrayCall::~ArrayCall() = default;

void ArrayCall::require_length(const char* argument, std::size_t length, std::size_t output_length) const {
  require(length == output_length, name_, ": ", argument, " has ", length, " elements and the output ",
          output_length);
}

void ArrayCall::finish() const {
  for (const Output& output : outputs_) {
    if (output.copy != nullptr) copy_bytes(ctx_, copied(output.bytes, *output.copy), output.bytes);
  }
}

Allocation* ArrayCall::add_output(const Bytes& bytes, Layout layout, const char* argument) {
  call_.use(bytes, argument);
  for (const Output& other : outputs_) {
    require(!overlap(bytes, other.bytes), name_, ": ", other.argument, " overlaps ", argument);
  }
  return outputs_.emplace_back(Output{bytes, layout, argument, room_for_copy(bytes)}).copy;
}

Allocation* ArrayCall::add_input(const Bytes& bytes, Layout layout, const char* argument) {
  call_.use(bytes, argument);
  for (const Output& output : outputs_) {
    if (aliasing_ == Aliasing::any || !overlap(bytes, output.bytes)) continue;
    const bool same = bytes.data == output.bytes.data && bytes.count == output.bytes.count &&
                      (bytes.count == 1 || (bytes.pitch == output.bytes.pitch && layout == output.layout));
    require(same && aliasing_ == Aliasing::same_array, name_, ": ", output.argument, " overlaps ", argument);
  }
  Allocation* copy = room_for_copy(bytes);
  if (copy != nullptr) copy_bytes(ctx_, bytes, copied(bytes, *copy));
  return copy;
}

Allocation* ArrayCall::room_for_copy(const Bytes& bytes) {
  return is_resident(ctx_, bytes) ? nullptr : &reserve(bytes.count, bytes.width);
}

Allocation& ArrayCall::reserve(std::size_t count, std::size_t width) {
  return *scratch_.emplace_back(allocate(ctx_, Memory::device, count, width));
}

}  // namespace verglas::detail
