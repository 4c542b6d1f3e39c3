// Scalars in radix 8, with digits that are Eisenstein integers.
//
// The endomorphism acts on the group as w, a cube root of unity, so a split scalar is a + b w. The six units
// +-1, +-w and +-w^2 multiply a point almost for free, and up to units there are only 11 nonzero residues
// modulo 8. So a table of 11 points serves one addition for every three doublings, where a signed window on
// each half needs one for every two.
#pragma once

#include <cstdint>

#include "msm/digits.hpp"

namespace verglas::detail {

/// w^turns, or its negative.
struct Unit {
  std::uint8_t turns;
  bool negative;
};

/// It can be copied into a kernel.
class EisensteinDigits {
 public:
  static constexpr int window_bits = 3;
  static constexpr int entry_count = 11;

  /// Zero, or a unit times an entry of the table.
  struct Digit {
    std::uint8_t code;

    VERGLAS_INLINE constexpr bool is_zero() const { return code == 0; }
    VERGLAS_INLINE constexpr int entry() const { return code / 8 - 1; }
    VERGLAS_INLINE constexpr Unit unit() const {
      return {static_cast<std::uint8_t>(code / 2 % 4), code % 2 != 0};
    }
  };

  /// a + b w.
  struct Number {
    int a;
    int b;

    constexpr Number times(Unit unit) const {
      Number result = unit.negative ? Number{-a, -b} : *this;
      for (int i = 0; i < unit.turns; ++i) result = {-result.b, result.a - result.b};
      return result;
    }

    friend bool operator==(const Number&, const Number&) = default;
  };

  /// Each differs from the one before by a unit, so that one addition of a point with the same z makes it.
  static constexpr Number entries[entry_count] = {{1, 0}, {2, 0}, {2, 1}, {3, 1}, {3, 0}, {4, 0},
                                                  {4, 1}, {4, 2}, {3, 2}, {4, 3}, {5, 3}};

  constexpr EisensteinDigits() {
    Number step = entries[0];
    for (int entry = 0; entry < entry_count; ++entry) {
      const Number previous_step = step;
      if (entry > 0)
        step = {entries[entry].a - entries[entry - 1].a, entries[entry].b - entries[entry - 1].b};
      for (int code = 0; code < 6; ++code) {
        const Digit digit{static_cast<std::uint8_t>(8 * (entry + 1) + code)};
        const Number value = entries[entry].times(digit.unit());
        residues_[residue(value.a, value.b)] = {static_cast<std::int8_t>(value.a),
                                                static_cast<std::int8_t>(value.b), digit};
        if (previous_step.times(digit.unit()) == step) bends_[entry] = digit.unit();
      }
    }
  }

  /// The step to this entry, over the step to the one before.
  VERGLAS_INLINE Unit bend(int entry) const { return bends_[entry]; }

  /// The most digits of halves whose magnitudes have `bits` bits.
  static constexpr int max_length(int bits) { return divide_up(bits, window_bits) + 1; }

  /// Writes the digits of a + b w from the lowest up, and returns how many there are.
  template <int Words>
  VERGLAS_HD int recode(const SignedInteger<Words>& a, const SignedInteger<Words>& b, Digit* digits) const {
    const int bits = greater(a.magnitude.bit_length(), b.magnitude.bit_length());
    const auto window = [](const SignedInteger<Words>& half, int first) {
      const auto value = static_cast<int>(half.magnitude.bits(first, window_bits));
      return half.negative ? -value : value;
    };
    // No digit has a part beyond 5, so no carry has one beyond 1. Such a carry is itself a digit.
    Number carry{};
    int length = 0;
    for (int first = 0; first < bits || carry.a != 0 || carry.b != 0; first += window_bits) {
      const Number low{window(a, first) + carry.a, window(b, first) + carry.b};
      const Residue chosen = residues_[residue(low.a, low.b)];
      digits[length++] = chosen.digit;
      carry = {(low.a - chosen.a) >> window_bits, (low.b - chosen.b) >> window_bits};
    }
    return length;
  }

 private:
  struct alignas(4) Residue {
    std::int8_t a;
    std::int8_t b;
    Digit digit;
  };

  VERGLAS_INLINE static constexpr int residue(int a, int b) { return (a & 7) * 8 + (b & 7); }

  Residue residues_[64]{};
  Unit bends_[entry_count]{};
};

}  // namespace verglas::detail
