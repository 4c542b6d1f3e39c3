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

/// Whether an input may lie where it does, beside an output of the same layout or another.
bool may_meet(const Bytes& input, const Bytes& output, bool same_layout, Aliasing aliasing) {
  if (aliasing == Aliasing::any || !overlap(input, output)) return true;
  return aliasing == Aliasing::same_array && input.data == output.data && input.count == output.count &&
         (input.count == 1 || (input.pitch == output.pitch && same_layout));
}

}  // namespace

bool fits_whole(const Context& ctx, const char* name, const Bytes& output,
                std::initializer_list<MaybeArray> inputs, Aliasing aliasing, std::size_t scratch_bytes) {
  std::size_t bytes = staged_bytes(ctx, output);
  for (const MaybeArray& input : inputs) bytes += input ? staged_bytes(ctx, input->bytes) : 0;
  // A call on a card's own memory stays one call on one stream, which a graph can capture.
  if (bytes == 0 && output.location.memory == Memory::device) return true;
  // Folds, scans and inversions keep a few partial results.
  if (has_room(ctx, bytes + bytes / 2 + scratch_bytes)) return true;

  const Call call{ctx, name};
  call.use(output, "the output");
  for (const MaybeArray& input : inputs) {
    if (!input) continue;
    call.use(input->bytes, input->name);
    require(may_meet(input->bytes, output, true, aliasing), name, ": the output overlaps ", input->name);
  }
  return false;
}

bool mapped_in_pieces(const Context& ctx, const char* name, const Bytes& output,
                      std::initializer_list<MaybeArray> inputs, std::size_t scratch_each,
                      const std::function<void(const Context&, Range)>& work) {
  if (fits_whole(ctx, name, output, inputs, Aliasing::same_array, output.count * scratch_each)) return false;
  std::size_t each = scratch_each + output.width;
  for (const MaybeArray& input : inputs) each += input ? input->bytes.width : 0;
  run_in_pieces(ctx, name, output.count, each, work);
  return true;
}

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
    require(may_meet(bytes, output.bytes, layout == output.layout, aliasing_), name_, ": ", output.argument,
            " overlaps ", argument);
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
