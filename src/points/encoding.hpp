// Where each ecosystem puts x and the flags in a compressed point.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "verglas/points.hpp"

namespace verglas::detail {

/// Read from its least significant byte, an encoding is the coefficients of x from the constant up, each in
/// the fewest bytes, and then a byte more if the flags need it. The flags are the top bits of the last byte.
struct EncodingRule {
  int size;
  bool big_endian;
  /// Marks an odd y. Otherwise it marks the greater of y and -y, compared from the top coefficient down.
  bool marks_odd;
  std::uint8_t mask;
  std::uint8_t unmarked;
  std::uint8_t marked;
  std::uint8_t infinity;  ///< With x = 0.

  /// For coordinates of `degree` coefficients of `bits` bits. Throws if the encoding is not for the curve.
  static EncodingRule of(points::Encoding encoding, std::string_view curve, int bits, int degree);

  /// The offset of the byte of that significance.
  VERGLAS_INLINE std::size_t offset(int byte) const {
    return static_cast<std::size_t>(big_endian ? size - 1 - byte : byte);
  }
};

}  // namespace verglas::detail
