// Sorts the digits of many scalars into the runs of their buckets. It knows nothing of curves.
#pragma once

#include <cstddef>
#include <cstdint>

#include "verglas/base/bits.hpp"
#include "verglas/runtime/context.hpp"

namespace verglas::detail {

/// An entry tells a bucket to add one point; sorted, the entries of a bucket form its run. A digit is its
/// magnitude, and an entry is a point's index; both have their sign in this bit.
inline constexpr std::uint32_t entry_sign = 1U << 31;
/// Stands for the point at infinity.
inline constexpr std::uint32_t padding_entry = ~0U;

/// Digits lie in rows of `length`, ordered by sum, then window, then copy. Each (sum, window) is a set of
/// 2^bucket_bits buckets, where a digit of magnitude m goes to bucket m - 1 and a zero goes nowhere.
struct SortShape {
  /// A block sorts this many digits at a time, into at most 2^max_bin_bits bins.
  static constexpr std::uint32_t tile = 4096;
  static constexpr int max_bin_bits = 11;

  std::uint32_t sums;
  std::uint32_t windows;
  std::uint32_t copies;
  std::uint32_t length;
  int bucket_bits;               ///< At most 2 max_bin_bits.
  int padding_bits;              ///< Each run is padded to a multiple of 2^padding_bits.
  std::uint32_t point_sets = 1;  ///< The sums take them in turn, from `first_point_set`.
  std::uint32_t first_point_set = 0;
  std::uint32_t points_per_copy = 0;

  /// Digit i of the row names the point i places after this one.
  VERGLAS_INLINE std::uint32_t first_point(std::uint32_t row) const {
    const std::uint32_t point_set =
        point_sets == 1 ? 0 : (first_point_set + row / copies / windows) % point_sets;
    return point_set * length + row % copies * points_per_copy;
  }

  std::size_t sets() const { return std::size_t{sums} * windows; }
  std::size_t buckets() const { return sets() << bucket_bits; }
  std::size_t digits() const { return sets() * copies * length; }

  std::size_t max_entries() const {
    return round_up(digits() + lesser(buckets(), digits()) * low_bits(padding_bits), 1U << padding_bits);
  }

  /// The bucket bits left to a second pass; 0 if one pass does it all.
  int fine_bits() const { return bucket_bits > max_bin_bits ? bucket_bits / 2 : 0; }
  std::size_t coarse_bins() const { return fine_bits() == 0 ? 0 : buckets() >> fine_bits(); }

  /// Room for the state of a scan over `buckets()` counts.
  std::size_t scan_bytes() const { return round_up(buckets() / 16 + 4096, 256); }

  /// The scan's state, the half-sorted entries, the buckets' counts, and three numbers for each coarse bin.
  std::size_t scratch_bytes() const {
    return scan_bytes() + (fine_bits() == 0 ? 0 : 8 * digits()) + 4 * (buckets() + 1) +
           12 * (coarse_bins() + 1);
  }
};

struct SortArrays {
  const std::uint32_t* digits;
  std::uint32_t* entries;  ///< max_entries() of them. Their order within a run is arbitrary.
  std::uint32_t* offsets;  ///< buckets() + 1 of them.
  std::byte* scratch;
};

/// In stream order, on a card.
void sort_entries(const Context& ctx, const SortShape& shape, const SortArrays& arrays);

}  // namespace verglas::detail
