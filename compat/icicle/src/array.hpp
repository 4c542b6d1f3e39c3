// Types, arrays and handles of the C interface, with its failures as exceptions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "verglas.h"
#include "verglas/base/error.hpp"

namespace verglas::icicle {

using detail::require;

/// Frees a failure, and throws it as an Error.
void check(verglas_status status);

template <class T>
T& non_null(T* pointer, const char* argument) {
  if (pointer == nullptr) detail::fail(ErrorCode::invalid_argument, argument, " is null");
  return *pointer;
}

/// Refuses a negative number.
std::size_t count_of(int value, const char* argument);
/// Refuses a product that no array could be as long as.
std::size_t times(std::size_t a, std::size_t b);

/// The last copy closes the handle.
using Handle = std::shared_ptr<const verglas_handle>;

Handle owned(verglas_handle handle);

/// The handle that create(arguments..., &handle) returns.
template <class Create, class... Arguments>
Handle open(Create create, const Arguments&... arguments) {
  verglas_handle handle = 0;
  check(create(arguments..., &handle));
  return owned(handle);
}

struct Type : verglas_type_info {
  verglas_type as_stored;
  verglas_type as_integers;

  bool modulus_bit(std::size_t index) const;
  std::size_t modulus_bits() const;

  /// By Verglas's name for it. It lasts as long as the process.
  static const Type& named(const std::string& name);
};

/// Verglas reads it as Montgomery forms. Linear maps give the same words on standard forms, so only other
/// work converts.
struct Array : verglas_array {
  const Type* element;
  Handle keeper;  ///< Of the memory, if that is scratch.

  /// The same words as integers.
  Array standard() const;
  Array as_bytes() const;
  Array slice(std::size_t first, std::size_t count) const;
  Array batch(std::size_t count, std::uint32_t order = VERGLAS_ROWS) const;
  /// Its one element, at every index.
  Array repeated() const { return batch(1, VERGLAS_REPEATED); }
  /// The elements in each vector.
  std::size_t width() const { return length / vectors; }
};

}  // namespace verglas::icicle
