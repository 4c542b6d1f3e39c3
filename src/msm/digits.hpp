// From a stored scalar to the signed digits that choose its buckets.
#pragma once

#include <cstdint>

#include "verglas/base/bits.hpp"
#include "verglas/field/uint.hpp"

namespace verglas::detail {

template <int Words>
struct SignedInteger {
  UInt<Words> magnitude;
  bool negative;
};

/// How the scalars of one call are stored and bounded.
template <class F>
struct ScalarFormat {
  using Integer = typename F::Integer;

  bool montgomery;
  int bound_bits;  ///< Higher bits are ignored. At most Integer::bit_count.

  /// Every magnitude is below 2^(signed_bits - 1).
  VERGLAS_HD int signed_bits() const { return lesser(bound_bits + 1, int{F::bit_count}); }

  /// The representative nearest zero, so that r - 1 costs as little as 1, and no digit carries out of the
  /// top.
  VERGLAS_HD SignedInteger<Integer::word_count> read(const Integer& stored) const {
    Integer value = montgomery ? F::from_montgomery(stored).integer() : stored;
    VERGLAS_UNROLL
    for (int i = 0; i < Integer::word_count; ++i) {
      if (bound_bits < 64 * (i + 1)) value.word[i] &= low_bits(greater(bound_bits - 64 * i, 0));
    }
    if (value >= F::modulus()) value = F{value}.integer();
    const Integer complement = F::modulus() - value;
    const bool negative = complement < value;
    return {negative ? complement : value, negative};
  }
};

/// The digit of a window of `width` bits, given with the bit below it.
VERGLAS_INLINE std::int32_t booth_digit(std::int32_t bits, int width) {
  return (bits >> 1) + (bits & 1) - (bits >> width << width);
}

/// Booth's digit for bits [first, first + width): in [-2^(width - 1), 2^(width - 1)], for width in [1, 30].
/// It reads the bit below instead of taking a carry, so windows are independent and may differ in width. The
/// digits of windows that tile the bits, times 2^first, sum to the magnitude if the top bit is clear.
template <int Words>
VERGLAS_INLINE std::int32_t signed_digit(const UInt<Words>& magnitude, int first, int width) {
  const auto bits = static_cast<std::int32_t>(first == 0 ? magnitude.bits(0, width) << 1
                                                         : magnitude.bits(first - 1, width + 1));
  return booth_digit(bits, width);
}

/// Cuts the bits of a scalar into `copies` spans, one for each multiple of a point that the table holds, and
/// every span alike into `windows` of nearly equal width. The spans share the buckets of each window.
struct WindowLayout {
  int copies;
  int span_bits;
  int windows;

  /// The fewest windows of at most `max_width` bits, for a table whose copies are `table_span_bits` apart.
  static WindowLayout covering(int signed_bits, int table_span_bits, int max_width) {
    const int span_bits = lesser(signed_bits, table_span_bits);
    return {divide_up(signed_bits, span_bits), span_bits, divide_up(span_bits, max_width)};
  }

  /// Within a span. Window `windows` starts at its end.
  VERGLAS_HD int first_bit(int window) const { return window * span_bits / windows; }
  VERGLAS_HD int width(int window) const { return first_bit(window + 1) - first_bit(window); }
  VERGLAS_HD int max_width() const { return divide_up(span_bits, windows); }
};

}  // namespace verglas::detail
