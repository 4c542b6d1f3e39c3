// What the byte hashes ask of a word, which is an integer on a card and a vector of them on the CPU's lanes.
//
// Each hash reads its messages through a `Blocks`, which holds a block of bytes for each of them:
//
//     using Word32, Word64
//     unsigned fill(unsigned size)       reads the next bytes, zeroes the rest of `size`, and counts the
//     former bool done()                        whether the messages have ended void mark(unsigned at, byte
//     bits)  sets bits of one byte void load(Word (&words)[N])        the block's first words, little-endian
//     void store(const Word* words)      overwrites the first eight, to leave the digest
#pragma once

#include <concepts>
#include <cstdint>

#include "hash/elements.hpp"
#include "hash/unroll.hpp"
#include "lanes/target.hpp"

VERGLAS_BEGIN_LANE_CODE

template <class Word, class T>
VERGLAS_INLINE Word in_all_lanes(T value) {
  if constexpr (std::integral<Word>) {
    return value;
  } else {
    return Word::all(value);
  }
}

template <int Shift, class Word>
VERGLAS_INLINE Word rotated_right(Word x) {
  constexpr int bits = 8 * sizeof x;
  if constexpr (Shift == 0) {
    return x;
  } else if constexpr (!std::integral<Word>) {
    return x.template rotated_right<Shift>();
#ifdef __CUDA_ARCH__
  } else if constexpr (bits == 64) {
    const auto low = static_cast<std::uint32_t>(Shift < 32 ? x : x >> 32);
    const auto high = static_cast<std::uint32_t>(Shift < 32 ? x >> 32 : x);
    return Word{__funnelshift_r(high, low, Shift % 32)} << 32 | __funnelshift_r(low, high, Shift % 32);
#endif
  } else {
    return x >> Shift | x << (bits - Shift);
  }
}

template <class Word>
VERGLAS_INLINE Word byte_swapped(Word x) {
  if constexpr (std::integral<Word>) {
    return swap_bytes(x);
  } else {
    return x.byte_swapped();
  }
}

VERGLAS_END_LANE_CODE
