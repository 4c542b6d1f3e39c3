// Operations that only move elements.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "runtime/fold.hpp"
#include "vector/elementwise.hpp"
#include "verglas/vector.hpp"

namespace verglas::detail {

/// One thread moves both elements of a pair, so it also works in place.
template <class F>
struct SwapReversed {
  Strided<const F> input;
  Strided<F> output;
  std::size_t vectors;
  bool interleaved;
  int log_length;

  VERGLAS_HD void operator()(std::size_t item) const {
    const std::size_t v = interleaved ? item % vectors : item >> log_length;
    const auto i = static_cast<std::uint32_t>(interleaved ? item / vectors : item & low_bits(log_length));
    const std::uint32_t j = reverse_bits(i, log_length);
    if (i > j) return;
    const F at_i = input.vector(v)[i];
    const F at_j = input.vector(v)[j];
    output.vector(v).set(i, at_j);
    output.vector(v).set(j, at_i);
  }
};

template <class F>
void Vectors<F>::bit_reverse(const Context& ctx, Batch<const F> a, Batch<F> out) {
  require_length("bit_reverse", "the input", a.elements().size(), out.elements().size());
  require(a.count() == out.count(), "bit_reverse: the input has ", a.count(), " vectors and the output ",
          out.count());
  require(a.count() == 0 || (std::has_single_bit(a.length()) && a.length() - 1 <= UINT32_MAX),
          "bit_reverse: the length, ", a.length(), ", is not a power of two up to 2^32");
  ArrayCall call{ctx, "bit_reverse", Aliasing::same_array};
  const Strided<F> to = call.output(out);
  for_each(ctx, a.elements().size(),
           SwapReversed<F>{call.input(a, "the input"), to, a.count(), out.layout() == Layout::columns,
                           std::countr_zero(a.length())});
  call.finish();
}

/// Items run down bands of a few rows, so that both sides are read and written in runs, whatever the shape.
template <class F>
struct Transpose {
  static constexpr std::size_t band = 8;

  Strided<const F> input;
  Strided<F> output;
  std::size_t rows;
  std::size_t columns;

  VERGLAS_HD void operator()(std::size_t item) const {
    const std::size_t first_row = item / (band * columns) * band;
    const std::size_t height = lesser(std::size_t{band}, rows - first_row);
    const std::size_t in_band = item - first_row * columns;
    const std::size_t row = first_row + in_band % height;
    const std::size_t column = in_band / height;
    output.set(column * rows + row, input[row * columns + column]);
  }
};

template <class F>
void Vectors<F>::transpose(const Context& ctx, View<const F> a, std::size_t row_count, View<F> out) {
  require_length("transpose", "the input", a.size(), out.size());
  require(row_count == 0 ? a.empty() : a.size() % row_count == 0, "transpose: ", a.size(),
          " elements do not divide into ", row_count, " rows");
  if (a.empty()) return;
  ArrayCall call{ctx, "transpose", Aliasing::same_array};
  const Strided<F> to = call.output(out);
  Strided<const F> from = call.input(a, "the input");
  if (from.data == to.data) {
    const View<F> kept = call.scratch<F>(a.size());
    verglas::copy(ctx, a, kept);
    from = {kept.data()};
  }
  for_each(ctx, a.size(), Transpose<F>{from, to, row_count, a.size() / row_count});
  call.finish();
}

struct Maximum {
  using Value = std::uint64_t;
  VERGLAS_INLINE static Value identity() { return 0; }
  VERGLAS_INLINE static Value combine(Value a, Value b) { return greater(a, b); }
};

template <class F>
struct Gather {
  Strided<const F> input;
  Strided<const std::uint64_t> indices;
  Strided<F> output;

  VERGLAS_HD void operator()(std::size_t i) const { output.set(i, input[indices[i]]); }
};

template <class F>
void Vectors<F>::gather(const Context& ctx, View<const F> a, View<const std::uint64_t> indices, View<F> out) {
  require_length("gather", "the index array", indices.size(), out.size());
  if (out.empty()) return;
  ArrayCall call{ctx, "gather", Aliasing::none};
  const Strided<F> to = call.output(out);
  const Gather<F> gather{call.input(a, "the input"), call.input(indices, "the index array"), to};

  const View<std::uint64_t> maximum = call.scratch<std::uint64_t>(1);
  detail::fold<Maximum>(call, gather.indices, 1, indices.size(), {maximum.data()});
  const std::uint64_t largest = download(ctx, maximum)[0];
  require(largest < a.size(), "gather: index ", largest, " is beyond the input's ", a.size(), " elements");
  for_each(ctx, out.size(), gather);
  call.finish();
}

}  // namespace verglas::detail
