#include "verglas/runtime/graph.hpp"

#include <memory>

#include "capi/boundary.hpp"
#include "capi/handles.hpp"
#include "verglas/capi/runtime.h"

using namespace verglas;
using namespace verglas::capi;

namespace {

Calls calls_of(verglas_calls calls, void* user) {
  return [calls = non_null(calls, "the function"), user](const Context& ctx) {
    using Status = std::unique_ptr<verglas_failure, decltype(&verglas_status_free)>;
    const verglas_context handle = open_handle(Kind::context, 0, ctx);
    const Status status{calls(user, handle), verglas_status_free};
    // This fails only if the function has closed it.
    verglas_status_free(verglas_close(handle));
    if (status != nullptr) {
      detail::fail(static_cast<ErrorCode>(verglas_status_code(status.get())),
                   verglas_status_message(status.get()));
    }
  };
}

}  // namespace

verglas_status verglas_graph_create(verglas_context ctx, verglas_calls calls, void* user,
                                    verglas_graph* graph) {
  return returning(
      graph, [&] { return open_handle(Kind::graph, 0, Graph{context_of(ctx), calls_of(calls, user)}); });
}

verglas_status verglas_graph_replay(verglas_graph graph) {
  return guarded([&] { object_of(graph, Kind::graph).as<const Graph>().replay(); });
}

verglas_status verglas_memory_needed(verglas_context ctx, verglas_calls calls, void* user, uint64_t* bytes) {
  return returning(bytes, [&] { return memory_needed(context_of(ctx), calls_of(calls, user)); });
}
