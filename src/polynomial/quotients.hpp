// Quotients of resident arrays of coefficients.
//
// A quotient of k coefficients depends on the top k of the dividend, its `head`, and on at most as many of
// the divisor, whose last must not be zero.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <utility>
#include <vector>

#include "polynomial/products.hpp"

namespace verglas::detail {

template <class T>
View<T> last(const View<T>& array, std::size_t count) {
  return array.slice(array.size() - count, count);
}

/// How the states of RecurStretches move down. It works on the host, with remainders modulo the
/// characteristic polynomial: term k of a recurrence is the same sum of its first terms as x^k is of powers
/// of x (Fiduccia, 1985). Like a state, a remainder has its highest power first.
template <class F>
class Transitions {
 public:
  /// It starts at a distance of `steps`.
  Transitions(std::vector<F> weights, std::size_t steps)
      : weights_{std::move(weights)}, power_(weights_.size()) {
    power_.back() = F::one();
    for (int bit = bit_length(steps) - 1; bit >= 0; --bit) {
      double_distance();
      if ((steps >> bit) % 2 != 0) multiply_by_x(power_);
    }
  }

  void double_distance() {
    std::vector<F> square(order());
    for (const F& term : power_) {
      multiply_by_x(square);
      for (std::size_t j = 0; j < order(); ++j) square[j] += product_of(term, power_[j]);
    }
    power_ = std::move(square);
  }

  /// The matrix of CarryStates for the present distance.
  void write_matrix(F* matrix) const {
    std::vector<F> row = power_;
    for (std::size_t r = order(); r-- > 0; multiply_by_x(row)) std::ranges::copy(row, matrix + r * order());
  }

 private:
  std::size_t order() const { return weights_.size(); }

  void multiply_by_x(std::vector<F>& remainder) const {
    const F overflow = remainder[0];
    for (std::size_t j = 0; j < order(); ++j) {
      remainder[j] = (j + 1 < order() ? remainder[j + 1] : F{}) + product_of(overflow, weights_[j]);
    }
  }

  std::vector<F> weights_;
  std::vector<F> power_;  ///< x^distance.
};

/// Long division, for a divisor or a quotient that is short. Stretches of the quotient run as if nothing lay
/// above them, a scan puts their states right, and they run again. It waits for the divisor's top.
template <class F>
void divide_directly(const Context& ctx, View<const F> head, View<const F> divisor, View<F> quotient) {
  ArrayCall call{ctx, "divide", Aliasing::none};
  const std::size_t length = quotient.size();
  const std::size_t order = std::min(divisor.size(), length) - 1;
  const std::vector<F> top = download(ctx, last(divisor, order + 1));
  const F scale = inverse_of(top.back());
  std::vector<F> table(order);
  for (std::size_t j = 0; j < order; ++j) table[j] = -product_of(scale, top[order - 1 - j]);

  const std::size_t stretch = stretch_to_scan(ctx, length, 16 * std::max<std::size_t>(order, 2));
  const std::size_t count = divide_up(length, stretch);
  const std::size_t rounds = order == 0 ? 0 : static_cast<std::size_t>(bit_length(count - 1));
  if (rounds > 0) {
    Transitions<F> transitions{table, stretch};
    table.resize(order + rounds * order * order);
    for (std::size_t round = 0; round < rounds; ++round, transitions.double_distance()) {
      transitions.write_matrix(&table[order + round * order * order]);
    }
  }

  const Strided<F> out = call.output(quotient);
  const Strided<const F> constants = call.input(View<const F>{table}, "the divisor");
  RecurStretches<F> recur{call.input(head, "the dividend"), length, scale, constants, order, stretch, out};
  if (rounds > 0) {
    Strided<F> spare = strided(call.scratch<F>(count * order));
    recur.states = strided(call.scratch<F>(count * order));
    recur.seeded = false;
    run_compiled(ctx, count, recur);
    for (std::size_t round = 0; round < rounds; ++round, std::swap(recur.states, spare)) {
      const Strided<const F> matrix{constants.data + order + round * order * order};
      run_compiled(ctx, count * order,
                   CarryStates<F>{recur.states, count, order, std::size_t{1} << round, matrix, spare});
    }
    recur.seeded = true;
  }
  run_compiled(ctx, count, recur);
  call.finish();
}

/// The quotient of `length` coefficients, a power of two, whose dividend is a power of x. Read from the top,
/// it is the divisor's inverse as a power series, so each step of Newton's iteration doubles what is known.
template <class F>
Buffer<F> reciprocal(const Context& ctx, const Multiplier<F>& multiplier, View<const F> divisor,
                     std::size_t length) {
  Buffer<F> result{ctx, length};
  std::vector<F> monomial(max_short_length);
  monomial.back() = F::one();
  divide_directly<F>(ctx, monomial, divisor, last(result.view(), max_short_length));

  Buffer<F> space{ctx, 3 * length};
  for (std::size_t known = max_short_length; known < length; known *= 2) {
    const Batch<F> arrays = rows(space.view().first(6 * known), 3);
    const View<F> estimate = arrays[0];
    const View<F> error = arrays[1];
    const View<F> correction = arrays[2];
    multiplier.transform(last(result.view(), known), estimate);

    const std::size_t used = std::min(divisor.size(), error.size());
    fill_zero(ctx, error.first(error.size() - used));
    vec::add(ctx, last(divisor, used), F{}, last(error, used));
    multiplier.transform(error, error);
    // This product starts with 1 and then zeros. Only those wrap round, and they miss the terms that follow.
    multiplier.finish_product(error, estimate);

    multiplier.transform(error.slice(known - 1, known), correction);
    multiplier.finish_product(correction, estimate);
    vec::negate(ctx, correction.slice(known - 1, known), result.view().slice(length - 2 * known, known));
  }
  return result;
}

inline bool divides_directly(std::size_t quotient_length, std::size_t divisor_length) {
  return std::min(quotient_length, divisor_length) <= max_short_length;
}

/// The longest transform that a quotient takes.
inline std::size_t quotient_transform_length(std::size_t quotient_length, std::size_t divisor_length) {
  if (divides_directly(quotient_length, divisor_length)) return 0;
  return std::max(transform_length(quotient_length, quotient_length), std::bit_ceil(quotient_length));
}

template <class F>
Buffer<F> quotient_of(const Context& ctx, const Multiplier<F>& multiplier, View<const F> head,
                      View<const F> divisor) {
  const std::size_t length = head.size();
  if (divides_directly(length, divisor.size())) {
    Buffer<F> quotient{ctx, length};
    divide_directly<F>(ctx, head, divisor, quotient);
    return quotient;
  }
  const Buffer<F> inverse = reciprocal(ctx, multiplier, divisor, std::bit_ceil(length));
  const Buffer<F> product = multiplier.multiply(head, last(inverse.view(), length));
  return upload(ctx, product.view().slice(length - 1, length));
}

}  // namespace verglas::detail
