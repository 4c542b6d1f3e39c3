// Reductions and scans on either back end.
//
// A monoid has `Value`, `identity()` and an associative, commutative `combine(a, b)`. A source has
// vector(v)[i].
#pragma once

#include <cstddef>

#include "runtime/arrays.hpp"
#include "runtime/shares.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::detail {

/// Each level of a tree shortens the range at least this much.
inline constexpr std::size_t fold_fan_in = 16;

template <class Monoid, class Source>
struct FoldShares {
  Source source;
  Shares shares;
  Strided<typename Monoid::Value> totals;

  VERGLAS_HD void operator()(std::size_t item) const {
    const std::size_t share = item % shares.count;
    const auto vector = source.vector(item / shares.count);
    auto total = Monoid::identity();
    VERGLAS_NO_UNROLL
    for (std::size_t left = shares.length(share), i = shares.first(share); left > 0;
         --left, i += shares.step()) {
      total = Monoid::combine(total, vector[i]);
    }
    totals.set(item, total);
  }
};

/// totals[v] combines the `length` values of vector v.
template <class Monoid, class Source>
void fold(ArrayCall& call, const Source& source, std::size_t vectors, std::size_t length,
          Strided<typename Monoid::Value> totals) {
  using Value = typename Monoid::Value;
  Shares shares = Shares::of(call.ctx(), length, fold_fan_in, vectors);
  shares.count = greater<std::size_t>(shares.count, 1);
  const Strided<Value> partial =
      shares.count == 1 ? totals : Strided<Value>{call.scratch<Value>(vectors * shares.count).data()};
  for_each(call.ctx(), vectors * shares.count, FoldShares<Monoid, Source>{source, shares, partial});
  if (shares.count > 1) {
    fold<Monoid>(call, Strided<const Value>{partial.data, 1, shares.count}, vectors, shares.count, totals);
  }
}

template <class Monoid>
struct ScanShares {
  using Value = typename Monoid::Value;

  Strided<const Value> input;
  Shares shares;
  Strided<const Value> before;  ///< What precedes each share but the first.
  bool inclusive;
  Strided<Value> output;

  VERGLAS_HD void operator()(std::size_t share) const {
    Value total = share == 0 ? Monoid::identity() : before[share - 1];
    const std::size_t end = shares.first(share + 1);
    VERGLAS_NO_UNROLL
    for (std::size_t i = shares.first(share); i < end; ++i) {
      const Value next = Monoid::combine(total, input[i]);
      output.set(i, inclusive ? next : total);
      total = next;
    }
  }
};

/// output[i] combines the inputs before i, or up to i if `inclusive`. The two may be the same array.
template <class Monoid>
void scan(ArrayCall& call, Strided<const typename Monoid::Value> input, std::size_t length, bool inclusive,
          Strided<typename Monoid::Value> output) {
  using Value = typename Monoid::Value;
  const Shares shares = Shares::of(call.ctx(), length, fold_fan_in).contiguous();
  Strided<Value> totals;
  if (shares.count > 1) {
    totals.data = call.scratch<Value>(shares.count).data();
    for_each(call.ctx(), shares.count, FoldShares<Monoid, Strided<const Value>>{input, shares, totals});
    scan<Monoid>(call, {totals.data}, shares.count, true, totals);
  }
  for_each(call.ctx(), shares.count, ScanShares<Monoid>{input, shares, {totals.data}, inclusive, output});
}

}  // namespace verglas::detail
