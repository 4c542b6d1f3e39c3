// Reports of where a prover's time goes.
#pragma once

#include <functional>
#include <string_view>
#include <type_traits>

#include "verglas/runtime/context.hpp"

namespace verglas {

enum class StageEdge { begin, end };

/// Is told, on the calling thread, when a stage begins and when it ends. Stages nest, and one that throws
/// ends too. The device is idle at each edge, so an observer costs waits, and an empty one costs nothing.
using StageObserver = std::function<void(std::string_view name, StageEdge edge)>;

namespace detail {

/// Returns work(), which it reports as a stage.
template <class Work>
auto in_stage(const Context& ctx, const StageObserver& observer, std::string_view name, const Work& work) {
  if (!observer) return work();
  ctx.synchronize();
  observer(name, StageEdge::begin);
  bool ended = false;
  const auto end = [&] {
    ctx.synchronize();
    ended = true;
    observer(name, StageEdge::end);
  };
  try {
    if constexpr (std::is_void_v<decltype(work())>) {
      work();
      end();
    } else {
      auto result = work();
      end();
      return result;
    }
  } catch (...) {
    if (!ended) observer(name, StageEdge::end);
    throw;
  }
}

}  // namespace detail
}  // namespace verglas
