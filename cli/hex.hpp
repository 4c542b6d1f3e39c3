// Bytes as text.
#pragma once

#include <charconv>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "verglas/field/text.hpp"

namespace verglas::cli {

/// Two digits a byte, in either letter case, with or without 0x.
inline std::vector<std::uint8_t> parse_bytes(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with("0x") || text.starts_with("0X") ? 2 : 0);
  std::vector<std::uint8_t> bytes(digits.size() / 2);
  bool valid = digits.size() % 2 == 0;
  for (std::size_t i = 0; valid && i < bytes.size(); ++i) {
    const char* end = digits.data() + 2 * i + 2;
    valid = std::from_chars(end - 2, end, bytes[i], 16).ptr == end;
  }
  detail::require(valid, detail::Quoted{text}, " is not bytes in hex, with two digits each");
  return bytes;
}

/// With 0x.
inline std::string hex_of(std::span<const std::uint8_t> bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text = "0x";
  for (const std::uint8_t byte : bytes) text += {digits[byte / 16], digits[byte % 16]};
  return text;
}

}  // namespace verglas::cli
