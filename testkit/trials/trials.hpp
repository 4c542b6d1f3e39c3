// Every primitive on random inputs and options, each checked against an answer that the host works out
// another way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "verglas/runtime/context.hpp"

namespace verglas::testkit {

class Draw;

struct Trial {
  std::string primitive;
  std::string subject;  ///< A field, a group or a hash.
  /// Beyond this, the host's answer takes too long.
  std::size_t largest_size;
  std::function<bool(Draw&)> check;

  std::string name() const { return primitive + " over " + subject; }
  /// Whether the result is right, for about `size` elements or the most that it takes. `size` is not zero,
  /// and the seed decides the rest. The library's errors pass through.
  bool passes(const Context& ctx, std::size_t size, std::uint64_t seed) const;
};

/// For the fields and curves of this build, with those of one primitive together.
const std::vector<Trial>& trials();

}  // namespace verglas::testkit
