// Views of arrays that know where their memory lives, and batches of equally long vectors.
#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include "verglas/base/error.hpp"

namespace verglas {

namespace detail {
class Allocation;
}

enum class Memory { host, pinned, device };

struct Location {
  Memory memory = Memory::host;
  int device_index = 0;  ///< The card, for Memory::device.
  /// Set for the library's own buffers, which are freed only after their last use on any stream.
  detail::Allocation* allocation = nullptr;
};

/// `size` elements, `stride` elements apart. It owns nothing. Buffers, vectors, arrays and spans convert to
/// it.
template <class T>
class View {
 public:
  using value_type = std::remove_const_t<T>;

  View() = default;

  View(T* data, std::size_t size, Location location = {}, std::size_t stride = 1)
      : data_{data}, size_{size}, stride_{stride}, location_{location} {
    detail::require(data != nullptr || size == 0, "view: a null pointer cannot have ", size, " elements");
    detail::require(stride > 0, "view: the stride must be at least 1");
  }

  template <class Owner>
    requires requires(Owner& owner) {
      { owner.view().data() } -> std::convertible_to<T*>;
    }
  View(Owner&& owner)
      : View{owner.view().data(), owner.size(), owner.view().location(), owner.view().stride()} {}

  template <class Range>
    requires(std::constructible_from<std::span<T>, Range> && !requires(Range& range) { range.view(); })
  View(Range&& range) : View{std::data(range), std::size(range)} {}

  T* data() const { return data_; }
  std::size_t size() const { return size_; }
  std::size_t stride() const { return stride_; }
  bool empty() const { return size_ == 0; }
  const Location& location() const { return location_; }
  View view() const { return *this; }

  /// Elements first, first + step, and so on: `count` of them.
  View slice(std::size_t first, std::size_t count, std::size_t step = 1) const {
    const bool inside =
        count == 0 ? first <= size_ : first < size_ && step > 0 && count - 1 <= (size_ - 1 - first) / step;
    detail::require(inside, "slice: ", count, " elements from index ", first, " in steps of ", step,
                    " do not lie within ", size_);
    return {count == 0 ? data_ : data_ + first * stride_, count, location_, count > 1 ? stride_ * step : 1};
  }

  View first(std::size_t count) const { return slice(0, count); }

 private:
  T* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t stride_ = 1;
  Location location_;
};

namespace detail {

/// The type of the elements of anything that converts to a View, const if they are.
template <class Array>
using ElementOf = std::remove_pointer_t<decltype(std::data(std::declval<Array&>()))>;

template <class Array>
using ValueOf = std::remove_const_t<ElementOf<Array>>;

/// Keeps a parameter out of template deduction, so that its argument may convert.
template <class T>
using Converted = std::type_identity_t<T>;

}  // namespace detail

template <class Array>
View<detail::ElementOf<Array>> view(Array&& array) {
  return array;
}

/// Device memory that the caller allocated. It must be aligned to 16 bytes, and outlive the work on it.
template <class T>
View<T> device_view(T* data, std::size_t size, int device_index = 0) {
  return {data, size, {.memory = Memory::device, .device_index = device_index}};
}

enum class Layout {
  rows,     ///< Each vector is contiguous, and they follow one another.
  columns,  ///< The vectors are the columns of a row-major matrix.
};

/// `count` vectors of one length that fill a view. A single array converts to a batch of one.
template <class T>
class Batch {
 public:
  Batch(View<T> elements, std::size_t count, Layout layout)
      : elements_{elements}, count_{count}, layout_{count == 1 ? Layout::rows : layout} {
    detail::require(count == 0 ? elements.empty() : elements.size() % count == 0, "batch: ", elements.size(),
                    " elements do not divide into ", count, " vectors");
  }

  template <std::convertible_to<View<T>> Array>
  Batch(Array&& array) : Batch{View<T>(array), 1, Layout::rows} {}

  template <class Mutable>
    requires std::same_as<const Mutable, T>
  Batch(const Batch<Mutable>& other) : Batch{other.elements(), other.count(), other.layout()} {}

  const View<T>& elements() const { return elements_; }
  std::size_t count() const { return count_; }
  std::size_t length() const { return count_ == 0 ? 0 : elements_.size() / count_; }
  Layout layout() const { return layout_; }

  /// Element i of vector v is at elements().data()[v * vector_stride() + i * element_stride()].
  std::size_t vector_stride() const { return elements_.stride() * (layout_ == Layout::rows ? length() : 1); }
  std::size_t element_stride() const { return elements_.stride() * (layout_ == Layout::rows ? 1 : count_); }

  View<T> operator[](std::size_t vector) const {
    detail::require(vector < count_, "batch: there is no vector ", vector, " among ", count_);
    if (layout_ == Layout::rows || elements_.empty()) return elements_.slice(vector * length(), length());
    return elements_.slice(vector, length(), count_);
  }

 private:
  View<T> elements_;
  std::size_t count_;
  Layout layout_;
};

namespace detail {

template <class Array>
struct FieldOfArray {};

template <class Array>
  requires requires { typename ValueOf<Array>; }
struct FieldOfArray<Array> {
  using type = ValueOf<Array>;
};

template <class T>
struct FieldOfArray<Batch<T>> {
  using type = std::remove_const_t<T>;
};

/// The element type of an array or a Batch.
template <class Array>
using FieldOf = typename FieldOfArray<std::remove_cvref_t<Array>>::type;

}  // namespace detail

/// An array as `count` vectors, one after another.
template <class Array>
Batch<detail::ElementOf<Array>> rows(Array&& array, std::size_t count) {
  return {view(array), count, Layout::rows};
}

/// An array as the `count` columns of a row-major matrix.
template <class Array>
Batch<detail::ElementOf<Array>> columns(Array&& array, std::size_t count) {
  return {view(array), count, Layout::columns};
}

}  // namespace verglas
