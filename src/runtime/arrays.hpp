// Gives a call's functors its arrays, wherever the caller keeps them.
#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/pieces.hpp"
#include "runtime/residence.hpp"
#include "runtime/strided.hpp"
#include "verglas/runtime/buffer.hpp"
#include "verglas/runtime/detail/call.hpp"

namespace verglas::detail {

/// For a batch that is resident.
template <class T>
Strided<T> strided(const Batch<T>& batch) {
  return {batch.elements().data(), batch.element_stride(), batch.vector_stride()};
}

template <class T>
Strided<T> strided(const View<T>& array) {
  return {array.data(), array.stride()};
}

enum class Aliasing {
  none,        ///< The output overlaps no input.
  same_array,  ///< It may also be an input, element for element.
  any,
};

/// A Call with outputs. Declare those, then the inputs, then do the work, then `finish`. On a card, host
/// arrays go through copies, which last as long as this does.
class ArrayCall {
 public:
  ArrayCall(const Context& ctx, const char* name, Aliasing aliasing);
  ArrayCall(const ArrayCall&) = delete;
  ArrayCall& operator=(const ArrayCall&) = delete;
  ~ArrayCall();

  /// These two give views, for work that makes further calls.
  template <class T>
  View<T> resident_output(const View<T>& array, const char* argument, Layout layout = Layout::rows) {
    return placed(array, add_output(array, layout, argument));
  }

  template <class T>
  View<const T> resident_input(const View<const T>& array, const char* argument,
                               Layout layout = Layout::rows) {
    return placed(array, add_input(array, layout, argument));
  }

  template <class T>
  Batch<T> resident_output(const Batch<T>& batch, const char* argument) {
    return {resident_output(batch.elements(), argument, batch.layout()), batch.count(), batch.layout()};
  }

  template <class T>
  Batch<const T> resident_input(const Batch<const T>& batch, const char* argument) {
    return {resident_input(batch.elements(), argument, batch.layout()), batch.count(), batch.layout()};
  }

  /// These two take a View or a Batch, and give a Strided.
  template <class Array>
  auto output(const Array& array, const char* argument = "the output") {
    return strided(resident_output(array, argument));
  }

  template <class Array>
  auto input(const Array& array, const char* argument) {
    return strided(resident_input(array, argument));
  }

  template <class T>
  View<T> scratch(std::size_t count) {
    Allocation& allocation = reserve(count, sizeof(T));
    return {static_cast<T*>(allocation.data()), count, allocation.location()};
  }

  /// Refuses an argument that is not as long as the output.
  void require_length(const char* argument, std::size_t length, std::size_t output_length) const;

  void finish() const;

  const Context& ctx() const { return ctx_; }
  const Call& call() const { return call_; }

 private:
  struct Output {
    Bytes bytes;
    Layout layout;
    const char* argument;
    Allocation* copy;
  };

  template <class T>
  static View<T> placed(const View<T>& array, Allocation* copy) {
    return copy == nullptr ? array : View<T>{static_cast<T*>(copy->data()), array.size(), copy->location()};
  }

  /// These return the resident copy, or null if the array needs none.
  Allocation* add_output(const Bytes& bytes, Layout layout, const char* argument);
  Allocation* add_input(const Bytes& bytes, Layout layout, const char* argument);
  Allocation* room_for_copy(const Bytes& bytes);
  Allocation& reserve(std::size_t count, std::size_t width);

  const Context& ctx_;
  Call call_;
  const char* name_;
  Aliasing aliasing_;
  std::vector<Output> outputs_;
  std::vector<std::unique_ptr<Allocation>> scratch_;
};

struct NamedArray {
  Bytes bytes;
  const char* name;
};

using MaybeArray = std::optional<NamedArray>;

/// Whether there is room for an ArrayCall on these arrays, with `scratch_bytes` beside. If not, it makes that
/// call's checks, which no piece could make alone.
bool fits_whole(const Context& ctx, const char* name, const Bytes& output,
                std::initializer_list<MaybeArray> inputs, Aliasing aliasing, std::size_t scratch_bytes);

/// For a call whose output i depends on input i alone, and takes `scratch_each`. Unless that fits whole, it
/// runs `work` in pieces and returns true.
bool mapped_in_pieces(const Context& ctx, const char* name, const Bytes& output,
                      std::initializer_list<MaybeArray> inputs, std::size_t scratch_each,
                      const std::function<void(const Context&, Range)>& work);

}  // namespace verglas::detail
