// What the CPU back ends ask of the machine: which lane type to run, and a little working memory.
#pragma once

#include <cstddef>
#include <type_traits>

#include "lanes/target.hpp"
#include "verglas/field/detail/instruction_set.hpp"

namespace verglas::detail {

/// active_instruction_set. Throws if VERGLAS_CPU_ISA names none.
InstructionSet checked_instruction_set();

/// Returns use(target) for the widest LaneTarget allowed, where `target` serves as a template argument:
///
///     on_lane_target([](auto target) { return kernel<target>(); })
template <class Use>
decltype(auto) on_lane_target(const Use& use) {
  [[maybe_unused]] const InstructionSet set = checked_instruction_set();
#ifdef __x86_64__
  if (set >= InstructionSet::avx512) return use(std::integral_constant<LaneTarget, LaneTarget::avx512>{});
  if (set >= InstructionSet::avx2) return use(std::integral_constant<LaneTarget, LaneTarget::avx2>{});
#endif
  return use(std::integral_constant<LaneTarget, LaneTarget::portable>{});
}

/// The calling thread's own memory, aligned to a cache line and valid until its next call. It is meant for
/// what fits a core's cache: it stays with the thread, warm, and no budget counts it.
void* thread_scratch(std::size_t bytes);

}  // namespace verglas::detail
