// A card's side of Graph and memory_needed. Both give the calls a stream whose work is captured, not run.
#pragma once

#include <cstddef>
#include <functional>

#include "verglas/runtime/graph.hpp"

namespace verglas::detail {

/// Throws if this thread is capturing calls in the queue's stead. This one would run at once, and never
/// again.
void require_not_captured(const Queue& queue, const char* call);

/// Returns what replays the calls.
std::function<void()> record_on_cuda(const Context& ctx, const Calls& calls);
std::size_t rehearse_on_cuda(const Context& ctx, const Calls& calls);

}  // namespace verglas::detail
