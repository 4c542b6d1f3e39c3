#include "verglas/runtime/context_group.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <future>
#include <mutex>
#include <numeric>
#include <utility>

#include "verglas/base/bits.hpp"
#include "verglas/base/error.hpp"

namespace verglas {

ContextGroup::ContextGroup(std::vector<Context> members) : members_{std::move(members)} {
  detail::require(!members_.empty(), "a group needs at least one context");
}

ContextGroup ContextGroup::of_all_cards(const ContextOptions& options) {
  detail::require(!options.stream, "stream: one stream cannot serve a group");
  std::vector<Context> members;
  for (const DeviceInfo& info : devices()) {
    if (info.device.backend == Backend::cuda) members.emplace_back(info.device, options);
  }
  if (members.empty()) members.emplace_back("cpu", options);
  return ContextGroup{std::move(members)};
}

const Context& ContextGroup::operator[](std::size_t member) const {
  detail::require(member < size(), "there is no member ", member, " in a group of ", size());
  return members_[member];
}

namespace detail {
namespace {

template <class Work>
double seconds_of(const Context& ctx, const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  ctx.synchronize();
  constexpr double tick = 1e-9;
  return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count() + tick;
}

}  // namespace

void require_one_each(const ContextGroup& group, std::size_t count, const char* caller, const char* things) {
  require(count == group.size() && count > 0, caller, ": there are ", count, ' ', things, " for ",
          group.size(), " members");
}

void on_each_member(const ContextGroup& group, const std::function<void(std::size_t)>& work) {
  for (std::size_t member = 0; member < group.size(); ++member) group[member].synchronize();
  const auto run = [&](std::size_t member) {
    work(member);
    group[member].synchronize();
  };
  std::vector<std::future<void>> others;
  for (std::size_t member = 1; member < group.size(); ++member)
    others.push_back(std::async(std::launch::async, run, member));
  run(0);
  for (std::future<void>& other : others) other.get();
}

void share_out(const ContextGroup& group, std::size_t items,
               const std::function<void(std::size_t, std::size_t, std::size_t)>& work) {
  const std::size_t least = group.size() == 1 ? items : divide_up(items, std::size_t{256});
  std::mutex mutex;
  std::size_t next = 0;
  std::vector<double> speeds(group.size());
  on_each_member(group, [&](std::size_t member) {
    std::unique_lock lock{mutex};
    for (std::size_t most = least; next < items; most *= 4) {
      // Half of a fair share of the rest leaves time to correct a wrong estimate. Growing by steps keeps a
      // slow member from taking much before the others have shown their speed.
      const double total = std::reduce(speeds.begin(), speeds.end());
      const double fair = total == 0 ? 0 : static_cast<double>(items - next) * speeds[member] / total;
      most = std::min(most, items);
      const std::size_t count =
          std::min(std::clamp(static_cast<std::size_t>(fair / 2), least, most), items - next);
      const std::size_t first = std::exchange(next, next + count);
      lock.unlock();
      try {
        const double seconds = seconds_of(group[member], [&] { work(member, first, count); });
        lock.lock();
        speeds[member] = static_cast<double>(count) / seconds;
      } catch (...) {
        lock.lock();
        next = items;
        throw;
      }
    }
  });
}

std::vector<double> speeds_at(const ContextGroup& group, const std::function<void(std::size_t)>& work) {
  std::vector<double> speeds(group.size());
  on_each_member(group, work);
  on_each_member(group, [&](std::size_t member) {
    speeds[member] = 1 / seconds_of(group[member], [&] { work(member); });
  });
  return speeds;
}

std::vector<std::size_t> boundaries(const std::vector<double>& weights, std::size_t items) {
  std::vector<double> sums(weights.size() + 1);
  std::partial_sum(weights.begin(), weights.end(), sums.begin() + 1);
  require(std::isfinite(sums.back()) && sums.back() > 0 && std::ranges::min(weights) >= 0,
          "the weights must be finite and not negative, and one must be positive");
  std::vector<std::size_t> starts;
  starts.reserve(sums.size());
  for (const double sum : sums)
    starts.push_back(static_cast<std::size_t>(std::llround(sum / sums.back() * static_cast<double>(items))));
  return starts;
}

}  // namespace detail
}  // namespace verglas
