// The one run-time choice of the instructions that host code may use.
#pragma once

#include <strings.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace verglas::detail {

/// Each includes those before it.
enum class InstructionSet {
  portable,  ///< Any processor.
  adx,       ///< mulx, adcx and adox.
  avx2,      ///< Vectors of 256 bits.
  avx512,    ///< Vectors of 512 bits: AVX-512 F, BW, DQ and VL.
  ifma,      ///< AVX-512 with 52-bit multiplication.
};

inline InstructionSet supported_instruction_set() noexcept {
#ifdef __x86_64__
  unsigned features = 0;
  unsigned unused = 0;
  __get_cpuid_count(7, 0, &unused, &features, &unused, &unused);
  const auto has = [features](unsigned wanted) { return (features & wanted) == wanted; };
  if (has(bit_BMI | bit_BMI2 | bit_ADX)) {
    __builtin_cpu_init();  // Unlike cpuid, this also asks whether the system saves the wide registers.
    if (!__builtin_cpu_supports("avx2")) return InstructionSet::adx;
    if (!__builtin_cpu_supports("avx512f") || !has(bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL)) {
      return InstructionSet::avx2;
    }
    return has(bit_AVX512IFMA) ? InstructionSet::ifma : InstructionSet::avx512;
  }
#endif
  return InstructionSet::portable;
}

/// The value of VERGLAS_CPU_ISA; empty if it is not set.
inline const char* instruction_set_setting() noexcept {
  const char* setting = std::getenv("VERGLAS_CPU_ISA");  // NOLINT(concurrency-mt-unsafe): we never set any.
  return setting == nullptr ? "" : setting;
}

/// The most that a setting allows, or nothing if it names no instruction set.
inline std::optional<InstructionSet> instruction_set_cap(const char* setting) noexcept {
  if (strcasecmp(setting, "portable") == 0) return InstructionSet::portable;
  if (strcasecmp(setting, "adx") == 0) return InstructionSet::adx;
  if (strcasecmp(setting, "avx2") == 0) return InstructionSet::avx2;
  if (strcasecmp(setting, "avx512") == 0) return InstructionSet::avx512;
  if (strcasecmp(setting, "ifma") == 0 || *setting == '\0') return InstructionSet::ifma;
  return std::nullopt;
}

/// Code that runs before this is initialised sees `portable`. Tests may lower it while no work is running.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
inline InstructionSet active_instruction_set =
    std::min(supported_instruction_set(),
             instruction_set_cap(instruction_set_setting()).value_or(InstructionSet::portable));

}  // namespace verglas::detail
