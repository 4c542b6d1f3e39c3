// How one pass of a small field's NTT cuts the data into tiles, and where a tile lies. All counts are in
// words.
//
// Every transform runs the same Cooley-Tukey stages, which take *positions* in natural order to positions in
// bit-reversed order; other orders differ only in the address of a position. A pass runs a few stages. They
// mix the positions (block, row, column) that differ in the row alone. Each (block, column), which is a
// *place*, of each vector has `width` *lanes*. A *tile* is all the rows of a few lanes, and the lanes are
// numbered so that those of a tile are neighbours in memory, or else share their block, and so their
// twiddles.
#pragma once

#include <cstddef>
#include <cstdint>

#include "verglas/base/bits.hpp"

namespace verglas::detail {

/// A Placement without its data.
struct Strides {
  std::size_t vector;
  std::size_t element;
  bool reversed;
  /// Positions are taken modulo 2^log_length, so an extension finds its input in each of its first blocks.
  int log_length;

  bool interleaved() const { return vector < element; }

  std::size_t offset(std::uint64_t position) const {
    return element * (reversed ? reverse_bits(static_cast<std::uint32_t>(position), log_length)
                               : position & low_bits(log_length));
  }
};

struct PassShape {
  Strides from;
  Strides to;
  std::size_t vectors;
  std::size_t width;
  int first_stage;
  int stages;

  int place_bits() const { return to.log_length - stages; }
  int column_bits() const { return place_bits() - first_stage; }
};

/// `count` lanes of a tile, from `lane` on, that in the first row are consecutive from `offset`.
struct LaneRun {
  std::size_t offset;
  std::uint32_t lane;
  std::uint32_t count;
};

/// The most lanes in a tile.
constexpr std::size_t max_tile_lanes = 256;

/// A tile in one array. Its rows are `row_stride` apart, in natural or bit-reversed order.
struct Footprint {
  std::size_t row_stride;
  bool reversed;
  std::size_t run_count;
  LaneRun runs[max_tile_lanes];
};

class Tiling {
 public:
  /// The lanes [first, first + count) of the vectors that start at `vector`.
  struct Tile {
    std::size_t vector;
    std::size_t first;
    std::size_t count;
  };

  /// Tiles have up to `lanes` lanes, a multiple of `grain`. They keep to one block if it has that many.
  static Tiling for_stages(const PassShape& shape, std::size_t lanes, std::size_t grain);
  /// For a pass whose rows are the highest bits of an index, whose tiles have all values of as many lowest.
  static Tiling for_reversal(const PassShape& shape);

  const PassShape& shape() const { return shape_; }
  std::size_t count() const { return shape_.vectors / group_ * sheets_ * pieces_; }
  std::size_t lanes() const { return lanes_; }
  Tile operator[](std::size_t index) const;

  /// In a reversal, the tile that trades places with this one.
  std::size_t mirror(std::size_t index) const;

  void find_input(const Tile& tile, Footprint& found) const { find(tile, shape_.from, input_run_, found); }
  void find_output(const Tile& tile, Footprint& found) const { find(tile, shape_.to, output_run_, found); }

  /// Writes each lane's block, bit-reversed. If they are all the same, it writes one and returns false.
  bool find_blocks(const Tile& tile, std::uint32_t* reversed_blocks) const;

 private:
  Tiling(const PassShape& shape, bool reversed, std::size_t group);

  void cut(std::size_t sheet_lanes, std::size_t lanes);
  std::size_t place_lanes() const { return group_ * shape_.width; }
  std::uint64_t first_position(std::size_t place) const;
  std::size_t consecutive_lanes(const Strides& strides) const;
  void find(const Tile& tile, const Strides& strides, std::size_t run, Footprint& footprint) const;

  PassShape shape_;
  bool reversed_;          ///< Whether places are numbered as they lie in bit-reversed order.
  std::size_t group_;      ///< Lanes are numbered by (place, vector, coefficient) over this many vectors.
  std::size_t input_run_;  ///< How many lanes are consecutive on each side.
  std::size_t output_run_;
  /// A group's lanes are cut into sheets, and a sheet into pieces, which are the tiles.
  std::size_t sheets_ = 0;
  std::size_t sheet_lanes_ = 0;
  std::size_t pieces_ = 0;
  std::size_t lanes_ = 0;
};

}  // namespace verglas::detail
