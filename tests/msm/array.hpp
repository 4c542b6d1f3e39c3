// Arrays of scalars or of points, with their type erased.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "verglas/runtime/buffer.hpp"

namespace verglas::test {

using Words = std::vector<std::uint64_t>;

/// A View of items of `width` words, which keeps their memory alive. Copies and slices share it.
class Array {
 public:
  Array() = default;

  /// Takes a vector or a buffer: of whole items, or given their width, of their words.
  template <class Owner>
  static Array of(Owner owner, std::size_t width = sizeof(typename Owner::value_type) / 8) {
    const auto kept = std::make_shared<Owner>(std::move(owner));
    const auto all = view(*kept);
    const std::size_t size = all.size() * sizeof(*all.data()) / 8 / width;
    return {kept, {reinterpret_cast<std::uint64_t*>(all.data()), size, all.location(), width}, width};
  }

  std::size_t size() const { return starts_.size(); }
  Array first(std::size_t count) const { return slice(0, count); }

  Array slice(std::size_t first, std::size_t count, std::size_t step = 1) const {
    return {owner_, starts_.slice(first, count, step), width_};
  }

  template <class T>
  View<T> as() const {
    return {reinterpret_cast<T*>(starts_.data()), size(), starts_.location(), stride()};
  }

  /// A contiguous copy.
  Array placed(const Context& ctx, Memory memory = Memory::device) const;
  void copy_to(const Context& ctx, const Array& target) const;
  /// It waits for the device.
  Words read(const Context& ctx = Context{"cpu"}) const;

 private:
  Array(std::shared_ptr<void> owner, View<std::uint64_t> starts, std::size_t width)
      : owner_{std::move(owner)}, starts_{starts}, width_{width} {}

  std::size_t stride() const { return std::max<std::size_t>(starts_.stride() / width_, 1); }
  detail::Bytes bytes() const;

  std::shared_ptr<void> owner_;
  View<std::uint64_t> starts_;  ///< The first word of each item.
  std::size_t width_ = 1;
};

}  // namespace verglas::test
