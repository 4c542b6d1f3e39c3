// Modular inversion by the binary GCD of Bernstein and Yang, "Fast constant-time gcd computation and modular
// inversion" (2019), with delta starting at 1/2. It stops as soon as it is done, so it runs in variable time.
#pragma once

#include <cstdint>
#include <type_traits>

#include "verglas/field/detail/modulus.hpp"

namespace verglas::detail {

/// `Digit` is std::int32_t or std::int64_t. A round takes as many division steps as a digit has bits, less 2.
template <class M, class Digit>
class BinaryGcd {
  using Integer = typename M::Integer;
  using Unsigned = std::make_unsigned_t<Digit>;
  using Wide = std::conditional_t<sizeof(Digit) == 4, std::int64_t, SignedDoubleWord>;
  static constexpr int steps = 8 * sizeof(Digit) - 2;
  static constexpr int n = Integer::bit_count / steps + 1;
  static constexpr Digit mask = (Digit{1} << steps) - 1;

 public:
  /// R^2 / a mod p, which inverts in Montgomery form; 0 for 0.
  VERGLAS_OUTLINE static constexpr Integer invert(Integer a) {
    // Invariant: (d, e) a = (f, g) R^2 mod p, with d and e in (-2p, p).
    constexpr Integer r_squared = M::r_squared;
    Number f = modulus();
    Number g = split(a);
    Number d{};
    Number e = split(r_squared);
    int twice_delta = 1;
    while (!g.is_zero()) {
      const Matrix m = divide_steps(twice_delta, f.at[0], g.at[0]);
      transform(m, d, e, clearing_multiple(m.u, m.v, d, e), clearing_multiple(m.q, m.r, d, e));
      transform(m, f, g, 0, 0);
    }
    // f is now 1 or -1.
    scale_and_lift(d, 1);
    scale_and_lift(d, f.is_negative() ? -1 : 1);
    return join(d);
  }

 private:
  /// Digits of `steps` bits, of which the top one is signed.
  struct Number {
    Digit at[n];

    VERGLAS_INLINE constexpr bool is_negative() const { return at[n - 1] < 0; }

    VERGLAS_INLINE constexpr bool is_zero() const {
      Digit any = 0;
      VERGLAS_UNROLL
      for (int i = 0; i < n; ++i) any |= at[i];
      return any == 0;
    }
  };

  struct Matrix {
    Digit u, v, q, r;
  };

  /// The effect of a round on (f, g), times 2^steps. It depends on their lowest digits alone.
  VERGLAS_INLINE static constexpr Matrix divide_steps(int& twice_delta, Digit f, Digit g) {
    Matrix m{1, 0, 0, 1};
    VERGLAS_UNROLL
    for (int step = 0; step < steps; ++step) {
      const Digit odd = g & 1;
      const Digit positive = twice_delta > 0 ? 1 : 0;
      const bool swap = (odd & positive) != 0;
      const auto advance = [&](Digit& kept, Digit& reduced) {
        if constexpr (sizeof(Digit) == 4) {
          // On a card, a product and a selection take half the instructions of the masks.
          const Digit before = reduced;
          reduced += (swap ? -1 : odd) * kept;
          kept = swap ? before : kept;
        } else {
          const Digit swapping = -(odd & positive);
          reduced += ((kept ^ swapping) - swapping) & -odd;
          kept += reduced & swapping;
        }
      };
      advance(f, g);
      advance(m.u, m.q);
      advance(m.v, m.r);
      g >>= 1;
      m.u *= 2;
      m.v *= 2;
      twice_delta = 2 + (swap ? -twice_delta : twice_delta);
    }
    return m;
  }

  /// The multiple of p that makes (of_d d + of_e e) divisible by 2^steps and keeps the quotient in (-2p, p).
  VERGLAS_INLINE static constexpr Digit clearing_multiple(Digit of_d, Digit of_e, const Number& d,
                                                          const Number& e) {
    const Digit lift = (d.is_negative() ? of_d : 0) + (e.is_negative() ? of_e : 0);
    const Unsigned lowest = static_cast<Unsigned>(of_d) * static_cast<Unsigned>(d.at[0]) +
                            static_cast<Unsigned>(of_e) * static_cast<Unsigned>(e.at[0]);
    const Unsigned excess = static_cast<Unsigned>(lift) - lowest * static_cast<Unsigned>(M::negated_inverse);
    return lift - (static_cast<Digit>(excess) & mask);
  }

  /// (x, y) = (u x + v y + x_multiple p, q x + r y + y_multiple p) / 2^steps, which must be exact.
  VERGLAS_INLINE static constexpr void transform(const Matrix& m, Number& x, Number& y, Digit x_multiple,
                                                 Digit y_multiple) {
    const Number p = modulus();
    Wide x_sum = 0;
    Wide y_sum = 0;
    VERGLAS_UNROLL
    for (int i = 0; i < n; ++i) {
      x_sum += Wide{m.u} * x.at[i] + Wide{m.v} * y.at[i] + Wide{x_multiple} * p.at[i];
      y_sum += Wide{m.q} * x.at[i] + Wide{m.r} * y.at[i] + Wide{y_multiple} * p.at[i];
      if (i > 0) {
        x.at[i - 1] = static_cast<Digit>(x_sum) & mask;
        y.at[i - 1] = static_cast<Digit>(y_sum) & mask;
      }
      x_sum >>= steps;
      y_sum >>= steps;
    }
    x.at[n - 1] = static_cast<Digit>(x_sum);
    y.at[n - 1] = static_cast<Digit>(y_sum);
  }

  /// Multiplies by `sign`, and adds p if that was not seen to be positive: (-p, p) maps to [0, p).
  VERGLAS_INLINE static constexpr void scale_and_lift(Number& x, Digit sign) {
    const Number p = modulus();
    const bool lift = sign < 0 ? !x.is_negative() && !x.is_zero() : x.is_negative();
    Digit carry = 0;
    VERGLAS_UNROLL
    for (int i = 0; i < n; ++i) {
      carry += sign * x.at[i] + (lift ? p.at[i] : 0);
      x.at[i] = i < n - 1 ? carry & mask : carry;
      carry >>= steps;
    }
  }

  VERGLAS_INLINE static constexpr Number modulus() {
    constexpr Number p = split(M::p);
    return p;
  }

  VERGLAS_INLINE static constexpr Number split(const Integer& value) {
    Number number{};
    VERGLAS_UNROLL
    for (int i = 0; i < n; ++i) number.at[i] = static_cast<Digit>(value.bits(steps * i, steps));
    return number;
  }

  VERGLAS_INLINE static constexpr Integer join(const Number& number) {
    Integer value{};
    VERGLAS_UNROLL
    for (int i = 0; i < n; ++i) {
      const auto digit = static_cast<std::uint64_t>(number.at[i]);
      const int index = steps * i / 64;
      const int shift = steps * i % 64;
      if (index < M::words) value.word[index] |= digit << shift;
      if (index + 1 < M::words) value.word[index + 1] |= digit >> 1 >> (63 - shift);
    }
    return value;
  }
};

}  // namespace verglas::detail
