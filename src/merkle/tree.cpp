// The front of MerkleTree: building, the cap, and openings.

#include <algorithm>
#include <numeric>
#include <utility>

#include "hash/chores.hpp"
#include "merkle/builder.hpp"
#include "merkle/plan.hpp"
#include "verglas/runtime/buffer.hpp"

namespace verglas::detail {

class AnyTree {
 public:
  SharedPlan plan;
  Device device;
  Forest nodes;
};

namespace {

std::vector<MatrixShape> shapes_of(std::span<const Matrix> matrices, unsigned unit) {
  std::vector<MatrixShape> shapes;
  for (const Matrix& matrix : matrices) shapes.push_back({matrix.height, matrix.row_bytes() / unit});
  return shapes;
}

SharedPlan accepted_plan(const Context& ctx, const SharedHasher& leaf_hasher, const SharedHasher& node_hasher,
                         std::span<const Matrix> leaves, const MerkleOptions& options) {
  const Call call{ctx, "MerkleTree"};
  SharedPlan plan =
      plan_tree(leaf_hasher, node_hasher, shapes_of(leaves, alive(leaf_hasher).traits.input.size), options);
  require_usable(ctx, call, leaf_hasher->traits.device, "the leaves' hasher");
  require_usable(ctx, call, node_hasher->traits.device, "the nodes' hasher");
  for (const Matrix& matrix : leaves) call.use(matrix.elements, "a matrix");
  return plan;
}

void accept(const Call& call, const AnyTree& tree) {
  call.require_device(tree.device, "the tree");
  call.use(tree.nodes.elements(tree.nodes.top()), "the tree");
}

/// The picked messages of a resident segment, reduced, one after another.
Blob gather(const Context& ctx, const Segment& from, const ElementType& type,
            const std::vector<std::uint64_t>& picks) {
  const std::size_t size = length_of({&from, 1}) * from.unit;
  Blob blob(picks.size() * size);
  if (blob.empty()) return blob;
  const auto write = [&](const std::uint64_t* resident_picks, std::byte* to) {
    serialize_messages(ctx, {{from}, {picks.size()}, {to, size, 1}}, {type}, size, resident_picks);
  };
  if (on_card(ctx)) {
    const Scratch gathered{ctx, blob.size(), 1};
    write(upload(ctx, picks).data(), gathered.data());
    copy_bytes(ctx, gathered.bytes(), view(blob));
  } else {
    write(picks.data(), blob.data());
  }
  return blob;
}

class Opener {
 public:
  Opener(const Context& ctx, const TreePlan& plan, std::vector<std::size_t> indices)
      : ctx_{ctx}, plan_{plan}, indices_{std::move(indices)}, order_(indices_.size()) {
    std::iota(order_.begin(), order_.end(), std::size_t{});
    std::ranges::sort(order_, {}, [&](std::size_t i) { return indices_[i]; });
    openings_.resize(indices_.size(), {{}, Blob(plan.top() * group_bytes())});
  }

  /// The nodes of a level that lie above the leaves being opened.
  std::vector<Range> ancestors(std::size_t level) const {
    std::vector<Range> ranges;
    for (const std::size_t i : order_) {
      const std::size_t node = ancestor(i, level);
      if (ranges.empty() || node > ranges.back().first + ranges.back().count) ranges.push_back({node, 1});
      ranges.back().count = node + 1 - ranges.back().first;
    }
    return ranges;
  }

  /// Takes what siblings a forest has, on the levels below its top.
  void take_siblings(const Forest& forest) {
    const std::vector<Range>& roots = forest.ranges(forest.top());
    const auto from = [&](std::size_t root) {
      return std::ranges::lower_bound(order_, root, {},
                                      [&](std::size_t i) { return ancestor(i, forest.top()); });
    };
    const std::span<const std::size_t> served{from(roots.front().first),
                                              from(roots.back().first + roots.back().count)};
    std::vector<std::uint64_t> picks;
    for (const std::size_t i : served) {
      for (std::size_t level = forest.base(); level < forest.top(); ++level) {
        const std::size_t node = ancestor(i, level);
        const std::size_t place = node % plan_.arity();
        const std::size_t first = forest.position(level, node - place);
        for (std::size_t child = 0; child < plan_.arity(); ++child) {
          if (child != place) picks.push_back(first + child);
        }
      }
    }
    const Segment digests = plan_.digests_at(forest.data(forest.base()), 1);
    const Blob siblings = gather(ctx_, digests, plan_.leaf_hasher().traits.digest, picks);
    const std::size_t each = (forest.top() - forest.base()) * group_bytes();
    for (std::size_t k = 0; k < served.size(); ++k) {
      std::copy_n(siblings.data() + k * each, each,
                  openings_[served[k]].siblings.data() + forest.base() * group_bytes());
    }
  }

  void take_rows(std::span<const Matrix> matrices) {
    for (AnyOpening& opening : openings_) opening.rows.resize(matrices.size());
    for (std::size_t level = 0; level <= plan_.top(); ++level) {
      // Those past the matrices' last row come last.
      std::vector<std::uint64_t> picks;
      for (const std::size_t i : order_) {
        if (ancestor(i, level) < plan_.entering_height(level)) picks.push_back(ancestor(i, level));
      }
      for (const std::size_t m : plan_.level(level).entering) {
        const Matrix& matrix = matrices[m];
        const bool resident = is_resident(ctx_, matrix.elements);
        if (!resident) ctx_.synchronize();  // Pinned rows may still be on their way.
        const Blob rows =
            gather(resident ? ctx_ : plan_.leaf_hasher().host, segment_of(matrix, plan_.input_unit()),
                   plan_.leaf_hasher().traits.input, picks);
        for (std::size_t k = 0; k < picks.size(); ++k) {
          const std::byte* row = rows.data() + k * matrix.row_bytes();
          openings_[order_[k]].rows[m].assign(row, row + matrix.row_bytes());
        }
      }
    }
  }

  std::vector<AnyOpening> finish() { return std::move(openings_); }

 private:
  std::size_t group_bytes() const { return (plan_.arity() - 1) * plan_.digest_bytes(); }

  std::size_t ancestor(std::size_t i, std::size_t level) const {
    return indices_[i] / plan_.level(level).leaves_each;
  }

  const Context& ctx_;
  const TreePlan& plan_;
  std::vector<std::size_t> indices_;
  std::vector<std::size_t> order_;  ///< The openings, by rising index.
  std::vector<AnyOpening> openings_;
};

}  // namespace

SharedTree build_tree(const Context& ctx, const SharedHasher& leaf_hasher, const SharedHasher& node_hasher,
                      std::span<const Matrix> leaves, const MerkleOptions& options,
                      const HashOverrides& overrides) {
  const Call call{ctx, "MerkleTree"};
  const SharedPlan plan = accepted_plan(ctx, leaf_hasher, node_hasher, leaves, options);
  Forest nodes{ctx, *plan, plan->lowest_kept(), plan->top(), {{0, plan->level(plan->top()).size}}};
  Builder{ctx, *plan, leaves, overrides}.fill(nodes);
  return std::make_shared<AnyTree>(AnyTree{plan, ctx.device(), std::move(nodes)});
}

SharedTree build_tree(const ContextGroup& group, std::span<const SharedHasher> hashers,
                      std::span<const Matrix> leaves, const MerkleOptions& options) {
  require_one_each(group, hashers.size(), "MerkleTree", "hashers");
  std::vector<SharedPlan> plans;
  for (std::size_t i = 0; i < group.size(); ++i)
    plans.push_back(accepted_plan(group[i], hashers[i], hashers[i], leaves, options));
  const TreePlan& plan = *plans[0];

  // The members build the subtrees under one level. They pass through the host, to the first member.
  constexpr std::size_t least_subtrees = 256;
  std::size_t split = 0;
  while (split < plan.top() && plan.level(split + 1).size >= least_subtrees) ++split;
  const std::size_t base = std::min(plan.lowest_kept(), split);
  Forest nodes{group[0], plan, base, plan.top(), {{0, plan.level(plan.top()).size}}};
  share_out(group, plan.level(split).size, [&](std::size_t member, std::size_t first, std::size_t count) {
    const Context& ctx = group[member];
    const Forest part{ctx, *plans[member], base, split, {{first, count}}};
    {
      const Call call{ctx, "MerkleTree"};
      Builder{ctx, *plans[member], leaves, {}}.fill(part);
    }
    for (std::size_t level = base; level <= split; ++level) {
      const Bytes from = part.elements(level);
      const Range place{part.ranges(level)[0].first * plan.digest_bytes() / from.width, from.count};
      Blob digests(from.count * from.width);
      const Bytes between = bytes_at(digests.data(), from.count, from.width, from.width);
      copy_bytes(ctx, from, between);
      copy_bytes(group[0], between, place.of(nodes.elements(level)));
    }
  });
  const Call call{group[0], "MerkleTree"};
  Builder{group[0], plan, leaves, {}}.fill_above(nodes, split);
  return std::make_shared<AnyTree>(AnyTree{plans[0], group[0].device(), std::move(nodes)});
}

const SharedPlan& plan_of(const AnyTree& tree) { return tree.plan; }
std::size_t leaf_count(const AnyTree& tree) { return tree.plan->level(0).size; }
int path_length(const AnyTree& tree) { return static_cast<int>(tree.plan->top()); }

TreeLevel level_of(const AnyTree& tree, int level) {
  const Forest& nodes = tree.nodes;
  const std::size_t lowest = tree.plan->lowest_kept();
  require(std::cmp_greater_equal(level, lowest) && std::cmp_less_equal(level, nodes.top()),
          "MerkleTree: it has kept levels ", lowest, " to ", nodes.top(), ", and not ", level);
  const Bytes bytes = nodes.elements(static_cast<std::size_t>(level));
  return {bytes.data, bytes.count, bytes.location};
}

Blob cap_of(const Context& ctx, const AnyTree& tree) {
  const Call call{ctx, "cap"};
  accept(call, tree);
  const TreePlan& plan = *tree.plan;
  const TreePlan::Level& top = plan.level(plan.top());
  const Bytes from = tree.nodes.elements(plan.top());
  Blob cap(plan.cap_size() * plan.digest_bytes());
  copy_bytes(ctx, from, bytes_at(cap.data(), from.count, from.width, from.width));
  put(plan.leaf_hasher().host, top.filler, cap.data() + top.size * plan.digest_bytes(),
      plan.cap_size() - top.size);
  return cap;
}

Blob root_of(const Context& ctx, const AnyTree& tree) {
  require(tree.plan->cap_size() == 1, "root: the tree ends in a cap of ", tree.plan->cap_size(), " digests");
  return cap_of(ctx, tree);
}

std::vector<AnyOpening> open_tree(const Context& ctx, const AnyTree& tree, std::span<const Matrix> leaves,
                                  View<const std::size_t> indices, const HashOverrides& overrides) {
  const Call call{ctx, "open"};
  accept(call, tree);
  const TreePlan& plan = *tree.plan;
  require(!leaves.empty() || plan.lowest_kept() == 0, "open: a tree that discarded levels needs its leaves");
  require(leaves.empty() || shapes_of(leaves, plan.input_unit()) == plan.shapes(),
          "open: the matrices do not have the shapes that the tree was built from");
  for (const Matrix& matrix : leaves) call.use(matrix.elements, "a matrix");
  require(indices.location().memory != Memory::device, "open: the indices must be on the host");
  std::vector<std::size_t> wanted = download(ctx, indices);
  for (const std::size_t index : wanted) {
    require(index < leaf_count(tree), "open: there is no leaf ", index, " among ", leaf_count(tree));
  }
  if (wanted.empty()) return {};

  Opener opener{ctx, plan, std::move(wanted)};
  opener.take_siblings(tree.nodes);
  Builder builder{ctx, plan, leaves, overrides};
  for (std::size_t level = plan.lowest_kept(); level > 0;) {
    level = builder.visit_below(level, opener.ancestors(level),
                                [&](const Forest& forest) { opener.take_siblings(forest); });
  }
  if (!leaves.empty()) opener.take_rows(leaves);
  return opener.finish();
}

}  // namespace verglas::detail
