// The container of snarkjs's .zkey, .wtns and .ptau files. It is little-endian: four letters, a u32 version,
// a u32 count, and that many sections in any order, each a u32 id, a u64 length and its bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace verglas::detail {

/// Item `index` of an array that may lie at any address, as everything in a container does.
template <class T>
T unaligned_item(std::span<const std::byte> items, std::size_t index = 0) {
  static_assert(std::is_trivially_copyable_v<T>);
  T item;
  std::memcpy(static_cast<void*>(&item), items.data() + index * sizeof(T), sizeof(T));
  return item;
}

/// Reads bytes in order. Every refusal is ErrorCode::invalid_argument, and starts with the name.
class ByteCursor {
 public:
  ByteCursor(std::span<const std::byte> bytes, std::string name);

  const std::string& name() const { return name_; }
  std::size_t remaining() const { return rest_.size(); }

  /// The next `count` items of `width` bytes. Their product may overflow.
  std::span<const std::byte> take(std::uint64_t count, std::size_t width = 1);
  /// The same, and they must be all that is left.
  std::span<const std::byte> take_last(std::uint64_t count, std::size_t width = 1);
  void require_end() const;

  template <class T>
  T read() {
    return unaligned_item<T>(take(sizeof(T)));
  }

 private:
  std::span<const std::byte> rest_;
  std::string name_;
};

/// A table of sections, which lie within the bytes and have distinct ids. It owns none of the bytes.
class Container {
 public:
  /// `format` is the four letters. `name` starts each message: a path, or an argument's name.
  Container(std::span<const std::byte> bytes, std::string_view format, std::uint32_t newest_version,
            std::string name);

  const std::string& name() const { return name_; }
  bool has(std::uint32_t id) const { return sections_.contains(id); }
  /// Refuses a section that is missing. `content` says in messages what it holds.
  ByteCursor section(std::uint32_t id, std::string_view content) const;

 private:
  std::map<std::uint32_t, std::span<const std::byte>> sections_;
  std::string name_;
};

}  // namespace verglas::detail
