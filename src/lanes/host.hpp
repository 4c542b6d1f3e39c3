// What the CPU back ends ask of the machine: which lane type to run, and a little working memory.
#pragma once

#include <cstddef>

namespace verglas::detail {

#ifdef __x86_64__
inline constexpr bool built_with_ifma = true;
#else
inline constexpr bool built_with_ifma = false;
#endif

/// Whether to run on eight IFMA lanes, or on one. Throws if VERGLAS_CPU_ISA names no instruction set.
bool use_ifma();

/// The calling thread's own memory, aligned to a cache line and valid until its next call. It is meant for
/// what fits a core's cache: it stays with the thread, warm, and no budget counts it.
void* thread_scratch(std::size_t bytes);

}  // namespace verglas::detail
