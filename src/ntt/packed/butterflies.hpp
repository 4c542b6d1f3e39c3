// The arithmetic within a tile. It multiplies by factors that were prepared beforehand, and leaves its sums
// *loose*: congruent to the result, in a range that each field states.
#pragma once

#include <cstdint>
#include <type_traits>

#include "lanes/word_engines.hpp"

VERGLAS_BEGIN_LANE_CODE

/// The two words that stand for a factor, in each lane.
template <class Word>
struct PreparedFactor {
  Words<Word> first;
  Words<Word> second;
};

/// Without wide registers, loops over single words are faster, and the compiler may vectorise them itself.
/// Loose words are those that the field's own arithmetic takes.
template <class Engine>
struct WordButterflies {
  using Value = typename Engine::Word;

  VERGLAS_INLINE static PreparedFactor<Value> prepare(Words<Value> stored) { return {stored, stored}; }

  struct Factor {
    Value stored;

    VERGLAS_INLINE Factor(Value first, Value /*second*/) : stored{first} {}
    VERGLAS_INLINE Value times(Value x) const { return Engine::multiply(x, stored); }
  };

  VERGLAS_INLINE static Value reduce(Value x) { return Engine::reduce(x); }
  VERGLAS_INLINE static Value loose_multiply(Value a, Value b) { return Engine::multiply(a, b); }

  /// (a, b) = (a + b, a - b), for a loose and b reduced.
  VERGLAS_INLINE static void add_and_subtract(Value& a, Value& b) {
    const Value first = a;
    if constexpr (requires { Engine::loose_add(a, b); }) {
      a = Engine::loose_add(first, b);
      b = Engine::loose_subtract(first, b);
    } else {
      a = Engine::add(first, b);
      b = Engine::subtract(first, b);
    }
  }
};

template <class Engine>
struct VectorButterflies;

template <class Engine>
using Butterflies = std::conditional_t<lane_target == LaneTarget::portable, WordButterflies<Engine>,
                                       VectorButterflies<Engine>>;

/// Loose words are below 2p, as in Harvey, "Faster arithmetic for number-theoretic transforms" (2014).
template <std::uint32_t Modulus>
struct VectorButterflies<Montgomery31<Modulus>> {
  using Value = Words32;
  using Lanes = LaneEngine<Montgomery31<Modulus>>;

  /// Shoup's form: the plain w, and w 2^32 / p rounded down. The stored word is that division's remainder.
  VERGLAS_INLINE static PreparedFactor<std::uint32_t> prepare(Words32 stored) {
    return {Lanes::multiply(stored, Words32::all(1)),
            stored * Words32::all(0 - Montgomery31<Modulus>::p_inverse).opaque()};
  }

  struct Factor {
    Words32 plain;
    Words64 quotient;

    VERGLAS_INLINE Factor(std::uint32_t first, std::uint32_t second)
        : plain{Words32::all(first)}, quotient{Words32::all(second).as<std::uint64_t>()} {}

    /// From loose to reduced.
    VERGLAS_INLINE Words32 times(Words32 x) const {
      const auto pairs = x.as<std::uint64_t>();
      const Words32 estimate = high_halves(low_halves_product(pairs, quotient),
                                           low_halves_product(high_halves_down(pairs), quotient));
      return Lanes::reduce_once(x * plain - estimate * Lanes::p().opaque());
    }
  };

  VERGLAS_INLINE static Words32 reduce(Words32 x) { return Lanes::reduce_once(x); }
  VERGLAS_INLINE static Words32 loose_multiply(Words32 a, Words32 b) { return Lanes::multiply(a, b); }

  VERGLAS_INLINE static void add_and_subtract(Words32& a, Words32& b) {
    const Words32 first = reduce(a);
    a = first + b;
    b = first + Lanes::p() - b;
  }
};

/// Every word is loose. With t = 2^32, t^2 = t - 1, so that 1 / t = -(t - 1).
template <>
struct VectorButterflies<GoldilocksArithmetic> {
  using Value = Words64;
  using Lanes = LaneEngine<GoldilocksArithmetic>;

  /// w t and w t^2.
  VERGLAS_INLINE static PreparedFactor<std::uint64_t> prepare(Words64 stored) {
    const Words64 once = times_t(stored);
    return {once, Lanes::subtract(once, stored)};
  }

  struct Factor {
    /// The halves of w t, then of w t^2.
    Words64 once_low;
    Words64 once_high;
    Words64 twice_low;
    Words64 twice_high;

    VERGLAS_INLINE Factor(std::uint64_t first, std::uint64_t second)
        : once_low{Words64::all(first)},
          once_high{high_halves_down(once_low)},
          twice_low{Words64::all(second)},
          twice_high{high_halves_down(twice_low)} {}

    /// From loose to reduced. x w is (low(x) w t + high(x) w t^2) / t, a sum of two 96-bit products. Each
    /// one's upper 64 bits are below p, and the lowest 32 bits of the sum are divided by t apart.
    VERGLAS_INLINE Words64 times(Words64 x) const {
      const Words64 high = high_halves_down(x);
      const Words64 first_bottom = low_halves_product(x, once_low);
      const Words64 bottom = low_halves_product(high, twice_low) + (first_bottom & Lanes::wrap());
      const Words64 first = low_halves_product(x, once_high) + (first_bottom >> 32);
      const Words64 second = low_halves_product(high, twice_high) + (bottom >> 32);
      const Ordered rest = subtract(Ordered::of(low_halves_product(bottom, Lanes::wrap())), second);
      return plus_where_less(Ordered::of(first) - rest, Lanes::p(), Ordered::of(first), rest);
    }
  };

  VERGLAS_INLINE static Words64 reduce(Words64 x) { return Lanes::reduce(x); }
  VERGLAS_INLINE static Words64 loose_multiply(Words64 a, Words64 b) { return Lanes::loose_multiply(a, b); }

  VERGLAS_INLINE static void add_and_subtract(Words64& a, Words64& b) {
    const Ordered first = Ordered::of(a);
    a = plus_where_less(first + b, Lanes::wrap(), first + b, first).words();
    b = subtract(first, b).words();
  }

 private:
  VERGLAS_INLINE static Ordered subtract(Ordered a, Words64 b) {
    return plus_where_less(a - b, Lanes::p(), a, a - b);
  }

  VERGLAS_INLINE static Words64 times_t(Words64 x) {
    return Lanes::add(x << 32, low_halves_product(high_halves_down(x), Lanes::wrap()));
  }
};

VERGLAS_END_LANE_CODE
