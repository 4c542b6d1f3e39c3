// Checks a verglas_array, and gives it a C++ type.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "capi/handles.hpp"
#include "verglas/runtime/detail/bytes.hpp"
#include "verglas/runtime/view.hpp"

namespace verglas::capi {

/// What a buffer's handle names.
struct Region {
  View<std::byte> bytes;
  bool read_only;
  std::shared_ptr<const void> keeper;
};

/// Opens a read-only buffer on elements that `keeper` keeps alive, and returns them as an array in it.
verglas_array shared_array(verglas_type type, const detail::Bytes& elements,
                           std::shared_ptr<const void> keeper);

enum class Access { read, write };

/// An argument that lies within its buffer, if it has one, and keeps that alive.
class Array {
 public:
  Array(const verglas_array& array, const char* argument, Access access = Access::read);

  verglas_type type() const { return array_.type; }
  const char* argument() const { return argument_; }
  std::size_t vectors() const { return array_.vectors; }
  Layout layout() const { return array_.layout == VERGLAS_COLUMNS ? Layout::columns : Layout::rows; }
  bool repeated() const { return array_.layout == VERGLAS_REPEATED; }
  bool on_host() const { return location_.memory == Memory::host; }
  /// Its elements, whatever their type and however many vectors they are.
  detail::Bytes bytes() const;

  /// Each throws unless the elements have the type `expected`.
  template <class T>
  Batch<T> batch(verglas_type expected = type_of<T>) const {
    require_type(argument_, type(), expected);
    return {{static_cast<T*>(array_.data), array_.length, location_, array_.stride}, vectors(), layout()};
  }

  template <class T>
  View<T> view(verglas_type expected = type_of<T>) const {
    require_one_vector();
    return batch<T>(expected).elements();
  }

  template <class T>
  std::span<T> span() const {
    require_contiguous_on_host();
    return {view<T>().data(), array_.length};
  }

  template <class T>
  std::span<T> exactly(std::size_t length) const {
    require(array_.length == length, argument_, " must have ", length, " elements, not ", array_.length);
    return span<T>();
  }

  void require_one_vector() const;
  void require_contiguous_on_host() const;

 private:
  verglas_array array_;  ///< With `data` at the first element, and its defaults filled in.
  const char* argument_;
  Location location_;
  std::shared_ptr<const void> keeper_;
};

inline Array output(const verglas_array& array, const char* argument = "the output") {
  return {array, argument, Access::write};
}

}  // namespace verglas::capi
