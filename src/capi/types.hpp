// Numbers the element types of the build, and finds the C++ type behind a number.
#pragma once

#include <cstdint>
#include <type_traits>

#include "capi/boundary.hpp"
#include "verglas/build.hpp"
#include "verglas/curve/group.hpp"

namespace verglas::capi {

/// The length of the list if T is not in it.
template <class T, class... Listed>
constexpr std::uint32_t index_in(TypeList<Listed...> /*list*/) {
  std::uint32_t index = 0;
  static_cast<void>(((std::is_same_v<T, Listed> || (++index, false)) || ...));
  return index;
}

template <class G>
using PointKinds = TypeList<Affine<G>, Jacobian<G>, Xyzz<G>, Homogeneous<G>>;

/// Bytes and indices come first, then the fields, then each group's kinds of point. Each field and each kind
/// of point is followed by its plain twin.
inline constexpr verglas_type first_field = 3;
inline constexpr verglas_type first_point = first_field + 2 * index_in<void>(Fields{});

template <class T>
constexpr verglas_type number_of() {
  if constexpr (std::is_integral_v<T>) {
    return sizeof(T) == 1 ? 1 : 2;
  } else if constexpr (requires { typename T::Group; }) {
    using G = typename T::Group;
    return first_point + 8 * index_in<G>(Groups{}) + 2 * index_in<T>(PointKinds<G>{});
  } else {
    return first_field + 2 * index_in<T>(Fields{});
  }
}

template <class T>
inline constexpr verglas_type type_of = number_of<std::remove_const_t<T>>();

template <class T>
inline constexpr verglas_type plain_type_of = type_of<T> + 1;

/// Throws if there is no such type.
const verglas_type_info& described(verglas_type type);

[[noreturn]] void refuse_type(const char* argument, verglas_type type, const char* expected);
void require_type(const char* argument, verglas_type type, verglas_type expected);

/// Calls visit<T>() for the T of `List` that `type` numbers. `expected` describes the list in a refusal.
template <class List, class Visit>
void with_type(verglas_type type, const char* argument, const char* expected, const Visit& visit) {
  bool found = false;
  List::for_each([&]<class T>() {
    if (type != type_of<T>) return;
    found = true;
    visit.template operator()<T>();
  });
  if (!found) refuse_type(argument, type, expected);
}

template <class Visit>
void with_field(verglas_type type, const char* argument, const Visit& visit) {
  with_type<Fields>(type, argument, "a field", visit);
}

template <class Visit>
void with_prime_field(verglas_type type, const char* argument, const Visit& visit) {
  with_type<PrimeFields>(type, argument, "a prime field", visit);
}

/// Calls visit<C>() for the curve with a pairing whose scalars or points the type is.
template <class Visit>
void with_curve(verglas_type type, const char* argument, const Visit& visit) {
  bool found = false;
  PairingCurves::for_each([&]<class C>() {
    if (described(type).scalar != type_of<typename C::Fr>) return;
    found = true;
    visit.template operator()<C>();
  });
  if (!found) refuse_type(argument, type, "of a curve with a pairing");
}

/// Throws if there is none.
verglas_type type_named(const char* name);

/// Runs `work` if the field is in the build. Otherwise nothing that it calls need be linked.
template <class F, class Work>
void if_built(const Work& work) {
  if constexpr (index_in<F>(Fields{}) < index_in<void>(Fields{})) {
    work();
  } else {
    type_named(F::name);
  }
}

/// Calls visit<G>() for the group of any kind of point, plain or not.
template <class Visit>
void with_group(verglas_type type, const char* argument, const Visit& visit) {
  if (described(type).kind < VERGLAS_KIND_AFFINE) refuse_type(argument, type, "a point");
  Groups::for_each([&]<class G>() {
    if (type >= type_of<Affine<G>> && type <= plain_type_of<Homogeneous<G>>) visit.template operator()<G>();
  });
}

}  // namespace verglas::capi
