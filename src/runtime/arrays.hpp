// Gives a call's functors its arrays, wherever the caller keeps them.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <type_traits>
#include <vector>

#include "runtime/residence.hpp"
#include "runtime/wide_access.hpp"
#include "verglas/runtime/buffer.hpp"
#include "verglas/runtime/detail/call.hpp"

namespace verglas::detail {

/// A resident array or batch, as a functor sees it.
template <class T>
struct Strided {
  using Value = std::remove_const_t<T>;

  T* data = nullptr;
  std::size_t stride = 1;
  std::size_t vector_stride = 0;

  VERGLAS_INLINE Strided vector(std::size_t v) const { return {data + v * vector_stride, stride, 0}; }

  VERGLAS_INLINE Value operator[](std::size_t i) const {
    if constexpr (sizeof(T) % sizeof(Quad) == 0) {
      return load<Value>(data + i * stride);
    } else {
      return data[i * stride];
    }
  }

  VERGLAS_INLINE void set(std::size_t i, const Value& value) const {
    if constexpr (sizeof(T) % sizeof(Quad) == 0) {
      store(data + i * stride, value);
    } else {
      data[i * stride] = value;
    }
  }
};

enum class Aliasing {
  none,        ///< The output overlaps no input.
  same_array,  ///< It may also be an input, element for element.
  any,
};

/// A Call with one output. Declare the output, then the inputs, then do the work, then `finish`. On a card,
/// host arrays go through copies, which last as long as this does.
class ArrayCall {
 public:
  ArrayCall(const Context& ctx, const char* name, Aliasing aliasing)
      : ctx_{ctx}, call_{ctx, name}, name_{name}, aliasing_{aliasing} {}

  template <class T>
  Strided<T> output(const Batch<T>& batch) {
    call_.use(batch.elements(), "the output");
    output_ = batch.elements();
    output_layout_ = batch.layout();
    if (is_resident(ctx_, batch.elements())) return strided(batch);
    const View<T> staged = scratch<T>(batch.elements().size());
    staged_output_ = staged;
    return strided(Batch<T>{staged, batch.count(), batch.layout()});
  }

  template <class T>
  Strided<const T> input(const Batch<const T>& batch, const char* argument) {
    const Bytes bytes = batch.elements();
    call_.use(bytes, argument);
    if (output_ && aliasing_ != Aliasing::any && overlap(bytes, *output_)) {
      const bool same =
          bytes.data == output_->data && bytes.pitch == output_->pitch && batch.layout() == output_layout_;
      require(same && aliasing_ == Aliasing::same_array, name_, ": the output overlaps ", argument);
    }
    if (is_resident(ctx_, batch.elements())) return strided(batch);
    const View<T> staged = scratch<T>(bytes.count);
    verglas::copy(ctx_, batch.elements(), staged);
    return strided(Batch<const T>{staged, batch.count(), batch.layout()});
  }

  template <class T>
  Strided<T> output(const View<T>& array) {
    return output(Batch<T>{array});
  }

  template <class T>
  Strided<const T> input(const View<const T>& array, const char* argument) {
    return input(Batch<const T>{array}, argument);
  }

  template <class T>
  View<T> scratch(std::size_t count) {
    Allocation& allocation = *scratch_.emplace_back(allocate(ctx_, Memory::device, count, sizeof(T)));
    return {static_cast<T*>(allocation.data()), count, allocation.location()};
  }

  void finish() const {
    if (staged_output_ && output_) copy_bytes(ctx_, *staged_output_, *output_);
  }

  const Context& ctx() const { return ctx_; }
  const Call& call() const { return call_; }

 private:
  template <class T>
  static Strided<T> strided(const Batch<T>& batch) {
    return {batch.elements().data(), batch.element_stride(), batch.vector_stride()};
  }

  const Context& ctx_;
  Call call_;
  const char* name_;
  Aliasing aliasing_;
  std::optional<Bytes> output_;
  std::optional<Bytes> staged_output_;
  Layout output_layout_ = Layout::rows;
  std::vector<std::unique_ptr<Allocation>> scratch_;
};

}  // namespace verglas::detail
