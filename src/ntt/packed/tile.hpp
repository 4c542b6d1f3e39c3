// The stages of one pass, on a tile in scratch memory.
//
// A block's stages are a plain transform of its rows after row r is multiplied by h^r, where h is the coset
// times the root to the power of the block bit-reversed, all to the power of the number of columns. If a
// tile's lanes share their block, h goes into the twiddles and costs nothing. Else the rows are multiplied.
#pragma once

#include <cstddef>
#include <cstdint>

#include "lanes/packed.hpp"
#include "ntt/packed/butterflies.hpp"
#include "ntt/packed/moves.hpp"
#include "ntt/packed/pass.hpp"

VERGLAS_BEGIN_LANE_CODE

template <class F>
class TileStages {
  using Word = typename F::Word;
  using Vector = Words<Word>;
  using Arithmetic = Butterflies<typename F::Engine>;
  using Factor = typename Arithmetic::Factor;
  using Value = typename Arithmetic::Value;  ///< What a butterfly takes: a vector, or one word.
  static constexpr std::size_t count = Vector::count;
  static constexpr std::size_t values_per_vector = sizeof(Vector) / sizeof(Value);

 public:
  /// The vectors of scratch memory that the tables take.
  static std::size_t table_vectors(std::size_t rows) { return 4 * table_half(rows); }

  TileStages(const PackedStages<F>& stages, Vector* tables)
      : stages_{stages},
        rows_{std::size_t{1} << stages.count},
        twiddles_{tables, table_half(rows_)},
        row_factors_{tables + 2 * table_half(rows_), table_half(rows_)} {}

  /// For lanes that share a block.
  void run(const ScratchTile<Word>& tile, std::uint32_t reversed_block) {
    set_twiddles(ratio(reversed_block));
    set_row_factors(scale(reversed_block));
    transform(tile);
  }

  /// For lanes that each have their own.
  void run(const ScratchTile<Word>& tile, const std::uint32_t* reversed_blocks, std::size_t lanes) {
    Vector factors[max_tile_lanes / count];
    Vector ratios[max_tile_lanes / count];
    Vector{}.store(factors + tile.pitch - 1);
    Vector{}.store(ratios + tile.pitch - 1);
    F factor{};
    F h{};
    for (std::size_t i = 0; i < lanes; ++i) {
      if (i == 0 || reversed_blocks[i] != reversed_blocks[i - 1]) {
        factor = scale(reversed_blocks[i]);
        h = ratio(reversed_blocks[i]);
      }
      reinterpret_cast<Word*>(factors)[i] = factor.stored();
      reinterpret_cast<Word*>(ratios)[i] = h.stored();
    }
    twist(tile, factors, ratios);
    set_twiddles(F::one());
    set_row_factors(F::one());
    transform(tile);
  }

 private:
  /// Prepared factors, and the element that they were last made from.
  class FactorTable {
   public:
    VERGLAS_INLINE FactorTable(Vector* memory, std::size_t half)
        : first_{reinterpret_cast<Word*>(memory)}, second_{reinterpret_cast<Word*>(memory + half)} {}

    /// Entries from `at` on become `values` times `multiplier`. It reads and writes whole vectors.
    VERGLAS_OUTLINE void fill(std::size_t at, const F* values, std::size_t length, F multiplier) {
      for (std::size_t i = 0; i < length; i += count) {
        const Packed<F> value = values == nullptr ? Packed<F>::all(F::one()) : Packed<F>::load(values + i);
        const auto prepared = Arithmetic::prepare((value * Packed<F>::all(multiplier)).stored);
        prepared.first.store(first_ + at + i);
        prepared.second.store(second_ + at + i);
      }
    }

    VERGLAS_INLINE Factor operator[](std::size_t i) const { return {first_[i], second_[i]}; }

    F source{};  ///< Zero until it is filled.

   private:
    Word* first_;
    Word* second_;
  };

  /// Stands for the factor 1.
  struct Unit {
    VERGLAS_INLINE Value times(Value x) const { return Arithmetic::reduce(x); }
  };

  /// Blocks up to this size stay in the first-level cache, and take their stages one after another.
  static constexpr std::size_t leaf_values = (std::size_t{16} << 10) / sizeof(Value);

  static std::size_t table_half(std::size_t rows) { return rows / count + 2; }

  F ratio(std::uint32_t reversed_block) const {
    const int spare_bits = stages_.roots->log_size - stages_.first - stages_.count;
    return stages_.coset * stages_.roots->power(reversed_block << spare_bits);
  }

  F scale(std::uint32_t reversed_block) const {
    if (stages_.block_factor == nullptr) return stages_.scale;
    return stages_.scale * (*stages_.block_factor)(reversed_block);
  }

  /// Block m of stage s is node 2^s + m of a binary tree.
  void set_twiddles(F h) {
    if (h == twiddles_.source) return;
    twiddles_.source = h;
    plain_ = h == F::one();
    F squares[max_packed_stages];
    for (int stage = stages_.count - 1; stage >= 0; --stage, h = h.squared()) squares[stage] = h;
    for (int stage = 0; stage < stages_.count; ++stage) {
      const std::size_t blocks = std::size_t{1} << stage;
      twiddles_.fill(blocks, stages_.roots->twiddles, blocks, squares[stage]);
    }
  }

  void set_row_factors(F multiplier) {
    scaled_ = stages_.row_factors != nullptr || multiplier != F::one();
    if (!scaled_ || multiplier == row_factors_.source) return;
    row_factors_.source = multiplier;
    row_factors_.fill(0, stages_.row_factors, rows_, multiplier);
  }

  /// Multiplies row r of each lane by its factor times its ratio to the power of r.
  static void twist(const ScratchTile<Word>& tile, Vector* lane_factors, const Vector* lane_ratios) {
    auto* factors = reinterpret_cast<Value*>(lane_factors);
    const auto* ratios = reinterpret_cast<const Value*>(lane_ratios);
    const std::size_t pitch = tile.pitch * values_per_vector;
    for (std::size_t r = 0; r < tile.rows; ++r) {
      auto* row = reinterpret_cast<Value*>(tile.row(r));
      for (std::size_t i = 0; i < pitch; ++i) {
        row[i] = Arithmetic::loose_multiply(row[i], factors[i]);
        factors[i] = Arithmetic::loose_multiply(factors[i], ratios[i]);
      }
    }
  }

  void transform(const ScratchTile<Word>& tile) {
    pitch_ = tile.pitch * values_per_vector;
    auto* values = reinterpret_cast<Value*>(tile.vectors);
    if (stages_.count % 2 == 0) return descend(values, rows_, 1);
    const std::size_t half = rows_ / 2 * pitch_;
    if (plain_) {
      one_stage(values, half, Unit{});
    } else {
      one_stage(values, half, twiddles_[1]);
    }
    descend(values, rows_ / 2, 2);
    descend(values + half, rows_ / 2, 3);
  }

  /// All that remains to be done to a block, whose rows are a power of four.
  void descend(Value* block, std::size_t rows, std::size_t node) {
    const std::size_t size = rows * pitch_;
    if (size > leaf_values && rows > 1) {
      two_stages(block, size / 4, node, 1);
      for (std::size_t i = 0; i < 4; ++i) descend(block + i * size / 4, rows / 4, 4 * node + i);
      return;
    }
    for (std::size_t blocks = 1; blocks < rows; blocks *= 4) {
      two_stages(block, size / blocks / 4, node * blocks, blocks);
    }
    if (stages_.last) finish(block, node * rows - rows_, rows);
  }

  template <class Twiddle>
  VERGLAS_INLINE static void butterfly(Value& a, Value& b, const Twiddle& twiddle) {
    b = twiddle.times(b);
    Arithmetic::add_and_subtract(a, b);
  }

  template <class Twiddle>
  VERGLAS_INLINE static void one_stage(Value* x, std::size_t half, const Twiddle& twiddle) {
    for (const Value* end = x + half; x != end; ++x) {
      Value a = x[0];
      Value b = x[half];
      butterfly(a, b, twiddle);
      x[0] = a;
      x[half] = b;
    }
  }

  template <class Twiddle>
  VERGLAS_INLINE static void radix_four(Value* x, std::size_t quarter, const Twiddle& whole,
                                        const Twiddle& upper, const Factor& lower) {
    for (const Value* end = x + quarter; x != end; ++x) {
      Value a = x[0];
      Value b = x[quarter];
      Value c = x[2 * quarter];
      Value d = x[3 * quarter];
      butterfly(b, d, whole);
      butterfly(a, c, whole);
      butterfly(a, b, upper);
      butterfly(c, d, lower);
      x[0] = a;
      x[quarter] = b;
      x[2 * quarter] = c;
      x[3 * quarter] = d;
    }
  }

  /// Of `blocks` consecutive blocks, from `node` on.
  VERGLAS_OUTLINE void two_stages(Value* x, std::size_t quarter, std::size_t node, std::size_t blocks) const {
    const FactorTable twiddles = twiddles_;
    const std::size_t end = node + blocks;
    if (plain_ && (node & (node - 1)) == 0) {
      radix_four(x, quarter, Unit{}, Unit{}, twiddles[2 * node + 1]);
      x += 4 * quarter;
      ++node;
    }
    for (; node != end; ++node, x += 4 * quarter) {
      radix_four(x, quarter, twiddles[node], twiddles[2 * node], twiddles[2 * node + 1]);
    }
  }

  void finish(Value* x, std::size_t first_row, std::size_t rows) const {
    if (!scaled_) {
      for (const Value* end = x + rows * pitch_; x != end; ++x) *x = Arithmetic::reduce(*x);
      return;
    }
    for (std::size_t r = first_row; r < first_row + rows; ++r) {
      const Factor factor = row_factors_[r];
      for (const Value* end = x + pitch_; x != end; ++x) *x = factor.times(*x);
    }
  }

  PackedStages<F> stages_;
  std::size_t rows_;
  FactorTable twiddles_;
  FactorTable row_factors_;
  std::size_t pitch_ = 0;
  bool plain_ = false;   ///< Whether the first twiddle of each stage is 1.
  bool scaled_ = false;  ///< Whether the last stage's results take the row factors.
};

VERGLAS_END_LANE_CODE
