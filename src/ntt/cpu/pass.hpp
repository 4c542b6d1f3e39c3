// One pass of the CPU's NTT over the data, and where its elements lie.
//
// Every transform runs the same Cooley-Tukey stages, which take *positions* in natural order to positions in
// bit-reversed order; stage s has 2^s blocks, with one twiddle each. The other orders differ only in the
// address of a position. A pass runs a few stages. They mix the positions (block, row, column) that differ in
// the row alone, which make a *line*. A *tile* is a few lines that are neighbours in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "ntt/backend.hpp"
#include "ntt/cpu/twiddles.hpp"
#include "ntt/placement.hpp"
#include "verglas/base/bits.hpp"

namespace verglas::detail {

template <class F>
struct CpuPass {
  static constexpr int tile_bits = 3;
  static constexpr int tile_lines = 1 << tile_bits;

  struct Line {
    std::size_t vector;
    std::uint32_t block;
    std::uint64_t first_position;
  };

  const CpuTwiddles<F>* twiddles;
  Placement<const F> from;
  Placement<F> to;
  std::size_t vectors;
  int log_length;
  int first_stage;
  int stages;
  bool inverse;
  /// Null for no coset. Else entry i is the coset, or for the inverse its inverse, to the power 2^i.
  const F* coset_powers;
  /// Of every output of the inverse, times the factor unit.
  F scale;

  int column_bits() const { return log_length - first_stage - stages; }
  std::size_t line_count() const { return vectors << (log_length - stages); }
  std::size_t tile_count() const { return divide_up(line_count(), tile_lines); }

  /// Lines are numbered so that those of a tile are neighbours, and successive tiles share their blocks.
  Line line(std::size_t index) const {
    const int line_bits = log_length - stages;
    const std::size_t vector = from.interleaved() ? index % vectors : index >> line_bits;
    const std::size_t within = from.interleaved() ? index / vectors : index & low_bits(line_bits);
    std::uint64_t block = within >> column_bits();
    std::uint64_t column = within & low_bits(column_bits());
    if (from.reversed) {
      const int near_bits = lesser(first_stage, int{tile_bits});
      const std::size_t far = within >> near_bits;
      block = reverse_bits(
          static_cast<std::uint32_t>(far >> column_bits() << near_bits | (within & low_bits(near_bits))),
          first_stage);
      column = reverse_bits(static_cast<std::uint32_t>(far), column_bits());
    }
    return {vector, static_cast<std::uint32_t>(block), block << (log_length - first_stage) | column};
  }
};

/// The part of the NTT that depends on the lane type.
template <class F>
struct NttKernel {
  void (*run_tiles)(const CpuPass<F>& pass, std::size_t begin, std::size_t end);
  int max_stages;
  F factor_unit;
  F twiddle_unit;
};

/// It needs InstructionSet::ifma.
template <class F>
NttKernel<F> ifma_ntt_kernel();

/// make_cpu_ntt, on a given kernel.
template <class F>
std::shared_ptr<const NttBackend<F>> make_cpu_ntt(const Context& ctx, int log_size, const F& root,
                                                  const NttOverrides& overrides, const NttKernel<F>& kernel);

}  // namespace verglas::detail
