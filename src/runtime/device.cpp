#include "verglas/runtime/device.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "runtime/queue.hpp"
#include "verglas/base/error.hpp"

namespace verglas {
namespace {

struct Cards {
  std::vector<DeviceInfo> usable;
  std::string obstacle;  ///< Why there are none.
};

Cards find_cards() {
  try {
    return {detail::cuda_devices(), {}};
  } catch (const Error& error) {
    return {{}, error.what()};
  }
}

}  // namespace

Device Device::parse(std::string_view text) {
  std::string lower{text};
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  if (lower == "cpu") return {Backend::cpu};
  if (lower == "cuda") return {Backend::cuda};

  constexpr std::string_view prefix = "cuda:";
  if (lower.starts_with(prefix)) {
    int index = 0;
    const char* end = lower.data() + lower.size();
    const auto [stop, error] = std::from_chars(lower.data() + prefix.size(), end, index);
    if (error == std::errc{} && stop == end && index >= 0) return {Backend::cuda, index};
  }
  detail::fail(ErrorCode::invalid_argument, "device: '", text, "' is not cpu, cuda or cuda:N");
}

Device Device::best() {
  const auto merit = [](const DeviceInfo& info) { return std::pair{info.device.backend, info.processors}; };
  return std::ranges::max(devices(), {}, merit).device;
}

std::string Device::name() const { return backend == Backend::cpu ? "cpu" : "cuda:" + std::to_string(index); }

std::vector<DeviceInfo> devices() {
  std::vector<DeviceInfo> all = find_cards().usable;
  all.insert(all.begin(), detail::cpu_info());
  return all;
}

std::string why_no_cuda() { return find_cards().obstacle; }

}  // namespace verglas
