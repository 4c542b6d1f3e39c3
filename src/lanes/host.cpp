#include "lanes/host.hpp"

#include <string>
#include <vector>

#include "verglas/base/bits.hpp"
#include "verglas/base/error.hpp"

namespace verglas::detail {

InstructionSet checked_instruction_set() {
  static const std::string setting = instruction_set_setting();
  require(instruction_set_cap(setting.c_str()).has_value(), "VERGLAS_CPU_ISA: '", setting,
          "' is not portable, adx, avx2, avx512 or ifma");
  return active_instruction_set;
}

void* thread_scratch(std::size_t bytes) {
  struct alignas(64) CacheLine {
    std::byte bytes[64];
  };
  thread_local std::vector<CacheLine> lines;
  const std::size_t count = divide_up(bytes, sizeof(CacheLine));
  if (lines.size() < count) lines = std::vector<CacheLine>(count);
  return lines.data();
}

}  // namespace verglas::detail
