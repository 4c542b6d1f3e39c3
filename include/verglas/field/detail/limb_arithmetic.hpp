// Montgomery arithmetic on 32-bit limbs and carry chains: the device's engine.
#pragma once

#include <cstdint>

#include "verglas/field/detail/carry_chain.hpp"
#include "verglas/field/detail/modulus.hpp"

namespace verglas::detail {

/// Has the interface and contracts of WordArithmetic, and two cheaper products for special factors.
///
/// With a Relaxed modulus, values lie in [0, 2p) and products skip their final subtraction. Then `add` needs
/// 4p < R, and `square` and `sum_of_products` 5p < R.
template <class M>
class LimbArithmetic {
  using Integer = typename M::Integer;
  static constexpr int n = 2 * M::words;

 public:
  VERGLAS_INLINE static Integer add(const Integer& a, const Integer& b) {
    CarryChain chain;
    const Limbs sum = add_limbs(chain, split(a), split(b));
    return reduce_once(sum, M::headroom < 2 ? chain.add(0, 0, true) : 0);
  }

  VERGLAS_INLINE static Integer subtract(const Integer& a, const Integer& b) {
    CarryChain chain;
    Limbs difference = subtract_limbs(chain, split(a), split(b));
    if (chain.subtract(0, 0, true) != 0) difference = add_limbs(chain, difference, bound());
    return join(difference);
  }

  VERGLAS_INLINE static Integer multiply(const Integer& a, const Integer& b) {
    const Limbs x = split(a);
    const Limbs y = split(b);
    Total<n, (M::headroom > M::range)> total;
    VERGLAS_UNROLL
    for (int i = 0; i < n; ++i) {
      total.add_row(i, x.at[i], y);
      total.clear_limb(i);
    }
    return total.reduced();
  }

  /// Row i multiplies limb i by itself and by twice the limbs above it.
  VERGLAS_INLINE static Integer square(const Integer& a) {
    Limbs x = split(a);
    if constexpr (M::headroom < 3) {
      // Doubled limbs need more room than there is, unless the smaller of a and p - a is squared.
      CarryChain chain;
      const Limbs negated = subtract_limbs(chain, modulus(), x);
      if (join(negated) < a) x = negated;
    }
    Total<n, (M::headroom > M::range)> total;
    VERGLAS_UNROLL
    for (int i = 0; i < n; ++i) {
      Limbs y = x;
      VERGLAS_UNROLL
      for (int j = i + 1; j < n; ++j) y.at[j] = x.at[j] << 1 | (j > i + 1 ? x.at[j - 1] >> 31 : 0);
      total.add_row(i, x.at[i], y, i);
      total.clear_limb(i);
    }
    return total.reduced();
  }

  VERGLAS_INLINE static Integer sum_of_products(const Integer& a, const Integer& b, const Integer& c,
                                                const Integer& d) {
    if constexpr (M::headroom < 2) {
      return add(multiply(a, b), multiply(c, d));
    } else {
      Total<n, (M::headroom > 2 * M::range)> total;
      VERGLAS_UNROLL
      for (int i = 0; i < n; ++i) {
        total.add_row(i, split(a).at[i], split(b));
        total.add_row(i, split(c).at[i], split(d));
        total.clear_limb(i);
      }
      // The total is below (2 range^2 p / R + 1) p.
      return total.template reduced<(M::range == 1 || M::headroom < 8)>();
    }
  }

  /// The power of two that multiply_by_copies divides out.
  static constexpr int copies_shift = 96;

  /// a w, given copies[k] = w 2^(64 k + copies_shift) mod p. Each word of `a` meets its own copy, so that
  /// three reduction steps do instead of n: for eight limbs, 88 wide products instead of 128.
  VERGLAS_INLINE static Integer multiply_by_copies(const Integer& a, const Integer (&copies)[M::words]) {
    const Limbs x = split(a);
    Total<copies_shift / 32, false> total;
    VERGLAS_UNROLL
    for (int i = 0; i < 2; ++i) {
      VERGLAS_UNROLL
      for (int k = 0; k < M::words; ++k) total.add_row(i, x.at[2 * k + i], split(copies[k]));
      total.clear_limb(i);
    }
    total.clear_limb(2);
    return total.reduced();
  }

  /// a / 2^count, for count in [1, 32], in one reduction step.
  VERGLAS_INLINE static Integer divide_by_power_of_two(const Integer& a, int count) {
    Total<1, false> total;
    total.add_row(0, Limb{1} << (32 - count), split(a));
    total.clear_limb(0);
    return total.reduced();
  }

  /// a, or a - p if the top limb alone shows that it fits: below max(p + 2^(32 (n - 1)), a - p) for any a.
  VERGLAS_INLINE static Integer fold(const Integer& a) {
    CarryChain chain;
    Limbs x = split(a);
    if (x.at[n - 1] > modulus().at[n - 1]) x = subtract_limbs(chain, x, modulus());
    return join(x);
  }

  /// a + b, which must be below R.
  VERGLAS_INLINE static Integer add_unreduced(const Integer& a, const Integer& b) {
    CarryChain chain;
    return join(add_limbs(chain, split(a), split(b)));
  }

 private:
  struct Limbs {
    Limb at[n];
  };

  /// Whether reductions add where a limb of p is 0 or 1, which the assembler would multiply by like any
  /// other. A short modulus with no zero limb has too little to gain.
  static constexpr bool skips_trivial_limbs = [] {
    for (const std::uint64_t word : M::p.word) {
      if (static_cast<Limb>(word) == 0 || word >> 32 == 0) return true;
    }
    return n > 8;
  }();

  /// A sum of rows, of which the lowest `Steps` limbs are cleared by adding multiples of p.
  ///
  /// Products at even and at odd limb offsets go to separate sums, so that each fills an aligned register
  /// pair and a row is two unbroken chains (Emmart, Luitjens, Weems and Woolley, 2016). Rows come in order of
  /// `i`. `Roomy` promises that the total stays below 2^(32 (i + n + 1)), which saves catching a carry.
  template <int Steps, bool Roomy>
  class Total {
   public:
    /// Adds x y 2^(32 i), leaving out the limbs of y below `from`. A `Sparse` y is a constant.
    template <bool Sparse = false>
    VERGLAS_INLINE void add_row(int i, Limb x, const Limbs& y, int from = 0, bool chained = false) {
      Limb* aligned = sums_[i % 2] + i;
      Limb* offset = sums_[1 - i % 2] + i;
      VERGLAS_UNROLL
      for (int j = 1; j < n; j += 2) {
        if (j >= from) multiply_add<Sparse>(offset + j, x, y.at[j], chained || j >= from + 2);
      }
      if constexpr (!Roomy) offset[n + 1] = chain_.add(offset[n + 1], 0, true);
      VERGLAS_UNROLL
      for (int j = 0; j < n; j += 2) {
        if (j >= from) multiply_add<Sparse>(aligned + j, x, y.at[j], j >= from + 2);
      }
      if (from < n - 1) aligned[n] = chain_.add(aligned[n], 0, true);
    }

    /// Adds the multiple of p that makes limb i zero.
    VERGLAS_INLINE void clear_limb(int i) {
      constexpr auto factor = static_cast<Limb>(M::negated_inverse);
      Limb& lowest = sums_[i % 2][i];
      if (i > 0) lowest = chain_.add(lowest, sums_[1 - i % 2][i], false);
      add_row<skips_trivial_limbs>(i, factor == ~Limb{0} ? opaque_negation(lowest) : lowest * factor,
                                   modulus(), 0, i > 0);
    }

    /// The total over 2^(32 Steps), which must be below twice the bound, or without `Subtract`, below it.
    template <bool Subtract = M::range == 1>
    VERGLAS_INLINE Integer reduced() {
      Limbs low;
      VERGLAS_UNROLL
      for (int j = 0; j < n; ++j) low.at[j] = chain_.add(sums_[0][Steps + j], sums_[1][Steps + j], j > 0);
      if (!Subtract) return join(low);
      return reduce_once(low,
                         M::headroom < 2 ? chain_.add(sums_[0][Steps + n], sums_[1][Steps + n], true) : 0);
    }

   private:
    template <bool Sparse>
    VERGLAS_INLINE void multiply_add(Limb* pair, Limb x, Limb y, bool chained) {
      if (Sparse && y <= 1) {
        pair[0] = chain_.add(pair[0], y == 0 ? 0 : x, chained);
        pair[1] = chain_.add(pair[1], 0, true);
      } else {
        chain_.multiply_add(pair, x, y, chained);
      }
    }

    Limb sums_[2][Steps + n + 1] = {};
    CarryChain chain_;
  };

  VERGLAS_INLINE static constexpr Limbs split(const Integer& value) {
    Limbs limbs{};
    VERGLAS_UNROLL
    for (int j = 0; j < n; ++j) limbs.at[j] = static_cast<Limb>(value.word[j / 2] >> (j % 2 * 32));
    return limbs;
  }

  VERGLAS_INLINE static Integer join(const Limbs& limbs) {
    Integer value;
    VERGLAS_UNROLL
    for (int i = 0; i < M::words; ++i) {
#ifdef __CUDA_ARCH__
      // Opaque, or the optimiser turns a register renaming into 64-bit shifts and logic.
      asm("mov.b64 %0, {%1, %2};" : "=l"(value.word[i]) : "r"(limbs.at[2 * i]), "r"(limbs.at[2 * i + 1]));
#else
      value.word[i] = std::uint64_t{limbs.at[2 * i + 1]} << 32 | limbs.at[2 * i];
#endif
    }
    return value;
  }

  VERGLAS_INLINE static Limbs modulus() {
    constexpr Integer p = M::p;
    return split(p);
  }

  VERGLAS_INLINE static Limbs bound() {
    constexpr Integer multiple = M::p << (M::range - 1);
    return split(multiple);
  }

  VERGLAS_INLINE static Limbs add_limbs(CarryChain& chain, Limbs a, const Limbs& b) {
    VERGLAS_UNROLL
    for (int j = 0; j < n; ++j) a.at[j] = chain.add(a.at[j], b.at[j], j > 0);
    return a;
  }

  VERGLAS_INLINE static Limbs subtract_limbs(CarryChain& chain, Limbs a, const Limbs& b) {
    VERGLAS_UNROLL
    for (int j = 0; j < n; ++j) a.at[j] = chain.subtract(a.at[j], b.at[j], j > 0);
    return a;
  }

  /// Maps low + carry R from below twice the bound to below it.
  VERGLAS_INLINE static Integer reduce_once(const Limbs& low, Limb carry) {
    CarryChain chain;
    Limbs difference = subtract_limbs(chain, low, bound());
    if (chain.subtract(carry, 0, true) != 0) difference = low;
    return join(difference);
  }
};

}  // namespace verglas::detail
