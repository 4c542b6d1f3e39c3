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
        move.pieces<vector_bytes>(runs[i++]);
      }
    }
  }

 private:
  static constexpr bool loading = std::is_const_v<Element>;
  static constexpr std::size_t count = Words<Word>::count;

  VERGLAS_INLINE TileMove(const ScratchTile<Word>& tile, Element* data, const Footprint& footprint)
      : tile_{tile}, data_{data}, row_stride_{footprint.row_stride}, reversed_{footprint.reversed} {}

  /// The row that comes `index`th in the array.
  VERGLAS_INLINE Word* scratch_row(std::size_t index) const {
    return reinterpret_cast<Word*>(tile_.row(reversed_ ? tile_.reversed_rows[index] : index));
  }

  template <std::size_t Bytes>
  VERGLAS_INLINE static void copy(Word* scratch, Element* array) {
    const void* from = loading ? static_cast<const void*>(array) : scratch;
    void* to = scratch;
    if constexpr (!loading) to = array;
    if constexpr (Bytes == vector_bytes) {
      Words<Word>::load(from).store(to);
    } else {
      std::memcpy(to, from, Bytes);
    }
  }

  /// Moves a run as whole vectors, and what is left in ever smaller pieces.
  template <std::size_t Bytes>
  VERGLAS_INLINE void pieces(LaneRun run) const {
    constexpr std::uint32_t words = Bytes / sizeof(Word);
    const std::uint32_t whole = Bytes == vector_bytes ? run.count / words * words : run.count & words;
    if (whole > 0) {
      Element* array = data_ + run.offset;
      for (std::size_t i = 0; i < tile_.rows; ++i, array += row_stride_) {
        Word* scratch = scratch_row(i) + run.lane;
        copy<Bytes>(scratch, array);
        if constexpr (Bytes == vector_bytes) {
          for (std::size_t j = words; j < whole; j += words) copy<Bytes>(scratch + j, array + j);
        }
      }
    }
    if constexpr (words > 1) pieces<Bytes / 2>({run.offset + whole, run.lane + whole, run.count - whole});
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
