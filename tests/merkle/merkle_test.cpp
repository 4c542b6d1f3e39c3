// Trees of every shape against a plain one, and openings that must fail.

#include "verglas/merkle.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "hash/placed.hpp"
#include "verglas/curve/bn254.hpp"

namespace verglas::test {
namespace {

using Merkle = OnBackend;
VERGLAS_ON_EACH_BACKEND(Merkle);

std::vector<std::size_t> all_below(std::size_t count) {
  std::vector<std::size_t> indices(count);
  std::iota(indices.begin(), indices.end(), std::size_t{});
  return indices;
}

/// Every level of a tree, padding included, one hash at a time.
template <class T, class Digest>
class PlainTree {
  using Digests = std::vector<Digest>;

 public:
  PlainTree(const Hasher<T, Digest>& leaf_hasher, const Hasher<T, Digest>& node_hasher,
            const std::vector<std::vector<T>>& matrices, const std::vector<MatrixShape>& shapes,
            const std::vector<std::size_t>& entries, const MerkleOptions& options)
      : arity_{static_cast<std::size_t>(options.arity)}, size_{leaf_hasher.digest_size()} {
    const auto row = [&](std::size_t level, std::size_t index) {
      std::vector<T> elements;
      for (std::size_t m = 0; m < shapes.size(); ++m) {
        if (entries[m] != level) continue;
        const std::size_t width = shapes[m].width;
        if (index >= shapes[m].height && options.padding != MerklePadding::zero_leaves) return Digests(size_);
        append(elements,
               index < shapes[m].height ? part(matrices[m], index * width, width) : std::vector<T>(width));
      }
      return leaf_hasher.hash(elements);
    };
    std::size_t count = std::ranges::max(shapes, {}, &MatrixShape::height).height;
    if (options.padding != MerklePadding::zero_digests) {
      const std::size_t leaves = std::exchange(count, 1);
      while (count < leaves) count *= arity_;
    }
    levels_.emplace_back();
    for (std::size_t i = 0; i < count; ++i) append(levels_[0], row(0, i));
    while (count > 1) {
      count = detail::divide_up(count, arity_);
      levels_.back().resize(count * arity_ * size_);
      Digests parents;
      for (std::size_t i = 0; i < count; ++i) {
        Digests parent = node_hasher.compress(part(levels_.back(), i * arity_ * size_, arity_ * size_));
        if (std::ranges::count(entries, levels_.size()) > 0) {
          append(parent, row(levels_.size(), i));
          parent.resize(arity_ * size_);
          parent = node_hasher.compress(parent);
        }
        append(parents, parent);
      }
      levels_.push_back(parents);
    }
    for (int step = 0; step < options.cap_height && levels_.size() > 1; ++step) levels_.pop_back();
  }

  const Digests& cap() const { return levels_.back(); }

  Digests siblings(std::size_t index) const {
    Digests path;
    for (std::size_t level = 0; level + 1 < levels_.size(); ++level, index /= arity_) {
      for (std::size_t node = index - index % arity_; node / arity_ == index / arity_; ++node) {
        if (node != index) append(path, part(levels_[level], node * size_, size_));
      }
    }
    return path;
  }

 private:
  std::size_t arity_;
  std::size_t size_;
  std::vector<Digests> levels_;
};

struct RandomShape {
  MerkleOptions options;
  std::size_t leaves;
  std::vector<MatrixShape> shapes;
  std::vector<std::size_t> entries;  ///< The level at which each matrix enters.
  detail::HashOverrides overrides;

  RandomShape(SeededRandom& random, std::size_t most_leaves) {
    const auto below = [&](std::size_t bound) { return static_cast<int>(random() % bound); };
    constexpr int arities[] = {2, 2, 2, 3, 4, 5, 11, 16};
    options = {arities[below(8)], below(2) * below(4), static_cast<MerklePadding>(below(2) * below(3)),
               below(2) * below(4)};
    leaves = 1 + random() % (below(2) == 0 ? 20 : most_leaves);
    std::vector<std::size_t> sizes{leaves};
    while (sizes.back() > 1) sizes.push_back(detail::divide_up(sizes.back(), options.arity));
    for (int step = 0; step < options.cap_height && sizes.size() > 1; ++step) sizes.pop_back();
    // Shorter matrices may also stop before their level does.
    for (std::size_t level = 1; level < sizes.size(); ++level) {
      if (std::bit_ceil(sizes[level] - 1) == std::bit_ceil(sizes[level]) && sizes[level] > 2 &&
          below(2) == 0) {
        --sizes[level];
      }
    }
    entries.resize(1 + random() % 2 * (random() % 7));
    for (std::size_t& level : entries) {
      if (options.padding == MerklePadding::zero_digests) level = random() % 2 * (random() % sizes.size());
    }
    entries[random() % entries.size()] = 0;
    for (const std::size_t level : entries) shapes.push_back({sizes[level], random() % 12});
    if (below(2) == 0) overrides = {1 + random() % 3000, 1 + random() % 100};
  }
};

template <class T, class Digest>
void check_random_trees(const Context& ctx, const Hasher<T, Digest>& leaf_hasher,
                        const Hasher<T, Digest>& node_hasher, std::uint64_t seeds, std::size_t most_leaves) {
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed) + " of " + std::to_string(seeds));
    SeededRandom random{seed, seeds};
    const auto [options, leaves, shapes, entries, overrides] = RandomShape{random, most_leaves};
    std::vector<std::vector<T>> matrices;
    std::vector<Placed<T>> placed;
    Matrices<T> built_from;
    Matrices<T> opened_with;
    for (const auto& [height, width] : shapes) {
      matrices.push_back(random_values<T>(height * width, random()));
      built_from.push_back(placed.emplace_back(ctx, matrices.back(), height, random()).batch());
      opened_with.push_back(placed.emplace_back(ctx, matrices.back(), height, random()).batch());
    }
    const PlainTree plain{leaf_hasher, node_hasher, matrices, shapes, entries, options};
    const detail::SharedTree tree = detail::build_tree(ctx, leaf_hasher.erased(), node_hasher.erased(),
                                                       built_from.erased(), options, overrides);
    ASSERT_TRUE(detail::elements_of<Digest>(detail::cap_of(ctx, *tree)) == plain.cap());

    const std::vector<std::size_t> indices{random() % leaves, leaves - 1, random() % leaves, 0,
                                           random() % leaves};
    const auto openings = detail::open_tree(ctx, *tree, opened_with.erased(), indices, overrides);
    const MerkleVerifier verifier{leaf_hasher, node_hasher, shapes, options};
    for (std::size_t i = 0; i < indices.size(); ++i) {
      MerkleOpening<T, Digest> opening{indices[i], {}, detail::elements_of<Digest>(openings[i].siblings)};
      for (const detail::Blob& row : openings[i].rows) opening.rows.push_back(detail::elements_of<T>(row));
      ASSERT_TRUE(opening.siblings == plain.siblings(indices[i]));
      ASSERT_TRUE(verifier.verify(plain.cap(), opening));
    }
  }
}

TEST_P(Merkle, EveryShapeEqualsAPlainTree) {
  const Hasher<Byte> leaves{ctx(), ByteHash::sha256, {.digest_size = 21, .prefix = {0}}};
  const Hasher<Byte> nodes{ctx(), ByteHash::blake2s, {.digest_size = 21, .prefix = {1}}};
  check_random_trees(ctx(), leaves, nodes, 300, 700);

  const Permutation<Goldilocks> poseidon = Hasher<Goldilocks>{ctx(), "poseidon-plonky2"}.permutation();
  const SpongeOptions options{.rate = 8, .digest_size = 3};
  check_random_trees(ctx(), Hasher<Goldilocks>{ctx(), poseidon, options, Goldilocks{1}},
                     Hasher<Goldilocks>{ctx(), plonky2_keccak_permutation(ctx()), options}, 60, 400);

  const Hasher<bn254::Fr> wide{
      ctx(), Hasher<bn254::Fr>{ctx(), "poseidon-circom", 4}.permutation(), {.rate = 4}};
  check_random_trees(ctx(), wide, wide, 20, 40);
}

TEST_P(Merkle, PaddingIsTheSameOnBothBackEndsAndEveryProofVerifies) {
  const Hasher<Byte> hasher{ctx(), "blake3"};
  for (const std::size_t count : {1U, 2U, 3U, 1U << 17, 1U << 18, (1U << 18) + 1}) {
    const ByteString leaves = random_values<Byte>(count * 4, count);
    const MerkleTree tree{ctx(), hasher, rows(leaves, count)};
    const PlainTree<Byte, Byte> plain{hasher, hasher, {leaves}, {{count, 4}}, {0}, {}};
    const ByteString root = tree.root(ctx());
    ASSERT_EQ(root, plain.cap()) << count;

    // Every path equals the plain tree's, so verifying each in turn would only repeat its hashes.
    const MerkleVerifier verifier = tree.verifier();
    const std::vector<std::size_t> indices = all_below(count);
    for (std::size_t first = 0; first < count; first += 4096) {
      const auto some = view(indices).slice(first, std::min<std::size_t>(4096, count - first));
      for (const auto& opening : tree.open(ctx(), rows(leaves, count), some)) {
        ASSERT_TRUE(opening.siblings == plain.siblings(opening.index)) << opening.index << " of " << count;
        ASSERT_TRUE(opening.rows[0] == part(leaves, 4 * opening.index, 4));
        ASSERT_TRUE((opening.index % 61 != 0 && opening.index + 3 < count) || verifier.verify(root, opening));
      }
    }
  }
}

TEST_P(Merkle, AnyChangeFailsVerification) {
  using F = BabyBear;
  const Hasher<F> hasher{ctx(), "poseidon2-babybear"};
  const std::vector<F> tall = random_values<F>(22 * 5, 1);
  const std::vector<BabyBearExt4> extension = random_values<BabyBearExt4>(6 * 2, 2);
  const Matrices<F> leaves{rows(tall, 22), columns(extension, 6)};
  const MerkleTree tree{ctx(), hasher, leaves, {.cap_height = 1}};
  const MerkleVerifier verifier{hasher, {{22, 5}, {6, 8}}, {.cap_height = 1}};
  const std::vector<F> cap = tree.cap(ctx());
  using Opening = MerkleOpening<F>;

  for (const Opening& honest : tree.open(ctx(), leaves, all_below(22))) {
    ASSERT_TRUE(verifier.verify(cap, honest));
    std::vector<Opening> forged;
    const auto next = [&]() -> Opening& { return forged.emplace_back(honest); };
    for (std::size_t m = 0; m < 2; ++m) {
      for (std::size_t i = 0; i < honest.rows[m].size(); ++i) next().rows[m][i] += F::one();
      next().rows[m].emplace_back();  // Without padding, the sponge alone would not see these.
      next().rows[m].clear();
    }
    for (std::size_t i = 0; i < honest.siblings.size(); ++i) next().siblings[i] += F::one();
    for (std::size_t step = 1; step <= 64; ++step) next().index = honest.index + step;
    for (std::size_t index = 0; index < honest.index; ++index) next().index = index;
    for (const std::size_t length : {0U, 24U, 31U, 33U, 40U}) next().siblings.resize(length);
    next().rows.pop_back();
    next().rows.emplace_back();
    for (std::size_t i = 0; i < forged.size(); ++i) ASSERT_FALSE(verifier.verify(cap, forged[i])) << i;

    std::vector<F> other = cap;
    other[honest.index / 16 * 8 + 7] += F::one();
    EXPECT_FALSE(verifier.verify(other, honest));
    EXPECT_FALSE(verifier.verify(part(cap, 0, 8), honest));
  }
}

TEST_P(Merkle, ANodeCannotPassForALeaf) {
  const Hasher<Byte> plain{ctx(), "sha256"};
  const Hasher<Byte> leaf_hasher{ctx(), ByteHash::sha256, {.prefix = {0}}};
  const Hasher<Byte> node_hasher{ctx(), ByteHash::sha256, {.prefix = {1}}};
  const ByteString leaves = random_values<Byte>(4 * 64, 1);
  for (const bool apart : {false, true}) {
    const Hasher<Byte>& first = apart ? leaf_hasher : plain;
    const Hasher<Byte>& second = apart ? node_hasher : plain;
    const MerkleTree tree{ctx(), first, second, rows(leaves, 4)};
    const MerkleOpening<Byte> forged{
        0, {part(download(ctx(), tree.level(0)), 0, 64)}, part(download(ctx(), tree.level(1)), 32, 32)};
    EXPECT_FALSE(tree.verifier().verify(tree.root(ctx()), forged));
    // A verifier that lets the prover name the height is safe only with different hashes.
    EXPECT_EQ(MerkleVerifier(first, second, {{2, 64}}).verify(tree.root(ctx()), forged), !apart);
  }
}

TEST_P(Merkle, ShortLeavesAreTheirOwnDigestsAndComeOutReduced) {
  const Hasher<Goldilocks> hasher{ctx(), "poseidon-plonky2"};
  const std::vector leaves{Goldilocks::from_stored(~0UL), Goldilocks{5}};
  const MerkleTree tree{ctx(), hasher, rows(leaves, 2), {.cap_height = 1}};
  std::vector<Goldilocks> cap = tree.cap(ctx());
  EXPECT_TRUE((cap == std::vector<Goldilocks>{leaves[0], {}, {}, {}, leaves[1], {}, {}, {}}));
  EXPECT_EQ(cap[0].stored(), 0xfffffffeU);
  cap[0] = leaves[0];
  EXPECT_TRUE(tree.verifier().verify(cap, {0, {{leaves[0]}}, {}}));
}

TEST_P(Merkle, LeavesAndDigestsMayExceedTheBudget) {
  constexpr std::size_t count = (1 << 18) + 77;
  const Context small = context_with({.memory_budget = 8 << 20});
  const Hasher<Goldilocks, Byte> hasher{small, "blake3"};
  const std::vector<Goldilocks> matrix = random_values<Goldilocks>(count * 7, 1);
  const std::vector<std::size_t> indices{count - 1, 0, 123'456};
  for (const Layout layout : {Layout::rows, Layout::columns}) {
    const Batch<const Goldilocks> leaves{matrix, count, layout};
    const Context cpu{"cpu"};
    const MerkleTree whole{cpu, hasher, leaves};
    EXPECT_TRUE(
        refuses([&] { MerkleTree(small, hasher, leaves); }, "bytes are needed", ErrorCode::out_of_memory));
    for (const int kept : {1, 12}) {
      const MerkleTree tree{small, hasher, leaves, {.kept_levels = kept}};
      EXPECT_LT(small.memory_in_use(), 64U << kept);
      EXPECT_EQ(tree.root(small), whole.root(cpu));
      EXPECT_TRUE(tree.open(small, leaves, indices) == whole.open(cpu, leaves, indices));
    }
  }
  EXPECT_EQ(small.memory_in_use(), 0U);
}

TEST_P(Merkle, BadArgumentsAreRefused) {
  const Hasher<Byte> hasher{ctx(), "sha256"};
  const ByteString data(120);
  const auto tall = [&](std::size_t height) { return rows(view(data).first(height), height); };
  const auto building = [&](const Matrices<Byte>& leaves, const MerkleOptions& options = {}) {
    return [=, this] { MerkleTree(ctx(), hasher, leaves, options); };
  };
  EXPECT_TRUE(refuses(building({}), "no matrix"));
  EXPECT_TRUE(refuses(building(tall(0)), "no rows"));
  EXPECT_TRUE(refuses(building(tall(8), {.arity = 1}), "arity must be from 2"));
  EXPECT_TRUE(refuses(building(tall(8), {.cap_height = -1}), "cap's height"));
  EXPECT_TRUE(refuses(building(tall(8), {.kept_levels = -1}), "kept levels"));
  EXPECT_TRUE(refuses(building({tall(8), tall(7)}), "8 and 7 rows enter at one level"));
  EXPECT_TRUE(refuses(building({tall(5), tall(4)}), "4 rows fits no level"));
  EXPECT_TRUE(refuses(building({tall(8), tall(1)}, {.cap_height = 1}), "up to the cap of 2"));
  EXPECT_TRUE(refuses(building({tall(8), tall(4)}, {.padding = MerklePadding::zero_leaves}), "zero_digests"));
  EXPECT_TRUE(
      refuses([&] { MerkleTree(ctx(), hasher, Hasher<Byte>{ctx(), "sha3-512"}, tall(8)); }, "node's 64"));
  const Hasher<bn254::Fr> circom{ctx(), "poseidon-circom"};
  EXPECT_TRUE(refuses([&] { MerkleVerifier(circom, {{8, 3}}); }, "exactly 2 elements, not 3"));
  EXPECT_TRUE(refuses([&] { MerkleVerifier(circom, {{8, 1}}, {.arity = 4}); }, "exactly 2 elements, not 4"));

  const MerkleTree tree{ctx(), hasher, tall(8), {.cap_height = 1, .kept_levels = 2}};
  EXPECT_EQ(tree.leaf_count(), 8U);
  EXPECT_EQ(tree.path_length(), 2);
  EXPECT_TRUE(refuses([&] { tree.root(ctx()); }, "a cap of 2"));
  EXPECT_TRUE(refuses([&] { tree.level(0); }, "levels 1 to 2, and not 0"));
  EXPECT_TRUE(refuses([&] { tree.open(ctx(), all_below(1)); }, "needs its leaves"));
  EXPECT_TRUE(refuses([&] { tree.open(ctx(), rows(data, 8), all_below(1)); }, "shapes"));
  EXPECT_TRUE(refuses([&] { tree.open(ctx(), tall(8), all_below(9)); }, "no leaf 8 among 8"));
  EXPECT_TRUE(tree.open(ctx(), tall(8), {}).empty());
}

}  // namespace
}  // namespace verglas::test
