// What the CPU back ends ask of the machine: which lane type to run, and a little working memory.
#pragma once

#include <cstddef>

#include "verglas/field/detail/instruction_set.hpp"

namespace verglas::detail {

/// active_instruction_set. Throws if VERGLAS_CPU_ISA names none.
InstructionSet checked_instruction_set();

/// The calling thread's own memory, aligned to a cache line and valid until its next call. It is meant for
/// what fits a core's cache: it stays with the thread, warm, and no budget counts it.
void* thread_scratch(std::size_t bytes);

}  // namespace verglas::detail
