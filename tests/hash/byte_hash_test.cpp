// Byte hashes against Python's packages, over bytes and over field elements.

#include <algorithm>

#include "hash/placed.hpp"
#include "lanes/instruction_sets.hpp"
#include "verglas/curve/bn254.hpp"
#include "verglas/curve/bw6_761.hpp"
#include "verglas/field/bytes.hpp"
#include "verglas/field/mersenne31.hpp"

namespace verglas::test {
namespace {

using ByteHashes = OnBackend;
VERGLAS_ON_EACH_BACKEND(ByteHashes);
using ByteHashLanes = OnInstructionSet;
VERGLAS_ON_EACH_LANE_TARGET(ByteHashLanes);

/// The bytes that byte_digests.py cuts its messages from.
ByteString stream(std::size_t size) {
  ByteString bytes(size);
  for (std::uint64_t i = 0; i < size; ++i) bytes[i] = static_cast<Byte>(i * i * 0x9e3779b97f4a7c15 >> 40);
  return bytes;
}

void check_known_digests(const Context& ctx, std::size_t longest) {
  const Hasher<Byte> sha256{ctx, "sha256"};
  for (std::istringstream& line : known_answers("tests/hash/byte_digests.txt")) {
    std::string name;
    std::string expected;
    std::size_t first = 0;
    std::size_t last = 0;
    std::size_t count = 0;
    line >> name >> first >> last >> count >> expected;
    if (last > longest) continue;
    const Hasher<Byte> hasher{ctx, name};
    const Buffer<Byte> messages = upload(ctx, stream(last * count));
    const std::size_t each = count * hasher.digest_size();
    Buffer<Byte> digests{ctx, (last + 1 - first) * each};
    for (std::size_t length = first; length <= last; ++length) {
      hash(ctx, hasher, rows(messages.view().first(length * count), count),
           digests.view().slice((length - first) * each, each));
    }
    EXPECT_EQ(hex(sha256.hash(download(ctx, digests))), expected) << name << " from " << first << " bytes";
  }
}

TEST_P(ByteHashes, MatchPythonAtEveryLength) { check_known_digests(ctx(), SIZE_MAX); }
TEST_P(ByteHashLanes, MatchPythonAtEveryLength) { check_known_digests(Context{"cpu"}, 1 << 20); }

template <class F>
ByteString encoded(const F& element, Encoding encoding) {
  ByteString bytes;
  if constexpr (std::same_as<F, Byte>) {
    bytes = {element};
  } else if constexpr (ExtensionField<F>) {
    for (int i = 0; i < degree_of<F>; ++i) append(bytes, encoded(coefficient(element, i), encoding));
  } else {
    const F stored = reduced(element);
    const auto plain = to_bytes(element.integer(), std::endian::little);
    const Byte* from = encoding == Encoding::stored ? reinterpret_cast<const Byte*>(&stored) : plain.data();
    bytes.assign(from, from + sizeof(F));
    if (encoding == Encoding::big_endian) std::ranges::reverse(bytes);
  }
  return bytes;
}

/// Messages of several matrices, with random options and places, equal their bytes hashed one at a time.
template <class E>
void check_serialization(const Context& ctx, const std::vector<E>& pool) {
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    SeededRandom random{seed};
    const auto algorithm = static_cast<ByteHash>(seed % 8);
    const ByteHashOptions options{.digest_size = random() % 2 == 0 ? 0 : 1 + static_cast<int>(random() % 32),
                                  .encoding = static_cast<Encoding>(seed % 3),
                                  .prefix = random_values<Byte>(random() % 2 * (random() % 10), seed)};
    const Hasher<PrimeOf<E>, Byte> hasher{ctx, algorithm, options};
    const std::size_t count = 1 + random() % 35;
    std::vector<ByteString> messages(count, options.prefix);
    std::vector<Placed<E>> placed;
    Matrices<PrimeOf<E>> matrices;
    for (std::size_t left = 1 + random() % 2 * (random() % 6); left > 0; --left) {
      const std::size_t width = random() % (400 / sizeof(E));
      const std::vector<E> matrix = part(pool, random() % 100, count * width);
      for (std::size_t i = 0; i < matrix.size(); ++i) {
        append(messages[i / width], encoded(matrix[i], options.encoding));
      }
      matrices.push_back(placed.emplace_back(ctx, matrix, count, random()).batch());
    }

    const Hasher<Byte> plain{ctx, algorithm};
    ByteString expected;
    for (const ByteString& message : messages)
      append(expected, part(plain.hash(message), 0, hasher.digest_size()));
    const Placed<Byte> digests{ctx, ByteString(expected.size()), 1, random()};
    detail::hash_matrices(ctx, *hasher.erased(), detail::Purpose::message, matrices.erased(),
                          digests.batch().elements(),
                          {.piece_bytes = seed % 5 == 0 ? 1 + random() % 2000 : 0});
    ASSERT_EQ(hex(digests.read(ctx)), hex(expected)) << "seed " << seed << ", " << sizeof(E) << " bytes each";
  }
}

TEST_P(ByteHashes, ReadEveryLayoutAndEncoding) {
  constexpr std::size_t bytes = 1 << 15;
  std::vector<Mersenne31> mersenne = random_values<Mersenne31>(bytes / 4, 1);
  for (std::size_t i = 0; i < mersenne.size(); i += 7) mersenne[i] = Mersenne31::from_stored(0x7fffffff);
  check_serialization(ctx(), mersenne);
  check_serialization(ctx(), random_values<Byte>(bytes, 2));
  check_serialization(ctx(), random_values<Goldilocks>(bytes / 8, 3));
  check_serialization(ctx(), random_values<BabyBearExt4>(bytes / 16, 4));
  check_serialization(ctx(), random_values<bn254::Fr>(bytes / 32, 5));
  check_serialization(ctx(), random_values<bw6_761::Fr>(bytes / 48, 6));
}

TEST_P(ByteHashes, CompressHashesTheChildrensBytes) {
  const Hasher<BabyBear, Byte> hasher{ctx(), "keccak-plonky2"};
  const ByteString children = random_values<Byte>(3 * 50, 1);
  ByteString parents(3 * 25);
  compress(ctx(), hasher, rows(children, 3), parents);
  const ByteString last = part(Hasher<Byte>{ctx(), "keccak256"}.hash(part(children, 100, 50)), 0, 25);
  EXPECT_EQ(part(parents, 50, 25), last);
  EXPECT_EQ(hasher.compress(part(children, 100, 50)), last);
}

/// Whether a digest, read as one number, has the puzzle's zeros.
bool solves(ByteString digest, const BytePuzzle& puzzle) {
  if (puzzle.digest_order == std::endian::big) std::ranges::reverse(digest);
  const auto bits = static_cast<std::size_t>(puzzle.bits);
  const std::size_t first = puzzle.zeros == Zeros::leading ? 8 * digest.size() - bits : 0;
  for (std::size_t bit = first; bit < first + bits; ++bit) {
    if ((digest[bit / 8] >> bit % 8 & 1) != 0) return false;
  }
  return true;
}

TEST_P(ByteHashes, GrindFindsTheLeastNonce) {
  constexpr std::endian orders[] = {std::endian::little, std::endian::big};
  for (unsigned seed = 0; seed < 17; ++seed) {
    const Hasher<Byte> hasher{ctx(), byte_hash_presets[seed % byte_hash_presets.size()]};
    const BytePuzzle puzzle{seed == 16 ? 15 : static_cast<int>(seed % 11), static_cast<Zeros>(seed % 2),
                            orders[seed / 2 % 2], orders[seed / 4 % 2]};
    const ByteString challenge = random_values<Byte>(13 * seed, seed);
    std::uint64_t least = 0;
    for (;; ++least) {
      const auto nonce = to_bytes(UInt<1>{least}, puzzle.nonce_order);
      ByteString message = challenge;
      append(message, {nonce.begin(), nonce.end()});
      if (solves(hasher.hash(message), puzzle)) break;
    }
    EXPECT_EQ(grind(ctx(), hasher, challenge, puzzle), least) << seed;
    EXPECT_EQ(grind(context_with({.memory_budget = 9000}), hasher, challenge, puzzle), least) << seed;
  }
}

TEST_P(ByteHashes, MessagesMayExceedTheBudget) {
  const Context small = context_with({.memory_budget = 12 << 20});
  const Hasher<Goldilocks, Byte> hasher{small, "blake3"};
  constexpr std::size_t count = 100'003;
  const std::vector<Goldilocks> matrix = random_values<Goldilocks>(count * 20, 1);
  for (const Layout layout : {Layout::rows, Layout::columns}) {
    const Batch<const Goldilocks> messages{matrix, count, layout};
    ByteString digests(count * 32);
    ByteString expected(count * 32);
    hash(small, hasher, messages, digests);
    hash(Context{"cpu"}, hasher, messages, expected);
    EXPECT_TRUE(digests == expected);
    EXPECT_EQ(part(digests, (count - 1) * 32, 32), hasher.hash(messages[count - 1]));
  }
}

TEST_P(ByteHashes, BadArgumentsAreRefused) {
  const Hasher<Byte> hasher{ctx(), "blake3"};
  const ByteString messages(128);
  ByteString digests(64, 7);
  EXPECT_TRUE(
      refuses([&] { Hasher<Byte>(ctx(), "md5"); }, "'md5' is not one of the byte hashes keccak256, "));
  EXPECT_TRUE(
      refuses([&] { Hasher<Byte>(ctx(), ByteHash::sha256, {.digest_size = 33}); }, "33 bytes cannot"));
  EXPECT_TRUE(refuses([&] { hash(ctx(), hasher, rows(messages, 4), digests); }, "4 digests of 32"));
  EXPECT_TRUE(refuses([&] { hash(ctx(), hasher, {}, digests); }, "no batch"));
  EXPECT_TRUE(
      refuses([&] { hash(ctx(), hasher, {rows(messages, 2), rows(messages, 4)}, digests); }, "another 4"));
  EXPECT_TRUE(refuses([&] { hash(ctx(), hasher, rows(digests, 2), digests); }, "overlap"));
  EXPECT_TRUE(
      refuses([&] { compress(ctx(), hasher, rows(view(messages).first(66), 2), digests); }, "33 elements"));
  EXPECT_TRUE(refuses([&] { hasher.erased()->check_length({}, (1UL << 34) + 1); }, "beyond the limit"));
  EXPECT_TRUE(
      refuses([&] { grind(ctx(), hasher, messages, {.bits = 65}); }, "65 bits are not between 0 and 64"));
  EXPECT_EQ(digests, ByteString(64, 7));
  hash(ctx(), hasher, rows(view(messages).first(0), 0), {});
}

}  // namespace
}  // namespace verglas::test
