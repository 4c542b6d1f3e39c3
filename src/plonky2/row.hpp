// What a family of terms sees: one row, or one in each lane. `Arithmetic` is as in thread_arithmetic.hpp.
#pragma once

#include <cstddef>

#include "hash/poseidon/thread_arithmetic.hpp"
#include "plonky2/terms.hpp"

VERGLAS_BEGIN_LANE_CODE

/// An element of Goldilocks' quadratic extension.
template <class Arithmetic>
struct ExtensionValue {
  using Value = typename Arithmetic::Value;

  Value c0;
  Value c1;

  VERGLAS_INLINE ExtensionValue operator+(const ExtensionValue& other) const {
    return {c0 + other.c0, c1 + other.c1};
  }
  VERGLAS_INLINE ExtensionValue operator-(const ExtensionValue& other) const {
    return {c0 - other.c0, c1 - other.c1};
  }
  VERGLAS_INLINE ExtensionValue operator*(const Value& factor) const { return {c0 * factor, c1 * factor}; }

  VERGLAS_OUTLINE ExtensionValue operator*(const ExtensionValue& other) const {
    const Value high = c1 * other.c1;
    static_assert(GoldilocksExt2::non_residue == 8 - 1);
    return {c0 * other.c0 + high.doubled().doubled().doubled() - high, c0 * other.c1 + c1 * other.c0};
  }
};

template <class Arithmetic>
class Row {
 public:
  using Value = typename Arithmetic::Value;
  using Extension = ExtensionValue<Arithmetic>;

  VERGLAS_INLINE Row(const terms::Job& job, std::size_t index) : job_{job}, index_{index} {}

  VERGLAS_INLINE static Value of(Goldilocks constant) { return Arithmetic::value_of(constant); }
  VERGLAS_INLINE static Value number(terms::Count value) { return of(Goldilocks::from_stored(value)); }

  VERGLAS_INLINE Value at(terms::Column matrix, terms::Count column = 0) const {
    return Arithmetic::load(matrix + column * job_.pitch + index_);
  }

  VERGLAS_INLINE Value wire(terms::Count i) const { return at(job_.wires, i); }
  VERGLAS_INLINE Extension wires(terms::Count first) const { return {wire(first), wire(first + 1)}; }
  VERGLAS_INLINE Value constant(terms::Count i) const { return at(job_.constants, i); }
  VERGLAS_INLINE Value public_inputs_hash(terms::Count i) const { return of(job_.public_inputs_hash[i]); }

  /// The next term, which is zero on a row that satisfies it.
  VERGLAS_INLINE void must_vanish(const Value& term) {
    VERGLAS_UNROLL
    for (int i = 0; i < 2; ++i) sums_[i] = sums_[i] + term * of(job_.weights[i][terms_]);
    ++terms_;
  }

  VERGLAS_INLINE void must_vanish(const Extension& term) {
    must_vanish(term.c0);
    must_vanish(term.c1);
  }

  /// Adds the filtered terms to the job's sums.
  VERGLAS_INLINE void finish() const {
    const Value factor = filter();
    VERGLAS_UNROLL
    for (int i = 0; i < 2; ++i) {
      if (job_.sums[i] != nullptr)
        Arithmetic::store(at(job_.sums[i]) + factor * sums_[i], job_.sums[i] + index_);
    }
  }

 private:
  VERGLAS_INLINE Value filter() const {
    const terms::Filter& group = job_.filter;
    if (group.selector == nullptr) return number(1);
    const Value selector = at(group.selector);
    Value product = group.has_other_groups ? number(terms::Filter::other_group) - selector : number(1);
    VERGLAS_NO_UNROLL
    for (terms::Count i = group.first; i < group.end; ++i) {
      if (i != group.gate) product = product * (number(i) - selector);
    }
    return product;
  }

  const terms::Job& job_;
  std::size_t index_;
  terms::Count terms_ = 0;
  Value sums_[2] = {number(0), number(0)};
};

VERGLAS_END_LANE_CODE
