// One multi-scalar multiplication, shared among a group of contexts.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "verglas/curve/group.hpp"
#include "verglas/field/random.hpp"
#include "verglas/msm.hpp"
#include "verglas/runtime/context_group.hpp"

namespace verglas {

namespace detail {

struct SplitMsm {
  static auto sum(const auto& bases, const auto& scalars, const MsmOptions& options) {
    return bases.sum(scalars, options);
  }
};

}  // namespace detail

struct SplitBasesOptions {
  /// For each member's part.
  BasesOptions bases = {};
  /// The members' shares of the points, in proportion. By default they are their speeds in a trial sum.
  std::vector<double> weights = {};
};

/// Points of which each member of a group keeps a part. It is immutable, and its copies share the memory.
template <class G>
class SplitBases {
 public:
  SplitBases(ContextGroup group, View<const Affine<G>> points, const SplitBasesOptions& options = {})
      : group_{std::move(group)}, parts_(group_.size()) {
    const std::vector<double> weights = options.weights.empty() ? speeds(points) : options.weights;
    detail::require_one_each(group_, weights.size(), "SplitBases", "weights");
    starts_ = detail::boundaries(weights, points.size());
    detail::on_each_member(group_, [&](std::size_t member) {
      parts_[member].emplace(group_[member], points.slice(starts_[member], share(member)), options.bases);
    });
  }

  std::size_t size() const { return starts_.empty() ? 0 : starts_.back(); }
  /// How many of the points a member keeps.
  std::size_t share(std::size_t member) const { return starts_.at(member + 1) - starts_[member]; }

 private:
  friend struct detail::SplitMsm;
  using F = typename G::Scalar;

  std::vector<double> speeds(View<const Affine<G>> points) const {
    if (group_.size() == 1) return {1};
    const std::size_t length = std::min<std::size_t>(points.size() / group_.size(), 1U << 18U);
    const std::vector<F> scalars = random_elements<F>(length, 1);
    const auto resident = group_.each([&](const Context& ctx) { return upload(ctx, points.first(length)); });
    return detail::speeds_at(
        group_, [&](std::size_t member) { verglas::msm(group_[member], scalars, resident[member]); });
  }

  Affine<G> sum(const Scalars<F>& scalars, const MsmOptions& options) const {
    const View<const typename F::Integer>& words = scalars.words().elements();
    detail::require(scalars.words().count() == 1, "msm: a group takes one vector of scalars, not ",
                    scalars.words().count());
    detail::require(words.size() == size(), "msm: there are ", size(), " points for ", words.size(),
                    " scalars");
    std::vector<Affine<G>> sums(group_.size());
    detail::on_each_member(group_, [&](std::size_t member) {
      const auto part = words.slice(starts_[member], share(member));
      const View<const F> elements{reinterpret_cast<const F*>(part.data()), part.size(), part.location(),
                                   part.stride()};
      sums[member] =
          verglas::msm(group_[member], scalars.montgomery() ? Scalars<F>{elements} : Scalars<F>{part},
                       *parts_[member], options);
    });
    Jacobian<G> total{};
    for (const Affine<G>& part : sums) total += part;
    return total.affine();
  }

  ContextGroup group_;
  std::vector<std::size_t> starts_;
  std::vector<std::optional<Bases<G>>> parts_;
};

/// The sum of scalars[i] times point i, by the group that keeps the points.
template <class G>
Affine<G> msm(const detail::Converted<Scalars<typename G::Scalar>>& scalars, const SplitBases<G>& bases,
              const MsmOptions& options = {}) {
  return detail::SplitMsm::sum(bases, scalars, options);
}

}  // namespace verglas
