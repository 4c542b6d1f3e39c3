// Hashes and trees through icicle.hpp, against their definitions on GMP's integers.

#include <bit>
#include <functional>

#include "fixture.hpp"
#include "verglas.h"

namespace verglas::test {
namespace {

using bls12_377::scalar_t;
using poseidon2::DiffusionStrategy;
using poseidon2::MdsType;

/// Entry(to, from) is the matrix.
Numbers mixed(const Field& field, const Numbers& x,
              const std::function<mpz_class(std::size_t, std::size_t)>& entry) {
  Numbers y(x.size());
  for (std::size_t to = 0; to < x.size(); ++to) {
    for (std::size_t from = 0; from < x.size(); ++from) y[to] += entry(to, from) * x[from];
    y[to] %= field.p;
  }
  return y;
}

struct Sponge {
  std::function<Numbers(Numbers)> permute;
  Numbers initial;
  std::size_t offset;
  std::size_t rate;

  /// A block is a row that is taken all at once.
  Numbers hash(const Numbers& message, std::size_t length, bool is_row = false) const {
    Numbers state = initial;
    const std::size_t step = is_row ? rate : initial.size();
    for (std::size_t i = 0; i < message.size(); ++i) {
      state[offset + i % step] = message[i];
      if ((i + 1) % step == 0 || i + 1 == message.size()) state = permute(state);
    }
    return part(state, offset, length);
  }
};

/// The textbook's rounds for BLS12-377. Only the round constants are the library's, and the known answers
/// vouch for those.
Sponge textbook_poseidon(unsigned arity) {
  const Field& field = bls12_377_r;
  const std::size_t t = arity + 1;
  const std::size_t rounds = arity > 4 ? 65 : 64;
  Limbs words((rounds + t) * t * field.limbs);
  verglas_array constants{};
  verglas_type_named("bls12-377", &constants.type);
  verglas_array mds = constants;
  constants.data = words.data();
  constants.length = rounds * t;
  mds.data = &words[constants.length * field.limbs];
  mds.length = t * t;
  const verglas_poseidon_shape shape{static_cast<int>(t), 5, 8, static_cast<int>(rounds) - 8};
  EXPECT_EQ(verglas_poseidon_grain(shape, VERGLAS_GRAIN_FILECOIN, 0, constants, mds), nullptr);

  Numbers inverses;
  for (std::size_t i = t; i < 3 * t; ++i) inverses.push_back(field.power(i, -1));
  Numbers initial(t);
  initial[0] = (1 << arity) - 1;
  const auto permute = [=, stored = field.decode(words), unit = field.power(field.radix(), -1)](Numbers x) {
    for (std::size_t round = 0; round < rounds; ++round) {
      for (std::size_t i = 0; i < t; ++i) {
        x[i] += stored[round * t + i] * unit;
        if (i == 0 || round < 4 || round >= rounds - 4) x[i] = field.power(x[i], 5);
      }
      x = mixed(field, x, [&](std::size_t to, std::size_t from) { return inverses[to + from]; });
    }
    return x;
  };
  return {permute, initial, 1, arity};
}

/// With 4 external rounds, 3 internal ones and the seventh power.
struct RandomPoseidon2 {
  const Field& field;
  unsigned width;
  MdsType mds;
  DiffusionStrategy diffusion;
  Numbers constants = field.random(4 * width + 3);
  Numbers diagonal = field.random(width);

  Numbers external(const Numbers& x) const {
    constexpr int blocks[2][4][4] = {{{5, 7, 1, 3}, {4, 6, 1, 1}, {1, 3, 5, 7}, {1, 1, 4, 6}},
                                     {{2, 3, 1, 1}, {1, 2, 3, 1}, {1, 1, 2, 3}, {3, 1, 1, 2}}};
    return mixed(field, x, [&](std::size_t to, std::size_t from) {
      return width < 4 ? 1 + int{to == from} : blocks[mds][to % 4][from % 4] * (1 + int{to / 4 == from / 4});
    });
  }

  Numbers internal(const Numbers& x) const {
    const mpz_class scale = diffusion == poseidon2::MONTGOMERY ? field.power(field.radix(), -1) : 1;
    return mixed(field, x, [&](std::size_t to, std::size_t from) -> mpz_class {
      if (width < 4) return to != from ? 1 : to + 1 < width ? 2 : 3;
      return to != from ? scale : scale * (diagonal[to] + 1);
    });
  }

  Numbers operator()(Numbers x) const {
    x = external(x);
    auto constant = constants.begin();
    for (int round = 0; round < 7; ++round) {
      const bool partial = round >= 2 && round < 5;
      for (std::size_t i = 0; i < (partial ? 1 : width); ++i) x[i] = field.power(x[i] + *constant++, 7);
      x = partial ? internal(x) : external(x);
    }
    return x;
  }

  Sponge sponge(unsigned rate) const { return {*this, Numbers(width), 0, rate}; }
};

struct Table {
  std::size_t width;
  std::size_t height;
  Numbers values = {};
};

Numbers row_of(const std::vector<Table>& tables, std::size_t i) {
  Numbers row;
  for (const Table& table : tables) {
    if (i < table.height) append(row, part(table.values, i * table.width, table.width));
  }
  return row;
}

/// Each level, from the leaves' digests to the root.
std::vector<Numbers> levels_of(const std::vector<Table>& tables, const Sponge& leaves, const Sponge& nodes,
                               std::size_t bottom, std::size_t arity, std::size_t length, bool as_rows) {
  std::vector<Numbers> levels;
  for (std::size_t size = bottom; size > 0; size /= arity) {
    std::vector<Table> entering = tables;
    std::erase_if(entering, [&](const Table& table) { return std::bit_ceil(table.height) != size; });
    const bool joins = !entering.empty();
    Numbers level;
    for (std::size_t i = 0; i < size; ++i) {
      const Numbers row = row_of(entering, i);
      if (levels.empty()) {
        append(level, row.empty() ? Numbers(length) : leaves.hash(row, length, as_rows));
        continue;
      }
      Numbers node = nodes.hash(part(levels.back(), i * arity * length, arity * length), length);
      if (joins) append(node, row.empty() ? Numbers(length) : nodes.hash(row, length, true));
      append(level, joins ? nodes.hash(node, length) : node);
    }
    levels.push_back(level);
  }
  return levels;
}

Numbers top(const std::vector<Numbers>& levels, std::size_t kept) {
  Numbers digests;
  for (std::size_t i = kept == 0 ? 0 : levels.size() - kept; i < levels.size(); ++i)
    append(digests, levels[i]);
  return digests;
}

class Hashes : public Icicle {
 protected:
  using HashMany =
      std::function<cudaError_t(Array, Array, unsigned, unsigned, unsigned, hash::SpongeConfig&)>;

  void check_hashes(const Field& field, const HashMany& hash_many, const Sponge& sponge, unsigned in,
                    unsigned out) {
    const Numbers inputs = field.random(3 * in);
    Numbers expected;
    for (std::size_t i = 0; i < 3; ++i) append(expected, sponge.hash(part(inputs, i * in, in), out));
    in_each_place([&] {
      hash::SpongeConfig config{context, on_device, on_device, on_device};
      const Array digests = room(expected.size() * field.limbs);
      EXPECT_OK(hash_many(put(field.encode(inputs)), digests, 3, in, out, config));
      EXPECT_EQ(get(digests), field.encode(expected));
    });
  }

  /// The first element of the hash of 0, 1, 2 and so on.
  std::string known_answer(const Field& field, const HashMany& hash_many, unsigned count) {
    Numbers inputs;
    while (inputs.size() < count) inputs.emplace_back(inputs.size());
    hash::SpongeConfig config = hash::default_sponge_config();
    const Array digest = room(field.limbs);
    EXPECT_OK(hash_many(put(field.encode(inputs)), digest, 1, count, 1, config));
    return field.decode(get(digest))[0].get_str(16);
  }

  template <class S, class Hash>
  std::string poseidon_answer(cudaError_t (*load)(poseidon::Poseidon<S>**, unsigned,
                                                  device_context::DeviceContext&),
                              Hash hash_many, cudaError_t (*destroy)(poseidon::Poseidon<S>*)) {
    poseidon::Poseidon<S>* hasher = nullptr;
    EXPECT_OK(load(&hasher, 2, context));
    std::string answer = known_answer({"2", sizeof(S) / 4}, std::bind_front(hash_many, hasher), 2);
    EXPECT_OK(destroy(hasher));
    return answer;
  }

  template <class S, class... Arguments>
  poseidon2::Poseidon2<S>* created(cudaError_t (*create)(poseidon2::Poseidon2<S>**, Arguments...),
                                   const RandomPoseidon2& given, unsigned rate) {
    poseidon2::Poseidon2<S>* hasher = nullptr;
    EXPECT_OK(create(&hasher, given.width, rate, 7, 3, 4, put(given.field.encode(given.constants), false),
                     put(given.field.encode(given.diagonal), false), given.mds, given.diffusion, context));
    return hasher;
  }

  template <class S, class... Arguments>
  void check_commitments(cudaError_t (*commit)(const matrix::Matrix<S>*, Arguments...), const Field& field,
                         const std::type_identity_t<hash::Hasher<S, S>>* leaf_hasher,
                         const std::type_identity_t<hash::Hasher<S, S>>* node_hasher, const Sponge& leaves,
                         const Sponge& nodes, unsigned length) {
    std::vector<Table> tables{{3, 3}, {8, 13}, {19, 3}, {0, 13}, {5, 13}, {2, 1}};
    for (Table& table : tables) table.values = field.random(table.width * table.height);
    const std::vector<Numbers> levels = levels_of(tables, leaves, nodes, 16, 2, length, true);
    in_each_place([&] {
      std::vector<Array> arrays;
      std::vector<matrix::Matrix<S>> matrices;
      for (const Table& table : tables) {
        matrices.push_back({arrays.emplace_back(put(field.encode(table.values))), table.width, table.height});
      }
      for (const unsigned kept : {0U, 2U}) {
        const Limbs expected = field.encode(top(levels, kept));
        const Array digests = room(expected.size());
        EXPECT_OK(commit(matrices.data(), 6, digests, leaf_hasher, node_hasher,
                         {context, 2, kept, length, on_device, on_device, on_device}));
        EXPECT_EQ(get(digests), expected);
      }
    });
  }

  poseidon::Poseidon<scalar_t>* loaded(unsigned arity) {
    poseidon::Poseidon<scalar_t>* hasher = nullptr;
    EXPECT_OK(bls12_377_poseidon_load_cuda(&hasher, arity, context));
    return hasher;
  }
};

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define POSEIDON(X) X##_poseidon_load_cuda, X##_poseidon_hash_many_cuda, X##_poseidon_delete_cuda

// These were computed from ICICLE's tables.
TEST_P(Hashes, PoseidonHasIciclesConstants) {
  EXPECT_EQ(poseidon_answer(POSEIDON(bn254)),
            "2251b37fa0a5bf5f486a32f9ee2caf7fd917a9733836da2ce9f88f65b4d54a1c");
  EXPECT_EQ(poseidon_answer(POSEIDON(bls12_381)),
            "396508d75e76a56b739e0fd902efe161a6fba9339d05a69d2e203c369a02e7ff");
  EXPECT_EQ(poseidon_answer(POSEIDON(bls12_377)),
            "10a1766d6a847652779be1d0013fac86ec93c856dd8f8a5ce67a60033f09a9d9");
  EXPECT_EQ(poseidon_answer(POSEIDON(bw6_761)),
            "9414d594969d6d550b06871131c34ea05ba1b027f79da867009b36e30ffb34497068ee855f881953d66c6dfca7f670");
  EXPECT_EQ(poseidon_answer(POSEIDON(grumpkin)),
            "1ba99cde86ad83fc5d9af34ca4cd329a099fa857479ae87f254b18e9b139df54");
}

TEST_P(Hashes, PoseidonIsTheTextbooks) {
  for (const unsigned arity : {2U, 4U, 8U, 11U}) {
    poseidon::Poseidon<scalar_t>* hasher = loaded(arity);
    check_hashes(bls12_377_r, std::bind_front(bls12_377_poseidon_hash_many_cuda, hasher),
                 textbook_poseidon(arity), arity, arity);
    EXPECT_OK(bls12_377_poseidon_delete_cuda(hasher));
  }
}

TEST_P(Hashes, PoseidonFromTheCallersTables) {
  const Field& field = bls12_377_r;
  const Numbers constants = field.random(4 * 3 + 2);
  const Numbers mds = field.random(9);
  const Numbers pre_sparse = field.random(9);
  const Numbers sparse = field.random(10);
  const Numbers initial{field.random(1)[0], 0, 0};
  const auto entry = [&](std::size_t round, std::size_t to, std::size_t from) -> mpz_class {
    if (round != 2 && round != 3) return (round == 1 ? pre_sparse : mds)[3 * from + to];
    if (to > 0 && from > 0) return int{to == from};
    return sparse[5 * (round - 2) + (to == 0 ? from : 2 + to)];
  };
  const auto permute = [&](Numbers x) {
    auto constant = constants.begin();
    for (mpz_class& element : x) element += *constant++;
    for (std::size_t round = 0; round < 6; ++round) {
      const bool partial = round == 2 || round == 3;
      for (std::size_t i = 0; i < (partial ? 1 : 3); ++i) {
        x[i] = field.power(x[i], 11);
        if (round < 5) x[i] += *constant++;
      }
      x = mixed(field, x, std::bind_front(entry, round));
    }
    return x;
  };
  poseidon::Poseidon<scalar_t>* hasher = nullptr;
  EXPECT_OK(bls12_377_poseidon_create_cuda(&hasher, 2, 11, 2, 2, put(field.encode(constants)),
                                           put(field.encode(mds)), put(field.encode(pre_sparse)),
                                           put(field.encode(sparse)), scalar<scalar_t>(field, initial[0]),
                                           context));
  check_hashes(field, std::bind_front(bls12_377_poseidon_hash_many_cuda, hasher), {permute, initial, 1, 2}, 2,
               1);
  EXPECT_OK(bls12_377_poseidon_delete_cuda(hasher));
}

// From a separate program, which draws constants and tests diagonals as the script of ICICLE's tables does.
TEST_P(Hashes, Poseidon2HasIciclesConstants) {
  const struct {
    unsigned width;
    const char* babybear;
    const char* bn254;
  } answers[] = {{2, "40a6adec", "1d01e56f49579cec72319e145f06f6177f6c5253206e78c2689781452a31878b"},
                 {3, "21772eb7", "bb61d24daca55eebcb1929a82650f328134334da98ea4f847f760054f4a3033"},
                 {4, "6b811d7e", "1216bc898ece504930683952006f737dfedeace69511d8730cf38817d10112d7"},
                 {8, "496a9e91", "1d1a50bcde871247856df135d56a4ca61af575f1140ed9b1503c77528cf345df"},
                 {12, "5bcfc675", "3014e0ec17029f7e4f5cfe8c7c54fc3df6a5f7539f6aa304b2f3c747a9105618"},
                 {16, "35706d52", "fc2e6b758f493969e1d860f9a44ee3bdffdf796f382aa4ffb16fa4e9bcc333f"},
                 {20, "619c2e52", "6e887849e7ca2b1f20b05162111ee84f4762be6581933cf41ea766926fb6d5a"},
                 {24, "2ed3e23d", "24f01648671f25c9ee927769d66b52f684ac63834d5999f1e0b004db2fd177f0"}};
  for (const auto& [width, small, wide] : answers) {
    poseidon2::Poseidon2<babybear::scalar_t>* a = nullptr;
    poseidon2::Poseidon2<bn254::scalar_t>* b = nullptr;
    EXPECT_OK(babybear_poseidon2_load_cuda(&a, width, 1, poseidon2::DEFAULT_MDS, poseidon2::DEFAULT_DIFFUSION,
                                           context));
    EXPECT_OK(bn254_poseidon2_load_cuda(&b, width, 1, poseidon2::DEFAULT_MDS, poseidon2::DEFAULT_DIFFUSION,
                                        context));
    EXPECT_EQ(known_answer(babybear_p, std::bind_front(babybear_poseidon2_hash_many_cuda, a), width), small);
    EXPECT_EQ(known_answer(bn254_r, std::bind_front(bn254_poseidon2_hash_many_cuda, b), width), wide);
    EXPECT_OK(babybear_poseidon2_delete_cuda(a));
    EXPECT_OK(bn254_poseidon2_delete_cuda(b));
  }
}

TEST_P(Hashes, Poseidon2WithEachLayer) {
  for (const unsigned width : {2U, 3U, 4U, 8U, 24U}) {
    for (int layers = 0; layers < 4; ++layers) {
      SCOPED_TRACE(testing::Message{} << "width " << width << ", layers " << layers);
      const RandomPoseidon2 small{babybear_p, width, static_cast<MdsType>(layers % 2),
                                  static_cast<DiffusionStrategy>(layers / 2)};
      const RandomPoseidon2 wide{bn254_r, width, small.mds, small.diffusion};
      auto* a = created(babybear_poseidon2_create_cuda, small, 1);
      auto* b = created(bn254_poseidon2_create_cuda, wide, 1);
      check_hashes(babybear_p, std::bind_front(babybear_poseidon2_hash_many_cuda, a), small.sponge(1), width,
                   width);
      check_hashes(bn254_r, std::bind_front(bn254_poseidon2_hash_many_cuda, b), wide.sponge(1), width - 1, 2);
      EXPECT_OK(babybear_poseidon2_delete_cuda(a));
      EXPECT_OK(bn254_poseidon2_delete_cuda(b));
    }
  }
}

TEST_P(Hashes, TreesWithPoseidon) {
  const Field& field = bls12_377_r;
  poseidon::Poseidon<scalar_t>* leaf_hasher = loaded(8);
  poseidon::Poseidon<scalar_t>* node_hasher = loaded(4);
  const Sponge leaves = textbook_poseidon(8);
  const Sponge nodes = textbook_poseidon(4);
  const Table table{8, 16, field.random(128)};
  for (const unsigned arity : {2U, 4U}) {
    const std::vector<Numbers> levels = levels_of({table}, leaves, nodes, 16, arity, 4 / arity, false);
    in_each_place([&] {
      for (const unsigned kept : {0U, 1U, 2U}) {
        const Limbs expected = field.encode(top(levels, kept));
        const Array digests = put(Limbs(expected.size()), false);
        EXPECT_OK(bls12_377_build_merkle_tree(
            put(field.encode(table.values)), digests, 8 / arity, 8, node_hasher, leaf_hasher,
            {context, arity, kept, 4 / arity, on_device, false, on_device}));
        EXPECT_EQ(get(digests), expected);
      }
    });
  }
  check_commitments(bls12_377_mmcs_commit_cuda, field, leaf_hasher, node_hasher, leaves, nodes, 2);
  EXPECT_OK(bls12_377_poseidon_delete_cuda(leaf_hasher));
  EXPECT_OK(bls12_377_poseidon_delete_cuda(node_hasher));
}

TEST_P(Hashes, CommitmentsWithPoseidon2) {
  for (const DiffusionStrategy diffusion : {poseidon2::DEFAULT_DIFFUSION, poseidon2::MONTGOMERY}) {
    const RandomPoseidon2 leaves{babybear_p, 12, poseidon2::PLONKY, diffusion};
    const RandomPoseidon2 nodes{babybear_p, 16, poseidon2::PLONKY, diffusion};
    auto* leaf_hasher = created(babybear_poseidon2_create_cuda, leaves, 4);
    auto* node_hasher = created(babybear_poseidon2_create_cuda, nodes, 11);
    check_commitments(babybear_mmcs_commit_cuda, babybear_p, leaf_hasher, node_hasher, leaves.sponge(4),
                      nodes.sponge(11), 8);
    EXPECT_OK(babybear_poseidon2_delete_cuda(leaf_hasher));
    EXPECT_OK(babybear_poseidon2_delete_cuda(node_hasher));
  }
}

TEST_P(Hashes, LeavesInSeveralPieces) {
  const RandomPoseidon2 given{babybear_p, 2, poseidon2::DEFAULT_MDS, poseidon2::DEFAULT_DIFFUSION};
  auto* hasher = created(babybear_poseidon2_create_cuda, given, 1);
  Limbs leaves(std::size_t{1} << 21);
  for (std::uint32_t i = 0; i < leaves.size(); ++i) leaves[i] = i;
  const Array digests = room(2 * leaves.size() - 1);
  EXPECT_OK(babybear_build_merkle_tree(put(leaves), digests, 21, 1, hasher, hasher,
                                       merkle_tree::default_merkle_config(context)));
  const Limbs got = get(digests);
  for (const std::uint32_t i : {0U, (1U << 20) - 1, 1U << 20, (1U << 21) - 1})
    EXPECT_EQ(got[i], given({i, 0})[0]);
  EXPECT_OK(babybear_poseidon2_delete_cuda(hasher));
}

TEST_P(Hashes, Keccak) {
  const struct {
    decltype(&keccak256_cuda) hash;
    decltype(&build_keccak256_merkle_tree_cuda) build;
    unsigned words;
    const char* of_abc;
  } kinds[] = {{keccak256_cuda, build_keccak256_merkle_tree_cuda, 4,
                "4e03657aea45a94fc7d47ba826c8d667c0d1e6e33a64a036ec44f58fa12d6c45"},
               {keccak512_cuda, build_keccak512_merkle_tree_cuda, 8,
                "18587dc2ea106b9a1563e32b3312421ca164c7f1f07bc922a9c83d77cea3a1e5"
                "d0c69910739025372dc14ac9642629379540c17e2a65b19d77aa511a9d00bb96"}};
  for (const auto& kind : kinds) {
    in_each_place([&] {
      const auto hash = [&](const Limbs& messages, int length, int count) {
        keccak::KeccakConfig config{context, on_device, on_device, on_device};
        const Array digests = room(2 * kind.words * static_cast<unsigned>(count));
        EXPECT_OK(kind.hash(put(messages), length, count, digests, config));
        return get(digests);
      };
      mpz_class digest;
      mpz_import(digest.get_mpz_t(), 8 * kind.words, 1, 1, 0, 0, hash({0x636261}, 3, 1).data());
      EXPECT_EQ(digest.get_str(16), kind.of_abc);

      const Limbs leaves = babybear_p.encode(babybear_p.random(151));
      Limbs level = hash(leaves, 151, 4);
      Limbs expected = level;
      for (const int count : {2, 1})
        append(expected, level = hash(level, 16 * static_cast<int>(kind.words), count));
      const Array digests = put(Limbs(expected.size()), false);
      EXPECT_OK(
          kind.build(put(leaves), digests, 2, 151, {context, 2, 0, kind.words, on_device, false, false}));
      EXPECT_EQ(get(digests), expected);
    });
  }
}

TEST_P(Hashes, BadArgumentsAreErrorsAndWriteNothing) {
  constexpr cudaError_t invalid = cudaErrorInvalidValue;
  const Array in = put(Limbs(1024));
  const Array out = room(1024);
  poseidon::Poseidon<scalar_t>* hasher = loaded(2);
  poseidon2::Poseidon2<bn254::scalar_t>* other = nullptr;
  EXPECT_REFUSED(bls12_377_poseidon_load_cuda(&hasher, 3, context), cudaErrorUnknown, "2, 4, 8 or 11");
  EXPECT_REFUSED(bls12_377_poseidon_create_cuda(&hasher, 2, 4, 1, 1, in, in, in, in, {}, context),
                 cudaErrorUnknown, "alpha");
  EXPECT_REFUSED(bn254_poseidon2_load_cuda(&other, 5, 1, {}, {}, context), cudaErrorUnknown, "width");
  EXPECT_REFUSED(bn254_poseidon2_load_cuda(&other, 4, 5, {}, {}, context), cudaErrorUnknown, "rate");

  hash::SpongeConfig config = hash::default_hash_config();
  EXPECT_REFUSED(bls12_377_poseidon_hash_many_cuda(hasher, in, out, 1, 1, 1, config), invalid,
                 "must be the arity");
  EXPECT_REFUSED(bls12_377_poseidon_hash_many_cuda(hasher, in, out, 1, 2, 3, config), invalid, "from 1 to 2");
  const auto* mistaken = reinterpret_cast<poseidon::Poseidon<bn254::scalar_t>*>(hasher);
  EXPECT_REFUSED(bn254_poseidon_hash_many_cuda(mistaken, in, out, 1, 2, 1, config), invalid,
                 "is over bls12-377");

  merkle_tree::TreeBuilderConfig tree = merkle_tree::default_merkle_config();
  EXPECT_REFUSED(bls12_377_build_merkle_tree(in, out, 1, 3, hasher, hasher, tree), invalid,
                 "up to 2 elements, not 3");
  EXPECT_REFUSED(bls12_377_build_merkle_tree(in, out, ~0U, 2, hasher, hasher, tree), invalid,
                 "beyond the limit");
  const matrix::Matrix<scalar_t> matrices[] = {{in, 1, 4}, {in, 1, 3}};
  EXPECT_REFUSED(bls12_377_mmcs_commit_cuda(matrices, 2, out, hasher, hasher, tree), invalid, "equally tall");
  EXPECT_REFUSED(bls12_377_mmcs_commit_cuda(matrices, 0, out, hasher, hasher, tree), invalid, "no matrices");
  tree.arity = 4;
  EXPECT_REFUSED(bls12_377_build_merkle_tree(in, out, 1, 2, hasher, hasher, tree), invalid,
                 "up to 2 elements, not 4");

  EXPECT_OK(bls12_377_poseidon_delete_cuda(hasher));
  EXPECT_REFUSED(bls12_377_poseidon_hash_many_cuda(hasher, in, out, 1, 2, 1, config), invalid,
                 "null or deleted");
  EXPECT_REFUSED(bls12_377_poseidon_delete_cuda(hasher), cudaErrorUnknown, "null or deleted");
  EXPECT_EQ(get(out), get(room(1024)));
}

VERGLAS_ON_EACH_BACKEND(Hashes);

}  // namespace
}  // namespace verglas::test
