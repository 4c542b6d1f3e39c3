// verglas selftest

#include <algorithm>
#include <cstdint>
#include <iomanip>
#include <stdexcept>

#include "cli/commands.hpp"
#include "cli/describe.hpp"
#include "testkit/trials/trials.hpp"
#include "verglas/base/error.hpp"

namespace verglas::cli {
namespace {

/// What went wrong, or nothing.
std::string fault_in(const testkit::Trial& trial, const Context& ctx, const std::vector<std::size_t>& sizes) {
  for (std::uint64_t seed = 0; seed < sizes.size(); ++seed) {
    try {
      if (!trial.passes(ctx, sizes[seed], seed)) return "a wrong result";
    } catch (const Error& error) {
      return error.what();
    }
    if (sizes[seed] >= trial.largest_size) break;
  }
  return {};
}

}  // namespace

void run_selftest(const Context& ctx, std::ostream& out) {
  const std::vector<DeviceInfo> all = devices();
  out << "Testing " << *std::ranges::find(all, ctx.device(), &DeviceInfo::device) << '\n';
  // The last size is past where a card changes its methods.
  std::vector<std::size_t> sizes{1, 2, 5, 9, 33, 70, 300, 1100, 4100};
  if (ctx.device().backend == Backend::cuda) sizes.push_back(140'000);

  const std::vector<testkit::Trial>& trials = testkit::trials();
  std::size_t failures = 0;
  for (auto trial = trials.begin(); trial != trials.end();) {
    const std::string& primitive = trial->primitive;
    std::size_t right = 0;
    std::size_t tried = 0;
    for (; trial != trials.end() && trial->primitive == primitive; ++trial, ++tried) {
      const std::string fault = fault_in(*trial, ctx, sizes);
      if (fault.empty()) {
        ++right;
      } else {
        out << "FAILED: " << trial->name() << ": " << fault << '\n';
      }
    }
    failures += tried - right;
    out << std::left << std::setw(36) << primitive << right << " of " << tried << " right\n" << std::flush;
  }
  if (failures > 0)
    throw std::runtime_error{std::to_string(failures) + " checks failed: do not trust this device"};
}

}  // namespace verglas::cli
