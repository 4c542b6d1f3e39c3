// The geometry of a word field's pass on a card: which thread holds which elements, and where they lie.
//
// As for wide fields (see ntt/cuda/pass.hpp), a pass takes some bits of a logical index as the rows of a
// matrix, and a block transforms a tile of its columns. In a low-degree extension the index has the cosets'
// numbers, bit-reversed, above the bits that are transformed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "verglas/base/bits.hpp"

namespace verglas::detail {

/// A thread holds 2^round_bits elements of one column, and runs up to that many stages on them at a time.
inline constexpr int round_bits = 4;
inline constexpr int round_size = 1 << round_bits;
inline constexpr int max_row_bits = 3 * round_bits;

VERGLAS_INLINE std::uint32_t lowest_bits(std::uint32_t value, int count) {
  return value & ((1U << count) - 1);
}

/// Division of 32-bit numbers by a product (Lemire, Kaser and Kurz, 2019).
class Divisor {
 public:
  Divisor() = default;
  explicit Divisor(std::uint32_t value) : value_{value}, reciprocal_{UINT64_MAX / value + 1} {}

  VERGLAS_INLINE std::uint32_t value() const { return value_; }

  VERGLAS_INLINE std::uint32_t quotient(std::uint32_t n) const {
    if (value_ == 1) return n;
    const std::uint64_t low = (reciprocal_ & UINT32_MAX) * n;
    return static_cast<std::uint32_t>(((reciprocal_ >> 32) * n + (low >> 32)) >> 32);
  }

 private:
  std::uint32_t value_ = 1;
  std::uint64_t reciprocal_ = 0;
};

/// One way to deal a tile out to a block's threads. From the lowest up, a thread's number gives some bits of
/// its column, then the bits of its rows that its elements share, then the rest of its column.
struct Deal {
  int low_column_bits;
  int gap_bits;   ///< A thread's rows are 2^gap_bits apart.
  bool reversed;  ///< Neighbouring threads differ in the top row bit, not the bottom one.
  /// From the first element's place in shared memory to each one's, by exclusive or, in bytes.
  std::uint32_t slot_offsets[round_size];
};

/// Where a column lies.
struct Column {
  std::uint32_t vector;
  std::uint32_t place;  ///< Within the width.
  std::uint32_t index;  ///< The logical index of its first row.
};

/// One array of a pass, in words.
struct Side {
  std::size_t vector_stride;
  std::size_t element_stride;
  bool reversed;
  int index_bits;
  std::size_t offsets[round_size];  ///< From a thread's first element to each one, in bytes.

  VERGLAS_INLINE std::size_t offset(std::uint32_t index) const {
    return element_stride * (reversed ? reverse_bits(index, index_bits) : index);
  }

  VERGLAS_INLINE std::size_t offset(const Column& column, std::uint32_t index) const {
    return column.vector * vector_stride + column.place + offset(index);
  }
};

struct Cell {
  std::uint32_t row;
  std::uint32_t column;
};

struct PassShape {
  Side input;
  Side output;
  int row_bits;    ///< At least round_bits.
  int lower_bits;  ///< The index bits below the rows, which later passes take.
  int upper_bits;  ///< Those above, without `copy_bits`.
  /// In an extension's first pass, 2^copy_bits neighbouring blocks read one tile, each for its own coset.
  int copy_bits;
  int column_bits;  ///< Of a tile.
  int word_bits;    ///< log2 of a word's bytes.

  /// A column's number is (outer line, other index bits, inner line), where a line is (vector, place in
  /// width).
  Divisor inner_lines;
  Divisor width;
  std::uint32_t columns;
  std::uint32_t tiles;
  bool descending;  ///< Blocks take the tiles from the last, which the pass before left in the cache.

  /// The rounds use deals[first_round] to deals[last_round]. A deal before or after serves only the load or
  /// the store.
  int first_round;
  int last_round;
  int last_deal;
  Deal deals[max_row_bits / round_bits + 2];

  VERGLAS_INLINE int first_round_stages() const { return (row_bits - 1) % round_bits + 1; }
  VERGLAS_HD std::uint32_t threads() const { return 1U << (row_bits + column_bits - round_bits); }
  VERGLAS_HD std::size_t shared_bytes() const {
    return std::size_t{1} << (row_bits + column_bits + word_bits);
  }

  VERGLAS_INLINE Column column(std::uint32_t number) const {
    const int bits = upper_bits + lower_bits;
    const std::uint32_t rest = inner_lines.quotient(number);
    const std::uint32_t line = number + ((rest >> bits) - rest) * inner_lines.value();
    const std::uint32_t vector = width.quotient(line);
    // A tile's columns should be neighbours in memory.
    const std::uint32_t index =
        input.reversed && output.reversed ? reverse_bits(rest, bits) : lowest_bits(rest, bits);
    const std::uint32_t lower = lowest_bits(index, lower_bits);
    return {vector, line - vector * width.value(), (index - lower) << row_bits | lower};
  }

  /// Where a thread's first element lies in the tile.
  VERGLAS_INLINE Cell cell(const Deal& deal, std::uint32_t thread) const {
    const int shared_bits = row_bits - round_bits;
    const std::uint32_t low_columns = lowest_bits(thread, deal.low_column_bits);
    const std::uint32_t rest = thread >> deal.low_column_bits;
    const std::uint32_t rows =
        deal.reversed ? reverse_bits(rest, shared_bits) : lowest_bits(rest, shared_bits);
    return {rows + (round_size - 1) * (rows >> deal.gap_bits << deal.gap_bits),
            low_columns | rest >> shared_bits << deal.low_column_bits};
  }

  /// The byte of shared memory for a cell. It is linear over the bits. Columns pick a bank from the bottom
  /// bit up, and rows, modulo round_bits, from the top down, so that any deal spreads a warp over the banks.
  VERGLAS_INLINE std::uint32_t slot(Cell cell) const {
    const int bank_bits = 7 - word_bits;
    const std::uint32_t folded = cell.row ^ cell.row >> round_bits ^ cell.row >> 2 * round_bits;
    const std::uint32_t fifth = cell.row >> round_bits & (word_bits == 2 ? 1 : 0);
    const std::uint32_t line = (cell.row << column_bits) >> bank_bits << bank_bits;
    return (line ^ cell.column ^ reverse_bits(folded % round_size, bank_bits) ^ fifth) << word_bits;
  }
};

/// A transform to be cut into passes. Between them the data lies in `between`, whose order is the output's.
struct WordProblem {
  Side input;
  Side between;
  Side output;  ///< `reversed` is about the logical index, which is the frequency bit-reversed.
  std::size_t vectors;
  std::size_t width;
  int log_length;  ///< At least round_bits.
  int log_blowup;
  int word_bits;
  int multiprocessors;
  int max_pass_bits;  ///< At least 2 round_bits - 1.
};

/// A tile takes at most this much shared memory.
inline constexpr int max_tile_byte_bits = 15;

int pass_count(const WordProblem& problem);
std::vector<PassShape> plan_passes(const WordProblem& problem);

}  // namespace verglas::detail
