#include "verglas/runtime/detail/bytes.hpp"

#include <cstdint>

#include "runtime/queue.hpp"
#include "verglas/base/error.hpp"
#include "verglas/runtime/detail/call.hpp"

namespace verglas::detail {

bool overlap(const Bytes& a, const Bytes& b) {
  if (a.count == 0 || b.count == 0) return false;
  const auto address = [](const Bytes& bytes) { return reinterpret_cast<std::uintptr_t>(bytes.data); };
  const Bytes& earlier = address(a) <= address(b) ? a : b;
  const Bytes& later = address(a) <= address(b) ? b : a;
  const std::size_t distance = address(later) - address(earlier);
  if (distance >= (earlier.count - 1) * earlier.pitch + earlier.width) return false;

  const std::size_t phase = distance % earlier.pitch;
  const bool in_gaps = (later.pitch == earlier.pitch || later.count == 1) && phase >= earlier.width &&
                       phase + later.width <= earlier.pitch;
  return !in_gaps;
}

std::unique_ptr<Allocation> allocate(const Context& ctx, Memory memory, std::size_t count,
                                     std::size_t width) {
  if (count > PTRDIFF_MAX / width) {
    fail(ErrorCode::out_of_memory, "out of memory: ", count, " elements of ", width,
         " bytes are more than can be addressed");
  }
  const Call call{ctx, "allocate"};
  return Queue::of(ctx).allocate(memory, count * width);
}

void copy_bytes(const Context& ctx, const Bytes& from, const Bytes& to) {
  const Call call{ctx, "copy"};
  require(from.count == to.count, "copy: the source has ", from.count, " elements and the destination ",
          to.count);
  require(!overlap(from, to), "copy: the source and the destination overlap");
  call.use(from, "the source");
  call.use(to, "the destination");
  if (from.count > 0) Queue::of(ctx).copy(from, to);
}

void zero_bytes(const Context& ctx, const Bytes& bytes) {
  const Call call{ctx, "fill_zero"};
  call.use(bytes, "the array");
  if (bytes.count > 0) Queue::of(ctx).zero(bytes);
}

}  // namespace verglas::detail
