// Contexts that share one piece of work.
#pragma once

#include <cstddef>
#include <functional>
#include <type_traits>
#include <vector>

#include "verglas/runtime/context.hpp"

namespace verglas {

/// Its members may be any mix of cards, contexts on one card, and the CPU. A call on a group takes arrays
/// that every member can reach, which for several devices means the host's. It works on one thread for each
/// member, and has finished when it returns.
class ContextGroup {
 public:
  /// There is at least one.
  explicit ContextGroup(std::vector<Context> members);
  /// A context on each usable card, or on the CPU if there is none.
  static ContextGroup of_all_cards(const ContextOptions& options = {});

  std::size_t size() const { return members_.size(); }
  const Context& operator[](std::size_t member) const;

  /// make(context) for each member in turn: its own Domain or Hasher.
  template <class Make>
  auto each(const Make& make) const {
    std::vector<std::invoke_result_t<Make, const Context&>> made;
    made.reserve(size());
    for (const Context& member : members_) made.push_back(make(member));
    return made;
  }

 private:
  std::vector<Context> members_;
};

namespace detail {

void require_one_each(const ContextGroup& group, std::size_t count, const char* caller, const char* things);

/// Calls work(member) for all at once, after their work so far, and waits for them. It rethrows the first
/// error.
void on_each_member(const ContextGroup& group, const std::function<void(std::size_t)>& work);

/// Calls work(member, first, count) for ranges that cover the items. Each member starts with a small one, and
/// then takes more in proportion to the speed that it has shown.
void share_out(const ContextGroup& group, std::size_t items,
               const std::function<void(std::size_t, std::size_t, std::size_t)>& work);

/// The reciprocal of the time that work(member) takes each, when warm and with all at work.
std::vector<double> speeds_at(const ContextGroup& group, const std::function<void(std::size_t)>& work);

/// Where each member's part of the items starts, and then their number. There is a weight for each member.
std::vector<std::size_t> boundaries(const std::vector<double>& weights, std::size_t items);

}  // namespace detail
}  // namespace verglas
