// Reductions and scans on either back end.
//
// A monoid has `Value`, `identity()` and an associative, commutative `combine(a, b)`. A source has
// vector(v)[i], or like a Strided it has `run_length`, `interleaved()` and `vector(v).run(first, end)`.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/arrays.hpp"
#include "runtime/shares.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::detail {

/// The largest of the values, or 0 if there are none. It waits for the device.
std::uint64_t largest(ArrayCall& call, Strided<const std::uint64_t> values, std::size_t length);

template <class Source>
concept ReadInRuns = requires { Source::run_length; };

/// A source of single values, as one of runs.
template <class Value, class Source>
struct OneByOne {
  static constexpr std::size_t run_length = 1;

  Source source;

  static bool interleaved() { return false; }
  VERGLAS_INLINE OneByOne vector(std::size_t v) const { return {source.vector(v)}; }
  VERGLAS_INLINE Run<Value, 1> run(std::size_t first, std::size_t /*end*/) const { return {{source[first]}}; }
};

template <class Monoid, class Source>
struct FoldShares {
  Source source;
  std::size_t vectors;
  std::size_t length;
  Shares runs;
  bool across;  ///< Neighbouring items, and so totals, belong to neighbouring vectors.
  Strided<typename Monoid::Value> totals;

  VERGLAS_HD void operator()(std::size_t item) const {
    const std::size_t inner_count = across ? vectors : runs.count;
    const std::size_t outer = item / inner_count;
    const std::size_t inner = item - outer * inner_count;
    const std::size_t share = across ? outer : inner;
    const auto vector = source.vector(across ? inner : outer);

    auto total = Monoid::identity();
    std::size_t first = runs.first(share) * Source::run_length;
    VERGLAS_NO_UNROLL
    for (std::size_t left = runs.length(share); left > 0; --left, first += runs.step() * Source::run_length) {
      const auto values = vector.run(first, length);
      auto part = values.at[0];
      VERGLAS_UNROLL
      for (std::size_t k = 1; k < Source::run_length; ++k) {
        if (first + k < length) part = Monoid::combine(part, values.at[k]);
      }
      total = Monoid::combine(total, part);
    }
    totals.set(item, total);
  }
};

/// totals[v] combines the `length` values of vector v.
template <class Monoid, ReadInRuns Source>
void fold(ArrayCall& call, const Source& source, std::size_t vectors, std::size_t length,
          Strided<typename Monoid::Value> totals) {
  using Value = typename Monoid::Value;
  const bool across = source.interleaved();
  const Shares runs = shares_to_fold(call.ctx(), divide_up(length, Source::run_length), vectors, across);
  const Strided<Value> parts = runs.count == 1 ? totals : strided(call.scratch<Value>(vectors * runs.count));
  for_each(call.ctx(), vectors * runs.count,
           FoldShares<Monoid, Source>{source, vectors, length, runs, across, parts});
  if (runs.count == 1) return;
  fold<Monoid>(call, Strided<const Value>{parts.data, across ? vectors : 1, across ? 1 : runs.count}, vectors,
               runs.count, totals);
}

template <class Monoid, class Source>
  requires(!ReadInRuns<Source>)
void fold(ArrayCall& call, const Source& source, std::size_t vectors, std::size_t length,
          Strided<typename Monoid::Value> totals) {
  fold<Monoid>(call, OneByOne<typename Monoid::Value, Source>{source}, vectors, length, totals);
}

template <class Monoid>
struct ScanShares {
  using Value = typename Monoid::Value;

  Strided<const Value> input;
  std::size_t length;
  Shares runs;
  Strided<const Value> before;  ///< What precedes each share but the first.
  bool inclusive;
  Strided<Value> output;

  VERGLAS_HD void operator()(std::size_t share) const {
    Value total = share == 0 ? Monoid::identity() : before[share - 1];
    const std::size_t end = runs.first(share + 1) * run_length<Value>;
    VERGLAS_NO_UNROLL
    for (std::size_t first = runs.first(share) * run_length<Value>; first < end; first += run_length<Value>) {
      Run<Value> values = input.run(first, length);
      VERGLAS_UNROLL
      for (Value& value : values.at) {
        const Value next = Monoid::combine(total, value);
        value = inclusive ? next : total;
        total = next;
      }
      output.set_run(first, length, values);
    }
  }
};

/// output[i] combines the inputs before i, or up to i if `inclusive`. The two may be the same array.
template <class Monoid>
void scan(ArrayCall& call, Strided<const typename Monoid::Value> input, std::size_t length, bool inclusive,
          Strided<typename Monoid::Value> output) {
  using Value = typename Monoid::Value;
  const auto run_count = divide_up(length, run_length<Value>);
  const std::size_t stretch = stretch_to_scan(call.ctx(), run_count, run_length<Value> == 1 ? 16 : 8);
  const Shares runs{run_count, divide_up(run_count, stretch), false};
  Strided<Value> totals;
  if (runs.count > 1) {
    totals = strided(call.scratch<Value>(runs.count));
    for_each(call.ctx(), runs.count,
             FoldShares<Monoid, Strided<const Value>>{input, 1, length, runs, true, totals});
    scan<Monoid>(call, totals, runs.count, true, totals);
  }
  for_each(call.ctx(), runs.count, ScanShares<Monoid>{input, length, runs, totals, inclusive, output});
}

}  // namespace verglas::detail
