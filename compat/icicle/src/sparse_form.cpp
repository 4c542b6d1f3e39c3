// Follows appendix B of "Poseidon" (Grassi et al., 2019). The state is a column here.

#include "sparse_form.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "verglas/curve/bls12_377.hpp"

namespace verglas::icicle {
namespace {

using F = bls12_377::Fr;

class Square {
 public:
  /// A row-major matrix, without its first `skipped` rows and columns.
  Square(const F* matrix, std::size_t width, std::size_t skipped) : size_{width - skipped} {
    for (std::size_t row = skipped; row < width; ++row) {
      entries_.insert(entries_.end(), matrix + row * width + skipped, matrix + (row + 1) * width);
    }
  }

  /// Gauss-Jordan in place. No minor of a Cauchy matrix is zero, so it needs no search for pivots.
  Square inverse() const {
    Square result = *this;
    for (std::size_t k = 0; k < size_; ++k) {
      F* const pivot = &result.entries_[k * size_];
      const F scale = pivot[k].inverse();
      pivot[k] = F::one();
      for (std::size_t j = 0; j < size_; ++j) pivot[j] *= scale;
      for (std::size_t i = 0; i < size_; ++i) {
        if (i == k) continue;
        F* const row = &result.entries_[i * size_];
        const F factor = row[k];
        row[k] = F{};
        for (std::size_t j = 0; j < size_; ++j) row[j] -= factor * pivot[j];
      }
    }
    return result;
  }

  void apply(F* column) const {
    std::vector<F> product(size_);
    for (std::size_t i = 0; i < entries_.size(); ++i) product[i / size_] += entries_[i] * column[i % size_];
    std::ranges::copy(product, column);
  }

 private:
  std::size_t size_;
  std::vector<F> entries_;
};

/// Each round's constants move back through the matrix before them. A partial round keeps only the first,
/// and passes the others on, since they commute with its S-box.
void move_constants(const verglas_poseidon_shape& shape, const F* textbook, const F* mds, F* moved) {
  const auto width = static_cast<std::size_t>(shape.width);
  const Square back = Square{mds, width, 0}.inverse();
  std::copy_n(textbook, width, moved);
  F* end = moved + shape.full_rounds * shape.width + shape.partial_rounds;
  std::vector<F> owed(width);
  for (int round = shape.full_rounds + shape.partial_rounds - 2; round >= 0; --round) {
    const F* next = textbook + (round + 1) * shape.width;
    for (std::size_t i = 0; i < width; ++i) owed[i] += next[i];
    back.apply(owed.data());
    const int partial_round = round - shape.full_rounds / 2;
    const std::size_t kept = partial_round >= 0 && partial_round < shape.partial_rounds ? 1 : width;
    end -= kept;
    std::copy_n(owed.begin(), kept, end);
    std::fill_n(owed.begin(), kept, F{});
  }
}

/// With M = [m v; v B], the j-th partial round from the end has the first row (m, B^-j v) and under it the
/// first column B^(j - 1) v. The powers of B that they leave out go before the first of them.
void factor_matrices(const verglas_poseidon_shape& shape, const F* mds, F* pre_sparse, F* sparse) {
  const auto width = static_cast<std::size_t>(shape.width);
  const Square block{mds, width, 1};
  const Square inverse = block.inverse();
  std::copy_n(mds, width * width, pre_sparse);
  std::vector<F> first_row(mds, mds + width);
  for (int round = shape.partial_rounds - 1; round >= 0; --round) {
    inverse.apply(&first_row[1]);
    F* const first_column = std::copy_n(first_row.begin(), width, sparse + round * (2 * shape.width - 1));
    std::copy_n(pre_sparse + 1, width - 1, first_column);
    for (std::size_t row = 0; row < width; ++row) block.apply(pre_sparse + row * width + 1);
  }
}

}  // namespace

void derive_bls12_377_sparse_form(const verglas_poseidon_shape& shape, const void* round_constants,
                                  const void* mds, const SparseForm& form) {
  const F* matrix = static_cast<const F*>(mds);
  move_constants(shape, static_cast<const F*>(round_constants), matrix,
                 static_cast<F*>(form.round_constants));
  factor_matrices(shape, matrix, static_cast<F*>(form.pre_sparse_matrix),
                  static_cast<F*>(form.sparse_matrices));
}

}  // namespace verglas::icicle
