// What the hash and tree functions share. They work on the library's erased hashers, and check the types
// here.
#pragma once

#include <cstdint>
#include <vector>

#include "capi/arrays.hpp"
#include "verglas/capi/hash.h"
#include "verglas/hash.hpp"

namespace verglas::capi {

/// What a verglas_hasher names.
struct TypedHasher {
  detail::SharedHasher erased;
  verglas_type input;
  verglas_type digest;
};

inline TypedHasher hasher_of(verglas_hasher handle) {
  return object_of(handle, Kind::hasher).as<TypedHasher>();
}

/// Throws unless the array holds `type`, or an extension of it.
inline void require_made_of(const Array& array, verglas_type type) {
  const verglas_type_info& info = described(array.type());
  if (info.kind != VERGLAS_KIND_FIELD || info.plain != 0 || info.scalar != type) {
    require_type(array.argument(), array.type(), type);
  }
}

inline detail::Bytes bytes_of(const Array& array, verglas_type type) {
  require_type(array.argument(), array.type(), type);
  return array.bytes();
}

/// Batches of `type` or of extensions of it, kept alive.
class Batches {
 public:
  Batches(std::span<const verglas_array> arrays, verglas_type type, const char* argument,
          Access access = Access::read) {
    for (const verglas_array& given : arrays) {
      const Array& array = arrays_.emplace_back(given, argument, access);
      require_made_of(array, type);
      detail::Matrix& matrix =
          matrices_.emplace_back(Batch<std::byte>{View<std::byte>{}, array.vectors(), array.layout()});
      matrix.elements = array.bytes();
    }
  }

  std::span<const detail::Matrix> matrices() const { return matrices_; }

 private:
  std::vector<Array> arrays_;
  std::vector<detail::Matrix> matrices_;
};

}  // namespace verglas::capi
