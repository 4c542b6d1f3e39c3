// Turns functions and structs of the C interface into Python's, by their signatures alone.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>
#include <verglas.h>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace verglas::python {

namespace nb = nanobind;

[[noreturn]] inline void raise(std::int32_t code, nb::handle message) {
  const nb::object error = nb::module_::import_("verglas._errors").attr("error_of")(code, message);
  PyErr_SetObject(error.type().ptr(), error.ptr());
  throw nb::python_error{};
}

/// Runs without the GIL, and raises a failure as the package's exception.
template <class... Parameters>
void call(verglas_status (*function)(Parameters...), std::type_identity_t<Parameters>... arguments) {
  std::unique_ptr<verglas_failure, void (*)(verglas_status)> failure{nullptr, verglas_status_free};
  {
    const nb::gil_scoped_release released;
    failure.reset(function(arguments...));
  }
  if (failure) raise(verglas_status_code(failure.get()), nb::bytes{verglas_status_message(failure.get())});
}

/// What Python passes for a parameter of type T, and how it is read.
template <class T>
struct Input {
  using Python = T;
  static T read(T given) { return given; }
};

template <std::integral T>
struct Input<T> {
  using Python = nb::handle;
  static T read(nb::handle given) {
    const nb::object integer = nb::steal(PyNumber_Index(given.ptr()));
    if (!integer.is_valid()) throw nb::python_error{};
    T value{};
    if (nb::try_cast(nb::int_{integer}, value)) return value;
    using Limits = std::numeric_limits<T>;
    raise(VERGLAS_INVALID_ARGUMENT,
          nb::str{"{} is not from {} to {}"}.format(integer, Limits::min(), Limits::max()).attr("encode")());
  }
};

/// Empty bytes are null.
template <class T>
  requires std::same_as<T, void> || std::same_as<T, std::uint8_t>
struct Input<const T*> {
  using Python = const nb::bytes&;
  static const T* read(Python given) {
    return given.size() == 0 ? nullptr : static_cast<const T*>(given.data());
  }
};

template <>
struct Input<void*> {
  using Python = nb::bytearray&;
  static void* read(Python given) { return given.data(); }
};

template <class T>
  requires std::same_as<T, verglas_array> || std::same_as<T, verglas_matrix_shape>
struct Input<const T*> {
  using Python = const std::vector<T>&;
  static const T* read(Python given) { return given.data(); }
};

template <class T>
constexpr bool is_result = false;
template <class T>
constexpr bool is_result<T*> = !std::is_const_v<T> && !std::is_void_v<T>;

template <class T>
concept Growing = requires(T value) { value.size; };

template <class T>
T blank() {
  T value{};
  if constexpr (Growing<T>) value.size = sizeof value;
  return value;
}

template <class... Parameters, std::size_t... in, std::size_t... out>
auto adapted(verglas_status (*function)(Parameters...), std::index_sequence<in...> /*inputs*/,
             std::index_sequence<out...> /*results*/) {
  using All = std::tuple<Parameters...>;
  return [function](typename Input<std::tuple_element_t<in, All>>::Python... given) {
    [[maybe_unused]] auto results =
        std::make_tuple(blank<std::remove_pointer_t<std::tuple_element_t<sizeof...(in) + out, All>>>()...);
    call(function, Input<std::tuple_element_t<in, All>>::read(given)..., &std::get<out>(results)...);
    if constexpr (sizeof...(out) == 1) {
      return std::get<0>(results);
    } else if constexpr (sizeof...(out) > 1) {
      return results;
    }
  };
}

/// The function's last parameters, which it writes through, become what Python's returns.
template <class... Parameters>
void bind_function(nb::module_& module, const char* name, verglas_status (*function)(Parameters...)) {
  constexpr auto results = (std::size_t{0} + ... + std::size_t{is_result<Parameters>});
  module.def(name, adapted(function, std::make_index_sequence<sizeof...(Parameters) - results>{},
                           std::make_index_sequence<results>{}));
}

/// Its constructor takes the members in order, but for the `size` of a struct that can grow.
template <class Struct, class... Members>
void bind_struct(nb::module_& module, const char* name) {
  nb::class_<Struct>{module, name}.def("__init__",
                                       [](Struct* self, typename Input<Members>::Python... given) {
                                         if constexpr (Growing<Struct>) {
                                           new (self) Struct{sizeof(Struct), Input<Members>::read(given)...};
                                         } else {
                                           new (self) Struct{Input<Members>::read(given)...};
                                         }
                                       });
}

}  // namespace verglas::python
