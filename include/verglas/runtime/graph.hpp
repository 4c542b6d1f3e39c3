// Sequences of calls: recorded once and replayed, or rehearsed for the memory that they need.
#pragma once

#include <cstddef>
#include <functional>

#include "verglas/runtime/context.hpp"

namespace verglas {

/// Makes calls on the context that it is given, which serves only until it returns.
using Calls = std::function<void(const Context&)>;

/// Calls that a card launches as one CUDA graph. A handle: copies share the graph, and any thread may use it.
class Graph {
 public:
  /// Does none of the work. Arrays must be in device or pinned memory, and a call that waits for the device
  /// is refused. The graph keeps its scratch, and the library's buffers and tables that the calls use. Other
  /// memory must outlive it. A buffer that `calls` makes holds only what they write to it.
  ///
  /// The CPU has no launches to save, so there each replay runs `calls`. To work on both, it must make the
  /// same calls each time, and what it refers to must outlive the graph.
  Graph(const Context& ctx, Calls calls);

  /// Does the work on what the arrays hold now, in stream order on the graph's context. What the calls took
  /// by value, such as a coset or a scalar, is as it was.
  void replay() const;

 private:
  std::function<void()> replay_;
};

/// The most of a card's memory that `calls` would have allocated at once, beyond what is in use already: the
/// budget in which they run whole. It allocates none and computes nothing, so buffers of any size may be made
/// for the question's sake, and what the calls return or write on the host means nothing. An MSM's scalars on
/// the device count as uniform. The CPU cannot rehearse a call without making it, and is refused.
std::size_t memory_needed(const Context& ctx, const Calls& calls);

}  // namespace verglas
