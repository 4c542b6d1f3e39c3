#include "merkle/plan.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "hash/chores.hpp"
#include "hash/elements.hpp"

namespace verglas::detail {
namespace {

constexpr int max_arity = 1 << 16;
/// These keep every size in bytes within 64 bits.
constexpr std::size_t max_leaves = std::size_t{1} << 40;
constexpr std::size_t max_width = std::size_t{1} << 40;

/// Unreduced words equal their reduced forms.
bool same_digest(const ElementType& type, const std::byte* a, const std::byte* b, std::size_t size) {
  if (type.size == 1) return std::memcmp(a, b, size) == 0;
  const AnyField field{type};
  for (std::size_t at = 0; at < size; at += type.size) {
    if (!std::ranges::equal(field.read(a + at).word, field.read(b + at).word)) return false;
  }
  return true;
}

}  // namespace

TreePlan::TreePlan(SharedHasher leaf_hasher, SharedHasher node_hasher, std::vector<MatrixShape> shapes,
                   const MerkleOptions& options)
    : leaf_hasher_{std::move(leaf_hasher)},
      node_hasher_{std::move(node_hasher)},
      shapes_{std::move(shapes)},
      arity_{static_cast<std::size_t>(options.arity)} {
  const HasherTraits& leaf = alive(leaf_hasher_).traits;
  const HasherTraits& node = alive(node_hasher_).traits;
  require(leaf.digest == node.digest, "MerkleTree: the two hashers' digests are of different types");
  require(leaf.digest_size == node.digest_size, "MerkleTree: a leaf's digest has ", leaf.digest_size,
          " elements and a node's ", node.digest_size);
  require(options.arity >= 2 && options.arity <= max_arity, "MerkleTree: the arity must be from 2 to ",
          max_arity, ", not ", options.arity);
  require(options.cap_height >= 0, "MerkleTree: the cap's height must not be negative");
  require(options.kept_levels >= 0, "MerkleTree: the number of kept levels must not be negative");
  require(options.padding >= MerklePadding::zero_digests && options.padding <= MerklePadding::zero_leaves,
          "MerkleTree: there is no such padding");
  require(!shapes_.empty(), "MerkleTree: there is no matrix");
  for (const MatrixShape& shape : shapes_) {
    require(shape.height > 0, "MerkleTree: a matrix has no rows");
    require(shape.height <= max_leaves && shape.width <= max_width, "MerkleTree: a matrix of ", shape.height,
            " by ", shape.width, " is beyond the limit of 2^40 each way");
  }

  lay_out_levels(options);
  for (std::size_t matrix = 0; matrix < shapes_.size(); ++matrix) place(matrix, options.padding);
  for (const Level& level : levels_) {
    const std::size_t length = entering_length(level);
    if (!level.entering.empty() && !keeps_as_it_is(length))
      leaf_hasher_->check_length(Purpose::message, length);
  }
  node_hasher_->check_length(Purpose::children, arity_ * node.digest_size);
  derive_fillers(options.padding);
}

void TreePlan::lay_out_levels(const MerkleOptions& options) {
  levels_.emplace_back().size = std::ranges::max(shapes_, {}, &MatrixShape::height).height;
  while (levels_.back().size > 1) {
    levels_.push_back({divide_up(levels_.back().size, arity_), levels_.back().leaves_each * arity_, {}, {}});
  }
  for (int step = 0; step < options.cap_height && levels_.size() > 1; ++step) {
    levels_.pop_back();
    cap_size_ = options.padding == MerklePadding::zero_digests ? round_up(levels_.back().size, arity_)
                                                               : cap_size_ * arity_;
  }
  const auto kept = static_cast<std::size_t>(options.kept_levels);
  if (kept > 0) lowest_kept_ = levels_.size() - std::min(kept, levels_.size());
}

/// As in Plonky3, a matrix belongs to the level whose size rounds up to the same power of two as its height.
void TreePlan::place(std::size_t matrix, MerklePadding padding) {
  const std::size_t height = shapes_[matrix].height;
  const std::size_t tallest = levels_[0].size;
  const auto home = std::ranges::find_if(levels_, [&](const Level& level) {
    return height <= level.size && std::bit_ceil(height) == std::bit_ceil(level.size);
  });
  require(home != levels_.end(), "MerkleTree: a matrix of ", height, " rows fits no level from the ", tallest,
          " leaves up to the cap of ", levels_.back().size);
  const std::size_t others = home == levels_.begin()  ? tallest
                             : home->entering.empty() ? height
                                                      : shapes_[home->entering[0]].height;
  require(height == others, "MerkleTree: matrices of ", others, " and ", height,
          " rows enter at one level, so they must be equally tall");
  require(height == tallest || padding == MerklePadding::zero_digests,
          "MerkleTree: matrices of different heights need MerklePadding::zero_digests");
  home->entering.push_back(matrix);
}

void TreePlan::derive_fillers(MerklePadding padding) {
  for (Level& level : levels_) level.filler.resize(digest_bytes());
  if (padding == MerklePadding::zero_digests) return;
  const Context& host = leaf_hasher_->host;
  if (padding == MerklePadding::zero_leaves) {
    const AnyElement zero;
    const Segment row{zero.bytes(), 0, entering_length(levels_[0]), 0, input_unit()};
    digest_rows(host, {row}, 1, levels_[0].filler.data(), 0);
  }
  Blob children(arity_ * digest_bytes());
  for (std::size_t index = 1; index <= top(); ++index) {
    put(host, levels_[index - 1].filler, children.data(), arity_);
    compress(host, children.data(), {1}, levels_[index].filler.data(), 0);
  }
}

std::size_t TreePlan::entering_height(std::size_t index) const {
  return levels_[index].entering.empty() ? 0 : shapes_[levels_[index].entering[0]].height;
}

std::size_t TreePlan::entering_length(const Level& level) const {
  std::size_t length = 0;
  for (const std::size_t matrix : level.entering) length += shapes_[matrix].width;
  return length;
}

bool TreePlan::keeps_as_it_is(std::size_t length) const {
  return leaf_hasher_->traits.keep_short_leaves && length * input_unit() <= digest_bytes();
}

Segment TreePlan::digests_at(const std::byte* data, std::size_t count) const {
  const HasherTraits& traits = leaf_hasher_->traits;
  return {data, count * digest_bytes(), count * traits.digest_size, traits.digest.size, traits.digest.size};
}

void TreePlan::digest_rows(const Context& ctx, std::vector<Segment> rows, std::size_t count, std::byte* to,
                           std::size_t pitch) const {
  const HasherTraits& traits = leaf_hasher_->traits;
  const bool as_they_are = keeps_as_it_is(length_of(rows));
  HashJob job{std::move(rows), {count}, {to, pitch, traits.digest.size}};
  if (as_they_are)
    return serialize_messages(ctx, std::move(job), {traits.input, traits.encoding}, digest_bytes());
  leaf_hasher_->run(ctx, Purpose::message, std::move(job));
}

void TreePlan::compress(const Context& ctx, const std::byte* children, const Work& work, std::byte* to,
                        std::size_t pitch) const {
  node_hasher_->run(ctx, Purpose::children,
                    {{digests_at(children, arity_)}, work, {to, pitch, node_hasher_->traits.digest.size}});
}

SharedPlan plan_tree(SharedHasher leaf_hasher, SharedHasher node_hasher, std::vector<MatrixShape> shapes,
                     const MerkleOptions& options) {
  return std::make_shared<TreePlan>(std::move(leaf_hasher), std::move(node_hasher), std::move(shapes),
                                    options);
}

bool verify_opening(const TreePlan& plan, std::span<const std::byte> cap, std::size_t index,
                    std::span<const std::span<const std::byte>> rows, std::span<const std::byte> siblings) {
  const std::size_t size = plan.digest_bytes();
  const std::size_t others = (plan.arity() - 1) * size;
  if (index >= plan.level(0).size || rows.size() != plan.shapes().size() ||
      siblings.size() != plan.top() * others || cap.size() != plan.cap_size() * size) {
    return false;
  }

  const Context& host = plan.leaf_hasher().host;
  const unsigned unit = plan.input_unit();
  Blob digest(size);
  Blob children(size + others);
  for (std::size_t level = 0;; ++level, index /= plan.arity()) {
    const bool has_row = index < plan.entering_height(level);
    std::vector<Segment> row;
    for (const std::size_t matrix : plan.level(level).entering) {
      const std::size_t width = has_row ? plan.shapes()[matrix].width : 0;
      if (rows[matrix].size() != width * unit) return false;
      row.push_back({rows[matrix].data(), 0, width, unit, unit});
    }
    if (level == 0) {
      plan.digest_rows(host, std::move(row), 1, digest.data(), 0);
    } else if (!row.empty()) {
      std::fill(std::ranges::copy(digest, children.begin()).out, children.end(), std::byte{});
      if (has_row) plan.digest_rows(host, std::move(row), 1, &children[size], 0);
      plan.compress(host, children.data(), {1}, digest.data(), 0);
    }
    if (level == plan.top()) break;

    const std::span<const std::byte> group = siblings.subspan(level * others, others);
    const std::size_t before = index % plan.arity() * size;
    const auto place = std::ranges::copy(group.first(before), children.begin()).out;
    std::ranges::copy(group.subspan(before), std::ranges::copy(digest, place).out);
    plan.compress(host, children.data(), {1}, digest.data(), 0);
  }
  return same_digest(plan.leaf_hasher().traits.digest, digest.data(), &cap[index * size], size);
}

}  // namespace verglas::detail
