// The wide fields' Arithmetic (see thread_arithmetic.hpp) for a thread that has one state.
#pragma once

#include <cstdint>
#include <utility>

#include "verglas/field/prime_field.hpp"

namespace verglas::detail {

template <class F, class Indices = std::make_integer_sequence<int, F::Integer::word_count>>
class WordSum;

/// A Sum on the host. It adds up the products' upper and lower halves apart, and reduces the lower once. As
/// in X86Arithmetic, `Word` lists the indices of the words, which keeps them in registers.
template <class F, int... Word>
class WordSum<F, std::integer_sequence<int, Word...>> {
  using Integer = typename F::Integer;
  static constexpr int n = Integer::word_count;

 public:
  using Value = F;

  WordSum(const F& value, const F& constant) : upper_{value + constant} {}

  VERGLAS_INLINE void add(const F& value, const F& factor) {
#if defined(__x86_64__) && !defined(__CUDA_ARCH__)
    if (active_instruction_set != InstructionSet::portable) {
      std::uint64_t product[2 * n] = {};
      (x86::add_product<n>(product + Word, value.montgomery().word[Word], factor.montgomery().word), ...);
      const Integer lower{{product[Word]...}};
      upper_ += F::from_montgomery({{product[n + Word]...}});
      carries_ += x86::combine_long<n, false>(lower_.word, lower_.word, lower.word) ? 1U : 0U;
      return;
    }
#endif
    const UInt<2 * n> product = wide_product(value.montgomery(), factor.montgomery());
    upper_ += F::from_montgomery({{product.word[n + Word]...}});
    carries_ += lower_.add_with_carry({{product.word[Word]...}}) ? 1U : 0U;
  }

  /// A product takes a first factor of any size, so `integer` divides the lower half by R.
  F total() const {
    return upper_ + F::from_montgomery(Integer{carries_}) +
           F::from_montgomery(F::from_montgomery(lower_).integer());
  }

 private:
  F upper_;
  Integer lower_{};
  std::uint64_t carries_ = 0;  ///< Out of `lower_`.
};

/// A card uses LimbSum.
template <class F, class SumType = WordSum<F>>
struct WideArithmetic {
  using Sum = SumType;
  using Value = typename Sum::Value;
  static constexpr int lanes = 1;

  VERGLAS_INLINE static Value value_of(const F& x) { return Value::from_montgomery(x.montgomery()); }
  VERGLAS_INLINE static Value load(const F* from) { return value_of(*from); }
  VERGLAS_INLINE static void store(const Value& value, F* to) {
    *to = F::from_montgomery(value.montgomery());
  }
};

}  // namespace verglas::detail
