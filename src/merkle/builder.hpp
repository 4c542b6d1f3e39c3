// Computes any part of a tree from its leaves, in bounded memory. Building and opening both use it.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "hash/job.hpp"
#include "hash/row_feed.hpp"
#include "merkle/plan.hpp"

namespace verglas::detail {

/// Some nodes of level `top`, with their descendants down to level `base`. The levels lie one after another
/// from the base up, and each but the top is padded to a multiple of the arity.
class Forest {
 public:
  /// Allocates it. The roots are in order, and do not overlap.
  Forest(const Context& ctx, const TreePlan& plan, std::size_t base, std::size_t top,
         std::vector<Range> roots);

  std::size_t base() const { return base_; }
  std::size_t top() const { return base_ + levels_.size() - 1; }
  const std::vector<Range>& ranges(std::size_t level) const { return at(level).ranges; }
  std::size_t size(std::size_t level) const { return at(level).before.back(); }
  std::byte* data(std::size_t level) const { return nodes_.data() + at(level).offset * digest_bytes_; }
  /// The digests of a level, as elements.
  Bytes elements(std::size_t level) const;
  /// Where a node lies among all the forest's digests, or a place in the padding that follows the last.
  std::size_t position(std::size_t level, std::size_t node) const;

 private:
  struct Level {
    std::vector<Range> ranges;
    std::vector<std::size_t> before;  ///< The nodes in front of each range, and then all of them.
    std::size_t offset = 0;
  };

  const Level& at(std::size_t level) const { return levels_[level - base_]; }

  std::size_t base_;
  std::size_t digest_bytes_;
  std::vector<Level> levels_;
  Scratch nodes_;
};

/// It lives inside a Call that has accepted the matrices.
class Builder {
 public:
  Builder(const Context& ctx, const TreePlan& plan, std::span<const Matrix> matrices,
          const HashOverrides& overrides)
      : ctx_{ctx}, plan_{plan}, matrices_{matrices}, overrides_{overrides}, feed_{ctx, overrides} {}

  void fill(const Forest& forest);
  /// The rest of `fill`, for a forest that has its nodes up to this level.
  void fill_above(const Forest& forest, std::size_t filled);

  /// Builds as deep below some nodes of a level as memory allows, a few of them at a time and in order, and
  /// shows each forest to `visit`. Returns their base, which is lower than the level.
  std::size_t visit_below(std::size_t level, std::span<const Range> roots,
                          const std::function<void(const Forest&)>& visit);

 private:
  void digest_entering(std::size_t level, std::span<const Range> ranges, std::byte* to, std::size_t pitch);
  /// These compute the level above `level` or several, and return the highest.
  std::size_t climb(const Forest& forest, std::size_t level);
  std::size_t climb_and_join(const Forest& forest, std::size_t level);

  const Context& ctx_;
  const TreePlan& plan_;
  std::span<const Matrix> matrices_;
  HashOverrides overrides_;
  RowFeed feed_;
};

}  // namespace verglas::detail
