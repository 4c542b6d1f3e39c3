// The wide fields' Arithmetic (see thread_arithmetic.hpp) for a thread that has one state.
#pragma once

#include <cstdint>

#include "verglas/field/prime_field.hpp"

namespace verglas::detail {

/// A Sum on the host. It adds up the products' upper and lower halves apart, and reduces the lower once.
template <class F>
class WordSum {
  using Integer = typename F::Integer;
  static constexpr int n = Integer::word_count;

 public:
  using Value = F;

  WordSum(const F& value, const F& constant) : upper_{value + constant} {}

  VERGLAS_INLINE void add(const F& value, const F& factor) {
    const UInt<2 * n> whole = product(value.montgomery(), factor.montgomery());
    Integer upper;
    VERGLAS_UNROLL
    for (int i = 0; i < n; ++i) upper.word[i] = whole.word[n + i];
    carries_ += lower_.add_with_carry(whole.template resized<n>()) ? 1U : 0U;
    upper_ += F::from_montgomery(upper);
  }

  /// A product takes a first factor of any size, so `integer` divides the lower half by R.
  F total() const {
    return upper_ + F::from_montgomery(Integer{carries_}) +
           F::from_montgomery(F::from_montgomery(lower_).integer());
  }

 private:
  VERGLAS_INLINE static UInt<2 * n> product(const Integer& a, const Integer& b) {
#if defined(__x86_64__) && !defined(__CUDA_ARCH__)
    if (active_instruction_set != InstructionSet::portable) {
      UInt<2 * n> whole{};
      x86::product<n>(whole.word, a.word[0], b.word);
      VERGLAS_UNROLL
      for (int i = 1; i < n; ++i) x86::add_product<n>(whole.word + i, a.word[i], b.word);
      return whole;
    }
#endif
    return wide_product(a, b);
  }

  F upper_;
  Integer lower_{};
  std::uint64_t carries_ = 0;  ///< Out of `lower_`.
};

/// `SumOf` is WordSum, or LimbSum for a card.
template <class F, template <class> class SumOf>
struct WideArithmetic {
  using Sum = SumOf<F>;
  using Value = typename Sum::Value;
  static constexpr int lanes = 1;

  VERGLAS_INLINE static Value value_of(const F& x) { return Value::from_montgomery(x.montgomery()); }
  VERGLAS_INLINE static Value load(const F* from) { return value_of(*from); }
  VERGLAS_INLINE static void store(const Value& value, F* to) {
    *to = F::from_montgomery(value.montgomery());
  }
};

}  // namespace verglas::detail
