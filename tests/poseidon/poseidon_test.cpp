// Poseidon and Poseidon2 on both back ends and each instruction set, against the textbook.

#include <string>

#include "lanes/instruction_sets.hpp"
#include "poseidon/subjects.hpp"
#include "support/backends.hpp"

namespace verglas::test {
namespace {

using Form = Recipe::Form;
using Overrides = detail::PoseidonOverrides;

constexpr int poseidon2_widths[] = {2, 3, 4, 8, 12, 16, 20, 24};
constexpr Overrides general_kernel{.general_kernel = true};

/// Whether `count` states agree with the textbook: together, and the last alone on the host.
testing::AssertionResult agrees(const Context& ctx, const Subject& subject, const Recipe& recipe, int count,
                                const Overrides& overrides = {}) {
  const int width = recipe.shape.width;
  const Numbers states = subject.hostile(count * width, 7);
  const Numbers expected = textbook(recipe, subject.oracle.modulus(), states);
  const Permuter permuter = subject.make(ctx, recipe, overrides);
  const auto last = [&](const Numbers& all) { return Numbers(all.end() - width, all.end()); };
  const bool together = subject.decode(permuter(ctx, subject.encode(states))) == expected;
  const bool alone = subject.decode(permuter(Context{"cpu"}, subject.encode(last(states)))) == last(expected);
  return testing::AssertionResult{together && alone}
         << subject.oracle.name() << ", width " << width << ", exponent " << recipe.shape.exponent
         << (together ? ": a single state differs" : ": the batch differs");
}

/// The partial rounds go on until well after their slots have filled.
void check_every_poseidon_width(const Context& ctx) {
  for (const auto& subject : subjects()) {
    for (int width = 2; width <= max_poseidon_width; ++width) {
      const PoseidonShape shape{width, subject->exponent(), 4, width + 3};
      EXPECT_TRUE(agrees(ctx, *subject, subject->random_recipe(Form::poseidon, shape, 1), 3));
    }
  }
}

void check_every_poseidon2_width(const Context& ctx) {
  for (const auto& subject : subjects()) {
    for (const int width : poseidon2_widths) {
      Recipe recipe = subject->random_recipe(Form::poseidon2, {width, subject->exponent(), 4, 3}, 2);
      EXPECT_TRUE(agrees(ctx, *subject, recipe, 3));
      recipe.block = Poseidon2Block::plonky3;
      recipe.matrix.front() = 2;
      recipe.matrix.back() = 1;
      EXPECT_TRUE(agrees(ctx, *subject, recipe, 3));
    }
  }
}

/// Calls check(subject, recipe) for every preset, at its usual width.
template <class Check>
void for_each_preset(const Check& check) {
  for (const auto& subject : subjects()) {
    for (const std::string_view name : subject->presets()) {
      SCOPED_TRACE(std::string{name});
      check(*subject, subject->preset(name, 0));
    }
  }
}

/// The counts end within a block of the CPU's, and within a card's.
void check_presets_against_general_kernels(const Context& ctx) {
  for_each_preset([&](const Subject& subject, const Recipe& recipe) {
    EXPECT_TRUE(agrees(ctx, subject, recipe, 2));
    if (subject.oracle.element_bytes() > 8) return;
    const Stored states = subject.encode(subject.hostile(149 * recipe.shape.width, 3));
    EXPECT_EQ(subject.make(ctx, recipe, {})(ctx, states),
              subject.make(ctx, recipe, general_kernel)(ctx, states));
  });
}

/// A zero state stays zero until the first constants, which so choose the S-boxes' inputs.
void check_rare_carries(const Context& ctx) {
  for_each_preset([&](const Subject& subject, Recipe recipe) {
    if (subject.oracle.element_bytes() > 8) return;
    const mpz_class& p = subject.oracle.modulus();
    const auto width = static_cast<std::size_t>(recipe.shape.width);
    if (recipe.form == Form::poseidon) {
      const Numbers states = states_with_rare_carries(recipe, p);
      for (const auto pipe : {Overrides::Pipe::integer, Overrides::Pipe::floating}) {
        EXPECT_EQ(subject.permute(ctx, recipe, states, {.plonky2_pipe = pipe}), textbook(recipe, p, states));
      }
    }
    for (std::size_t first = 0; first < 192; first += width) {
      for (std::size_t i = 0; i < width; ++i) recipe.round_constants[i] = (mpz_class{1} << (first + i)) % p;
      const Numbers expected = textbook(recipe, p, Numbers(width));
      const Numbers both = subject.permute(ctx, recipe, Numbers(2 * width));
      EXPECT_EQ(Numbers(both.begin(), both.begin() + recipe.shape.width), expected);
    }
  });
}

using Poseidons = OnBackend;
VERGLAS_ON_EACH_BACKEND(Poseidons);

TEST_P(Poseidons, EveryPoseidonWidth) { check_every_poseidon_width(ctx()); }
TEST_P(Poseidons, EveryPoseidon2Width) { check_every_poseidon2_width(ctx()); }
TEST_P(Poseidons, PresetsMatchGeneralKernels) { check_presets_against_general_kernels(ctx()); }
TEST_P(Poseidons, RareCarries) { check_rare_carries(ctx()); }

TEST_P(Poseidons, AnyExponentAndFewRounds) {
  for (const auto& subject : subjects()) {
    for (const Form form : {Form::poseidon, Form::poseidon2}) {
      for (const int first : {5, 11, 17, 257, 2'000'000'001}) {
        const PoseidonShape shape{3, subject->exponent(first), 2, first % 3};
        EXPECT_TRUE(agrees(ctx(), *subject, subject->random_recipe(form, shape, 3), 2));
      }
      EXPECT_TRUE(
          agrees(ctx(), *subject, subject->random_recipe(form, {4, subject->exponent(), 2, 0}, 3), 2));
    }
  }
}

/// Every element is its own; the first feeds the others alone; the others feed it alone; they rotate.
TEST_P(Poseidons, WeakMatrices) {
  const Numbers matrices[] = {{1, 0, 0, 0, 1, 0, 0, 0, 1},
                              {2, 0, 0, 3, 1, 0, 5, 0, 1},
                              {2, 3, 5, 0, 1, 0, 0, 0, 1},
                              {0, 1, 0, 0, 0, 1, 1, 0, 0},
                              {2, 1, 1, 1, 2, 1, 1, 1, 2}};
  for (const auto& subject : subjects()) {
    Recipe recipe = subject->random_recipe(Form::poseidon, {3, subject->exponent(), 4, 13}, 4);
    for (const Numbers& matrix : matrices) {
      recipe.matrix = matrix;
      EXPECT_TRUE(agrees(ctx(), *subject, recipe, 2));
    }
  }
}

/// No p - 1 is odd, so the fourth power is never a permutation.
TEST_P(Poseidons, OptimisedFormTakesAnyExponent) {
  for (const auto& subject : subjects()) {
    for (const PoseidonShape& shape : {PoseidonShape{3, 5, 8, 9}, {12, 4, 4, 15}, {2, 3, 2, 0}}) {
      EXPECT_TRUE(agrees(ctx(), *subject, subject->random_recipe(Form::optimised, shape, 5), 3));
    }
  }
}

TEST_P(Poseidons, NearMissesOfPresetsKeepTheirOwnParameters) {
  for_each_preset([&](const Subject& subject, const Recipe& preset) {
    if (subject.oracle.element_bytes() > 8) return;
    Recipe recipe = preset;
    recipe.round_constants = subject.hostile(static_cast<int>(preset.round_constants.size()), 6);
    EXPECT_TRUE(agrees(ctx(), subject, recipe, 2));
    recipe.matrix.back() += 1;
    EXPECT_TRUE(agrees(ctx(), subject, recipe, 2));
    recipe = preset;
    recipe.shape.exponent = subject.exponent(preset.shape.exponent + 1);
    EXPECT_TRUE(agrees(ctx(), subject, recipe, 2));
    recipe = preset;
    recipe.block =
        preset.block == Poseidon2Block::authors ? Poseidon2Block::plonky3 : Poseidon2Block::authors;
    EXPECT_TRUE(agrees(ctx(), subject, recipe, 2));
  });
}

/// ICICLE 2 hashes (0, 1) to these, with the tag 3. It draws 255 bits for Grumpkin, which has 254.
TEST_P(Poseidons, GrainReproducesIciclesConstants) {
  const std::tuple<const char*, int, const char*> answers[] = {
      {"bn254", 0, "0x2251b37fa0a5bf5f486a32f9ee2caf7fd917a9733836da2ce9f88f65b4d54a1c"},
      {"grumpkin", 255, "0x1ba99cde86ad83fc5d9af34ca4cd329a099fa857479ae87f254b18e9b139df54"},
      {"bw6-761", 0,
       "0x9414d594969d6d550b06871131c34ea05ba1b027f79da867009b36e30ffb34497068ee855f881953d66c6dfca7f670"}};
  for (const auto& [field, bits, digest] : answers) {
    if (const Subject* subject = subject_named(field)) {
      const Recipe recipe = subject->grain({3, 5, 8, 56}, {GrainFlavour::filecoin, bits});
      EXPECT_EQ(subject->permute(ctx(), recipe, {3, 0, 1})[1], mpz_class{digest}) << field;
    }
  }
}

/// On a card, more states than its capped grid has threads.
TEST_P(Poseidons, ManyWideStates) {
  const Subject& subject = *subjects().front();
  const Recipe recipe =
      subject.random_recipe(Form::poseidon, {max_poseidon_width, subject.exponent(), 2, 1}, 8);
  const Numbers few = subject.uniform(7 * max_poseidon_width, 9);
  const Stored input = subject.encode(few);
  const Stored output = subject.oracle.encode(
      subject.oracle.decode(subject.encode(textbook(recipe, subject.oracle.modulus(), few))));
  Stored states;
  Stored expected;
  for (int copy = 0; copy < (on_cuda() ? 10'000 : 100); ++copy) {
    states.insert(states.end(), input.begin(), input.end());
    expected.insert(expected.end(), output.begin(), output.end());
  }
  EXPECT_TRUE(subject.make(ctx(), recipe, {})(ctx(), states) == expected);
}

struct KnownAnswer {
  std::string_view preset;
  const char* first;
  const char* last = nullptr;
};

/// Elements of the permutation of 0, 1, 2 and so on. Plonky3's are from its `default_*_poseidon2_*` functions
/// in 0.8.0. The authors' were computed from the tables in zkhash 0.2.0.
constexpr KnownAnswer known_answers[] = {
    {"poseidon2-babybear", "0x71a73fe7", "0x122bbc33"},
    {"poseidon2-babybear-24", "0x3749b66", "0x2da85081"},
    {"poseidon2-koalabear", "0x4b134812", "0x5eeccb64"},
    {"poseidon2-koalabear-24", "0x2b1fe9b9", "0x6c39c16a"},
    {"poseidon2-mersenne31", "0xb2c803a", "0x1973d6f1"},
    {"poseidon2-mersenne31-24", "0x2040f051", "0x61ff7579"},
    {"poseidon2-goldilocks", "0x20cf04a1b214d14", "0xf415abb924da395b"},
    {"poseidon2-goldilocks-12", "0xf292ab67c0f14b03", "0xaaf4489f1f40166"},
    {"poseidon2-goldilocks-16", "0x6fb63205bdd0b598", "0xf865f6009411eece"},
    {"poseidon2-authors-bn254-3", "0xbb61d24daca55eebcb1929a82650f328134334da98ea4f847f760054f4a3033"},
    {"poseidon2-authors-bls12-381-2", "0x73c46dd530e248a87b61d19e67fa1b4ed30fc3d09f16531fe189fb945a15ce4e"},
    {"poseidon2-authors-bls12-381-3", "0x1b152349b1950b6a8ca75ee4407b6e26ca5cca5650534e56ef3fd45761fbf5f0"},
    {"poseidon2-authors-bls12-381-4", "0x28ff6c4edf9768c08ae26290487e93449cc8bc155fc2fad92a344adceb3ada6d"},
    {"poseidon2-authors-bls12-381-8", "0x638a70e5a395c4473b2545d6cbb088d46587ddc9e1b2cff26d283d7c5557fd44"},
    {"poseidon2-authors-pallas-3", "0x261ecbdfd62c617b82d297705f18c788fc9831b14a6a2b8f61229bef68ce2792"},
    {"poseidon2-authors-vesta-3", "0x1a9b54c7512a914dd778282c44b3513fea7251420b9d95750baae059b2268d7a"},
    {"poseidon2-authors-vesta-4", "0x2b16671a6cd8f344ce34650934b22ba1ee537b8e1cb62072666346018ab5c5d6"},
    {"poseidon2-authors-vesta-8", "0x2a3c93e67833ba445e99ae6876f27bf39e698b9479d16af3e5fc05f53ddc305f"},
    {"poseidon2-authors-goldilocks-8", "0xc5fb1cfe0b4697bb"},
    {"poseidon2-authors-goldilocks-12", "0x1eaef96bdf1c0c1"},
    {"poseidon2-authors-goldilocks-16", "0x85c54702470d9756"},
    {"poseidon2-authors-goldilocks-20", "0x73006638ef74156d"},
    {"poseidon2-authors-babybear-16", "0x35706d52"},
    {"poseidon2-authors-babybear-24", "0x2ed3e23d"},
};

TEST_P(Poseidons, KnownAnswers) {
  for (const auto& subject : subjects()) {
    for (const std::string_view name : subject->presets()) {
      if (!name.starts_with("poseidon2")) continue;
      const KnownAnswer* answer = std::ranges::find(known_answers, name, &KnownAnswer::preset);
      ASSERT_NE(answer, std::end(known_answers)) << name;
      const Recipe recipe = subject->preset(name, 0);
      const Numbers state = subject->permute(ctx(), recipe, counting(recipe.shape.width));
      EXPECT_EQ(state.front(), mpz_class{answer->first}) << name;
      if (answer->last != nullptr) {
        EXPECT_EQ(state.back(), mpz_class{answer->last}) << name;
      }
    }
  }
}

TEST_P(Poseidons, TablesCountAgainstTheBudget) {
  const Subject& subject = *subjects().front();
  const Recipe recipe = subject.random_recipe(Form::poseidon, {9, subject.exponent(), 8, 57}, 1);
  const Context small = context_with({.memory_budget = 4096});
  EXPECT_TRUE(refuses([&] { subject.make(small, recipe, {}); }, "bytes", ErrorCode::out_of_memory));
  EXPECT_EQ(small.memory_in_use(), 0);
}

/// A word field's lanes, and a wide field's products, follow the instruction set.
class PoseidonsOnCpu : public OnInstructionSet {};
INSTANTIATE_TEST_SUITE_P(, PoseidonsOnCpu, testing::Values("portable", "avx2", "avx512", "ifma"),
                         [](const auto& set) { return set.param; });

TEST_P(PoseidonsOnCpu, EveryPoseidonWidth) { check_every_poseidon_width(Context{"cpu"}); }
TEST_P(PoseidonsOnCpu, EveryPoseidon2Width) { check_every_poseidon2_width(Context{"cpu"}); }
TEST_P(PoseidonsOnCpu, PresetsMatchGeneralKernels) { check_presets_against_general_kernels(Context{"cpu"}); }
TEST_P(PoseidonsOnCpu, RareCarries) { check_rare_carries(Context{"cpu"}); }

}  // namespace
}  // namespace verglas::test
