// Between C's conventions and the library's: statuses, pointers, and structs that can grow.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "verglas/base/error.hpp"
#include "verglas/capi/core.h"

namespace verglas::capi {

using detail::require;

/// The exception in flight, as a status.
verglas_status current_failure() noexcept;

/// Every entry point is one call of this.
template <class Body>
verglas_status guarded(const Body& body) noexcept {
  try {
    body();
    return nullptr;
  } catch (...) {
    return current_failure();
  }
}

[[noreturn]] void refuse_null(const char* argument);

template <class T>
T* non_null(T* pointer, const char* argument) {
  if (pointer == nullptr) refuse_null(argument);
  return pointer;
}

/// Stores what `make` returns, and calls it only if there is somewhere to store it.
template <class T, class Make>
verglas_status returning(T* result, const Make& make) noexcept {
  return guarded([&] {
    T& place = *non_null(result, "the result");
    place = static_cast<T>(make());
  });
}

template <class T>
std::span<T> span_of(T* data, std::uint64_t count, const char* argument) {
  return {count == 0 ? data : non_null(data, argument), count};
}

template <class T>
T element_at(const void* stored, const char* argument) {
  T element;
  std::memcpy(static_cast<void*>(&element), non_null(stored, argument), sizeof element);
  return element;
}

template <class T>
T element_or(const void* stored, const T& usual) {
  return stored == nullptr ? usual : element_at<T>(stored, "");
}

void require_choice(std::uint32_t value, std::size_t count, const char* argument);

/// The enumerator that a C constant numbers.
template <class Enum, std::size_t Count>
Enum choice(std::uint32_t value, const Enum (&choices)[Count], const char* argument) {
  require_choice(value, Count, argument);
  return choices[value];
}

void read_growing(const void* from, void* to, std::size_t known_size);
void write_growing(const void* from, void* to, std::size_t known_size);

/// The caller's options, with zeros for what it does not have.
template <class Options>
Options options_from(const Options* given) {
  Options options{};
  read_growing(given, &options, sizeof options);
  return options;
}

/// Fills as much of the caller's struct as it has from the one that `make` returns.
template <class Info, class Make>
verglas_status describing(Info* info, const Make& make) noexcept {
  return guarded([&] {
    const Info known = make();
    write_growing(&known, info, sizeof known);
  });
}

}  // namespace verglas::capi
