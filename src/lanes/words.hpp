// Vectors of 32- and 64-bit words, as wide as the registers of the file's LaneTarget.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "lanes/target.hpp"

#if defined(VERGLAS_AVX2_FILE) || defined(VERGLAS_AVX512_FILE)
#include <immintrin.h>
#endif

VERGLAS_BEGIN_LANE_CODE

constexpr std::size_t vector_bytes = lane_target == LaneTarget::avx2 ? 32 : 64;

/// Lanes of type T, whose arithmetic wraps. Memory needs no alignment, and may hold objects of any type.
template <class T>
struct alignas(vector_bytes) Words {
  using Word = T;
  // NOLINTNEXTLINE(modernize-use-using): GCC drops the attribute from an alias of a dependent type.
  typedef T Bits __attribute__((vector_size(vector_bytes)));

  static constexpr int count = vector_bytes / sizeof(T);
  static constexpr int word_bits = 8 * sizeof(T);

  Bits bits;

  VERGLAS_INLINE static Words all(T word) { return {Bits{} + word}; }

  /// Lane i is i.
  VERGLAS_INLINE static Words indices() { return from_sequence(std::make_integer_sequence<T, count>{}); }

  VERGLAS_INLINE static Words load(const void* from) { return {static_cast<const InMemory*>(from)->bits}; }
  VERGLAS_INLINE void store(void* to) const { static_cast<InMemory*>(to)->bits = bits; }

  /// These touch only the first `lanes` words, from none to all. The other lanes load as zero.
  VERGLAS_INLINE static Words load_first(const void* from, int lanes) {
#ifdef VERGLAS_AVX512_FILE
    return {Bits(_mm512_maskz_loadu_epi32(first_lanes(lanes), from))};
#elif defined(VERGLAS_AVX2_FILE)
    return {Bits(_mm256_maskload_epi32(static_cast<const int*>(from), first_lanes(lanes)))};
#else
    Words words{};
    std::memcpy(&words, from, static_cast<std::size_t>(lanes) * sizeof(T));
    return words;
#endif
  }

  VERGLAS_INLINE void store_first(void* to, int lanes) const {
#ifdef VERGLAS_AVX512_FILE
    _mm512_mask_storeu_epi32(to, first_lanes(lanes), __m512i(bits));
#elif defined(VERGLAS_AVX2_FILE)
    _mm256_maskstore_epi32(static_cast<int*>(to), first_lanes(lanes), __m256i(bits));
#else
    std::memcpy(to, this, static_cast<std::size_t>(lanes) * sizeof(T));
#endif
  }

  /// Lane i is the word `stride` i bytes after `first`. As above, only the first `lanes` are touched.
  VERGLAS_INLINE static Words gather(const void* first, std::size_t stride, int lanes = count) {
    T words[count] = {};
    const auto* from = static_cast<const std::byte*>(first);
    for (int i = 0; i < lanes; ++i)
      std::memcpy(&words[i], from + stride * static_cast<std::size_t>(i), sizeof(T));
    return load(words);
  }

  VERGLAS_INLINE void scatter(void* first, std::size_t stride, int lanes = count) const {
    T words[count];
    store(words);
    auto* to = static_cast<std::byte*>(first);
    for (int i = 0; i < lanes; ++i)
      std::memcpy(to + stride * static_cast<std::size_t>(i), &words[i], sizeof(T));
  }

  VERGLAS_INLINE T operator[](int lane) const { return bits[lane]; }

  /// The same words, which the compiler no longer knows. It would turn a product by them into slower shifts.
  VERGLAS_INLINE Words opaque() const {
    Bits hidden = bits;
    if constexpr (lane_target != LaneTarget::portable) asm("" : "+v"(hidden));
    return {hidden};
  }

  /// The same bytes, as words of another size.
  template <class U>
  VERGLAS_INLINE Words<U> as() const {
    return {typename Words<U>::Bits(bits)};
  }

  VERGLAS_INLINE Words operator+(Words other) const { return {bits + other.bits}; }
  VERGLAS_INLINE Words operator-(Words other) const { return {bits - other.bits}; }
  VERGLAS_INLINE Words operator*(Words other) const { return {bits * other.bits}; }
  VERGLAS_INLINE Words operator&(Words other) const { return {bits & other.bits}; }
  VERGLAS_INLINE Words operator|(Words other) const { return {bits | other.bits}; }
  VERGLAS_INLINE Words operator^(Words other) const { return {bits ^ other.bits}; }
  VERGLAS_INLINE Words operator~() const { return {~bits}; }
  VERGLAS_INLINE Words operator<<(int shift) const { return {bits << shift}; }
  VERGLAS_INLINE Words operator>>(int shift) const { return {bits >> shift}; }
  VERGLAS_INLINE Words& operator+=(Words other) { return *this = *this + other; }
  VERGLAS_INLINE Words& operator-=(Words other) { return *this = *this - other; }
  VERGLAS_INLINE Words& operator^=(Words other) { return *this = *this ^ other; }

  /// Lane i of the result is lane Pick(i) of these lanes followed by `other`'s.
  template <int (*Pick)(int)>
  VERGLAS_INLINE Words shuffled(Words other) const {
    return shuffle<Pick>(other, std::make_integer_sequence<int, count>{});
  }

  template <int (*Pick)(int)>
  VERGLAS_INLINE Words shuffled() const {
    return shuffled<Pick>(*this);
  }

  /// These rotate each word, by a Shift in [0, word_bits).
  template <int Shift>
  VERGLAS_INLINE Words rotated_right() const {
    if constexpr (Shift == 0) {
      return *this;
    } else if constexpr (lane_target == LaneTarget::avx2 && Shift % 8 == 0) {
      return as<std::uint8_t>().template shuffled<&rotated_byte<Shift / 8>>().template as<T>();
    } else {
      return {bits >> Shift | bits << (word_bits - Shift)};
    }
  }

  template <int Shift>
  VERGLAS_INLINE Words rotated_left() const {
    return rotated_right<(word_bits - Shift) % word_bits>();
  }

  /// Each word in the other endianness.
  VERGLAS_INLINE Words byte_swapped() const {
    return as<std::uint8_t>().template shuffled<&mirrored_byte>().template as<T>();
  }

 private:
  struct __attribute__((packed, may_alias)) InMemory {
    Bits bits;
  };

  static constexpr int word_bytes = sizeof(T);
  static constexpr int mirrored_byte(int byte) { return byte ^ (word_bytes - 1); }

  template <int Bytes>
  static constexpr int rotated_byte(int byte) {
    return byte - byte % word_bytes + (byte + Bytes) % word_bytes;
  }

  template <T... Lane>
  VERGLAS_INLINE static Words from_sequence(std::integer_sequence<T, Lane...> /*lanes*/) {
    return {Bits{Lane...}};
  }

  template <int (*Pick)(int), int... Lane>
  VERGLAS_INLINE Words shuffle(Words other, std::integer_sequence<int, Lane...> /*lanes*/) const {
    return {__builtin_shufflevector(bits, other.bits, std::integral_constant<int, Pick(Lane)>::value...)};
  }

  /// A mask of 32-bit lanes.
#ifdef VERGLAS_AVX512_FILE
  VERGLAS_INLINE static __mmask16 first_lanes(int lanes) {
    return static_cast<__mmask16>((1U << (lanes * word_bytes / 4)) - 1);
  }
#elif defined(VERGLAS_AVX2_FILE)
  VERGLAS_INLINE static __m256i first_lanes(int lanes) {
    return _mm256_cmpgt_epi32(_mm256_set1_epi32(lanes * word_bytes / 4),
                              _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
  }
#endif
};

using Words32 = Words<std::uint32_t>;
using Words64 = Words<std::uint64_t>;

// This has GCC lay the types out here, where it has the wide registers to pass them in.
static_assert(sizeof(Words<std::uint8_t>) == sizeof(Words32) && sizeof(Words32) == sizeof(Words64));

// The operations below are those that each target does best in its own way.

/// The 64-bit products of the words' low halves.
VERGLAS_INLINE Words64 low_halves_product(Words64 a, Words64 b) {
#ifdef VERGLAS_AVX512_FILE
  // The masked form, because GCC 12 warns about its own unmasked one.
  return {Words64::Bits(_mm512_maskz_mul_epu32(0xff, __m512i(a.bits), __m512i(b.bits)))};
#elif defined(VERGLAS_AVX2_FILE)
  return {Words64::Bits(_mm256_mul_epu32(__m256i(a.bits), __m256i(b.bits)))};
#else
  const Words64 low_half = Words64::all(0xffffffff);
  return (a & low_half) * (b & low_half);
#endif
}

/// Each word's high half in its low half. What the high half then holds is unspecified.
VERGLAS_INLINE Words64 high_halves_down(Words64 x) {
  // The floating-point shuffle leaves the shifter free, which shares a port with the multiplier.
#ifdef VERGLAS_AVX512_FILE
  return {Words64::Bits(_mm512_maskz_movehdup_ps(0xffff, __m512(x.bits)))};
#elif defined(VERGLAS_AVX2_FILE)
  return {Words64::Bits(_mm256_movehdup_ps(__m256(x.bits)))};
#else
  return x >> 32;
#endif
}

/// The high halves of `even` and `odd`, in the even and the odd lanes.
VERGLAS_INLINE Words32 high_halves(Words64 even, Words64 odd) {
#ifdef VERGLAS_AVX512_FILE
  return {Words32::Bits(_mm512_mask_movehdup_ps(__m512(odd.bits), 0x5555, __m512(even.bits)))};
#elif defined(VERGLAS_AVX2_FILE)
  return {Words32::Bits(_mm256_blend_epi32(__m256i(high_halves_down(even).bits), __m256i(odd.bits), 0xaa))};
#else
  return (even >> 32 | (odd & Words64::all(0xffffffff00000000))).as<std::uint32_t>();
#endif
}

/// The low halves of `even` and `odd`, in the even and the odd lanes.
VERGLAS_INLINE Words32 low_halves(Words64 even, Words64 odd) {
#ifdef VERGLAS_AVX512_FILE
  return {Words32::Bits(_mm512_mask_moveldup_ps(__m512(even.bits), 0xaaaa, __m512(odd.bits)))};
#elif defined(VERGLAS_AVX2_FILE)
  const auto raised = __m256i(_mm256_moveldup_ps(__m256(odd.bits)));
  return {Words32::Bits(_mm256_blend_epi32(__m256i(even.bits), raised, 0xaa))};
#else
  return ((even & Words64::all(0xffffffff)) | odd << 32).as<std::uint32_t>();
#endif
}

/// x + modulus where x, read as signed, is negative. It takes x in [-modulus, modulus), for a modulus below
/// 2^31.
VERGLAS_INLINE Words32 made_nonnegative(Words32 x, Words32 modulus) {
  if constexpr (lane_target == LaneTarget::portable) {
    return x + (modulus & (Words32{} - (x >> 31)));
  } else {
    const Words32::Bits raised = x.bits + modulus.bits;
    const Words32::Bits same = x.bits;
    return {raised < same ? raised : same};
  }
}

/// x - modulus where that is not negative. It takes x below twice the modulus, which is below 2^31.
VERGLAS_INLINE Words32 reduced_once(Words32 x, Words32 modulus) {
  if constexpr (lane_target == LaneTarget::portable) {
    return made_nonnegative(x - modulus, modulus);
  } else {
    const Words32::Bits lowered = x.bits - modulus.bits;
    const Words32::Bits same = x.bits;
    return {lowered < same ? lowered : same};
  }
}

/// 64-bit words in the form that the target compares. AVX2 compares only signed ones, so there the top bit is
/// flipped, and a chain of sums that stays in this form flips it only at its ends.
struct Ordered {
  Words64 form;

  VERGLAS_INLINE static Ordered of(Words64 words) { return {flipped(words)}; }
  VERGLAS_INLINE Words64 words() const { return flipped(form); }
  VERGLAS_INLINE Ordered operator+(Words64 other) const { return {form + other}; }
  VERGLAS_INLINE Ordered operator-(Words64 other) const { return {form - other}; }
  VERGLAS_INLINE Words64 operator-(Ordered other) const { return form - other.form; }

 private:
  VERGLAS_INLINE static Words64 flipped(Words64 x) {
    return lane_target == LaneTarget::avx2 ? x ^ Words64::all(std::uint64_t{1} << 63) : x;
  }
};

/// x + addend where a < b, and x elsewhere.
VERGLAS_INLINE Words64 plus_where_less(Words64 x, Words64 addend, Ordered a, Ordered b) {
#ifdef VERGLAS_AVX512_FILE
  return {a.form.bits < b.form.bits ? x.bits + addend.bits : x.bits};
#elif defined(VERGLAS_AVX2_FILE)
  return x + (addend & Words64{Words64::Bits(__m256i(a.form.bits) < __m256i(b.form.bits))});
#else
  const Words64 borrow = ((~a.form & b.form) | (~(a.form ^ b.form) & (a - b))) >> 63;
  return x + (addend & (Words64{} - borrow));
#endif
}

VERGLAS_INLINE Ordered plus_where_less(Ordered x, Words64 addend, Ordered a, Ordered b) {
  return {plus_where_less(x.form, addend, a, b)};
}

VERGLAS_INLINE Words64 plus_where_less(Words64 x, Words64 addend, Words64 a, Words64 b) {
  return plus_where_less(x, addend, Ordered::of(a), Ordered::of(b));
}

VERGLAS_END_LANE_CODE
