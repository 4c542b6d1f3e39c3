// Where cells lie. The extended blob is in bit-reversed order, so a cell is a coset of the 64th roots of
// unity.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "verglas/ethereum.hpp"

namespace verglas::detail {

/// Element k is `root` to the power of k with its bits reversed. For the extended domain's root, that is the
/// first point of cell k.
inline std::array<bls12_381::Fr, ethereum::cells_per_blob> cell_shifts(const bls12_381::Fr& root) {
  std::array<bls12_381::Fr, ethereum::cells_per_blob> shifts{};
  bls12_381::Fr shift = bls12_381::Fr::one();
  for (std::uint32_t i = 0; i < shifts.size(); ++i, shift *= root) {
    shifts[reverse_bits(i, std::countr_zero(shifts.size()))] = shift;
  }
  return shifts;
}

inline void require_cell_indices(std::span<const std::uint64_t> indices) {
  for (const std::uint64_t index : indices) {
    require(index < ethereum::cells_per_blob, "the cell index ", index, " is not below ",
            ethereum::cells_per_blob);
  }
}

}  // namespace verglas::detail
