// The objects behind handles. A call shares each object that it uses, so closing never pulls one from under
// it.
#pragma once

#include <memory>
#include <utility>

#include "capi/types.hpp"
#include "verglas/runtime/context.hpp"

namespace verglas::capi {

enum class Kind {
  context,
  buffer,
  sparse_matrix,
  domain,
  bases,
  fixed_base,
  polynomial,
  permutation,
  hasher,
  sponges,
  tree,
  verifier,
  openings,
  kzg_setup,
  kzg_verifier,
  ethereum_setup,
  groth16_prover,
  groth16_verifier,
  plonky2_prover,
  graph,
};

struct Object {
  Kind kind;
  verglas_type type;  ///< Of its elements, or 0. With the kind, it fixes the class of `value`.
  std::shared_ptr<void> value;

  template <class T>
  T& as() const {
    return *static_cast<T*>(value.get());
  }
};

verglas_handle open_handle(Object object);
/// Throws if the handle is not open.
Object object_of(verglas_handle handle, const char* argument);
/// Throws also if it is of another kind.
Object object_of(verglas_handle handle, Kind kind);

template <class T>
verglas_handle open_handle(Kind kind, verglas_type type, T value) {
  return open_handle({kind, type, std::make_shared<T>(std::move(value))});
}

/// A copy of an object of one kind and type.
template <class T>
T value_of(verglas_handle handle, Kind kind, verglas_type type, const char* argument) {
  const Object object = object_of(handle, kind);
  require_type(argument, object.type, type);
  return object.as<T>();
}

/// Calls use(object) for a handle that names a Class<C>, for any curve with a pairing.
template <template <class> class Class, class Use>
void with_object(verglas_handle handle, Kind kind, const Use& use) {
  const Object object = object_of(handle, kind);
  with_curve(object.type, "the object", [&]<class C>() { use(object.as<const Class<C>>()); });
}

Context context_of(verglas_context handle);

}  // namespace verglas::capi
