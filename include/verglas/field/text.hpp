// Integers and field elements as text. Numbers are decimal, or hex after 0x, in either letter case.
#pragma once

#include <algorithm>
#include <cstdint>
#include <ostream>
#include <string>
#include <string_view>

#include "verglas/base/error.hpp"
#include "verglas/field/traits.hpp"
#include "verglas/field/uint.hpp"

namespace verglas {

namespace detail {

/// Quotes a user's text in a message: shortened, and with unprintable bytes escaped.
struct Quoted {
  std::string_view text;

  friend std::ostream& operator<<(std::ostream& out, Quoted quoted) {
    constexpr std::size_t longest = 120;
    constexpr std::string_view hex = "0123456789abcdef";
    out << '\'';
    for (const char c : quoted.text.substr(0, longest)) {
      const auto byte = static_cast<unsigned char>(c);
      if (byte >= ' ' && byte <= '~') {
        out << c;
      } else {
        out << "\\x" << hex[byte / 16] << hex[byte % 16];
      }
    }
    return out << (quoted.text.size() > longest ? "...'" : "'");
  }
};

/// Calls visit(scale, value) for runs of digits, most significant first: number = number * scale + value.
template <class Visit>
constexpr void read_digits(std::string_view text, Visit visit) {
  const bool hex = text.starts_with("0x") || text.starts_with("0X");
  const std::uint64_t base = hex ? 16 : 10;
  const std::string_view digits = text.substr(hex ? 2 : 0);
  require(!digits.empty(), Quoted{text}, " has no digits");

  constexpr std::size_t run = 15;
  for (std::size_t first = 0; first < digits.size(); first += run) {
    std::uint64_t scale = 1;
    std::uint64_t value = 0;
    for (const char c : digits.substr(first, run)) {
      const int letter = c | 0x20;
      const int digit = c >= '0' && c <= '9'             ? c - '0'
                        : letter >= 'a' && letter <= 'f' ? letter - 'a' + 10
                                                         : 16;
      require(static_cast<std::uint64_t>(digit) < base, Quoted{text},
              " is not an unsigned decimal or 0x hex number");
      scale *= base;
      value = value * base + static_cast<std::uint64_t>(digit);
    }
    visit(scale, value);
  }
}

}  // namespace detail

/// Throws if `text` is not a number or does not fit.
template <int Words>
constexpr UInt<Words> parse_integer(std::string_view text) {
  UInt<Words> number{};
  detail::read_digits(text, [&](std::uint64_t scale, std::uint64_t value) {
    detail::require(number.multiply_add(scale, value) == 0, detail::Quoted{text}, " does not fit in ",
                    64 * Words, " bits");
  });
  return number;
}

/// Throws unless `text` is a number below the modulus.
template <class F>
constexpr F parse(std::string_view text) {
  const auto number = parse_integer<F::Integer::word_count>(text);
  detail::require(number < F::modulus(), detail::Quoted{text}, " is not below the modulus");
  return F{number};
}

/// Reads a number of any length modulo p.
template <class F>
constexpr F parse_reduced(std::string_view text) {
  F number{};
  detail::read_digits(
      text, [&](std::uint64_t scale, std::uint64_t value) { number = number * F{scale} + F{value}; });
  return number;
}

/// `0x` and lower-case digits, with no leading zeros.
template <int Words>
std::string to_hex(const UInt<Words>& number) {
  std::string text = "0x";
  for (int digit = std::max(number.bit_length() - 1, 0) / 4; digit >= 0; --digit) {
    text += "0123456789abcdef"[number.bits(4 * digit, 4)];
  }
  return text;
}

template <int Words>
std::string to_decimal(UInt<Words> number) {
  std::string text;
  do {
    text += static_cast<char>('0' + number.divide(10));
  } while (!number.is_zero());
  return {text.rbegin(), text.rend()};
}

template <FieldOfPrimeOrder F>
std::string to_hex(const F& element) {
  return to_hex(element.integer());
}

template <FieldOfPrimeOrder F>
std::string to_decimal(const F& element) {
  return to_decimal(element.integer());
}

template <int Words>
std::ostream& operator<<(std::ostream& out, const UInt<Words>& number) {
  return out << to_hex(number);
}

template <FieldOfPrimeOrder F>
std::ostream& operator<<(std::ostream& out, const F& element) {
  return out << to_hex(element);
}

/// The coefficients from the constant up, with spaces between.
template <ExtensionField F>
std::ostream& operator<<(std::ostream& out, const F& element) {
  for (int i = 0; i < F::degree; ++i) out << (i == 0 ? "" : " ") << element[i];
  return out;
}

}  // namespace verglas
