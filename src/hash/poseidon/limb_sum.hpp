// A wide field's sum of products on a card, with one Montgomery reduction for all its terms.
#pragma once

#include <cstdint>

#include "hash/poseidon/basics.hpp"
#include "verglas/field/detail/limb_arithmetic.hpp"
#include "verglas/field/prime_field.hpp"

namespace verglas::detail {

/// A Sum, as thread_arithmetic.hpp describes it, of up to 60 terms.
///
/// As in LimbArithmetic, products at even and at odd offsets go to separate sums. Here the limb after a chain
/// may be full, so the carries out of chains are counted apart.
template <class F>
class LimbSum {
  using M = typename F::Constants;
  using Integer = typename F::Integer;
  using Exact = LimbArithmetic<M>;
  static constexpr int n = 2 * M::words;
  static constexpr auto top_limb = static_cast<Limb>(M::p.word[M::words - 1] >> 32);
  static_assert(M::headroom >= 2 && top_limb >> 24 != 0, "the top limb must tell the quotient by p");

 public:
  using Value = Inlined<F>;

  VERGLAS_INLINE LimbSum(const Value& value, const F& constant) {
    const Integer start = Exact::add_unreduced(value.montgomery(), constant.montgomery());
    VERGLAS_UNROLL
    for (int i = 0; i < M::words; ++i) pairs_[n + 2 * i] = start.word[i];
  }

  VERGLAS_INLINE void add(const Value& value, const F& factor) {
    split_pairs();
    VERGLAS_UNROLL
    for (int i = 0; i < n; ++i) add_row<false>(i, limb(value.montgomery(), i), factor.montgomery());
    VERGLAS_UNROLL
    for (int i = 0; i < 2 * n - 1; ++i) pairs_[i] = join_limbs(sums_[i % 2][i], sums_[i % 2][i + 1]);
  }

  VERGLAS_INLINE Value total() {
    split_pairs();
    VERGLAS_UNROLL
    for (int i = 0; i < n; ++i) clear_limb(i);

    // The upper half is below 64 p. Its top gives the quotient, or one less, and R - p then serves as -p.
    constexpr Integer negated_p = Integer{} - M::p;
    const std::uint64_t top =
        (std::uint64_t{carries_[n]} << 32) + carries_[n - 1] + sums_[0][2 * n - 1] + sums_[1][2 * n - 1];
    add_row<true>(n, static_cast<Limb>(top >> 8) / ((top_limb >> 8) + 1), negated_p);

    const Integer sum = Exact::add_unreduced(joined(sums_[0] + n), joined(sums_[1] + n));
    return Value::from_montgomery(Exact::add(Exact::add_unreduced(sum, joined(carries_)), Integer{}));
  }

 private:
  VERGLAS_INLINE static Limb limb(const Integer& value, int j) {
    return static_cast<Limb>(value.word[j / 2] >> (j % 2 * 32));
  }

  VERGLAS_INLINE static Integer joined(const Limb* limbs) {
    Integer value;
    VERGLAS_UNROLL
    for (int i = 0; i < M::words; ++i) value.word[i] = join_limbs(limbs[2 * i], limbs[2 * i + 1]);
    return value;
  }

  VERGLAS_INLINE void split_pairs() {
    VERGLAS_UNROLL
    for (int i = 0; i < 2 * n - 1; ++i) {
      sums_[i % 2][i] = low_limb(pairs_[i]);
      sums_[i % 2][i + 1] = high_limb(pairs_[i]);
    }
  }

  /// Adds x y 2^(32 i). The limbs of a `Constant` y that are 0 or 1 take no product.
  template <bool Constant>
  VERGLAS_INLINE void add_row(int i, Limb x, const Integer& y, bool chained = false) {
    VERGLAS_UNROLL
    for (int first = 1; first >= 0; --first) {
      Limb* sum = sums_[(i + first) % 2] + i;
      VERGLAS_UNROLL
      for (int j = first; j < n; j += 2) {
        const bool carries_in = j > first || (first == 1 && chained);
        if (Constant && limb(y, j) <= 1) {
          sum[j] = chain_.add(sum[j], x * limb(y, j), carries_in);
          sum[j + 1] = chain_.add(sum[j + 1], 0, true);
        } else {
          chain_.multiply_add(sum + j, x, limb(y, j), carries_in);
        }
      }
      if (i < n) carries_[i + first] = chain_.add(carries_[i + first], 0, true);
    }
  }

  /// Adds the multiple of p that makes limb i zero.
  VERGLAS_INLINE void clear_limb(int i) {
    constexpr Integer p = M::p;
    constexpr auto factor = static_cast<Limb>(M::negated_inverse);
    Limb& lowest = sums_[i % 2][i];
    if (i > 0) lowest = chain_.add(lowest, sums_[1 - i % 2][i], false);
    add_row<true>(i, factor == ~Limb{0} ? opaque_negation(lowest) : lowest * factor, p, i > 0);
  }

  /// Pair i is limbs i and i + 1 of sum i % 2. Between terms the sums are kept so, or a card's compiler parts
  /// the registers and moves them for every term.
  std::uint64_t pairs_[2 * n - 1] = {};
  Limb sums_[2][2 * n + 1] = {};
  Limb carries_[n + 1] = {};  ///< From limb n up.
  CarryChain chain_;
};

}  // namespace verglas::detail
