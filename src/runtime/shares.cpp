#include "runtime/shares.hpp"

#include <algorithm>

#include "runtime/queue.hpp"

namespace verglas::detail {

bool works_as_card(const Context& ctx) {
  return ctx.device().backend == Backend::cuda || Queue::of(ctx).settings().simulated_card_threads > 0;
}

std::size_t busy_threads(const Context& ctx) {
  constexpr std::size_t fills_any_card = std::size_t{1} << 17;
  if (ctx.device().backend == Backend::cuda) return fills_any_card;
  if (works_as_card(ctx)) return Queue::of(ctx).settings().simulated_card_threads;
  return ctx.max_threads() == 1 ? 1 : 4 * static_cast<std::size_t>(ctx.max_threads());
}

Shares Shares::of(const Context& ctx, std::size_t items, std::size_t least, std::size_t rivals) {
  const std::size_t wanted = std::min(items / least, busy_threads(ctx) / std::max<std::size_t>(rivals, 1));
  return {items, std::min(std::max<std::size_t>(wanted, 1), items), works_as_card(ctx)};
}

Shares shares_to_fold(const Context& ctx, std::size_t items, std::size_t vectors, bool across) {
  constexpr std::size_t fan_in = 16;
  const Shares busy = Shares::of(ctx, items, fan_in, vectors);
  std::size_t least = 1;
  if (busy.interleaved && !across) {
    constexpr std::size_t fill_a_cache_line = 8;
    least = std::min(fill_a_cache_line, items / fan_in);
  } else if (!busy.interleaved && across && vectors > 1) {
    // The next column finds its rows still in the core's cache.
    constexpr std::size_t cached_rows = 128;
    least = items / cached_rows;
  }
  return {items, std::max({busy.count, least, std::size_t{1}}), busy.interleaved};
}

std::size_t stretch_to_scan(const Context& ctx, std::size_t items, std::size_t least, std::size_t rivals) {
  const std::size_t stretches = busy_threads(ctx) / std::max<std::size_t>(rivals, 1);
  if (stretches <= 1) return std::max(items, least);
  // On a card they stay short, so that the threads of a warp use up the cache lines that they load.
  return works_as_card(ctx) ? least : std::max(divide_up(items, stretches), least);
}

}  // namespace verglas::detail
