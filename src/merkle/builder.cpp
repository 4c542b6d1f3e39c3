#include "merkle/builder.hpp"

#include <algorithm>
#include <utility>

#include "hash/chores.hpp"
#include "runtime/queue.hpp"

namespace verglas::detail {
namespace {

/// A level of no more nodes cannot fill a card, so its launch goes on to the levels above.
constexpr std::size_t largest_fused_level = std::size_t{1} << 14;
/// Under discarded levels, a base of so many nodes hides the latency of the small levels above it.
constexpr std::size_t largest_scratch_base = std::size_t{1} << 22;

/// The ranges times `factor`, up to `end`.
std::vector<Range> scaled(std::span<const Range> ranges, std::size_t factor, std::size_t end) {
  std::vector<Range> result;
  for (const Range& range : ranges) {
    const std::size_t first = range.first * factor;
    if (first < end) result.push_back({first, std::min(range.count * factor, end - first)});
  }
  return result;
}

}  // namespace

Forest::Forest(const Context& ctx, const TreePlan& plan, std::size_t base, std::size_t top,
               std::vector<Range> roots)
    : base_{base}, digest_bytes_{plan.digest_bytes()}, levels_(top - base + 1) {
  levels_.back().ranges = std::move(roots);
  for (std::size_t level = top; level > base; --level) {
    levels_[level - 1 - base].ranges = scaled(ranges(level), plan.arity(), plan.level(level - 1).size);
  }
  std::size_t digests = 0;
  for (Level& level : levels_) {
    level.offset = digests = round_up(digests, plan.arity());
    level.before = {0};
    for (const Range& range : level.ranges) level.before.push_back(level.before.back() + range.count);
    digests += level.before.back();
  }
  const HasherTraits& traits = plan.leaf_hasher().traits;
  nodes_ = Scratch{ctx, digests * traits.digest_size, traits.digest.size};
}

Bytes Forest::elements(std::size_t level) const {
  Bytes bytes = nodes_.bytes();
  bytes.data = data(level);
  bytes.count = size(level) * digest_bytes_ / bytes.width;
  return bytes;
}

std::size_t Forest::position(std::size_t level, std::size_t node) const {
  const Level& found = at(level);
  const auto range = std::ranges::upper_bound(found.ranges, node, {}, &Range::first) - 1;
  return found.offset + found.before[static_cast<std::size_t>(range - found.ranges.begin())] + node -
         range->first;
}

void Builder::fill(const Forest& forest) {
  const std::size_t base = forest.base();
  if (base == 0) {
    digest_entering(0, forest.ranges(0), forest.data(0), plan_.digest_bytes());
  } else {
    Bytes to = forest.elements(base);
    visit_below(base, forest.ranges(base), [&](const Forest& part) {
      const Bytes from = part.elements(base);
      to.count = from.count;
      copy_bytes(ctx_, from, to);
      to.data += from.count * from.width;
    });
  }
  fill_above(forest, base);
}

void Builder::fill_above(const Forest& forest, std::size_t filled) {
  for (std::size_t level = forest.base(); level < forest.top(); ++level) {
    const std::size_t size = forest.size(level);
    put(ctx_, plan_.level(level).filler, forest.data(level) + size * plan_.digest_bytes(),
        round_up(size, plan_.arity()) - size);
  }
  for (std::size_t level = filled; level < forest.top();) {
    level = plan_.level(level + 1).entering.empty() ? climb(forest, level) : climb_and_join(forest, level);
  }
}

std::size_t Builder::visit_below(std::size_t level, std::span<const Range> roots,
                                 const std::function<void(const Forest&)>& visit) {
  // A forest takes twice its base and joining a matrix once more, which together is half of what is free.
  const std::size_t bytes_each = 6 * plan_.digest_bytes();
  const std::size_t most = overrides_.scratch_nodes > 0
                               ? overrides_.scratch_nodes
                               : Queue::of(ctx_).room(largest_scratch_base * bytes_each) / bytes_each;
  std::size_t base = level - 1;
  std::size_t each = plan_.arity();
  for (; base > 0 && each * plan_.arity() <= most; --base) each *= plan_.arity();

  RangeQueue queue{roots};
  while (queue.size() > 0) {
    const Forest forest{ctx_, plan_, base, level, queue.take(std::max<std::size_t>(most / each, 1))};
    fill(forest);
    visit(forest);
  }
  return base;
}

void Builder::digest_entering(std::size_t level, std::span<const Range> ranges, std::byte* to,
                              std::size_t pitch) {
  std::vector<Matrix> entering;
  for (const std::size_t matrix : plan_.level(level).entering) entering.push_back(matrices_[matrix]);
  feed_.feed(entering, plan_.input_unit(), ranges,
             [&](std::vector<Segment> rows, std::size_t done, std::size_t count) {
               plan_.digest_rows(ctx_, std::move(rows), count, to + done * pitch, pitch);
             });
}

std::size_t Builder::climb(const Forest& forest, std::size_t level) {
  Work work{.count = forest.size(level + 1), .arity = static_cast<unsigned>(plan_.arity())};
  std::size_t reached = level + 1;
  unsigned subtree = 1;
  while (work.count <= largest_fused_level && subtree * work.arity <= hash_block_threads &&
         reached < forest.top() && plan_.level(reached + 1).entering.empty()) {
    subtree *= work.arity;
    ++work.levels;
    ++reached;
  }
  work.span = hash_block_threads / subtree * subtree;
  plan_.compress(ctx_, forest.data(level), work, forest.data(level + 1), plan_.digest_bytes());
  return reached;
}

/// A node is then the parent of what it would have been, of its row's digest, and of zeros.
std::size_t Builder::climb_and_join(const Forest& forest, std::size_t level) {
  const std::size_t count = forest.size(level + 1);
  const std::size_t size = plan_.digest_bytes();
  const std::size_t pitch = plan_.arity() * size;
  const std::vector<Range> rows = scaled(forest.ranges(level + 1), 1, plan_.entering_height(level + 1));
  const Scratch groups{ctx_, count * pitch, 1};
  if (plan_.arity() > 2 || total(rows) < count) zero_bytes(ctx_, groups.bytes());
  plan_.compress(ctx_, forest.data(level), {count}, groups.data(), pitch);
  digest_entering(level + 1, rows, groups.data() + size, pitch);
  plan_.compress(ctx_, groups.data(), {count}, forest.data(level + 1), size);
  return level + 1;
}

}  // namespace verglas::detail
