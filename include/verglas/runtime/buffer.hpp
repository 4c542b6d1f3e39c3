// Owned arrays, and copies between any two places.
#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "verglas/runtime/context.hpp"
#include "verglas/runtime/detail/bytes.hpp"
#include "verglas/runtime/view.hpp"

namespace verglas {

namespace detail {

template <class T, Memory Kind>
class Storage {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  using value_type = T;

  Storage() = default;

  /// The elements start uninitialised.
  Storage(const Context& ctx, std::size_t size)
      : allocation_{allocate(ctx, Kind, size, sizeof(T))},
        view_{static_cast<T*>(allocation_->data()), size, allocation_->location()} {}

  Storage(Storage&& other) noexcept { *this = std::move(other); }
  ~Storage() = default;

  Storage& operator=(Storage&& other) noexcept {
    allocation_ = std::move(other.allocation_);
    view_ = std::exchange(other.view_, {});
    return *this;
  }

  T* data() { return view_.data(); }
  const T* data() const { return view_.data(); }
  std::size_t size() const { return view_.size(); }
  bool empty() const { return view_.empty(); }
  View<T> view() { return view_; }
  View<const T> view() const { return view_; }

 private:
  std::unique_ptr<Allocation> allocation_;
  View<T> view_;
};

}  // namespace detail

/// An array on a context's device, counted against its budget. Any context on that device may use it, and it
/// may be destroyed at any time: the memory is reused only after the library's last work on it.
template <class T>
class Buffer : public detail::Storage<T, Memory::device> {
 public:
  using detail::Storage<T, Memory::device>::Storage;
};

/// A host array that a card copies at the link's full speed. Calls on it are stream-ordered, so synchronize
/// before touching it. Its destructor waits for the work that uses it. It is not counted against a card's
/// budget.
template <class T>
class PinnedBuffer : public detail::Storage<T, Memory::pinned> {
 public:
  using detail::Storage<T, Memory::pinned>::Storage;

  T* begin() { return this->data(); }
  T* end() { return this->data() + this->size(); }
  const T* begin() const { return this->data(); }
  const T* end() const { return this->data() + this->size(); }
  T& operator[](std::size_t index) { return this->data()[index]; }
  const T& operator[](std::size_t index) const { return this->data()[index]; }
};

/// Copies between two arrays of one length that do not overlap, each on the host or on the context's device.
template <class From, class To>
void copy(const Context& ctx, const From& from, To&& to) {
  using T = detail::ValueOf<To>;
  detail::copy_bytes(ctx, View<const T>(from), View<T>(to));
}

/// Sets every byte to zero, which is zero in every field and infinity in every group.
template <class Array>
void fill_zero(const Context& ctx, Array&& array) {
  detail::zero_bytes(ctx, View<detail::ValueOf<Array>>(array));
}

/// A copy on the context's device.
template <class Array>
Buffer<detail::ValueOf<Array>> upload(const Context& ctx, const Array& array) {
  Buffer<detail::ValueOf<Array>> buffer{ctx, std::size(array)};
  verglas::copy(ctx, array, buffer);
  return buffer;
}

/// A copy on the host. It waits for the device.
template <class Array>
std::vector<detail::ValueOf<Array>> download(const Context& ctx, const Array& array) {
  std::vector<detail::ValueOf<Array>> vector(std::size(array));
  verglas::copy(ctx, array, vector);
  return vector;
}

}  // namespace verglas
