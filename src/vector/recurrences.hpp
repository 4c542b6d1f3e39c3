// The loops over arrays of elements from which polynomials are built. They lie here so that nvcc compiles
// one file for each field.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/shares.hpp"
#include "vector/values.hpp"

namespace verglas::detail {

/// for_each on either back end, for the functors below and from a file that nvcc does not compile.
template <class Functor>
void run_compiled(const Context& ctx, std::size_t count, const Functor& functor);

/// c[i] = input[i] + factor c[i + step], from the top down. As a matrix with rows of `step`, the array has a
/// recurrence in each column, and an item is a stretch of one column.
template <class F>
struct HornerStretches {
  Values<F> input;
  std::size_t length;
  std::size_t step;
  std::size_t stretch;
  Values<F> factor;
  Strided<const F> carries{};  ///< The lowest c of each item. Without them, each item starts from zero.
  Strided<F> lowest{};         ///< Takes the lowest c of as many items as `kept`.
  std::size_t kept = 0;
  Strided<F> shifted{};  ///< Unless it is null, it takes c[i + step] at i.

  VERGLAS_HD void operator()(std::size_t item) const {
    const std::size_t span = stretch * step;
    const std::size_t first = item / step * span + item % step;
    const bool at_top = first + span >= length;
    std::size_t left = !at_top ? stretch : first < length ? divide_up(length - first, step) : 0;
    F value = at_top || carries.data == nullptr ? F{} : carries[item + step];
    VERGLAS_NO_UNROLL
    for (; left > 0; --left) {
      const std::size_t i = first + (left - 1) * step;
      value = input[i] + factor.times(value, factor.element);
      if (shifted.data != nullptr && i >= step) shifted.set(i - step, value);
    }
    if (item < kept) lowest.set(item, value);
  }
};

/// Item (v, j, s) is the value at point j of share s of the terms of polynomial v.
template <class F>
struct EvaluateShares {
  Values<F> polynomials;
  Values<F> points;
  std::size_t point_count;
  Shares shares;
  Strided<F> out;

  VERGLAS_HD void operator()(std::size_t item) const {
    const std::size_t share = item % shares.count;
    const std::size_t pair = item / shares.count;
    const Values<F> coefficients = polynomials.vector(pair / point_count);
    const F x = points[pair % point_count];
    const F ratio = raised(x, shares.step());
    const std::size_t first = shares.first(share);
    F value{};
    VERGLAS_NO_UNROLL
    for (std::size_t left = shares.length(share); left > 0; --left) {
      value = coefficients[first + (left - 1) * shares.step()] + points.times(value, ratio);
    }
    out.set(item, product_of(value, raised(x, first)));
  }
};

/// Item k is the sum of a[i] b[j] over i + j = first + k.
template <class F>
struct DirectProduct {
  Strided<const F> a;
  std::size_t a_length;
  Strided<const F> b;
  std::size_t b_length;
  std::size_t first;
  Strided<F> out;

  VERGLAS_HD void operator()(std::size_t item) const {
    const std::size_t k = first + item;
    const std::size_t begin = k < a_length ? 0 : k + 1 - a_length;
    const std::size_t end = lesser(b_length, k + 1);
    F sum{};
    VERGLAS_NO_UNROLL
    for (std::size_t j = begin; j < end; ++j) sum += product_of(a[k - j], b[j]);
    out.set(item, sum);
  }
};

/// out[i] = scale input[i] + the sum of weights[j] out[i + 1 + j] for j below `order`, from the top down. An
/// item is a stretch at least as long as the order, and its state is its lowest `order` outputs.
template <class F>
struct RecurStretches {
  Strided<const F> input;
  std::size_t length;
  F scale;
  Strided<const F> weights;
  std::size_t order;
  std::size_t stretch;
  Strided<F> out;
  Strided<F> states{};
  /// Each item starts from the state of the next. Otherwise it starts from zeros, and writes its own.
  bool seeded = true;

  VERGLAS_HD void operator()(std::size_t item) const {
    const std::size_t begin = item * stretch;
    const std::size_t end = lesser(length, begin + stretch);
    const std::size_t known = seeded && end < length ? end + order : end;
    VERGLAS_NO_UNROLL
    for (std::size_t above = end; above > begin; --above) {
      const std::size_t i = above - 1;
      const std::size_t reach = lesser(known, above + order);
      F value = product_of(scale, input[i]);
      VERGLAS_NO_UNROLL
      for (std::size_t at = above; at < reach; ++at) {
        value += product_of(weights[at - above], at < end ? out[at] : states[(item + 1) * order + at - end]);
      }
      out.set(i, value);
    }
    if (seeded) return;
    VERGLAS_NO_UNROLL
    for (std::size_t j = 0; j < order; ++j) {
      states.set(item * order + j, begin + j < end ? out[begin + j] : F{});
    }
  }
};

/// Adds to each state what the one `distance` above it turns into on the way down, which is its product with
/// a row-major matrix. An item is one element of a state.
template <class F>
struct CarryStates {
  Strided<const F> states;
  std::size_t count;
  std::size_t order;
  std::size_t distance;
  Strided<const F> matrix;
  Strided<F> out;

  VERGLAS_HD void operator()(std::size_t item) const {
    const std::size_t above = item / order + distance;
    const std::size_t row = item % order;
    const std::size_t terms = above < count ? order : 0;
    F value = states[item];
    VERGLAS_NO_UNROLL
    for (std::size_t j = 0; j < terms; ++j) {
      value += product_of(matrix[row * order + j], states[above * order + j]);
    }
    out.set(item, value);
  }
};

/// One more than the index of each share's last element that is not zero, or else 0.
template <class F>
struct SignificantLengths {
  Strided<const F> input;
  Shares shares;
  Strided<std::uint64_t> out;

  VERGLAS_HD void operator()(std::size_t share) const {
    const std::size_t first = shares.first(share);
    std::size_t left = shares.length(share);
    while (left > 0 && input[first + (left - 1) * shares.step()].is_zero()) --left;
    out.set(share, left == 0 ? 0 : first + (left - 1) * shares.step() + 1);
  }
};

}  // namespace verglas::detail
