// The published answers of circomlib, Neptune, Plonky2, and the authors of Poseidon and Poseidon2.

#include <nlohmann/json.hpp>
#include <string>

#include "conformance/vectors.hpp"
#include "poseidon/subjects.hpp"

namespace verglas::test {
namespace {

using nlohmann::json;

mpz_class number(const json& hex) { return mpz_class{hex.get<std::string>()}; }

/// Flattens nested lists.
Numbers numbers(const json& list) {
  if (!list.is_array()) return {number(list)};
  Numbers all;
  for (const json& entry : list) std::ranges::move(numbers(entry), std::back_inserter(all));
  return all;
}

PoseidonShape shape_of(const json& entry) {
  return {entry.at("t"), entry.at("alpha"), entry.at("full_rounds"), entry.at("partial_rounds")};
}

class PoseidonVectors : public OnVectors {
 protected:
  static json read(const std::string& file) { return json::parse(open(file)); }

  /// Null if the build leaves the field out.
  static const Subject* subject_of(const json& entry) {
    std::string field = entry.at("field");
    std::ranges::replace(field, '_', '-');
    return subject_named(field);
  }

  void check_permutations(const Subject& subject, const Recipe& recipe, const json& cases) const {
    ASSERT_FALSE(cases.empty());
    for (const json& c : cases) {
      EXPECT_EQ(subject.permute(ctx(), recipe, numbers(c.at("input"))), numbers(c.at("output")));
    }
  }
};
VERGLAS_ON_EACH_BACKEND(PoseidonVectors);

TEST_P(PoseidonVectors, Reference) {
  const json file = read("poseidon/reference_permutation.json");
  ASSERT_EQ(file.size(), 4);
  for (const json& c : file) {
    if (const Subject* subject = subject_of(c)) {
      check_permutations(*subject, subject->grain(shape_of(c), {}), json::array({c}));
    }
  }
}

TEST_P(PoseidonVectors, Circom) {
  const json file = read("poseidon/circomlib_bn254.json");
  const Subject* subject = subject_of(file);
  if (subject == nullptr) GTEST_SKIP() << "the build leaves out BN254";
  ASSERT_EQ(file.at("cases").size(), 50);
  for (const json& c : file.at("cases")) {
    const Numbers inputs = numbers(c.at("inputs"));
    const auto count = static_cast<int>(inputs.size());
    const Numbers state = numbers({c.at("initial_state"), c.at("inputs")});
    EXPECT_EQ(subject->permute(ctx(), subject->preset("poseidon-circom", count), state),
              numbers(c.at("final_state")));
    if (state[0] != 0) continue;
    EXPECT_EQ(subject->hash(ctx(), "poseidon-circom", count, inputs), numbers(c.at("hash")));
  }
}

TEST_P(PoseidonVectors, Neptune) {
  const json file = read("poseidon/neptune_bls12_381.json");
  const Subject* subject = subject_of(file);
  if (subject == nullptr) GTEST_SKIP() << "the build leaves out BLS12-381";
  int permutations = 0;
  int hashes = 0;
  for (const json& c : file.at("cases")) {
    const int arity = c.at("arity");
    if (arity >= max_poseidon_width) continue;
    const PoseidonShape shape{arity + 1, file.at("alpha"), c.at("full_rounds"), c.at("partial_rounds")};
    Numbers state = numbers({c.at("domain_tag"), c.at("input")});
    state.resize(static_cast<std::size_t>(shape.width));
    const Recipe recipe = subject->grain(shape, {.flavour = GrainFlavour::filecoin});
    EXPECT_EQ(subject->permute(ctx(), recipe, state)[1], number(c.at("digest")));
    ++permutations;
    if (arity > 11 || c.at("strength") != "standard" || c.at("hash_type") != "merkle_tree") continue;
    EXPECT_EQ(subject->hash(ctx(), "poseidon-filecoin", arity, numbers(c.at("input"))),
              numbers(c.at("digest")));
    ++hashes;
  }
  EXPECT_EQ(permutations, 14);
  EXPECT_EQ(hashes, 4);
}

TEST_P(PoseidonVectors, Plonky2) {
  const json file = read("poseidon/plonky2_goldilocks_w12.json");
  const Subject* subject = subject_of(file);
  if (subject == nullptr) GTEST_SKIP() << "the build leaves out Goldilocks";
  const Recipe recipe = subject->preset("poseidon-plonky2", 0);
  EXPECT_EQ(recipe.round_constants, numbers(file.at("round_constants")));
  check_permutations(*subject, recipe, file.at("cases"));
}

TEST_P(PoseidonVectors, Poseidon2) {
  for (const std::string name :
       {"babybear_t24", "bls12_381_t2", "bls12_381_t3", "bls12_381_t4", "bn254_t3", "goldilocks_t12"}) {
    SCOPED_TRACE(name);
    const json file = read("poseidon2/" + name + ".json");
    const Subject* subject = subject_of(file);
    if (subject == nullptr) continue;
    const PoseidonShape shape = shape_of(file);
    Numbers constants = numbers(file.at("external_round_constants"));
    const Numbers internal = numbers(file.at("internal_round_constants"));
    constants.insert(constants.begin() + std::ssize(constants) / 2, internal.begin(), internal.end());
    EXPECT_EQ(subject->grain2(shape), constants);

    const Recipe given{Recipe::Form::poseidon2, shape, constants, numbers(file.at("internal_diag_minus_1"))};
    const std::string preset =
        "poseidon2-authors-" + subject->oracle.name() + "-" + std::to_string(shape.width);
    check_permutations(*subject, given, file.at("cases"));
    check_permutations(*subject, subject->preset(preset, 0), file.at("cases"));
  }
}

}  // namespace
}  // namespace verglas::test
