// Eight integers side by side in radix 2^52, with arithmetic modulo a prime.
#pragma once

#include <cstdint>

#include "lanes/one_lane.hpp"
#include "lanes/target.hpp"
#include "verglas/base/bits.hpp"
#include "verglas/field/uint.hpp"

VERGLAS_BEGIN_LANE_CODE

/// Limbs are signed and may hold carries that have not been passed on; they are *tidy* if each lies in
/// [0, 2^52). Products divide by S = 2^(52 count), which is the field's R times 2^spare_bits.
template <class F, class Words>
struct Limbs {
  static constexpr int limb_bits = 52;
  static constexpr int words = F::Integer::word_count;
  static constexpr int count = 64 * words / limb_bits + 1;
  static constexpr int spare_bits = limb_bits * count - 64 * words;
  /// S / p, rounded down.
  static constexpr DoubleWord headroom =
      (DoubleWord{1} << (64 + spare_bits)) / (DoubleWord{F::modulus().word[words - 1]} + 1);
  static_assert(words >= 2, "words are loaded in pairs");
  static_assert(headroom < low_bits(limb_bits - 1), "the top limb must tell the quotient by p");

  Words limb[count];

  VERGLAS_INLINE static Limbs all(const typename F::Integer& value) {
    Limbs result;
    VERGLAS_UNROLL
    for (int i = 0; i < count; ++i) result.limb[i] = Words::all(value.bits(limb_bits * i, limb_bits));
    return result;
  }

  /// The stored forms of eight elements, tidy.
  VERGLAS_INLINE static Limbs load(const F* const* at) {
    Words word[words];
    VERGLAS_UNROLL
    for (int i = 0; i < words; i += 2) Words::load_pairs(at, pair(i), word[pair(i)], word[pair(i) + 1]);
    Limbs result;
    VERGLAS_UNROLL
    for (int i = 0; i < count; ++i) {
      const int index = limb_bits * i / 64;
      const int shift = limb_bits * i % 64;
      Words bits = shift == 0 ? word[index] : word[index] >> shift;
      if (shift + limb_bits > 64 && index + 1 < words) bits = bits | word[index + 1] << (64 - shift);
      result.limb[i] = bits & limb_mask();
    }
    return result;
  }

  /// For tidy limbs, below p.
  VERGLAS_INLINE void store(F* const* at) const {
    VERGLAS_UNROLL
    for (int i = 0; i < words; i += 2) Words::store_pairs(at, pair(i), word(pair(i)), word(pair(i) + 1));
  }

  VERGLAS_INLINE Limbs operator+(const Limbs& other) const {
    Limbs result;
    VERGLAS_UNROLL
    for (int i = 0; i < count; ++i) result.limb[i] = limb[i] + other.limb[i];
    return result;
  }

  VERGLAS_INLINE Limbs operator-(const Limbs& other) const {
    Limbs result;
    VERGLAS_UNROLL
    for (int i = 0; i < count; ++i) result.limb[i] = limb[i] - other.limb[i];
    return result;
  }

  template <int Multiple = 1>
  VERGLAS_INLINE static Limbs modulus() {
    Limbs result;
    VERGLAS_UNROLL
    for (int i = 0; i < count; ++i) result.limb[i] = Words::all(Multiple * modulus_limb(i));
    return result;
  }

  VERGLAS_INLINE Limbs replaced(LaneMask mask, const Limbs& chosen) const {
    Limbs result;
    VERGLAS_UNROLL
    for (int i = 0; i < count; ++i) result.limb[i] = limb[i].replaced(mask, chosen.limb[i]);
    return result;
  }

  /// The same value modulo S in the low 52 bits of the limbs, which is all that a product reads. The top limb
  /// has the value's sign.
  VERGLAS_INLINE Limbs carried() const {
    Limbs result = *this;
    VERGLAS_UNROLL
    for (int i = 1; i < count; ++i) result.limb[i] = limb[i] + result.limb[i - 1].floor_shifted(limb_bits);
    return result;
  }

  /// Tidy limbs times 2^bits, in the manner of `carried`.
  VERGLAS_INLINE Limbs shifted(int bits) const {
    Limbs result;
    result.limb[0] = limb[0] << bits;
    VERGLAS_UNROLL
    for (int i = 1; i < count; ++i) result.limb[i] = limb[i] << bits | limb[i - 1] >> (limb_bits - bits);
    return result;
  }

  /// Maps [-p, p) to [0, p), tidy.
  VERGLAS_INLINE Limbs lifted() const {
    const Limbs plain = carried();
    return plain.replaced(plain.limb[count - 1].negatives(), (*this + modulus()).carried()).masked();
  }

  /// Maps [0, 2p) to [0, p), tidy.
  VERGLAS_INLINE Limbs reduced_once() const {
    const Limbs lowered = (*this - modulus()).carried();
    return lowered.replaced(lowered.limb[count - 1].negatives(), carried()).masked();
  }

  /// Maps [0, S - p) to [0, p), tidy. The top limb gives the quotient, or one less.
  VERGLAS_INLINE Limbs reduced() const {
    const Words quotient = Words::all(0).plus_high(carried().limb[count - 1], Words::all(headroom));
    Limbs multiple;
    VERGLAS_UNROLL
    for (int i = 0; i < count; ++i) {
      multiple.limb[i] = Words::all(0).plus_low(quotient, Words::all(modulus_limb(i)));
      if (i > 0) multiple.limb[i] = multiple.limb[i].plus_high(quotient, Words::all(modulus_limb(i - 1)));
    }
    return (*this - multiple).reduced_once();
  }

  VERGLAS_INLINE static Words limb_mask() { return Words::all(low_bits(limb_bits)); }

  VERGLAS_INLINE static std::uint64_t modulus_limb(int i) {
    return F::Constants::p.bits(limb_bits * i, limb_bits);
  }

 private:
  /// Where the pair for word i starts. With an odd number of words, the last two pairs overlap.
  VERGLAS_INLINE static constexpr int pair(int i) { return lesser(i, words - 2); }

  VERGLAS_INLINE Limbs masked() const {
    Limbs result;
    VERGLAS_UNROLL
    for (int i = 0; i < count; ++i) result.limb[i] = limb[i] & limb_mask();
    return result;
  }

  VERGLAS_INLINE Words word(int index) const {
    const int i = 64 * index / limb_bits;
    const int shift = 64 * index % limb_bits;
    const Words low = (shift == 0 ? limb[i] : limb[i] >> shift) | limb[i + 1] << (limb_bits - shift);
    return 2 * limb_bits - shift < 64 ? low | limb[i + 2] << (2 * limb_bits - shift) : low;
  }
};

/// A sum of products of carried limbs, by columns.
template <class F, class Words>
class LimbProduct {
  using Number = Limbs<F, Words>;
  static constexpr int count = Number::count;

 public:
  VERGLAS_INLINE LimbProduct() {
    VERGLAS_UNROLL
    for (int i = 0; i < 2 * count; ++i) column_[i] = Words::all(0);
  }

  VERGLAS_INLINE LimbProduct(const Number& a, const Number& b) : LimbProduct{} { add(a, b); }

  /// a a, with each product of two different limbs taken once.
  VERGLAS_INLINE static LimbProduct square(const Number& a) {
    LimbProduct sum;
    VERGLAS_UNROLL
    for (int i = 0; i < count; ++i) {
      VERGLAS_UNROLL
      for (int j = i + 1; j < count; ++j) sum.add_at(i + j, a.limb[i], a.limb[j]);
    }
    VERGLAS_UNROLL
    for (int i = 1; i < 2 * count - 1; ++i) sum.column_[i] = sum.column_[i] + sum.column_[i];
    VERGLAS_UNROLL
    for (int i = 0; i < count; ++i) sum.add_at(2 * i, a.limb[i], a.limb[i]);
    return sum;
  }

  /// For tidy limbs.
  VERGLAS_INLINE void add(const Number& a) {
    VERGLAS_UNROLL
    for (int i = 0; i < count; ++i) column_[i] = column_[i] + a.limb[i];
  }

  VERGLAS_INLINE void add(const Number& a, const Number& b) {
    VERGLAS_UNROLL
    for (int i = 0; i < count; ++i) add_row(i, a.limb[i], b);
  }

  VERGLAS_INLINE void add_row(int first_column, const Words& limb, const Number& b) {
    VERGLAS_UNROLL
    for (int j = 0; j < count; ++j) add_at(first_column + j, limb, b.limb[j]);
  }

  /// A round of Montgomery's reduction: adds the multiple of p that clears the lowest column still in use.
  VERGLAS_INLINE void clear_column(int i) {
    const Words multiple = Words::all(0).plus_low(column_[i], Words::all(F::Constants::negated_inverse));
    // Clearing rounds the column up, so its carry needs no product.
    column_[i + 1] = column_[i + 1] + ((column_[i] + Number::limb_mask()) >> Number::limb_bits);
    column_[i + 1] = column_[i + 1].plus_high(multiple, Words::all(Number::modulus_limb(0)));
    VERGLAS_UNROLL
    for (int j = 1; j < count; ++j) {
      if (Number::modulus_limb(j) != 0) add_at(i + j, multiple, Words::all(Number::modulus_limb(j)));
    }
  }

  VERGLAS_INLINE Number from_column(int first) const {
    Number result;
    VERGLAS_UNROLL
    for (int i = 0; i < count; ++i) result.limb[i] = column_[first + i];
    return result;
  }

  /// The sum over S modulo p, in [0, p + sum / S).
  VERGLAS_INLINE Number divided() {
    VERGLAS_UNROLL
    for (int i = 0; i < count; ++i) clear_column(i);
    return from_column(count);
  }

 private:
  VERGLAS_INLINE void add_at(int i, const Words& a, const Words& b) {
    column_[i] = column_[i].plus_low(a, b);
    column_[i + 1] = column_[i + 1].plus_high(a, b);
  }

  Words column_[2 * count];
};

VERGLAS_END_LANE_CODE
