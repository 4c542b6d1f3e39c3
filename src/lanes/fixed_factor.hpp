// Multiplies many elements by one, with two rounds of Montgomery's reduction instead of one for each word.
#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include "verglas/field/prime_field.hpp"

namespace verglas::detail {

/// Without mulx there is nothing to gain, and this is the plain product.
template <class F>
class PlainFactor {
 public:
  static constexpr F unit() { return F::one(); }
  VERGLAS_INLINE explicit PlainFactor(const F& factor) : factor_{factor} {}
  VERGLAS_INLINE F times(const F& value) const { return value * factor_; }

 private:
  F factor_;
};

#ifdef __x86_64__

template <class F, class Indices = std::make_integer_sequence<int, F::Integer::word_count>>
class ShiftedFactor;

/// Word i of the value multiplies its own copy of the factor, already times 2^(64 i) modulo p. The rows then
/// lie on top of each other, and their sum is little more than a word longer than p. It needs
/// InstructionSet::adx.
template <class F, int... Word>
class ShiftedFactor<F, std::integer_sequence<int, Word...>> {
  using M = typename F::Constants;
  static constexpr int n = M::words;

 public:
  /// A chain is a word longer once the rows so far might overflow.
  static constexpr bool fits = suits_x86<M> && n > 1 && (M::headroom > n || n < x86::longest_chain);

  static constexpr F unit() {
    constexpr F word_base = F{std::uint64_t{1} << 32}.squared();
    return word_base;
  }

  /// `factor` is the multiplier times unit().
  VERGLAS_INLINE explicit ShiftedFactor(const F& factor) {
    std::uint64_t total[2 * n] = {factor.montgomery().word[Word]...};
    (keep_copy<Word>(total), ...);
  }

  VERGLAS_INLINE F times(const F& value) const {
    std::uint64_t total[n + 2];
    total[n + 1] = 0;
    (add_row<Word>(total, value.montgomery().word[Word], copies_[Word]), ...);
    add_row<n>(total, total[0] * M::negated_inverse, modulus.word);
    add_row<1>(total + 1, total[1] * M::negated_inverse, modulus.word);
    // It is below p (1 + n / 2^64), so it nearly never needs the subtraction that adding zero makes.
    const F product = F::from_montgomery({{total[2 + Word]...}});
    if (total[n + 1] >= M::p.word[n - 1]) [[unlikely]] {
      return product + F{};
    }
    return product;
  }

 private:
  static constexpr UInt<n + 1> modulus = M::p.template resized<n + 1>();

  /// From the top copy down: each is the one before over 2^64.
  template <int Step>
  VERGLAS_INLINE void keep_copy(std::uint64_t* total) {
    if constexpr (Step > 0) add_row<1>(total + Step - 1, total[Step - 1] * M::negated_inverse, modulus.word);
    ((copies_[n - 1 - Step][Word] = total[Step + Word]), ...);
    copies_[n - 1 - Step][n] = 0;
  }

  /// total += x y, where the total holds `Rows` such rows already.
  template <int Rows>
  VERGLAS_INLINE static void add_row(std::uint64_t* total, std::uint64_t x, const std::uint64_t* y) {
    if constexpr (Rows == 0) {
      x86::product<n>(total, x, y);
    } else {
      x86::add_product<(Rows < M::headroom ? n : n + 1)>(total, x, y);
    }
  }

  std::uint64_t copies_[n][n + 1];
};

template <class F>
using AdxFactor = std::conditional_t<ShiftedFactor<F>::fits, ShiftedFactor<F>, PlainFactor<F>>;

#endif

}  // namespace verglas::detail
