#include "ntt/packed/geometry.hpp"

#include <algorithm>

namespace verglas::detail {
namespace {

std::uint64_t reversed(std::uint64_t value, int bits) {
  return reverse_bits(static_cast<std::uint32_t>(value), bits);
}

}  // namespace

Tiling::Tiling(const PassShape& shape, bool reversed, std::size_t group)
    : shape_{shape},
      reversed_{reversed},
      group_{group},
      input_run_{consecutive_lanes(shape.from)},
      output_run_{consecutive_lanes(shape.to)} {}

Tiling Tiling::for_stages(const PassShape& shape, std::size_t lanes, std::size_t grain) {
  // In a first pass, neighbouring places are neighbours only on a side in natural order.
  const bool by_reversed = shape.to.reversed && (shape.first_stage > 0 || shape.from.reversed);
  const bool rows_innermost = (by_reversed ? shape.first_stage : shape.column_bits()) == 0;
  const bool across_vectors = rows_innermost || shape.from.interleaved() || shape.to.interleaved() ||
                              shape.width << shape.place_bits() < grain;
  Tiling tiling{shape, by_reversed, across_vectors ? shape.vectors : 1};
  const bool next_place_leaves_block = by_reversed && shape.first_stage > 0;
  const std::size_t block_lanes = tiling.place_lanes() << (next_place_leaves_block ? 0 : shape.column_bits());
  const std::size_t sheet = block_lanes >= grain ? block_lanes : tiling.place_lanes() << shape.place_bits();
  tiling.cut(sheet, round_up(divide_up(sheet, divide_up(sheet, lanes)), grain));
  return tiling;
}

Tiling Tiling::for_reversal(const PassShape& shape) {
  Tiling tiling{shape, false, 1};
  const std::size_t sheet = shape.width << shape.stages;
  tiling.cut(sheet, std::min(sheet, max_tile_lanes));
  return tiling;
}

void Tiling::cut(std::size_t sheet_lanes, std::size_t lanes) {
  sheets_ = (place_lanes() << shape_.place_bits()) / sheet_lanes;
  sheet_lanes_ = sheet_lanes;
  pieces_ = divide_up(sheet_lanes, lanes);
  lanes_ = lanes;
}

Tiling::Tile Tiling::operator[](std::size_t index) const {
  const std::size_t sheet = index / pieces_;
  const std::size_t before = index % pieces_ * lanes_;
  return {.vector = sheet / sheets_ * group_,
          .first = sheet % sheets_ * sheet_lanes_ + before,
          .count = std::min(lanes_, sheet_lanes_ - before)};
}

std::size_t Tiling::mirror(std::size_t index) const {
  const std::size_t middle = index / pieces_ % sheets_;
  return index + (reversed(middle, shape_.place_bits() - shape_.stages) - middle) * pieces_;
}

std::uint64_t Tiling::first_position(std::size_t place) const {
  const std::uint64_t natural = reversed_ ? reversed(place, shape_.place_bits()) : place;
  const std::uint64_t column = natural & low_bits(shape_.column_bits());
  return (natural - column) << shape_.stages | column;
}

std::size_t Tiling::consecutive_lanes(const Strides& strides) const {
  if (group_ > 1 && strides.vector != shape_.width) return shape_.width;
  int bits = 0;
  while (bits < shape_.place_bits() &&
         strides.offset(first_position(std::size_t{1} << bits)) == place_lanes() << bits) {
    ++bits;
  }
  return place_lanes() << bits;
}

void Tiling::find(const Tile& tile, const Strides& strides, std::size_t run, Footprint& footprint) const {
  const int innermost_row_bit = shape_.column_bits() + (strides.reversed ? shape_.stages - 1 : 0);
  footprint.row_stride = shape_.stages == 0 ? 0 : strides.offset(std::uint64_t{1} << innermost_row_bit);
  footprint.reversed = strides.reversed;
  footprint.run_count = 0;

  // A run spans some vectors of one place, or all those of some places.
  const std::size_t vectors_per_run = std::min(run / shape_.width, group_);
  const std::size_t places_per_run = std::max<std::size_t>(run / place_lanes(), 1);
  std::size_t skipped = tile.first % run;
  std::size_t place = (tile.first - skipped) / place_lanes();
  std::size_t vector = (tile.first - skipped) / shape_.width % group_;
  for (std::size_t lane = 0; lane < tile.count; skipped = 0) {
    const std::size_t count = std::min(run - skipped, tile.count - lane);
    footprint.runs[footprint.run_count++] = {
        .offset = (tile.vector + vector) * strides.vector + strides.offset(first_position(place)) + skipped,
        .lane = static_cast<std::uint32_t>(lane),
        .count = static_cast<std::uint32_t>(count)};
    lane += count;
    vector += vectors_per_run;
    if (vector == group_) {
      vector = 0;
      place += places_per_run;
    }
  }
}

bool Tiling::find_blocks(const Tile& tile, std::uint32_t* reversed_blocks) const {
  const auto block_of = [&](std::size_t place) {
    return static_cast<std::uint32_t>(reversed_
                                          ? place & low_bits(shape_.first_stage)
                                          : reversed(place >> shape_.column_bits(), shape_.first_stage));
  };
  std::size_t place = tile.first / place_lanes();
  const std::size_t last = (tile.first + tile.count - 1) / place_lanes();
  reversed_blocks[0] = block_of(place);
  if (shape_.first_stage == 0 || place == last || (!reversed_ && block_of(place) == block_of(last)))
    return false;

  for (std::size_t lane = 0; lane < tile.count; ++place) {
    const std::size_t end = std::min((place + 1) * place_lanes() - tile.first, tile.count);
    for (const std::uint32_t block = block_of(place); lane < end; ++lane) reversed_blocks[lane] = block;
  }
  return true;
}

}  // namespace verglas::detail
