// Fixed-width unsigned integers: exponents, plain scalars, and the storage of field elements.
#pragma once

#include <cstdint>

#include "verglas/base/annotations.hpp"
#include "verglas/base/bits.hpp"

namespace verglas {

namespace detail {
__extension__ using DoubleWord = unsigned __int128;
__extension__ using SignedDoubleWord = __int128;
}  // namespace detail

/// An integer of `Words` little-endian 64-bit words. Arithmetic wraps, and runs in variable time.
template <int Words>
struct UInt {
  static constexpr int word_count = Words;
  static constexpr int bit_count = 64 * Words;

  std::uint64_t word[Words];

  /// The value zero-extended or truncated to another width.
  template <int OtherWords>
  VERGLAS_HD constexpr UInt<OtherWords> resized() const {
    UInt<OtherWords> result{};
    for (int i = 0; i < Words && i < OtherWords; ++i) result.word[i] = word[i];
    return result;
  }

  VERGLAS_INLINE constexpr bool is_zero() const { return *this == UInt{}; }

  /// Bit `index`, which must be below bit_count.
  VERGLAS_HD constexpr bool bit(int index) const { return (word[index / 64] >> (index % 64) & 1) != 0; }

  /// Bits [first, first + count), for count below 64. Bits past the top read as zero.
  VERGLAS_HD constexpr std::uint64_t bits(int first, int count) const {
    const int index = first / 64;
    const int shift = first % 64;
    const std::uint64_t low = index < Words ? word[index] >> shift : 0;
    const std::uint64_t high = index + 1 < Words ? word[index + 1] << 1 << (63 - shift) : 0;
    return (low | high) & detail::low_bits(count);
  }

  /// The number of bits needed to write the value; 0 for 0.
  VERGLAS_HD constexpr int bit_length() const {
    int length = 0;
    VERGLAS_UNROLL
    for (int i = 0; i < Words; ++i) {
      if (word[i] != 0) length = 64 * i + detail::bit_length(word[i]);
    }
    return length;
  }

  /// The number of low zero bits; bit_count for 0.
  VERGLAS_HD constexpr int trailing_zeros() const {
    int count = 0;
    while (count < bit_count && !bit(count)) ++count;
    return count;
  }

  /// Adds `other` and returns the carry.
  VERGLAS_INLINE constexpr bool add_with_carry(const UInt& other) {
    detail::DoubleWord sum = 0;
    VERGLAS_UNROLL
    for (int i = 0; i < Words; ++i) {
      sum = (sum >> 64) + word[i] + other.word[i];
      word[i] = static_cast<std::uint64_t>(sum);
    }
    return sum >> 64 != 0;
  }

  /// Subtracts `other` and returns the borrow.
  VERGLAS_INLINE constexpr bool subtract_with_borrow(const UInt& other) {
    detail::SignedDoubleWord difference = 0;
    VERGLAS_UNROLL
    for (int i = 0; i < Words; ++i) {
      difference = (difference >> 64) + word[i] - other.word[i];
      word[i] = static_cast<std::uint64_t>(difference);
    }
    return difference < 0;
  }

  /// Replaces the value by value * factor + addend, and returns the word that overflowed.
  VERGLAS_HD constexpr std::uint64_t multiply_add(std::uint64_t factor, std::uint64_t addend) {
    for (std::uint64_t& w : word) {
      const detail::DoubleWord sum = detail::DoubleWord{w} * factor + addend;
      w = static_cast<std::uint64_t>(sum);
      addend = static_cast<std::uint64_t>(sum >> 64);
    }
    return addend;
  }

  /// Divides by a nonzero `divisor` and returns the remainder.
  VERGLAS_HD constexpr std::uint64_t divide(std::uint64_t divisor) {
    std::uint64_t remainder = 0;
    for (int i = Words - 1; i >= 0; --i) {
      const detail::DoubleWord dividend = detail::DoubleWord{remainder} << 64 | word[i];
      word[i] = static_cast<std::uint64_t>(dividend / divisor);
      remainder = static_cast<std::uint64_t>(dividend % divisor);
    }
    return remainder;
  }

  friend VERGLAS_INLINE constexpr UInt operator+(UInt a, const UInt& b) {
    a.add_with_carry(b);
    return a;
  }

  friend VERGLAS_INLINE constexpr UInt operator-(UInt a, const UInt& b) {
    a.subtract_with_borrow(b);
    return a;
  }

  /// Shifts take any count from 0; bit_count and above give zero.
  friend VERGLAS_HD constexpr UInt operator<<(const UInt& a, int count) {
    UInt result{};
    for (int to = count / 64, from = 0; to < Words; ++to, ++from) {
      result.word[to] = a.word[from] << (count % 64);
      if (from > 0) result.word[to] |= a.word[from - 1] >> 1 >> (63 - count % 64);
    }
    return result;
  }

  friend VERGLAS_HD constexpr UInt operator>>(const UInt& a, int count) {
    UInt result{};
    for (int to = 0, from = count / 64; from < Words; ++to, ++from) {
      result.word[to] = a.word[from] >> (count % 64);
      if (from + 1 < Words) result.word[to] |= a.word[from + 1] << 1 << (63 - count % 64);
    }
    return result;
  }

  friend VERGLAS_INLINE constexpr bool operator==(const UInt& a, const UInt& b) {
    std::uint64_t difference = 0;
    VERGLAS_UNROLL
    for (int i = 0; i < Words; ++i) difference |= a.word[i] ^ b.word[i];
    return difference == 0;
  }

  friend VERGLAS_INLINE constexpr bool operator<(UInt a, const UInt& b) { return a.subtract_with_borrow(b); }
  friend VERGLAS_INLINE constexpr bool operator>(const UInt& a, const UInt& b) { return b < a; }
  friend VERGLAS_INLINE constexpr bool operator<=(const UInt& a, const UInt& b) { return !(b < a); }
  friend VERGLAS_INLINE constexpr bool operator>=(const UInt& a, const UInt& b) { return !(a < b); }
};

/// The whole product, which cannot overflow.
template <int A, int B>
VERGLAS_HD constexpr UInt<A + B> wide_product(const UInt<A>& a, const UInt<B>& b) {
  UInt<A + B> product{};
  VERGLAS_UNROLL
  for (int i = 0; i < A; ++i) {
    detail::DoubleWord sum = 0;
    VERGLAS_UNROLL
    for (int j = 0; j < B; ++j) {
      sum = (sum >> 64) + product.word[i + j] + detail::DoubleWord{a.word[i]} * b.word[j];
      product.word[i + j] = static_cast<std::uint64_t>(sum);
    }
    product.word[i + B] = static_cast<std::uint64_t>(sum >> 64);
  }
  return product;
}

}  // namespace verglas
