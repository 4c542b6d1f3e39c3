// One thread's share of a pass: it brings each tile into its scratch memory, works there, and puts it back.

#include <cstddef>
#include <cstdint>

#include "instance.hpp"
#include "lanes/host.hpp"
#include "ntt/packed/moves.hpp"
#include "ntt/packed/pass.hpp"
#include "ntt/packed/tile.hpp"

VERGLAS_BEGIN_LANE_CODE
namespace {

template <class F>
class TileRunner {
  using Word = typename F::Word;
  using Vector = Words<Word>;
  using Kind = typename PackedPass<F>::Kind;

 public:
  static void run(const PackedPass<F>& pass, std::size_t begin, std::size_t end) {
    TileRunner runner{pass};
    TileStages<F> stages{pass.stages, runner.tables_};
    TileStages<F> next_stages{pass.next_stages, runner.tables_ + runner.table_vectors()};
    for (std::size_t index = begin; index < end; ++index) {
      if (pass.kind == Kind::reverse) {
        runner.trade_places(index);
        continue;
      }
      const Tiling::Tile tile = pass.tiling[index];
      runner.load(tile, runner.first_);
      if (pass.kind != Kind::move) runner.run_stages(tile, stages);
      if (pass.kind == Kind::turn) {
        runner.begin_extension(tile, next_stages);
      } else {
        runner.store(tile, runner.first_, pass.to);
      }
    }
  }

 private:
  explicit TileRunner(const PackedPass<F>& pass) : pass_{pass} {
    const int stages = pass.tiling.shape().stages;
    first_.rows = std::size_t{1} << stages;
    first_.reversed_rows = reversed_rows_;
    reversed_rows_[0] = 0;
    for (std::size_t filled = 1; filled < first_.rows; filled *= 2) {
      const std::size_t bit = first_.rows / 2 / filled;
      for (std::size_t i = 0; i < filled; ++i) {
        reversed_rows_[filled + i] = static_cast<std::uint16_t>(reversed_rows_[i] + bit);
      }
    }
    const std::size_t tile_vectors = first_.rows * divide_up(pass.tiling.lanes(), Vector::count);
    const std::size_t tiles = pass.kind == Kind::reverse || pass.kind == Kind::turn ? 2 : 1;
    first_.vectors =
        static_cast<Vector*>(thread_scratch((tiles * tile_vectors + 2 * table_vectors()) * vector_bytes));
    second_ = first_;
    second_.vectors += tile_vectors;
    tables_ = first_.vectors + tiles * tile_vectors;
  }

  std::size_t table_vectors() const { return TileStages<F>::table_vectors(first_.rows); }

  /// Lanes beyond the tile's own keep what an earlier tile left there, and are never stored.
  void load(const Tiling::Tile& tile, ScratchTile<Word>& scratch) {
    scratch.pitch = divide_up(tile.count, Vector::count);
    pass_.tiling.find_input(tile, footprint_);
    TileMove<Word, const F>::run(scratch, pass_.from, footprint_);
  }

  void store(const Tiling::Tile& tile, const ScratchTile<Word>& scratch, F* to) {
    pass_.tiling.find_output(tile, footprint_);
    TileMove<Word, F>::run(scratch, to, footprint_);
  }

  void run_stages(const Tiling::Tile& tile, TileStages<F>& stages) const {
    std::uint32_t reversed_blocks[max_tile_lanes];
    if (pass_.tiling.find_blocks(tile, reversed_blocks)) {
      stages.run(first_, reversed_blocks, tile.count);
    } else {
      stages.run(first_, reversed_blocks[0]);
    }
  }

  /// The first tile holds coefficients, in bit-reversed order.
  void begin_extension(const Tiling::Tile& tile, TileStages<F>& stages) {
    const Strides& strides = pass_.tiling.shape().to;
    const int log_blowup = pass_.next_stages.first;
    second_.pitch = first_.pitch;
    pass_.tiling.find_output(tile, footprint_);
    footprint_.reversed = false;  // The extension works in natural order, where the inverse did not.
    for (std::uint32_t block = 0; block >> log_blowup == 0; ++block) {
      for (std::size_t r = 0; r < first_.rows; ++r) {
        const Vector* from = first_.row(reversed_rows_[r]);
        for (std::size_t i = 0; i < first_.pitch; ++i) Vector::load(from + i).store(second_.row(r) + i);
      }
      stages.run(second_, reverse_bits(block, log_blowup));
      TileMove<Word, F>::run(second_, pass_.to + (block * strides.element << strides.log_length), footprint_);
    }
  }

  void trade_places(std::size_t index) {
    const std::size_t other = pass_.tiling.mirror(index);
    // Either of the two may do the work, and a hash of both spreads it evenly over the threads.
    const bool falls_to_lower = __builtin_parityll((index + other) * 0x9e3779b97f4a7c15) != 0;
    if (index != other && (index < other) != falls_to_lower) return;
    load(pass_.tiling[index], first_);
    load(pass_.tiling[other], second_);
    store(pass_.tiling[index], first_, pass_.to);
    store(pass_.tiling[other], second_, pass_.to);
  }

  const PackedPass<F>& pass_;
  ScratchTile<Word> first_{};
  ScratchTile<Word> second_{};
  Vector* tables_;
  Footprint footprint_;
  std::uint16_t reversed_rows_[1 << max_packed_stages];
};

}  // namespace
VERGLAS_END_LANE_CODE

namespace verglas::detail {

template <class F, LaneTarget Target>
PackedKernel<F> packed_ntt_kernel() {
  return &TileRunner<F>::run;
}

template PackedKernel<Instance> packed_ntt_kernel<Instance, lane_target>();

}  // namespace verglas::detail
