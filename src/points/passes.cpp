#include "points/passes.hpp"

#include <algorithm>

namespace verglas::detail {

std::size_t parallel_products(const Context& ctx) {
  if (ctx.device().backend == Backend::cpu) return static_cast<std::size_t>(ctx.max_threads());
  // One warp all but fills the multipliers of each of a multiprocessor's four schedulers.
  constexpr std::size_t per_multiprocessor = 4 * 32;
  static const std::vector<DeviceInfo> all = devices();
  const auto card = std::ranges::find(all, ctx.device(), &DeviceInfo::device);
  return card == all.end() ? 0 : per_multiprocessor * static_cast<std::size_t>(card->processors);
}

int widest_pass_bits(std::size_t items, std::size_t parallel) {
  // Beyond this, the additions of each output take as long as the passes that are saved.
  constexpr int widest = 5;
  int bits = 1;
  while (bits < widest && (items * PointPass::first_slot(bits + 1)) >> (bits + 1) <= parallel) ++bits;
  return bits;
}

std::vector<PointPass> point_passes(int log_length, std::size_t vectors, int max_bits, bool free_start) {
  std::vector<PointPass> passes;
  for (int done = 0; done < log_length; done += passes.back().bits) {
    const int left = log_length - done;
    const int bits = done == 0 && free_start ? 1 : divide_up(left, divide_up(left, max_bits));
    passes.push_back({.done_bits = done, .bits = bits, .width = vectors << (left - bits)});
  }
  return passes;
}

}  // namespace verglas::detail
