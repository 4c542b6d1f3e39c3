// Moves a tile between an array and a thread's scratch memory, where its rows are consecutive.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "lanes/transpose.hpp"
#include "ntt/packed/geometry.hpp"

VERGLAS_BEGIN_LANE_CODE

/// `rows` rows of `pitch` vectors each.
template <class Word>
struct ScratchTile {
  Words<Word>* vectors;
  std::size_t rows;
  std::size_t pitch;
  const std::uint16_t* reversed_rows;  ///< Each row's number, bit-reversed.

  VERGLAS_INLINE Words<Word>* row(std::size_t index) const { return vectors + index * pitch; }
};

/// It loads the tile if Element is const, and else stores it.
template <class Word, class Element>
class TileMove {
 public:
  static void run(const ScratchTile<Word>& tile, Element* data, const Footprint& footprint) {
    const TileMove move{tile, data, footprint};
    const LaneRun* runs = footprint.runs;
    const bool lone_columns = footprint.row_stride == 1 && tile.rows >= count;
    for (std::size_t i = 0; i < footprint.run_count;) {
      if (lone_columns && footprint.run_count - i >= count) {
        move.squares(runs + i);
        i += count;
      } else {
        move.whole_vectors(runs[i++]);
      }
    }
  }

 private:
  static constexpr bool loading = std::is_const_v<Element>;
  static constexpr std::uint32_t count = Words<Word>::count;
  static constexpr std::size_t rows_ahead = 8;

  VERGLAS_INLINE TileMove(const ScratchTile<Word>& tile, Element* data, const Footprint& footprint)
      : tile_{tile}, data_{data}, row_stride_{footprint.row_stride}, reversed_{footprint.reversed} {}

  /// The row that comes `index`th in the array.
  VERGLAS_INLINE Word* scratch_row(std::size_t index) const {
    return reinterpret_cast<Word*>(tile_.row(reversed_ ? tile_.reversed_rows[index] : index));
  }

  /// Moves a run's whole vectors, and then what is left of it.
  VERGLAS_INLINE void whole_vectors(LaneRun run) const {
    const std::uint32_t whole = run.count / count * count;
    for (std::size_t i = 0; whole > 0 && i < tile_.rows; ++i) {
      Word* scratch = scratch_row(i) + run.lane;
      Element* array = data_ + run.offset + i * row_stride_;
      // Rows lie in different pages, across which the processor does not prefetch by itself.
      const Element* later = array + (i + rows_ahead < tile_.rows ? rows_ahead * row_stride_ : 0);
      for (std::size_t j = 0; j < whole; j += count) {
        __builtin_prefetch(later + j, 0, 2);
        if constexpr (loading) {
          Words<Word>::load(array + j).store(scratch + j);
        } else {
          Words<Word>::load(scratch + j).store(array + j);
        }
      }
      __builtin_prefetch(later + run.count - 1, 0, 2);
    }
    pieces<count / 2>({run.offset + whole, run.lane + whole, run.count - whole});
  }

  /// Moves fewer than 2 Length lanes, in pieces whose lengths are powers of two.
  template <std::uint32_t Length>
  VERGLAS_INLINE void pieces(LaneRun run) const {
    const std::uint32_t taken = run.count & Length;
    for (std::size_t i = 0; taken > 0 && i < tile_.rows; ++i) {
      Word* scratch = scratch_row(i) + run.lane;
      Element* array = data_ + run.offset + i * row_stride_;
      if constexpr (loading) {
        std::memcpy(scratch, array, Length * sizeof(Word));
      } else {
        std::memcpy(static_cast<void*>(array), scratch, Length * sizeof(Word));
      }
    }
    if constexpr (Length > 1) pieces<Length / 2>({run.offset + taken, run.lane + taken, run.count - taken});
  }

  /// Moves a vector's worth of single lanes, whose rows are consecutive in the array.
  VERGLAS_INLINE void squares(const LaneRun* runs) const {
    for (std::size_t first = 0; first < tile_.rows; first += count) {
      Words<Word> square[count];
      VERGLAS_UNROLL
      for (std::size_t i = 0; i < count; ++i) {
        square[i] = loading ? Words<Word>::load(data_ + runs[i].offset + first)
                            : Words<Word>::load(scratch_row(first + i) + runs->lane);
      }
      transpose_words(square);
      VERGLAS_UNROLL
      for (std::size_t i = 0; i < count; ++i) {
        if constexpr (loading) {
          square[i].store(scratch_row(first + i) + runs->lane);
        } else {
          square[i].store(data_ + runs[i].offset + first);
        }
      }
    }
  }

  ScratchTile<Word> tile_;
  Element* data_;
  std::size_t row_stride_;
  bool reversed_;
};

VERGLAS_END_LANE_CODE
