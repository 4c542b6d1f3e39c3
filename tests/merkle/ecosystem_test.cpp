// Trees and proofs of work against Plonky2 and Plonky3, whose answers oracle/ prints.

#include "hash/placed.hpp"
#include "verglas/field/bytes.hpp"
#include "verglas/field/koalabear.hpp"
#include "verglas/field/mersenne31.hpp"
#include "verglas/merkle.hpp"

namespace verglas::test {
namespace {

using Ecosystems = OnBackend;
VERGLAS_ON_EACH_BACKEND(Ecosystems);

template <class F>
std::vector<F> oracle_elements(std::uint64_t matrix, std::size_t count) {
  std::vector<F> elements;
  for (std::uint64_t i = 0; i < count; ++i)
    elements.emplace_back(((matrix << 32) + i + 1) * 0x9e3779b97f4a7c15);
  return elements;
}

template <class Digest>
std::string written(const std::vector<Digest>& digests) {
  std::string text = "x";
  for (const Digest& element : digests) {
    if constexpr (std::same_as<Digest, Byte>) {
      text += hex({&element, 1});
    } else {
      text +=
          hex(std::span<const Byte>{to_bytes(element.integer(), std::endian::little)}.first(sizeof element));
    }
  }
  return text;
}

template <class F, class Digest>
void check_tree(const Context& ctx, const Hasher<F, Digest>& leaf_hasher,
                const Hasher<F, Digest>& node_hasher, std::istream& line) {
  MerkleOptions options;
  std::vector<std::size_t> index(1);
  std::string cap;
  std::string siblings;
  line >> options.arity >> options.cap_height >> index[0] >> cap >> siblings;
  std::vector<MatrixShape> shapes;
  for (MatrixShape shape{}; line >> shape.height >> shape.width;) shapes.push_back(shape);

  for (const std::uint64_t how : {0U, 1U, 32U, 33U}) {
    std::vector<Placed<F>> placed;
    Matrices<F> leaves;
    for (const auto& [height, width] : shapes) {
      leaves.push_back(
          placed.emplace_back(ctx, oracle_elements<F>(placed.size(), height * width), height, how).batch());
    }
    const MerkleTree tree{ctx, leaf_hasher, node_hasher, leaves, options};
    const auto opening = tree.open(ctx, leaves, index)[0];
    EXPECT_EQ(written(tree.cap(ctx)), cap);
    EXPECT_EQ(written(opening.siblings), siblings);
    EXPECT_TRUE(MerkleVerifier(leaf_hasher, node_hasher, shapes, options).verify(tree.cap(ctx), opening));
  }
}

void check_tree(const Context& ctx, const std::string& name, std::istream& line) {
  const auto check = [&](const auto& hasher) { check_tree(ctx, hasher, hasher, line); };
  if (name == "poseidon2-babybear-24") {
    return check_tree(ctx, Hasher<BabyBear>{ctx, name}, Hasher<BabyBear>{ctx, "poseidon2-babybear"}, line);
  }
  if (name == "poseidon2-babybear") return check(Hasher<BabyBear>{ctx, name});
  if (name == "poseidon2-koalabear") return check(Hasher<KoalaBear>{ctx, name});
  if (name == "poseidon2-mersenne31") return check(Hasher<Mersenne31>{ctx, name});
  if (name == "keccak-plonky2") return check(Hasher<Goldilocks, Byte>{ctx, name});
  if (name == "keccak-plonky3") return check(Hasher<BabyBear, Byte>{ctx, name});
  if (name == "keccak256")
    return check(Hasher<BabyBear, Byte>{ctx, ByteHash::keccak256, {.encoding = Encoding::stored}});
  check(Hasher<Goldilocks>{ctx, name});
}

/// The nonce after a transcript of so many elements.
std::uint64_t grind_after(const Context& ctx, const std::string& name, int observed, int bits) {
  const auto count = static_cast<std::size_t>(observed);
  if (name == "keccak256") {
    const Hasher<BabyBear, Byte> hasher{ctx, ByteHash::keccak256, {.encoding = Encoding::stored}};
    return grind(ctx, hasher, hasher.hash(oracle_elements<BabyBear>(0, count)), {bits, Zeros::trailing});
  }
  if (name == "poseidon2-babybear") {
    std::vector<BabyBear> state = oracle_elements<BabyBear>(0, count);
    state.resize(16);
    state[8] = BabyBear{observed + 1};  // Plonky3's challenger counts what it absorbs.
    return grind(ctx, Hasher<BabyBear>{ctx, name}.permutation(), state, {bits, Zeros::trailing, observed, 7});
  }
  std::vector<Goldilocks> state = oracle_elements<Goldilocks>(0, count);
  state.resize(12);
  const Permutation<Goldilocks> permutation = name == "keccak-plonky2"
                                                  ? plonky2_keccak_permutation(ctx)
                                                  : Hasher<Goldilocks>{ctx, name}.permutation();
  return grind(ctx, permutation, state, {bits, Zeros::leading, observed, 7});
}

TEST_P(Ecosystems, CapsPathsAndNoncesAreTheirs) {
  for (std::istringstream& line : known_answers("tests/merkle/known_answers.txt")) {
    SCOPED_TRACE(line.str().substr(0, 60));
    std::string kind;
    std::string name;
    line >> kind >> name;
    if (kind == "tree") {
      check_tree(ctx(), name, line);
    } else {
      int observed = 0;
      int bits = 0;
      std::uint64_t nonce = 0;
      ASSERT_TRUE(line >> observed >> bits >> nonce);
      EXPECT_EQ(grind_after(ctx(), name, observed, bits), nonce);
    }
  }
}

}  // namespace
}  // namespace verglas::test
