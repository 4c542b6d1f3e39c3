/* Devices, contexts, buffers, and moving elements. */
#ifndef VERGLAS_CAPI_RUNTIME_H
#define VERGLAS_CAPI_RUNTIME_H

#include "verglas/capi/core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct verglas_device_info {
  uint32_t size;
  int32_t card;               /**< -1 for the CPU. */
  int32_t processors;         /**< Multiprocessors, or the hardware threads that this process may use. */
  int32_t compute_capability; /**< 90 for 9.0; 0 for the CPU. */
  uint64_t memory_bytes;
  char model[128];
} verglas_device_info;

/** Device 0 is the CPU, and the rest are the cards that this build has code for. */
verglas_status verglas_device_count(uint32_t* count);
verglas_status verglas_device_describe(uint32_t device, verglas_device_info* info);
/** Succeeds if there is such a card, and otherwise says why not. */
verglas_status verglas_require_cuda(void);

typedef struct verglas_context_options {
  uint32_t size;
  int32_t max_threads;    /**< 0 for all. */
  uint64_t memory_budget; /**< In bytes; 0 for no limit. */
  /** Works on `stream`, a cudaStream_t that outlives the context and all that is made through it. */
  uint64_t has_stream;
  uint64_t stream;
} verglas_context_options;

typedef struct verglas_context_info {
  uint32_t size;
  int32_t card; /**< -1 for the CPU. */
  uint64_t stream;
  uint64_t max_threads;
  uint64_t memory_budget; /**< 0 for no limit. */
  uint64_t memory_in_use;
  uint64_t peak_memory;
} verglas_context_info;

/** `device` is "cpu", "cuda", "cuda:N", or null for the best. It never falls back to the CPU.
 *
 * Calls whose arrays all lie in device or pinned memory are ordered on the context's stream, and return at
 * once. A call that reads or fills other host memory has finished with it when it returns. */
verglas_status verglas_context_create(const char* device, const verglas_context_options* options,
                                      verglas_context* ctx);
/** A context with a stream of its own, on the same pool and budget. */
verglas_status verglas_context_fork(verglas_context ctx, verglas_context* fork);
/** Later work on `ctx` starts after all that `other` has been given so far. */
verglas_status verglas_context_wait_for(verglas_context ctx, verglas_context other);
verglas_status verglas_context_synchronize(verglas_context ctx);
verglas_status verglas_context_describe(verglas_context ctx, verglas_context_info* info);

typedef verglas_handle verglas_graph;

/** Makes calls on `ctx`, which is closed when it returns. It returns null, or a status that it gives up, and
 * which becomes the failure of the call that ran it. */
typedef verglas_status (*verglas_calls)(void* user, verglas_context ctx);

/** Records calls on device and pinned memory, for a card to launch as one CUDA graph, and does none of the
 * work. A call that waits for the device is refused. The graph keeps the library's buffers and tables that it
 * uses; other memory must outlive it. On the CPU, each replay runs `calls`. */
verglas_status verglas_graph_create(verglas_context ctx, verglas_calls calls, void* user,
                                    verglas_graph* graph);
/** Does the work on what the arrays hold now, in stream order on the graph's context. */
verglas_status verglas_graph_replay(verglas_graph graph);
/** The most of a card's memory that `calls` would have allocated at once. It allocates none and computes
 * nothing, so what the calls write on the host means nothing. The CPU is refused. */
verglas_status verglas_memory_needed(verglas_context ctx, verglas_calls calls, void* user, uint64_t* bytes);

typedef struct verglas_buffer_info {
  uint32_t size;
  uint32_t memory; /**< VERGLAS_HOST for the device memory of a CPU context. */
  int32_t card;    /**< -1 unless it is on one. */
  uint32_t read_only;
  void* data;
  uint64_t bytes;
} verglas_buffer_info;

/** Uninitialised memory, VERGLAS_DEVICE or VERGLAS_PINNED. Once closed, it is reused only after the library's
 * last work on it. */
verglas_status verglas_buffer_create(verglas_context ctx, uint64_t bytes, uint32_t memory,
                                     verglas_buffer* buffer);
verglas_status verglas_buffer_describe(verglas_buffer buffer, verglas_buffer_info* info);

/** Between arrays of one type and length that do not overlap. */
verglas_status verglas_copy(verglas_context ctx, verglas_array from, verglas_array to);
/** Zero in every field, and infinity in every group. */
verglas_status verglas_fill_zero(verglas_context ctx, verglas_array array);
/** Between a type and its "/plain" twin, either way, or between two kinds of point of one group. Types of one
 * size may share the array. */
verglas_status verglas_convert(verglas_context ctx, verglas_array from, verglas_array to);
/** Field elements, or distinct points, that `seed` names on every device. Never use them for secrets. */
verglas_status verglas_fill_random(verglas_context ctx, uint64_t seed, verglas_array array);

#ifdef __cplusplus
}
#endif

#endif
