// The untyped memory operations under Buffer and copy.
#pragma once

#include <cstddef>
#include <memory>

#include "verglas/runtime/context.hpp"
#include "verglas/runtime/view.hpp"

namespace verglas::detail {

/// A View without its element type: `count` items of `width` bytes, `pitch` bytes apart.
struct Bytes {
  std::byte* data;
  std::size_t count;
  std::size_t width;
  std::size_t pitch;
  Location location;

  template <class T>
  Bytes(const View<T>& view)
      : data{reinterpret_cast<std::byte*>(const_cast<std::remove_const_t<T>*>(view.data()))},
        count{view.size()},
        width{sizeof(T)},
        pitch{sizeof(T) * view.stride()},
        location{view.location()} {}

  bool contiguous() const { return pitch == width || count <= 1; }
};

/// Whether two arrays may share a byte. Exact unless they interleave with different pitches.
bool overlap(const Bytes& a, const Bytes& b);

/// Memory that is returned, in stream order, when this is destroyed.
class Allocation {
 public:
  Allocation() = default;
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;
  virtual ~Allocation() = default;

  virtual void* data() const = 0;
  virtual Location location() = 0;
  /// Notes that work on `queue` is about to use the memory.
  virtual void used_on(Queue& queue) = 0;
};

/// `memory` is Memory::device for the context's own memory, or Memory::pinned.
std::unique_ptr<Allocation> allocate(const Context& ctx, Memory memory, std::size_t count, std::size_t width);
void copy_bytes(const Context& ctx, const Bytes& from, const Bytes& to);
void zero_bytes(const Context& ctx, const Bytes& bytes);

}  // namespace verglas::detail
