// Divides a range among threads that each run a loop.
#pragma once

#include <cstddef>

#include "verglas/base/bits.hpp"
#include "verglas/runtime/context.hpp"

namespace verglas::detail {

/// Whether work is cut up for a card. Tests have the CPU simulate one: see QueueSettings.
bool works_as_card(const Context& ctx);

/// How many threads with a loop each keep the device busy.
std::size_t busy_threads(const Context& ctx);

/// Share s has the indices first(s), first(s) + step() and so on, length(s) of them. None is empty.
struct Shares {
  std::size_t items;
  std::size_t count;
  bool interleaved;  ///< Neighbouring shares have neighbouring items, which is how a card reads fastest.
  std::size_t each = count == 0 ? 0 : items / count;
  std::size_t longer = items - each * count;  ///< The first so many have one item more.

  /// As many shares as keep the device busy, each with at least `least` items if there are that many.
  /// `rivals` other ranges are worked on at the same time.
  static Shares of(const Context& ctx, std::size_t items, std::size_t least, std::size_t rivals = 1);

  Shares contiguous() const { return {items, count, false}; }

  VERGLAS_HD std::size_t step() const { return interleaved ? count : 1; }
  VERGLAS_HD std::size_t length(std::size_t share) const { return each + (share < longer ? 1 : 0); }
  VERGLAS_HD std::size_t first(std::size_t share) const {
    return interleaved ? share : share * each + lesser(share, longer);
  }
};

/// At least one share of each of `vectors` ranges that are folded at once. `across` says that the ranges
/// interleave in memory.
Shares shares_to_fold(const Context& ctx, std::size_t items, std::size_t vectors, bool across);

/// The length, at least `least`, of the stretches of neighbouring items that threads scan. `rivals` other
/// ranges are scanned at the same time.
std::size_t stretch_to_scan(const Context& ctx, std::size_t items, std::size_t least, std::size_t rivals = 1);

}  // namespace verglas::detail
