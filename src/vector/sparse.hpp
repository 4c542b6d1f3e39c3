// Sparse matrix times vector. A row's sum is a difference of two prefix sums over all the entries, so that a
// row with a million of them is shared among threads like any other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "vector/checks.hpp"
#include "vector/folds.hpp"
#include "verglas/vector.hpp"

namespace verglas::detail {

template <class F>
struct Vectors<F>::SparseRows {
  Buffer<std::uint64_t> starts;
  Buffer<std::uint64_t> columns;
  Buffer<F> values;
};

template <class F>
vec::SparseMatrix<F> Vectors<F>::sparse(const Context& ctx, std::size_t column_count,
                                        std::span<const std::uint64_t> row_starts,
                                        std::span<const std::uint64_t> columns, View<const F> values) {
  const Call call{ctx, "SparseMatrix"};
  check_sparse_rows(column_count, row_starts, columns, values.size());
  vec::SparseMatrix<F> matrix;
  matrix.row_count_ = row_starts.size() - 1;
  matrix.column_count_ = column_count;
  matrix.device_ = ctx.device();
  matrix.rows_ = std::make_shared<const SparseRows>(
      SparseRows{upload(ctx, row_starts), upload(ctx, columns), upload(ctx, values)});
  ctx.synchronize();
  return matrix;
}

template <class F>
struct MultiplyEntries {
  Strided<const F> values;
  Strided<const std::uint64_t> columns;
  Strided<const F> x;
  Strided<F> terms;

  VERGLAS_HD void operator()(std::size_t k) const { terms.set(k, product_of(values[k], x[columns[k]])); }
};

template <class F>
struct SubtractPrefixes {
  Strided<F> prefixes;
  Strided<const std::uint64_t> starts;
  Strided<F> out;

  VERGLAS_HD F before(std::uint64_t entry) const { return entry == 0 ? F{} : prefixes[entry - 1]; }
  VERGLAS_HD void operator()(std::size_t row) const {
    out.set(row, before(starts[row + 1]) - before(starts[row]));
  }
};

template <class F>
void Vectors<F>::sparse_product(const Context& ctx, const vec::SparseMatrix<F>& matrix, View<const F> x,
                                View<F> out) {
  require(matrix.rows_ != nullptr, "multiply: the matrix has been moved from");
  check_sparse_product(matrix.row_count(), matrix.column_count(), x.size(), out.size());
  ArrayCall call{ctx, "multiply", Aliasing::any};
  call.call().require_device(matrix.device(), "the matrix");
  const SparseRows& rows = *matrix.rows_;
  const std::size_t entries = rows.values.size();
  const Strided<F> to = call.output(out);
  const Strided<F> terms = strided(call.scratch<F>(entries));
  for_each(ctx, entries,
           MultiplyEntries<F>{call.input(rows.values.view(), "the matrix"),
                              call.input(rows.columns.view(), "the matrix"), call.input(x, "x"), terms});
  scan<Addition<F>>(call, terms, entries, true, terms);
  for_each(ctx, out.size(), SubtractPrefixes<F>{terms, call.input(rows.starts.view(), "the matrix"), to});
  call.finish();
}

}  // namespace verglas::detail
