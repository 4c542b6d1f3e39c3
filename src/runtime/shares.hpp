// Divides a range among threads that each run a loop.
#pragma once

#include <algorithm>
#include <cstddef>

#include "verglas/base/bits.hpp"
#include "verglas/runtime/context.hpp"

namespace verglas::detail {

/// Share s has the indices first(s), first(s) + step() and so on, length(s) of them. None is empty.
struct Shares {
  std::size_t items;
  std::size_t count;
  bool interleaved;  ///< Neighbouring shares have neighbouring items, which is how a card reads fastest.

  /// As many shares as keep the device busy, each with at least `least` items if there are that many.
  /// `rivals` other ranges are worked on at the same time.
  static Shares of(const Context& ctx, std::size_t items, std::size_t least, std::size_t rivals = 1) {
    constexpr std::size_t fills_any_card = std::size_t{1} << 17;
    const bool on_card = ctx.device().backend == Backend::cuda;
    const std::size_t most = on_card ? fills_any_card : 4 * static_cast<std::size_t>(ctx.max_threads());
    const std::size_t wanted = std::min(items / least, most / std::max<std::size_t>(rivals, 1));
    return {items, std::min(std::max<std::size_t>(wanted, 1), items), on_card};
  }

  Shares contiguous() const { return {items, count, false}; }

  VERGLAS_HD std::size_t step() const { return interleaved ? count : 1; }
  VERGLAS_HD std::size_t length(std::size_t share) const {
    return items / count + (share < items % count ? 1 : 0);
  }
  VERGLAS_HD std::size_t first(std::size_t share) const {
    return interleaved ? share : share * (items / count) + lesser(share, items % count);
  }
};

}  // namespace verglas::detail
