// Eight 64-bit words in an AVX-512 register. Its portable twin is tests/lanes/portable_words.hpp.
#pragma once

#include <immintrin.h>

#include <cstdint>

#include "lanes/one_lane.hpp"
#include "lanes/target.hpp"

VERGLAS_BEGIN_LANE_CODE

// Many intrinsics are in their masked forms only because GCC 12 warns about its own unmasked ones.
struct alignas(64) IfmaWords {
  __m512i bits;

  VERGLAS_INLINE static IfmaWords all(std::uint64_t word) {
    return {_mm512_set1_epi64(static_cast<long long>(word))};
  }

  /// Lane i of `even` and `odd` is the two words that lie `offset` words into *at[i].
  template <class T>
  VERGLAS_INLINE static void load_pairs(const T* const* at, int offset, IfmaWords& even, IfmaWords& odd) {
    const __m512i first = load_alternate(at, offset);
    const __m512i second = load_alternate(at + 1, offset);
    even.bits = _mm512_maskz_unpacklo_epi64(every_lane, first, second);
    odd.bits = _mm512_maskz_unpackhi_epi64(every_lane, first, second);
  }

  template <class T>
  VERGLAS_INLINE static void store_pairs(T* const* at, int offset, IfmaWords even, IfmaWords odd) {
    store_alternate(at, offset, _mm512_maskz_unpacklo_epi64(every_lane, even.bits, odd.bits));
    store_alternate(at + 1, offset, _mm512_maskz_unpackhi_epi64(every_lane, even.bits, odd.bits));
  }

  VERGLAS_INLINE IfmaWords operator+(IfmaWords other) const { return {_mm512_add_epi64(bits, other.bits)}; }
  VERGLAS_INLINE IfmaWords operator-(IfmaWords other) const { return {_mm512_sub_epi64(bits, other.bits)}; }
  VERGLAS_INLINE IfmaWords operator&(IfmaWords other) const { return {bits & other.bits}; }
  VERGLAS_INLINE IfmaWords operator|(IfmaWords other) const { return {bits | other.bits}; }

  VERGLAS_INLINE IfmaWords operator<<(int count) const {
    return {_mm512_maskz_slli_epi64(every_lane, bits, static_cast<std::uint8_t>(count))};
  }

  VERGLAS_INLINE IfmaWords operator>>(int count) const {
    return {_mm512_maskz_srli_epi64(every_lane, bits, static_cast<std::uint8_t>(count))};
  }

  /// A right shift that keeps the sign.
  VERGLAS_INLINE IfmaWords floor_shifted(int count) const { return {bits >> count}; }

  /// Adds the low or the high 52 bits of the product of the low 52 bits of a and b.
  VERGLAS_INLINE IfmaWords plus_low(IfmaWords a, IfmaWords b) const {
    return {_mm512_madd52lo_epu64(bits, a.bits, b.bits)};
  }

  VERGLAS_INLINE IfmaWords plus_high(IfmaWords a, IfmaWords b) const {
    return {_mm512_madd52hi_epu64(bits, a.bits, b.bits)};
  }

  VERGLAS_INLINE LaneMask zeros() const { return _mm512_testn_epi64_mask(bits, bits); }
  VERGLAS_INLINE LaneMask negatives() const { return _mm512_cmplt_epi64_mask(bits, _mm512_setzero_si512()); }

  VERGLAS_INLINE IfmaWords replaced(LaneMask mask, IfmaWords chosen) const {
    return {_mm512_mask_mov_epi64(bits, static_cast<__mmask8>(mask), chosen.bits)};
  }

 private:
  static constexpr __mmask8 every_lane = 0xff;

  template <class T>
  VERGLAS_INLINE static __m128i load_pair(const T* element, int offset) {
    return _mm_loadu_si128(
        reinterpret_cast<const __m128i_u*>(reinterpret_cast<const std::uint64_t*>(element) + offset));
  }

  template <int Quarter, class T>
  VERGLAS_INLINE static void store_pair(T* element, int offset, __m512i pairs) {
    _mm_storeu_si128(reinterpret_cast<__m128i_u*>(reinterpret_cast<std::uint64_t*>(element) + offset),
                     _mm512_maskz_extracti32x4_epi32(every_lane, pairs, Quarter));
  }

  /// A pair from each of at[0], at[2], at[4] and at[6].
  template <class T>
  VERGLAS_INLINE static __m512i load_alternate(const T* const* at, int offset) {
    __m512i pairs = _mm512_maskz_broadcast_i32x4(0xffff, load_pair(at[0], offset));
    pairs = _mm512_inserti32x4(pairs, load_pair(at[2], offset), 1);
    pairs = _mm512_inserti32x4(pairs, load_pair(at[4], offset), 2);
    return _mm512_inserti32x4(pairs, load_pair(at[6], offset), 3);
  }

  template <class T>
  VERGLAS_INLINE static void store_alternate(T* const* at, int offset, __m512i pairs) {
    store_pair<0>(at[0], offset, pairs);
    store_pair<1>(at[2], offset, pairs);
    store_pair<2>(at[4], offset, pairs);
    store_pair<3>(at[6], offset, pairs);
  }
};

VERGLAS_END_LANE_CODE
