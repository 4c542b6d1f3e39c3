// Operations that only move elements, and reduce their words on the way.
//
// A thread turns a square whose rows are runs, so that every access is wide. The threads of a warp take
// squares that are neighbours on both sides, so that their accesses coalesce with no shared memory.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "runtime/fold.hpp"
#include "vector/checks.hpp"
#include "vector/elementwise.hpp"
#include "vector/pieces.hpp"
#include "verglas/vector.hpp"

namespace verglas::detail {

template <class F>
struct Square {
  static constexpr std::size_t side = run_length<F>;

  Run<F> rows[side];

  VERGLAS_INLINE Run<F> column(std::size_t j) const {
    Run<F> elements;
    VERGLAS_UNROLL
    for (std::size_t i = 0; i < side; ++i) elements.at[i] = reduced(rows[i].at[j]);
    return elements;
  }
};

/// Items run down bands of a few squares, whatever the matrix's shape.
template <class F>
struct Transpose {
  static constexpr std::size_t side = Square<F>::side;
  static constexpr std::size_t band = 8;

  Strided<const F> input;
  Strided<F> output;
  std::size_t rows;
  std::size_t columns;
  std::size_t squares_down = runs_in<F>(rows);
  std::size_t squares_along = runs_in<F>(columns);

  VERGLAS_HD void operator()(std::size_t item) const {
    const std::size_t top = item / (band * squares_along) * band;
    const std::size_t height = lesser(std::size_t{band}, squares_down - top);
    const std::size_t in_band = item - top * squares_along;
    const std::size_t along = height == band ? in_band / band : in_band / height;
    const std::size_t row = (top + in_band - along * height) * side;
    const std::size_t column = along * side;

    Square<F> square{};
    VERGLAS_UNROLL
    for (std::size_t i = 0; i < side; ++i) {
      const std::size_t start = (row + i) * columns;
      if (i == 0 || row + i < rows) square.rows[i] = input.run(start + column, start + columns);
    }
    VERGLAS_UNROLL
    for (std::size_t j = 0; j < side; ++j) {
      const std::size_t start = (column + j) * rows;
      if (j == 0 || column + j < columns) output.set_run(start + row, start + rows, square.column(j));
    }
  }
};

template <class F>
void Vectors<F>::transpose(const Context& ctx, View<const F> a, std::size_t row_count, View<F> out) {
  ArrayCall call{ctx, "transpose", Aliasing::same_array};
  call.require_length("the input", a.size(), out.size());
  check_transposition(a.size(), row_count);
  if (a.empty() || transposed_in_pieces(ctx, a, row_count, out)) return;
  const Strided<F> to = call.output(out);
  Strided<const F> from = call.input(a, "the input");
  if (from.data == to.data) {
    const Strided<F> kept = strided(call.scratch<F>(a.size()));
    combine_values(ctx, Operator::add, {from}, {}, a.size(), kept);
    from = kept;
  }
  const Transpose<F> turn{from, to, row_count, a.size() / row_count};
  for_each(ctx, turn.squares_down * turn.squares_along, turn);
  call.finish();
}

/// An index is the row of a square, the square's number, and the column. Reversing its bits reverses each of
/// the three, and exchanges row and column. One thread moves both squares of a pair, so it works in place.
template <class F>
struct SwapSquares {
  static constexpr std::size_t side = Square<F>::side;
  static constexpr int side_bits = bit_length(side) - 1;
  static_assert(side <= 4);

  Strided<const F> input;
  Strided<F> output;
  int number_bits;

  VERGLAS_HD void operator()(std::size_t item) const {
    // The item's lowest bits are the lowest of one number, and its next bits the lowest of the other.
    const int end_bits = lesser(3, number_bits / 2);
    const auto bits = static_cast<std::uint32_t>(item & low_bits(number_bits));
    const std::uint32_t middle = bits >> 2 * end_bits;
    const std::uint32_t mirrored_middle = reverse_bits(middle, number_bits - 2 * end_bits);
    const std::uint32_t number =
        reverse_bits((bits >> end_bits) & static_cast<std::uint32_t>(low_bits(end_bits)), number_bits) |
        middle << end_bits | (bits & static_cast<std::uint32_t>(low_bits(end_bits)));
    const std::uint32_t partner = reverse_bits(number, number_bits);
    if (middle == mirrored_middle ? number > partner : middle > mirrored_middle) return;

    const std::size_t v = item >> number_bits;
    const Square<F> first = read(v, number);
    const Square<F> second = read(v, partner);
    write(v, partner, first);
    write(v, number, second);
  }

  VERGLAS_INLINE std::size_t start(std::size_t row, std::uint32_t number) const {
    const std::size_t mirrored_row = side == 4 ? row / 2 + row % 2 * 2 : row;
    return ((mirrored_row << number_bits) + number) * side;
  }

  VERGLAS_INLINE Square<F> read(std::size_t v, std::uint32_t number) const {
    Square<F> square;
    VERGLAS_UNROLL
    for (std::size_t i = 0; i < side; ++i) {
      square.rows[i] = input.vector(v).run(start(i, number), start(i, number) + side);
    }
    return square;
  }

  VERGLAS_INLINE void write(std::size_t v, std::uint32_t number, const Square<F>& square) const {
    VERGLAS_UNROLL
    for (std::size_t j = 0; j < side; ++j) {
      output.vector(v).set_run(start(j, number), start(j, number) + side, square.column(j));
    }
  }
};

/// Bit reversal of the columns of a matrix: a thread exchanges a run of two rows.
template <class F>
struct SwapRows {
  Strided<const F> input;
  Strided<F> output;
  std::size_t vectors;
  int log_length;
  std::size_t runs_in_row = runs_in<F>(vectors);

  VERGLAS_HD void operator()(std::size_t item) const {
    const auto i = static_cast<std::uint32_t>(item / runs_in_row);
    const std::uint32_t j = reverse_bits(i, log_length);
    if (i > j) return;
    const std::size_t first = (item - i * runs_in_row) * run_length<F>;
    Run<F> from_i = input.across(i).run(first, vectors);
    Run<F> from_j = input.across(j).run(first, vectors);
    VERGLAS_UNROLL
    for (std::size_t k = 0; k < run_length<F>; ++k) {
      from_i.at[k] = reduced(from_i.at[k]);
      from_j.at[k] = reduced(from_j.at[k]);
    }
    output.across(i).set_run(first, vectors, from_j);
    output.across(j).set_run(first, vectors, from_i);
  }
};

template <class F>
void Vectors<F>::bit_reverse(const Context& ctx, Batch<const F> a, Batch<F> out) {
  ArrayCall call{ctx, "bit_reverse", Aliasing::same_array};
  call.require_length("the input", a.elements().size(), out.elements().size());
  check_bit_reversal(a.length(), a.count(), out.count());
  if (a.count() == 0 || reversed_in_pieces(ctx, a, out)) return;
  const Batch<F> to = call.resident_output(out, "the output");
  Batch<const F> from = call.resident_input(a, "the input");
  if (from.layout() != to.layout()) {
    transpose(ctx, from.elements(), a.layout() == Layout::rows ? a.count() : a.length(), to.elements());
    from = to;
  }
  const int log_length = std::countr_zero(a.length());
  const int number_bits = log_length - 2 * SwapSquares<F>::side_bits;
  if (to.layout() == Layout::rows && number_bits >= 0) {
    for_each(ctx, a.count() << number_bits, SwapSquares<F>{strided(from), strided(to), number_bits});
  } else {
    const SwapRows<F> swap{strided(from), strided(to), a.count(), log_length};
    for_each(ctx, swap.runs_in_row << log_length, swap);
  }
  call.finish();
}

/// Serves the indices that lie within a window of the input.
template <class F>
struct Gather {
  Strided<const F> window;
  Range range;
  Strided<const std::uint64_t> indices;
  Strided<F> output;

  VERGLAS_HD void operator()(std::size_t i) const {
    const std::uint64_t index = indices[i] - range.first;
    if (index < range.count) output.set(i, reduced(window[index]));
  }
};

/// Without room for all, each piece of the output sees the whole input go by.
template <class F>
void Vectors<F>::gather(const Context& ctx, View<const F> a, View<const std::uint64_t> indices, View<F> out) {
  constexpr const char* name = "gather";
  ArrayCall whole{ctx, name, Aliasing::none};
  whole.require_length("the index array", indices.size(), out.size());
  if (out.empty()) return;
  const bool fits =
      fits_whole(ctx, name, out, {NamedArray{a, "the input"}, NamedArray{indices, "the index array"}},
                 Aliasing::none, 0);
  if (fits) {
    const Strided<F> to = whole.output(out);
    const Gather<F> gather{
        whole.input(a, "the input"), {0, a.size()}, whole.input(indices, "the index array"), to};
    check_largest_index(largest(whole, gather.indices, indices.size()), a.size());
    for_each(ctx, out.size(), gather);
    return whole.finish();
  }

  run_in_pieces(ctx, name, out.size(), sizeof(std::uint64_t), [&](const Context& lane, Range piece) {
    ArrayCall call{lane, name, Aliasing::none};
    check_largest_index(largest(call, call.input(piece.of(indices), "the index array"), piece.count),
                        a.size());
  });
  const std::size_t window = is_resident(ctx, a) ? a.size() : room_for_piece(ctx, name) / 2 / sizeof(F);
  run_in_pieces(
      ctx, name, out.size(), sizeof(std::uint64_t) + sizeof(F), [&](const Context& lane, Range piece) {
        ArrayCall call{lane, name, Aliasing::none};
        const Strided<F> to = call.output(piece.of(out));
        const Strided<const std::uint64_t> chosen = call.input(piece.of(indices), "the index array");
        for (std::size_t first = 0; first < a.size(); first += window) {
          const Range range{first, lesser(window, a.size() - first)};
          ArrayCall part{lane, name, Aliasing::none};
          for_each(lane, piece.count, Gather<F>{part.input(range.of(a), "the input"), range, chosen, to});
        }
        call.finish();
      });
}

}  // namespace verglas::detail
