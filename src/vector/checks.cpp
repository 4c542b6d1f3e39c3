#include "vector/checks.hpp"

#include <algorithm>
#include <bit>

#include "verglas/base/error.hpp"
#include "verglas/vector.hpp"

namespace verglas::detail {

void require_convertible_in_place(const char* caller, const Bytes& array, std::size_t width) {
  if (width == array.width) return;
  require(array.contiguous(), caller, ": in place, an extension's array must be contiguous");
  require(array.count * array.width % width == 0, caller, ": ", array.count,
          " integers do not divide into elements of ", width / array.width);
}

void check_result_count(const char* caller, std::size_t vectors, std::size_t results) {
  require(vectors == results, caller, ": there are ", vectors, " vectors, but room for ", results,
          " results");
}

void check_inner_product(std::size_t vectors, std::size_t length, std::size_t other_length) {
  require(vectors == 0 || length == other_length, "inner_product: a has length ", length, " and b ",
          other_length);
}

void check_conversion(const char* caller, const Bytes& integers, const Bytes& elements) {
  const std::size_t degree = elements.width / integers.width;
  require(integers.count == degree * elements.count, caller, ": there are ", integers.count, " integers for ",
          elements.count, " elements, which take ", degree, " each");
  const bool same_pitch =
      integers.contiguous() ? elements.contiguous() : degree == 1 && integers.pitch == elements.pitch;
  require(!overlap(integers, elements) || (integers.data == elements.data && same_pitch), caller,
          ": the output overlaps the input");
}

void check_bit_reversal(std::size_t length, std::size_t vectors, std::size_t output_vectors) {
  require(vectors == output_vectors, "bit_reverse: the input has ", vectors, " vectors and the output ",
          output_vectors);
  require(vectors == 0 || (std::has_single_bit(length) && length - 1 <= UINT32_MAX),
          "bit_reverse: the length, ", length, ", is not a power of two up to 2^32");
}

void check_transposition(std::size_t size, std::size_t row_count) {
  require(row_count == 0 ? size == 0 : size % row_count == 0, "transpose: ", size,
          " elements do not divide into ", row_count, " rows");
}

void check_largest_index(std::uint64_t index, std::size_t size) {
  require(index < size, "gather: index ", index, " is beyond the input's ", size, " elements");
}

void check_sparse_rows(std::size_t column_count, std::span<const std::uint64_t> row_starts,
                       std::span<const std::uint64_t> columns, std::size_t value_count) {
  require(columns.size() == value_count, "SparseMatrix: there are ", columns.size(), " column indices for ",
          value_count, " values");
  require(!row_starts.empty() && row_starts.front() == 0 && row_starts.back() == value_count &&
              std::ranges::is_sorted(row_starts),
          "SparseMatrix: row_starts must rise from 0 to the number of values, ", value_count);
  if (columns.empty()) return;
  const std::uint64_t last = std::ranges::max(columns);
  require(last < column_count, "SparseMatrix: column ", last, " is beyond the ", column_count, " columns");
}

void check_sparse_product(std::size_t row_count, std::size_t column_count, std::size_t x_length,
                          std::size_t output_length) {
  require(x_length == column_count && output_length == row_count, "multiply: the matrix is ", row_count,
          " by ", column_count, ", but x has ", x_length, " elements and the output ", output_length);
}

}  // namespace verglas::detail
