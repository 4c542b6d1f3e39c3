#include "testkit/trials/trials.hpp"

#include <algorithm>

#include "testkit/trials/draw.hpp"

namespace verglas::testkit {

bool Trial::passes(const Context& ctx, std::size_t size, std::uint64_t seed) const {
  Draw draw{ctx, std::min(size, largest_size), seed};
  return check(draw);
}

const std::vector<Trial>& trials() {
  static const std::vector<Trial> all = [] {
    std::vector<Trial> found;
    for (const auto add : {add_field_trials, add_group_trials, add_hash_trials, add_prover_trials})
      add(found);
    std::ranges::sort(found, {}, &Trial::name);
    return found;
  }();
  return all;
}

}  // namespace verglas::testkit
