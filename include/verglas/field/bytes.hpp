// Integers and field elements as bytes. Elements are written as plain values, never in Montgomery form.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "verglas/base/error.hpp"
#include "verglas/field/traits.hpp"
#include "verglas/field/uint.hpp"

namespace verglas {

/// Takes any number of bytes, and throws if the value does not fit.
template <int Words>
constexpr UInt<Words> integer_from_bytes(std::span<const std::uint8_t> bytes, std::endian order) {
  UInt<Words> number{};
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const std::uint64_t byte = bytes[order == std::endian::little ? i : bytes.size() - 1 - i];
    if (i < sizeof number) {
      number.word[i / 8] |= byte << (i % 8 * 8);
    } else {
      detail::require(byte == 0, "bytes: the value does not fit in ", 64 * Words, " bits");
    }
  }
  return number;
}

/// Throws unless the value is below the modulus. To reduce instead, construct F from integer_from_bytes.
template <class F>
constexpr F from_bytes(std::span<const std::uint8_t> bytes, std::endian order) {
  const auto number = integer_from_bytes<F::Integer::word_count>(bytes, order);
  detail::require(number < F::modulus(), "bytes: the value is not below the modulus");
  return F{number};
}

namespace detail {

template <std::size_t Count, int Words>
constexpr std::array<std::uint8_t, Count> low_bytes(const UInt<Words>& number, std::endian order) {
  std::array<std::uint8_t, Count> bytes{};
  for (std::size_t i = 0; i < Count; ++i) {
    bytes[order == std::endian::little ? i : Count - 1 - i] =
        static_cast<std::uint8_t>(number.word[i / 8] >> (i % 8 * 8));
  }
  return bytes;
}

}  // namespace detail

template <int Words>
constexpr auto to_bytes(const UInt<Words>& number, std::endian order) {
  return detail::low_bytes<sizeof(UInt<Words>)>(number, order);
}

/// sizeof(F) bytes.
template <FieldOfPrimeOrder F>
constexpr auto to_bytes(const F& element, std::endian order) {
  return detail::low_bytes<sizeof(F)>(element.integer(), order);
}

}  // namespace verglas
