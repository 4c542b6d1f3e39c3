// The arithmetic of a pass, which reduces as little as it can.
#pragma once

#include "verglas/field/detail/limb_arithmetic.hpp"

// Only tests run butterflies on the host, where inlining them would take a minute to compile.
#ifdef __CUDA_ARCH__
#define VERGLAS_BUTTERFLY VERGLAS_INLINE
#else
#define VERGLAS_BUTTERFLY VERGLAS_OUTLINE
#endif

namespace verglas::detail {

/// Values are integers congruent to an element's stored form. Write e for one unit of the top limb. They stay
/// below 2p + s, where s starts at 0 and at most doubles, plus 3e, with each of a pass's stages; every
/// product brings it back to 0. That is far inside the room that the assertion below asks for.
template <class F>
class Butterflies {
  using Exact = LimbArithmetic<typename F::Constants>;
  using Lazy = LimbArithmetic<Relaxed<typename F::Constants>>;

  static constexpr auto top_limb = F::Constants::p.word[F::Integer::word_count - 1] >> 32;
  static_assert(top_limb > 1 << 16 && top_limb < (1U << 31) - (1 << 16), "the modulus leaves no room");

 public:
  using Value = typename F::Integer;

  /// copies[k] is the plain integer w 2^(64 k + twiddle_shift) mod p. It makes the product a third cheaper.
  struct Twiddle {
    Value copies[Value::word_count];
  };
  static constexpr int twiddle_shift = Lazy::copies_shift;

  /// (x, y) becomes (x + w y, x - w y).
  VERGLAS_BUTTERFLY static void apply(Value& x, Value& y, const Twiddle& w) {
    combine(x, y, Lazy::multiply_by_copies(y, w.copies));
  }

  /// The same for w = 1.
  VERGLAS_BUTTERFLY static void apply(Value& x, Value& y) { combine(x, y, Lazy::fold(y)); }

  VERGLAS_BUTTERFLY static Value scaled(const Value& x, const F& factor) {
    return Lazy::multiply(x, factor.montgomery());
  }

  VERGLAS_BUTTERFLY static Value halved(const Value& x, int times) {
    return Lazy::divide_by_power_of_two(x, times);
  }

  VERGLAS_BUTTERFLY static Value canonical(const Value& x) { return Exact::add(Lazy::fold(x), Value{}); }

 private:
  /// `product` is below p + s + 2e.
  VERGLAS_INLINE static void combine(Value& x, Value& y, const Value& product) {
    y = Lazy::subtract(x, product);
    x = Lazy::add_unreduced(Lazy::fold(x), product);
  }
};

}  // namespace verglas::detail

#undef VERGLAS_BUTTERFLY
