// The arithmetic of a word field's pass on a card, which reduces as little as it can.
//
// A value is a word congruent to an element's stored form. A factor is an element times R modulo p, reduced,
// where R is 2 to the word's width.
#pragma once

#include <cstdint>

#include "verglas/field/detail/carry_chain.hpp"
#include "verglas/field/detail/goldilocks_arithmetic.hpp"
#include "verglas/field/detail/montgomery31.hpp"

namespace verglas::detail {

template <class Engine>
struct WordButterflies;

/// Values are below 2p.
template <std::uint32_t p>
struct WordButterflies<Montgomery31<p>> {
  using Engine = Montgomery31<p>;
  using Word = std::uint32_t;

  /// Shoup's form of w: the plain integer, and floor(w R / p).
  struct Twiddle {
    Word plain;
    Word quotient;
  };

  VERGLAS_INLINE static Word factor(Word stored) { return stored; }
  VERGLAS_INLINE static Twiddle twiddle(Word stored) {
    return {Engine::to_plain(stored), (0 - stored) * Engine::p_inverse};
  }

  VERGLAS_INLINE static Word canonical(Word x) { return lesser(x, x - p); }
  /// A value times a factor, reduced. Of two factors it gives a factor.
  VERGLAS_INLINE static Word scaled(Word x, Word factor) { return Engine::multiply(x, factor); }

  /// (x, y) becomes (x + w y, x - w y).
  VERGLAS_INLINE static void apply(Word& x, Word& y, const Twiddle& w) {
    y = y * w.plain - static_cast<Word>(std::uint64_t{y} * w.quotient >> 32) * p;
    apply(x, y);
  }

  /// The same for w = 1.
  VERGLAS_INLINE static void apply(Word& x, Word& y) {
    const Word a = canonical(x);
    const Word b = canonical(y);
    x = a + b;
    y = a - b + p;
  }
};

/// Values are any words. Montgomery's reduction is the cheapest here too, and its result needs no more.
template <>
struct WordButterflies<GoldilocksArithmetic> {
  using Engine = GoldilocksArithmetic;
  using Word = std::uint64_t;
  using Twiddle = Word;

  VERGLAS_INLINE static Word factor(Word stored) { return Engine::multiply(stored, Engine::wrap); }
  VERGLAS_INLINE static Twiddle twiddle(Word stored) { return factor(stored); }
  VERGLAS_INLINE static Word canonical(Word x) { return Engine::reduce(x); }

  /// With the product as (high, x1, x0), the multiple of p with the same low word is q p for
  /// q = (x1 + x0 mod 2^32, x0), and its high word is q less its top limb and the carry of that sum.
  VERGLAS_INLINE static Word scaled(Word x, Word factor) {
    const DoubleWord product = DoubleWord{x} * factor;
    const Limb x0 = static_cast<Limb>(product);
    CarryChain chain;
    const Limb q1 = chain.add(static_cast<Limb>(product >> 32), x0, false);
    const Limb excess = chain.add(q1, 0, true);
    const Limb low = chain.subtract(x0, excess, false);
    return difference(static_cast<Word>(product >> 64), join(low, chain.subtract(q1, 0, true)));
  }

  VERGLAS_INLINE static void apply(Word& x, Word& y, Twiddle w) { combine(x, y, scaled(y, w)); }
  VERGLAS_INLINE static void apply(Word& x, Word& y) { combine(x, y, canonical(y)); }

 private:
  VERGLAS_INLINE static Word join(Limb low, Limb high) { return Word{high} << 32 | low; }
  VERGLAS_INLINE static Limb top(Word x) { return static_cast<Limb>(x >> 32); }

  VERGLAS_INLINE static void combine(Word& x, Word& y, Word product) {
    y = difference(x, product);
    x = sum(x, product);
  }

  /// Engine::loose_add and loose_subtract, with the carry taken from the flag.
  VERGLAS_INLINE static Word sum(Word a, Word b) {
    CarryChain chain;
    const Limb low = chain.add(static_cast<Limb>(a), static_cast<Limb>(b), false);
    const Limb high = chain.add(top(a), top(b), true);
    Limb pair[2] = {low, high};
    chain.multiply_add(pair, chain.add(0, 0, true), ~Limb{0}, false);
    return join(pair[0], pair[1]);
  }

  VERGLAS_INLINE static Word difference(Word a, Word b) {
    CarryChain chain;
    const Limb low = chain.subtract(static_cast<Limb>(a), static_cast<Limb>(b), false);
    const Limb high = chain.subtract(top(a), top(b), true);
    const Limb wrap_if_borrowed = chain.subtract(0, 0, true);
    const Limb lifted = chain.subtract(low, wrap_if_borrowed, false);
    return join(lifted, chain.subtract(high, 0, true));
  }
};

}  // namespace verglas::detail
