// Montgomery arithmetic on 64-bit words in plain C++: for constant expressions, and for any processor.
#pragma once

#include <cstdint>

#include "verglas/field/detail/modulus.hpp"

namespace verglas::detail {

/// Operands and results lie in [0, p) unless stated. Every other engine has this interface.
template <class M>
class WordArithmetic {
  using Integer = typename M::Integer;
  static constexpr int n = M::words;

 public:
  VERGLAS_INLINE static constexpr Integer add(Integer a, const Integer& b) {
    const bool carry = a.add_with_carry(b);
    return reduce_once(a, carry);
  }

  VERGLAS_INLINE static constexpr Integer subtract(Integer a, const Integer& b) {
    constexpr Integer p = M::p;
    const bool borrow = a.subtract_with_borrow(b);
    return a + select(borrow, p, Integer{});
  }

  /// a b / R. `a` may have any value.
  VERGLAS_INLINE static constexpr Integer multiply(const Integer& a, const Integer& b) {
    Total total{};
    VERGLAS_UNROLL
    for (int i = 0; i < n; ++i) {
      total.add_row(a.word[i], b);
      total.drop_word();
    }
    return total.reduced();
  }

  /// a a / R, with each product of two different words taken once.
  VERGLAS_INLINE static constexpr Integer square(const Integer& a) {
    UInt<2 * n> wide{};
    UInt<2 * n> diagonal{};
    VERGLAS_UNROLL
    for (int i = 0; i < n; ++i) {
      DoubleWord sum = 0;
      VERGLAS_UNROLL
      for (int j = i + 1; j < n; ++j) {
        sum = (sum >> 64) + wide.word[i + j] + DoubleWord{a.word[i]} * a.word[j];
        wide.word[i + j] = static_cast<std::uint64_t>(sum);
      }
      wide.word[i + n] = static_cast<std::uint64_t>(sum >> 64);
      sum = DoubleWord{a.word[i]} * a.word[i];
      diagonal.word[2 * i] = static_cast<std::uint64_t>(sum);
      diagonal.word[2 * i + 1] = static_cast<std::uint64_t>(sum >> 64);
    }
    wide = wide + wide + diagonal;

    Total total{wide.template resized<n>(), 0};
    Integer high{};
    VERGLAS_UNROLL
    for (int i = 0; i < n; ++i) {
      total.drop_word();
      high.word[i] = wide.word[n + i];
    }
    return add(total.low, high);
  }

  /// (a b + c d) / R, with one reduction where the modulus leaves room.
  VERGLAS_INLINE static constexpr Integer sum_of_products(const Integer& a, const Integer& b,
                                                          const Integer& c, const Integer& d) {
    if constexpr (M::headroom < 2) {
      return add(multiply(a, b), multiply(c, d));
    } else {
      Total total{};
      VERGLAS_UNROLL
      for (int i = 0; i < n; ++i) {
        total.add_row(a.word[i], b);
        total.add_row(c.word[i], d);
        total.drop_word();
      }
      return total.reduced();
    }
  }

 private:
  /// The running total of coarsely integrated operand scanning (Koc, Acar and Kaliski, 1996).
  struct Total {
    Integer low;
    DoubleWord high;

    VERGLAS_INLINE constexpr void add_row(std::uint64_t x, const Integer& y) {
      DoubleWord sum = 0;
      VERGLAS_UNROLL
      for (int j = 0; j < n; ++j) {
        sum = (sum >> 64) + low.word[j] + DoubleWord{x} * y.word[j];
        low.word[j] = static_cast<std::uint64_t>(sum);
      }
      high += sum >> 64;
    }

    /// Divides by 2^64 modulo p.
    VERGLAS_INLINE constexpr void drop_word() {
      constexpr Integer p = M::p;
      add_row(low.word[0] * M::negated_inverse, p);
      VERGLAS_UNROLL
      for (int j = 1; j < n; ++j) low.word[j - 1] = low.word[j];
      low.word[n - 1] = static_cast<std::uint64_t>(high);
      high >>= 64;
    }

    VERGLAS_INLINE constexpr Integer reduced() const { return reduce_once(low, high != 0); }
  };

  /// Without a branch, which would be mispredicted half of the time.
  VERGLAS_INLINE static constexpr Integer select(bool condition, const Integer& if_true, Integer otherwise) {
    const std::uint64_t mask = 0 - static_cast<std::uint64_t>(condition);
    VERGLAS_UNROLL
    for (int i = 0; i < n; ++i) otherwise.word[i] ^= (otherwise.word[i] ^ if_true.word[i]) & mask;
    return otherwise;
  }

  /// Maps low + carry R from [0, 2p) to [0, p).
  VERGLAS_INLINE static constexpr Integer reduce_once(const Integer& low, bool carry) {
    constexpr Integer p = M::p;
    Integer difference = low;
    const bool borrow = difference.subtract_with_borrow(p);
    return select(borrow && (M::headroom >= 2 || !carry), low, difference);
  }
};

}  // namespace verglas::detail
