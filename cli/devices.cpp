// verglas devices

#include "cli/commands.hpp"
#include "cli/describe.hpp"

namespace verglas::cli {

void run_devices(std::ostream& out) {
  const Device best = Device::best();
  for (const DeviceInfo& info : devices()) out << info << (info.device == best ? " (default)\n" : "\n");
  if (const std::string obstacle = why_no_cuda(); !obstacle.empty()) out << obstacle << '\n';
}

}  // namespace verglas::cli
