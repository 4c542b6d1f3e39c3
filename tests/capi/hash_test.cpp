// Each hash and tree function of the C interface passes its arguments on: its result is the C++ interface's.

#include "capi/fixture.hpp"

namespace verglas::test {
namespace {

using F = BabyBear;
using Made = verglas_handle*;
using ByteVector = std::vector<std::uint8_t>;
using Hashes = CInterface;
VERGLAS_ON_EACH_BACKEND(Hashes);

TEST_P(Hashes, EveryPresetOfAField) {
  const auto message = random_elements<F>(8, 1);
  const verglas_array messages = array("babybear", message);
  std::uint32_t count = 0;
  for (const char* name = nullptr;
       succeeds(verglas_hash_preset(messages.type, count, &name)) && name != nullptr; ++count) {
    const auto hasher =
        opened([&](Made out) { return verglas_hasher_create(c, messages.type, name, 0, out); });
    auto info = sized<verglas_hasher_info>();
    EXPECT_OK(verglas_hasher_describe(hasher, &info));
    if (info.digest == messages.type) {
      const std::vector<F> digest(info.digest_size);
      EXPECT_OK(verglas_hash(c, hasher, &messages, 1, array("babybear", digest)));
      EXPECT_EQ(digest, (Hasher<F>{ctx(), name}.hash(message))) << name;
    } else {
      const ByteVector digest(info.digest_size);
      EXPECT_OK(verglas_hash(c, hasher, &messages, 1, array("u8", digest)));
      EXPECT_EQ(digest, (Hasher<F, std::uint8_t>{ctx(), name}.hash(message))) << name;
    }
  }
  EXPECT_EQ(count, sponge_presets<F>().size() + byte_hash_presets.size());
}

TEST_P(Hashes, ByteHashesWithOptions) {
  const ByteVector prefix{1, 2};
  const verglas_byte_hash_options options{sizeof options, 20, VERGLAS_BIG_ENDIAN, 0};
  const Hasher<F, std::uint8_t> typed{ctx(), ByteHash::blake2s, {20, Encoding::big_endian, prefix}};
  const auto hasher = opened([&](Made out) {
    return verglas_byte_hasher_create(c, type_named("babybear"), VERGLAS_BLAKE2S, prefix.data(), 2, &options,
                                      out);
  });
  const ByteVector children(40, 7);
  const ByteVector parent(20);
  EXPECT_OK(verglas_compress(c, hasher, array("u8", children), array("u8", parent)));
  EXPECT_EQ(parent, typed.compress(children));
  std::uint64_t nonce = 0;
  const verglas_puzzle puzzle{sizeof puzzle, 9, 1, 0, 0, 0, 1};
  EXPECT_OK(verglas_hasher_grind(c, hasher, array("u8", parent), &puzzle, &nonce));
  EXPECT_EQ(nonce,
            grind(ctx(), typed, parent, {9, Zeros::trailing, std::endian::little, std::endian::little}));
  const verglas_array wrong = array("u8", children);
  EXPECT_TRUE(fails(verglas_hash(c, hasher, &wrong, 1, array("u8", parent)), "is u8, not babybear"));
}

TEST_P(Hashes, PermutationsAndSponges) {
  const verglas_poseidon_shape shape{3, 7, 4, 5};
  const std::vector<F> constants(27);
  const std::vector<F> mds(9);
  const std::vector<F> constants2(17);
  const std::vector diagonal{F{1}, F{1}, F{2}};
  EXPECT_OK(verglas_poseidon_grain(shape, VERGLAS_GRAIN_FILECOIN, 0, array("babybear", constants),
                                   array("babybear", mds)));
  EXPECT_OK(verglas_poseidon2_grain(shape, array("babybear", constants2)));
  EXPECT_TRUE(fails(verglas_poseidon2_grain(shape, array("babybear", mds)), "room for 9"));
  const std::vector<F> optimised = random_elements<F>(17, 1);
  const std::vector<F> sparse = random_elements<F>(25, 2);
  const std::pair<verglas_permutation, Permutation<F>> pairs[] = {
      {opened([&](Made out) {
         return verglas_poseidon_create(c, shape, array("babybear", constants), array("babybear", mds), out);
       }),
       poseidon(ctx(), grain_poseidon<F>({3, 7, 4, 5}, {GrainFlavour::filecoin}))},
      {opened([&](Made out) {
         return verglas_poseidon2_create(c, shape, VERGLAS_POSEIDON2_AUTHORS, array("babybear", constants2),
                                         array("babybear", diagonal), out);
       }),
       poseidon2<F>(
           ctx(),
           {{3, 7, 4, 5}, Poseidon2Block::authors, grain_poseidon2_constants<F>({3, 7, 4, 5}), diagonal})},
      {opened([&](Made out) {
         return verglas_unchecked_poseidon_from_optimised(c, shape, array("babybear", optimised),
                                                          array("babybear", mds), array("babybear", mds),
                                                          array("babybear", sparse), out);
       }),
       unchecked_poseidon_from_optimised<F>(ctx(), {{3, 7, 4, 5}, optimised, mds, mds, sparse})}};
  for (const auto& [handle, typed] : pairs) {
    std::vector<F> expected = random_elements<F>(3, 3);
    const std::vector<F> state = expected;
    typed(expected);
    EXPECT_OK(verglas_permute(c, handle, array("babybear", state), array("babybear", state)));
    EXPECT_EQ(state, expected);
    std::uint64_t nonce = 0;
    const verglas_puzzle puzzle{sizeof puzzle, 6, 0, 1, 2, 0, 0};
    EXPECT_OK(verglas_permutation_grind(c, handle, array("babybear", state), &puzzle, &nonce));
    EXPECT_EQ(nonce, grind(ctx(), typed, state, {6, Zeros::leading, 1, 2}));
  }

  const F tag{9};
  const verglas_sponge_options options{sizeof options, 2, 1, 2, 1, 1, VERGLAS_PAD_ONE_ZEROS_ONE, 0};
  const Hasher<F> typed{
      ctx(), pairs[0].second, {2, 1, 2, 1, Absorption::add, SpongePadding::one_zeros_one}, tag};
  const auto hasher =
      opened([&](Made out) { return verglas_sponge_hasher_create(c, pairs[0].first, &options, &tag, out); });
  const auto sponges = opened([&](Made out) { return verglas_sponges_create(c, hasher, 1, out); });
  const std::vector<F> digest(2);
  EXPECT_OK(verglas_sponges_absorb(c, sponges, array("babybear", mds)));
  EXPECT_OK(verglas_sponges_squeeze(c, sponges, array("babybear", digest)));
  EXPECT_EQ(digest, typed.hash(mds));
  std::uint32_t width = 0;
  EXPECT_OK(verglas_permutation_width(
      opened([&](Made out) { return verglas_hasher_permutation(hasher, out); }), &width));
  EXPECT_EQ(width, 3);
}

TEST_P(Hashes, Trees) {
  const auto tall = random_elements<F>(16 * 3, 1);
  const auto low = random_elements<BabyBearExt4>(4 * 2, 2);
  const verglas_array leaves[] = {array("babybear", tall, 16, VERGLAS_COLUMNS),
                                  array("babybear-ext4", low, 4)};
  const auto hasher =
      opened([&](Made out) { return verglas_hasher_create(c, leaves[0].type, "sha256", 0, out); });
  const verglas_merkle_options options{sizeof options, 0, 1, VERGLAS_ZERO_DIGESTS, 0};
  const auto tree =
      opened([&](Made out) { return verglas_tree_create(c, hasher, hasher, leaves, 2, &options, out); });
  const MerkleTree<F, std::uint8_t> typed{
      ctx(), Hasher<F, std::uint8_t>{ctx(), "sha256"}, {columns(tall, 16), rows(low, 4)}, {.cap_height = 1}};

  auto info = sized<verglas_tree_info>();
  verglas_array cap{};
  verglas_array level{};
  EXPECT_OK(verglas_tree_describe(tree, &info));
  EXPECT_OK(verglas_tree_cap(c, tree, &cap));
  EXPECT_OK(verglas_tree_level(tree, 1, &level));
  kept(cap.owner);
  kept(level.owner);
  EXPECT_TRUE(info.leaf_count == 16 && info.path_length == 3);
  EXPECT_EQ(fetched<std::uint8_t>(cap), typed.cap(ctx()));
  EXPECT_EQ(fetched<std::uint8_t>(level), download(ctx(), typed.level(1)));

  const std::vector<std::uint64_t> indices{2, 13};
  verglas_array parts[6]{};
  opened([&](Made out) { return verglas_tree_open(c, tree, leaves, 2, array("u64", indices), parts, out); });
  EXPECT_EQ(fetched<F>(parts[3]), (std::vector{tall[13], tall[29], tall[45]}));
  const verglas_matrix_shape shapes[] = {{16, 3}, {4, 8}};
  for (const auto verifier :
       {opened([&](Made out) { return verglas_tree_verifier(tree, out); }), opened([&](Made out) {
          return verglas_verifier_create(hasher, hasher, shapes, 2, &options, out);
        })}) {
    for (const std::uint64_t index : {12U, 13U}) {
      std::uint32_t valid = 7;
      EXPECT_OK(verglas_verify_opening(verifier, cap, index, &parts[3], 2, parts[5], &valid));
      EXPECT_EQ(valid, index == 13 ? 1 : 0);
    }
  }
}

}  // namespace
}  // namespace verglas::test
