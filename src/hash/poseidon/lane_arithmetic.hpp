// The word fields' Arithmetic (see thread_arithmetic.hpp) with one state in each lane of a CPU's vectors.
#pragma once

#include <cstdint>

#include "hash/poseidon/thread_arithmetic.hpp"
#include "lanes/packed.hpp"

VERGLAS_BEGIN_LANE_CODE

/// For an engine with nothing to gain from laziness.
template <class Engine>
struct LazyLanes : LaneEngine<Engine> {
  using Raw = Words<typename Engine::Word>;

  VERGLAS_INLINE static Raw difference(Raw a, Raw b) { return LazyLanes::subtract(a, b); }
  VERGLAS_INLINE static Raw reduced_product(Raw a, Raw b) { return LazyLanes::multiply(a, b); }
};

#if defined(VERGLAS_AVX2_FILE) || defined(VERGLAS_AVX512_FILE)

/// Even and odd lanes stay apart from the first product to the last, as signed low halves in (-p, p).
template <std::uint32_t Modulus>
struct LazyLanes<Montgomery31<Modulus>> {
  struct Raw {
    Words64 even;
    Words64 odd;
  };

  VERGLAS_INLINE static Raw difference(Words32 a, Words32 b) {
    const auto both = (a - b).as<std::uint64_t>();
    return {both, high_halves_down(both)};
  }

  VERGLAS_INLINE static Raw multiply(Raw a, Raw b) {
    return {high_halves_down(raised_product(a.even, b.even)), high_halves_down(raised_product(a.odd, b.odd))};
  }

  VERGLAS_INLINE static Words32 reduced_product(Raw a, Raw b) {
    const Words32 product = high_halves(raised_product(a.even, b.even), raised_product(a.odd, b.odd));
    return made_nonnegative(product, Words32::all(Modulus));
  }

 private:
  /// The Montgomery product, in the high halves.
  VERGLAS_INLINE static Words64 raised_product(Words64 a, Words64 b) {
    const Words64 product = signed_product(a, b);
    const Words64 multiple = low_halves_product(product, Words64::all(Montgomery31<Modulus>::p_inverse));
    return product - signed_product(multiple, Words64::all(Modulus));
  }

  VERGLAS_INLINE static Words64 signed_product(Words64 a, Words64 b) {
#ifdef VERGLAS_AVX512_FILE
    return {Words64::Bits(_mm512_maskz_mul_epi32(0xff, __m512i(a.bits), __m512i(b.bits)))};
#else
    return {Words64::Bits(_mm256_mul_epi32(__m256i(a.bits), __m256i(b.bits)))};
#endif
  }
};

#endif

template <>
struct LazyLanes<GoldilocksArithmetic> {
  using Engine = LaneEngine<GoldilocksArithmetic>;
  using Raw = Words64;

  VERGLAS_INLINE static Raw difference(Words64 a, Words64 b) { return Engine::subtract(a, b); }
  VERGLAS_INLINE static Raw multiply(Raw a, Raw b) { return Engine::loose_multiply(a, b); }
  VERGLAS_INLINE static Words64 reduced_product(Raw a, Raw b) { return Engine::multiply(a, b); }
  VERGLAS_INLINE static Words64 reduced(Raw x) { return Engine::reduce(x); }

  VERGLAS_INLINE static Halves<Words64> product(Raw a, Raw b, Limb excess) {
    const auto [low, high] = Engine::wide_product(a, b);
    const Words64 third = high & Engine::wrap();
    return {(low & Engine::wrap()) + Words64::all(std::uint64_t{excess} << 32) - third - (high >> 32),
            (low >> 32) + third};
  }

  VERGLAS_INLINE static Raw gather(Words64 low, Words64 high) {
    return Engine::loose_add(high << 32, low + low_halves_product(high_halves_down(high), Engine::wrap()));
  }
};

template <class F>
struct LaneArithmetic {
  using Value = Packed<F>;
  using Sum = PlainSum<F, LaneArithmetic>;
  using Lazy = LazyLanes<typename F::Engine>;
  static constexpr int lanes = Value::count;
  /// As many as the registers hold.
  static constexpr int sboxes_in_step = lane_target == LaneTarget::avx512 ? 4
                                        : lane_target == LaneTarget::avx2 ? 2
                                                                          : 1;

  VERGLAS_INLINE static Value value_of(F constant) { return {all(constant.stored())}; }
  VERGLAS_INLINE static Value load(const F* from) { return Value::load(from); }
  VERGLAS_INLINE static void store(Value value, F* to) { value.store(to); }
  VERGLAS_INLINE static typename Value::Stored all(typename F::Word word) { return Value::Stored::all(word); }

  /// GCC would multiply by a constant that it can see in four shifts and sums, which pays only for 64 bits.
  VERGLAS_INLINE static typename Value::Stored times(typename Value::Stored words, typename F::Word factor) {
    if constexpr (sizeof factor == 4) __asm__("" : "+r"(factor));
    return words * all(factor);
  }
};

VERGLAS_END_LANE_CODE
