// The little arithmetic that hashing needs on elements whose field is known only at run time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "verglas/base/annotations.hpp"
#include "verglas/hash/detail/erased.hpp"

namespace verglas::detail {

/// An element of any field, as stored or as a plain value. Words past the field's are zero.
struct AnyElement {
  std::uint64_t word[ElementType::max_words]{};

  VERGLAS_INLINE const std::byte* bytes() const { return reinterpret_cast<const std::byte*>(word); }
};

/// These may alias words of any size. On a card, the address must be aligned to a T.
template <class T>
VERGLAS_INLINE T read_word(const std::byte* from) {
#ifdef __CUDA_ARCH__
  from = static_cast<const std::byte*>(__builtin_assume_aligned(from, sizeof(T)));
#endif
  T word;
  memcpy(&word, from, sizeof word);
  return word;
}

template <class T>
VERGLAS_INLINE void write_word(std::byte* to, T word) {
#ifdef __CUDA_ARCH__
  to = static_cast<std::byte*>(__builtin_assume_aligned(to, sizeof(T)));
#endif
  memcpy(to, &word, sizeof word);
}

VERGLAS_INLINE std::uint32_t swap_bytes(std::uint32_t word) {
#ifdef __CUDA_ARCH__
  return __byte_perm(word, 0, 0x0123);
#else
  return __builtin_bswap32(word);
#endif
}

VERGLAS_INLINE std::uint64_t swap_bytes(std::uint64_t word) {
  return std::uint64_t{swap_bytes(static_cast<std::uint32_t>(word))} << 32 |
         swap_bytes(static_cast<std::uint32_t>(word >> 32));
}

class AnyField {
  __extension__ using Wide = unsigned __int128;

 public:
  VERGLAS_INLINE explicit AnyField(const ElementType& type) : type_{type}, words_{(type.size + 7) / 8} {}

  /// Reduces a word that another library left unreduced.
  VERGLAS_HD AnyElement read(const std::byte* from) const {
    AnyElement x;
    if (type_.size == 4) {
      x.word[0] = read_word<std::uint32_t>(from);
    } else {
      VERGLAS_NO_UNROLL
      for (unsigned i = 0; i < words_; ++i) x.word[i] = read_word<std::uint64_t>(from + 8 * i);
    }
    if (words_ == 1 && x.word[0] >= type_.modulus[0]) x.word[0] -= type_.modulus[0];
    return x;
  }

  VERGLAS_HD void write(std::byte* to, const AnyElement& x) const {
    if (type_.size == 4) return write_word(to, static_cast<std::uint32_t>(x.word[0]));
    VERGLAS_NO_UNROLL
    for (unsigned i = 0; i < words_; ++i) write_word(to + 8 * i, x.word[i]);
  }

  VERGLAS_HD AnyElement add(AnyElement a, const AnyElement& b) const {
    const std::uint64_t carry = add_multiple(a, b.word, 1);
    return reduce_once(a, carry);
  }

  /// The plain value of a stored form.
  VERGLAS_HD AnyElement value(const AnyElement& stored) const {
    return type_.montgomery ? divide_by_r(stored, 0) : stored;
  }

  /// The stored form of a value below the modulus.
  VERGLAS_HD AnyElement stored(std::uint64_t value) const {
    if (!type_.montgomery) return {{value}};
    AnyElement product;
    const std::uint64_t top = add_multiple(product, type_.r, value);
    return divide_by_r(product, top);
  }

 private:
  /// x += y factor. Returns the word that is carried out.
  VERGLAS_HD std::uint64_t add_multiple(AnyElement& x, const std::uint64_t* y, std::uint64_t factor) const {
    std::uint64_t carry = 0;
    VERGLAS_NO_UNROLL
    for (unsigned i = 0; i < words_; ++i) {
      const Wide sum = Wide{y[i]} * factor + x.word[i] + carry;
      x.word[i] = static_cast<std::uint64_t>(sum);
      carry = static_cast<std::uint64_t>(sum >> 64);
    }
    return carry;
  }

  /// For x, with one more word `top`, below twice the modulus.
  VERGLAS_HD AnyElement reduce_once(const AnyElement& x, std::uint64_t top) const {
    AnyElement difference;
    std::uint64_t borrow = 0;
    VERGLAS_NO_UNROLL
    for (unsigned i = 0; i < words_; ++i) {
      const Wide step = Wide{x.word[i]} - type_.modulus[i] - borrow;
      difference.word[i] = static_cast<std::uint64_t>(step);
      borrow = static_cast<std::uint64_t>(step >> 127);
    }
    return borrow > top ? x : difference;
  }

  /// Montgomery's reduction of x, with one more word `top`, below R times the modulus.
  VERGLAS_HD AnyElement divide_by_r(AnyElement x, std::uint64_t top) const {
    if (type_.size == 4) {  // Here R is 2^32, and a step divides by 2^64.
      top = x.word[0] >> 32;
      x.word[0] <<= 32;
    }
    VERGLAS_NO_UNROLL
    for (unsigned step = 0; step < words_; ++step) {
      const Wide high = Wide{top} + add_multiple(x, type_.modulus, x.word[0] * type_.inverse);
      VERGLAS_NO_UNROLL
      for (unsigned i = 0; i + 1 < words_; ++i) x.word[i] = x.word[i + 1];
      x.word[words_ - 1] = static_cast<std::uint64_t>(high);
      top = static_cast<std::uint64_t>(high >> 64);
    }
    return reduce_once(x, top);
  }

  const ElementType& type_;
  unsigned words_;
};

}  // namespace verglas::detail
