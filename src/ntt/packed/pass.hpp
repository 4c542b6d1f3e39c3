// What the small fields' CPU back end asks of its kernels.
#pragma once

#include <cstddef>

#include "lanes/target.hpp"
#include "ntt/packed/geometry.hpp"
#include "ntt/packed/roots.hpp"

namespace verglas::detail {

/// The stages of one pass, as the tiles of every block run them.
template <class F>
struct PackedStages {
  const PackedRoots<F>* roots;
  int first;
  int count;
  /// A forward transform's coset, to the power of the number of columns.
  F coset = F::one();
  /// Whether the results are final, and so are reduced, and multiplied by what follows.
  bool last = false;
  F scale = F::one();
  /// For an inverse on a coset, and else null: the factor of each block, bit-reversed, and of each row.
  const PowerTable<F>* block_factor = nullptr;
  const F* row_factors = nullptr;
};

template <class F>
struct PackedPass {
  enum class Kind {
    move,     ///< Copies the tiles.
    reverse,  ///< Has each tile trade places with its mirror.
    stages,   ///< Runs `stages`.
    /// Ends an inverse with `stages`, and begins each block of an extension with `next_stages`. The blocks
    /// follow one another in `to`.
    turn,
  };

  Kind kind;
  Tiling tiling;
  const F* from;
  F* to;
  PackedStages<F> stages{};
  PackedStages<F> next_stages{};
};

/// Runs the tiles [begin, end). Between passes, the words of `to` need not be reduced.
template <class F>
using PackedKernel = void (*)(const PackedPass<F>& pass, std::size_t begin, std::size_t end);

template <class F, LaneTarget Target>
PackedKernel<F> packed_ntt_kernel();

}  // namespace verglas::detail
