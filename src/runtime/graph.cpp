#include "verglas/runtime/graph.hpp"

#include <utility>

#include "runtime/cuda_capture.hpp"
#include "verglas/base/error.hpp"
#include "verglas/build_options.hpp"

namespace verglas {

Graph::Graph(const Context& ctx, Calls calls) {
  detail::require(calls != nullptr, "graph: the function is empty");
  if (ctx.device().backend == Backend::cpu) {
    replay_ = [ctx, calls = std::move(calls)] { calls(ctx); };
  } else if constexpr (built_with_cuda) {
    replay_ = detail::record_on_cuda(ctx, calls);
  }
}

void Graph::replay() const {
  detail::require(replay_ != nullptr, "the graph has been moved from");
  replay_();
}

std::size_t memory_needed(const Context& ctx, const Calls& calls) {
  detail::require(calls != nullptr, "memory_needed: the function is empty");
  if constexpr (built_with_cuda) {
    if (ctx.device().backend == Backend::cuda) return detail::rehearse_on_cuda(ctx, calls);
  }
  detail::fail(ErrorCode::invalid_argument,
               "memory_needed: the CPU cannot rehearse a call; make it, and read the context's peak memory");
}

}  // namespace verglas
