// The text of trusted_setup.txt: the two counts, then compressed points in hex.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace verglas::detail {

/// Each list is its points' bytes, end to end. They have not been decoded.
struct SetupText {
  static constexpr std::size_t g1_count = 4096;
  static constexpr std::size_t g2_count = 65;
  static constexpr std::size_t g1_bytes = 48;
  static constexpr std::size_t g2_bytes = 96;

  /// Items are apart by white space, commas or semicolons, may be quoted, and may start with 0x.
  explicit SetupText(std::string_view text);

  std::vector<std::uint8_t> lagrange;  ///< In natural order.
  std::vector<std::uint8_t> g2_powers;
  std::vector<std::uint8_t> monomial;  ///< Empty in the files from before EIP-7594.
};

}  // namespace verglas::detail
