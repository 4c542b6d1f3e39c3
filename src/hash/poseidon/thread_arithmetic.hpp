// The word fields' arithmetic for a thread that has one state, on a card or on the host.
//
// Every kernel is a template over an *Arithmetic*, which says how it holds the elements of `lanes` states:
//
//     Value                  with + - *, doubled() and squared(); always reduced
//     value_of(constant)     a reduced element, in every lane
//     load(from), store(value, to)
//     Sum{value, constant}   to which add(value, factor) adds products by constants, until total()
//
// That of a word field also has:
//
//     Lazy                   the products within an S-box, and sboxes_in_step, how many S-boxes to overlap
//     all(word), times(stored, word)    for arithmetic on the `stored` words of a Value
#pragma once

#include <cstdint>

#include "hash/poseidon/basics.hpp"
#include "lanes/target.hpp"
#include "verglas/field/detail/goldilocks_arithmetic.hpp"
#include "verglas/field/detail/mersenne_arithmetic.hpp"
#include "verglas/field/detail/montgomery31.hpp"

namespace verglas::detail {

/// The number low + 2^32 high, where each half is a signed 64-bit integer.
template <class Half>
struct Halves {
  Half low;
  Half high;
};

/// `add` and `subtract` take and return words below p, and `difference` takes them. The rest is for an
/// S-box, whose `Raw` values are reduced only as far as the next product needs.
template <class Engine>
struct ThreadEngine;

/// Raw values are signed, in (-p, p).
template <std::uint32_t Modulus>
struct ThreadEngine<Montgomery31<Modulus>> {
  using Engine = Montgomery31<Modulus>;
  using Word = std::uint32_t;
  using Raw = std::int32_t;

  VERGLAS_INLINE static Word add(Word a, Word b) {
#if __CUDA_ARCH__ >= 900
    // A sum of two terms may go to the multiplier's pipe, and one of three cannot. That pipe is full already
    // if the field has no cube for an S-box.
    if constexpr (Modulus % 3 == 1) {
      Word lowered;
      asm("{.reg .u32 t; sub.u32 t, %1, %3; add.u32 %0, t, %2;}"
          : "=r"(lowered)
          : "r"(a), "r"(b), "n"(Modulus));
      return __viaddmin_u32(a, b, lowered);
    }
#endif
    return Engine::add(a, b);
  }

  VERGLAS_INLINE static Word subtract(Word a, Word b) { return Engine::subtract(a, b); }
  VERGLAS_INLINE static Raw difference(Word a, Word b) { return static_cast<Raw>(a - b); }

  VERGLAS_INLINE static Raw multiply(Raw a, Raw b) {
    constexpr Word factor = 0 - Engine::p_inverse;
#ifdef __CUDA_ARCH__
    Word low;
    Raw high;
    asm("{.reg .s64 t; mul.wide.s32 t, %2, %3; mov.b64 {%0, %1}, t;}"
        : "=r"(low), "=r"(high)
        : "r"(a), "r"(b));
    asm("mad.lo.cc.s32 %0, %2, %3, %0; madc.hi.s32 %1, %2, %3, %1;"
        : "+r"(low), "+r"(high)
        : "r"(low * factor), "n"(Modulus));
    return high;
#else
    const std::int64_t product = std::int64_t{a} * b;
    const auto multiple = static_cast<Raw>(static_cast<Word>(product) * factor);
    return static_cast<Raw>((product + std::int64_t{multiple} * Modulus) >> 32);
#endif
  }

  VERGLAS_INLINE static Word reduced_product(Raw a, Raw b) {
    return Engine::lift(static_cast<Word>(multiply(a, b)));
  }
};

template <>
struct ThreadEngine<MersenneArithmetic> {
  using Engine = MersenneArithmetic;
  using Word = std::uint32_t;
  using Raw = Word;

  VERGLAS_INLINE static Word add(Word a, Word b) { return Engine::reduce(a + b); }
  VERGLAS_INLINE static Word subtract(Word a, Word b) { return lesser(a - b, a - b + Engine::p); }
  VERGLAS_INLINE static Raw difference(Word a, Word b) { return subtract(a, b); }
  VERGLAS_INLINE static Raw multiply(Raw a, Raw b) { return Engine::multiply(a, b); }
  VERGLAS_INLINE static Word reduced_product(Raw a, Raw b) { return multiply(a, b); }
};

/// Raw values are any words. Nothing here branches, since carries are as likely as not.
template <>
struct ThreadEngine<GoldilocksArithmetic> {
  using Engine = GoldilocksArithmetic;
  using Word = std::uint64_t;
  using Raw = Word;

  VERGLAS_INLINE static Word add(Word a, Word b) { return subtract(a, Engine::p - b); }

  /// `b` may be p.
  VERGLAS_INLINE static Word subtract(Word a, Word b) {
#ifdef __CUDA_ARCH__
    Limb low, high;
    asm("{.reg .u32 wrap; sub.cc.u32 %0, %2, %4; subc.cc.u32 %1, %3, %5; subc.u32 wrap, 0, 0;"
        "sub.cc.u32 %0, %0, wrap; subc.u32 %1, %1, 0;}"
        : "=&r"(low), "=&r"(high)
        : "r"(low_limb(a)), "r"(high_limb(a)), "r"(low_limb(b)), "r"(high_limb(b)));
    return join_limbs(low, high);
#else
    return a - b - (0 - static_cast<Limb>(a < b));
#endif
  }

  VERGLAS_INLINE static Raw difference(Word a, Word b) { return subtract(a, b); }

  /// Halves congruent to a b + 2^32 excess. With an excess of 2, both are in [0, 3 2^32).
  VERGLAS_INLINE static Halves<Word> product(Raw a, Raw b, Limb excess) {
    Limb r[4];
#ifdef __CUDA_ARCH__
    asm("{.reg .u64 t; .reg .u32 m0, m1;"
        "mul.wide.u32 t, %4, %6; mov.b64 {%0, %1}, t; mul.wide.u32 t, %5, %7; mov.b64 {%2, %3}, t;"
        "mul.wide.u32 t, %4, %7; mov.b64 {m0, m1}, t;"
        "mad.lo.cc.u32 m0, %5, %6, m0; madc.hi.cc.u32 m1, %5, %6, m1; addc.u32 %3, %3, 0;"
        "add.cc.u32 %1, %1, m0; addc.cc.u32 %2, %2, m1; addc.u32 %3, %3, 0;}"
        : "=&r"(r[0]), "=&r"(r[1]), "=&r"(r[2]), "=&r"(r[3])
        : "r"(low_limb(a)), "r"(high_limb(a)), "r"(low_limb(b)), "r"(high_limb(b)));
#else
    const DoubleWord whole = DoubleWord{a} * b;
    VERGLAS_UNROLL
    for (int i = 0; i < 4; ++i) r[i] = static_cast<Limb>(whole >> (32 * i));
#endif
    // 2^64 is 2^32 - 1, and 2^96 is -1.
    return {join_limbs(r[0], excess) - join_limbs(r[2], 0) - join_limbs(r[3], 0),
            join_limbs(r[1], 0) + join_limbs(r[2], 0)};
  }

  VERGLAS_INLINE static Raw multiply(Raw a, Raw b) {
    auto [low, high] = product(a, b, 0);
    high += signed_high_limb(low);
    // What is left above the word is -1, 0 or 1 times 2^64, and folding it in cannot wrap.
    return join_limbs(low_limb(low), low_limb(high) + high_limb(high)) - signed_high_limb(high);
  }

  VERGLAS_INLINE static Word reduced_product(Raw a, Raw b) { return reduced(multiply(a, b)); }
  VERGLAS_INLINE static Word reduced(Raw x) { return Engine::reduce(x); }

  /// A word congruent to halves in [0, 2^52).
  VERGLAS_INLINE static Raw gather(Word low, Word high) {
    const Word sum =
        join_limbs(low_limb(low), high_limb(low) + high_limb(high)) - join_limbs(high_limb(high), 0);
#ifdef __CUDA_ARCH__
    Limb bottom, top;
    asm("{.reg .u32 carry; add.cc.u32 %1, %3, %4; addc.u32 carry, 0, 0;"
        "sub.cc.u32 %0, %2, carry; subc.u32 %1, %1, 0; add.u32 %1, %1, carry;}"
        : "=&r"(bottom), "=&r"(top)
        : "r"(low_limb(sum)), "r"(high_limb(sum)), "r"(low_limb(high)));
    return join_limbs(bottom, top);
#else
    const Word total = sum + (high << 32);
    return total + (0 - static_cast<Limb>(total < sum));
#endif
  }

 private:
  VERGLAS_INLINE static Word signed_high_limb(Word x) {
    return static_cast<Word>(static_cast<std::int32_t>(high_limb(x)));
  }
};

/// Packed<F> with one lane: its word is below p, which spares the reductions that F's own operators make.
template <class F>
struct OneWord {
  using Engine = ThreadEngine<typename F::Engine>;

  typename F::Word stored;

  VERGLAS_INLINE OneWord operator+(OneWord other) const { return {Engine::add(stored, other.stored)}; }
  VERGLAS_INLINE OneWord operator-(OneWord other) const { return {Engine::subtract(stored, other.stored)}; }
  VERGLAS_INLINE OneWord doubled() const { return *this + *this; }
  VERGLAS_INLINE OneWord squared() const { return *this * *this; }

  VERGLAS_INLINE OneWord operator*(OneWord other) const {
    using Raw = typename Engine::Raw;
    return {Engine::reduced_product(static_cast<Raw>(stored), static_cast<Raw>(other.stored))};
  }
};

}  // namespace verglas::detail

VERGLAS_BEGIN_LANE_CODE

/// A Sum that reduces every term.
template <class F, class Arithmetic>
class PlainSum {
  using Value = typename Arithmetic::Value;

 public:
  VERGLAS_INLINE PlainSum(Value value, F constant) : sum_{value + Arithmetic::value_of(constant)} {}
  VERGLAS_INLINE void add(Value value, F factor) { sum_ = sum_ + value * Arithmetic::value_of(factor); }
  VERGLAS_INLINE Value total() const { return sum_; }

 private:
  Value sum_;
};

template <class F>
struct ThreadArithmetic {
  using Value = OneWord<F>;
  using Sum = PlainSum<F, ThreadArithmetic>;
  using Lazy = typename Value::Engine;
  static constexpr int lanes = 1;
  static constexpr int sboxes_in_step = 1;

  VERGLAS_INLINE static Value value_of(F constant) { return {constant.stored()}; }
  VERGLAS_INLINE static Value load(const F* from) { return value_of(from->reduced()); }
  VERGLAS_INLINE static void store(Value value, F* to) { *to = F::from_stored(value.stored); }
  VERGLAS_INLINE static typename F::Word all(typename F::Word word) { return word; }
  VERGLAS_INLINE static typename F::Word times(typename F::Word word, typename F::Word factor) {
    return word * factor;
  }
};

VERGLAS_END_LANE_CODE
