// The small fields' arithmetic on vectors of stored words. Each engine is the lane form of a WordField's.
//
// `reduce` takes any word that the field may store. The other functions take and return words below p, unless
// they say otherwise.
#pragma once

#include <cstdint>

#include "lanes/words.hpp"
#include "verglas/field/detail/goldilocks_arithmetic.hpp"
#include "verglas/field/detail/mersenne_arithmetic.hpp"
#include "verglas/field/detail/montgomery31.hpp"

// Without wide registers a product is long, so it is a call.
#if defined(VERGLAS_AVX2_FILE) || defined(VERGLAS_AVX512_FILE)
#define VERGLAS_LANE_PRODUCT VERGLAS_INLINE
#else
#define VERGLAS_LANE_PRODUCT VERGLAS_OUTLINE
#endif

VERGLAS_BEGIN_LANE_CODE

/// The 64-bit products of 32-bit lanes.
struct WideProducts {
  Words64 even;
  Words64 odd;

  VERGLAS_INLINE static WideProducts of(Words32 a, Words32 b) {
    const auto x = a.as<std::uint64_t>();
    const auto y = b.as<std::uint64_t>();
    return {low_halves_product(x, y), low_halves_product(high_halves_down(x), high_halves_down(y))};
  }

  VERGLAS_INLINE WideProducts operator+(WideProducts other) const {
    return {even + other.even, odd + other.odd};
  }

  VERGLAS_INLINE Words32 high() const { return high_halves(even, odd); }
  VERGLAS_INLINE Words32 low() const { return low_halves(even, odd); }
};

/// What all primes below 2^31 share.
template <std::uint32_t Modulus>
struct Lanes31 {
  VERGLAS_INLINE static Words32 p() { return Words32::all(Modulus); }
  /// For x below 2p.
  VERGLAS_INLINE static Words32 reduce_once(Words32 x) { return reduced_once(x, p()); }
  VERGLAS_INLINE static Words32 add(Words32 a, Words32 b) { return reduce_once(a + b); }
  VERGLAS_INLINE static Words32 subtract(Words32 a, Words32 b) { return made_nonnegative(a - b, p()); }
};

template <class Engine>
struct LaneEngine;

template <std::uint32_t Modulus>
struct LaneEngine<Montgomery31<Modulus>> : Lanes31<Modulus> {
  VERGLAS_INLINE static Words32 reduce(Words32 x) { return x; }

  /// x / 2^32, for x below p 2^32. That leaves room for the sum of two products.
  VERGLAS_INLINE static Words32 divide_by_r(WideProducts x) {
    const Words32 difference = high_halves(without_low_half(x.even), without_low_half(x.odd));
    return made_nonnegative(difference, Lanes31<Modulus>::p());
  }

  /// One of the two may be any word.
  VERGLAS_LANE_PRODUCT static Words32 multiply(Words32 a, Words32 b) {
    return divide_by_r(WideProducts::of(a, b));
  }

  VERGLAS_LANE_PRODUCT static Words32 sum_of_products(Words32 a, Words32 b, Words32 c, Words32 d) {
    return divide_by_r(WideProducts::of(a, b) + WideProducts::of(c, d));
  }

 private:
  /// x less the multiple of p that has the same low half.
  VERGLAS_INLINE static Words64 without_low_half(Words64 x) {
    const Words64 quotient = low_halves_product(x, Words64::all(Montgomery31<Modulus>::p_inverse));
    return x - low_halves_product(quotient, Words64::all(Modulus));
  }
};

template <>
struct LaneEngine<MersenneArithmetic> : Lanes31<MersenneArithmetic::p> {
  VERGLAS_INLINE static Words32 reduce(Words32 x) { return reduce_once(x); }

  /// Either may be p. The halves of 2 a b are the bits of a b from 31 up, and twice those below.
  VERGLAS_LANE_PRODUCT static Words32 multiply(Words32 a, Words32 b) {
    const auto doubled = WideProducts::of(a + a, b);
    return reduce_once(doubled.high() + (doubled.low() >> 1));
  }

  VERGLAS_INLINE static Words32 sum_of_products(Words32 a, Words32 b, Words32 c, Words32 d) {
    return add(multiply(a, b), multiply(c, d));
  }
};

/// The `loose` functions return any word, and a parameter named `any` takes one.
template <>
struct LaneEngine<GoldilocksArithmetic> {
  struct DoubleWords {
    Words64 low;
    Words64 high;
  };

  VERGLAS_INLINE static Words64 p() { return Words64::all(GoldilocksArithmetic::p); }
  /// 2^32 - 1: what a carry out of the word is worth, and the mask of its low half.
  VERGLAS_INLINE static Words64 wrap() { return Words64::all(GoldilocksArithmetic::wrap); }

  VERGLAS_INLINE static Words64 reduce(Words64 any) {
    return plus_where_less(any, wrap(), Words64::all(GoldilocksArithmetic::p - 1), any);
  }

  VERGLAS_INLINE static Words64 add(Words64 a, Words64 b) { return subtract(a, p() - b); }

  /// `b` may be p. If `a` is any word, so is the result.
  VERGLAS_INLINE static Words64 subtract(Words64 a, Words64 b) { return plus_where_less(a - b, p(), a, b); }

  VERGLAS_INLINE static Words64 loose_add(Words64 any, Words64 b) {
    const Ordered before = Ordered::of(any);
    return plus_where_less(before + b, wrap(), before + b, before).words();
  }

  /// The product of any words.
  VERGLAS_INLINE static DoubleWords wide_product(Words64 a, Words64 b) {
    const Words64 a_high = high_halves_down(a);
    const Words64 b_high = high_halves_down(b);
    const Words64 lowest = low_halves_product(a, b);
    const Words64 first_middle = low_halves_product(a_high, b) + (lowest >> 32);
    const Words64 middle = low_halves_product(a, b_high) + (first_middle & wrap());
    return {low_halves(lowest, middle).as<std::uint64_t>(),
            low_halves_product(a_high, b_high) + (first_middle >> 32) + (middle >> 32)};
  }

  /// For any 128 bits, since 2^64 is `wrap` and 2^96 is -1.
  VERGLAS_INLINE static Words64 loose_reduce(DoubleWords x) {
    return loose_add(subtract(x.low, x.high >> 32), low_halves_product(x.high, wrap()));
  }

  /// Both take any words.
  VERGLAS_LANE_PRODUCT static Words64 loose_multiply(Words64 a, Words64 b) {
    return loose_reduce(wide_product(a, b));
  }

  VERGLAS_LANE_PRODUCT static Words64 multiply(Words64 a, Words64 b) { return reduce(loose_multiply(a, b)); }

  VERGLAS_INLINE static Words64 sum_of_products(Words64 a, Words64 b, Words64 c, Words64 d) {
    return add(multiply(a, b), multiply(c, d));
  }
};

VERGLAS_END_LANE_CODE
