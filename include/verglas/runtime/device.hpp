// The places where work can run.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace verglas {

enum class Backend { cpu, cuda };

struct Device {
  Backend backend = Backend::cpu;
  int index = 0;  ///< Which card; 0 for the CPU.

  /// Reads "cpu", "cuda" or "cuda:N", in either letter case. It does not check that the card exists.
  static Device parse(std::string_view text);
  /// The usable card with the most multiprocessors, or else the CPU.
  static Device best();

  /// "cpu" or "cuda:N".
  std::string name() const;

  friend bool operator==(const Device&, const Device&) = default;
};

struct DeviceInfo {
  Device device;
  std::string model;
  int processors = 0;  ///< Multiprocessors, or the hardware threads that this process may use.
  std::size_t memory_bytes = 0;
  int compute_capability = 0;  ///< 90 for 9.0; 0 for the CPU.
};

/// The CPU, then every card that this build has code for.
std::vector<DeviceInfo> devices();

/// Why `devices` lists no card: a build without CUDA, no driver, and so on. Empty if it lists one.
std::string why_no_cuda();

}  // namespace verglas
