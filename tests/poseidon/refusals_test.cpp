// Parameters that Poseidon and Poseidon2 must refuse.

#include <limits>
#include <string>

#include "poseidon/subjects.hpp"
#include "support/backends.hpp"

namespace verglas::test {
namespace {

using Form = Recipe::Form;

class PoseidonRefusals : public OnBackend {
 protected:
  testing::AssertionResult is_refused(const Subject& subject, const Recipe& recipe,
                                      std::string_view words) const {
    return refuses([&] { subject.make(ctx(), recipe, {}); }, words) << " over " << subject.oracle.name();
  }
};
VERGLAS_ON_EACH_BACKEND(PoseidonRefusals);

TEST_P(PoseidonRefusals, ExactlyTheExponentsThatGiveNoPermutation) {
  for (const auto& subject : subjects()) {
    for (const Form form : {Form::poseidon, Form::poseidon2}) {
      for (int exponent = 3; exponent < 20; ++exponent) {
        const Recipe recipe = subject->random_recipe(form, {2, exponent, 2, 1}, 1);
        const mpz_class shared = gcd(subject->oracle.modulus() - 1, exponent);
        if (shared == 1) {
          EXPECT_NO_THROW(subject->make(ctx(), recipe, {}));
        } else {
          EXPECT_TRUE(is_refused(*subject, recipe, "as " + shared.get_str() + " divides p - 1"));
        }
      }
    }
  }
}

TEST_P(PoseidonRefusals, Shapes) {
  const Subject& subject = *subjects().front();
  constexpr int huge = std::numeric_limits<int>::max();
  const std::tuple<int PoseidonShape::*, const char*, std::vector<int>> faults[] = {
      {&PoseidonShape::width, "width", {-1, 0, 1, 18, 28, huge}},
      {&PoseidonShape::exponent, "exponent", {-1, 0, 1, 2}},
      {&PoseidonShape::full_rounds, "full_rounds", {-2, 0, 7, 1024, huge - 1}},
      {&PoseidonShape::partial_rounds, "partial_rounds", {-1, 1024, huge}}};
  for (const Form form : {Form::poseidon, Form::optimised, Form::poseidon2}) {
    for (const auto& [member, words, values] : faults) {
      for (const int value : values) {
        Recipe recipe = subject.random_recipe(form, {3, subject.exponent(), 2, 1}, 1);
        recipe.shape.*member = value;
        EXPECT_TRUE(is_refused(subject, recipe, words));
        EXPECT_TRUE(refuses([&] { subject.grain(recipe.shape, {}); }, words));
        EXPECT_TRUE(refuses([&] { subject.grain2(recipe.shape); }, words));
      }
    }
  }
  EXPECT_TRUE(is_refused(subject, subject.random_recipe(Form::poseidon2, {5, 7, 2, 1}, 1), "width"));
  for (const int bits : {-1, 30, 4000}) {
    EXPECT_TRUE(refuses([&] { subject.grain({3, 5, 8, 57}, {.field_bits = bits}); }, "field_bits"));
  }
}

TEST_P(PoseidonRefusals, Lengths) {
  const Subject& subject = *subjects().front();
  const std::tuple<Form, Numbers Recipe::*, const char*> arrays[] = {
      {Form::poseidon, &Recipe::round_constants, "round_constants has"},
      {Form::poseidon, &Recipe::matrix, "mds has"},
      {Form::optimised, &Recipe::round_constants, "round_constants has"},
      {Form::optimised, &Recipe::matrix, "mds has"},
      {Form::optimised, &Recipe::pre_sparse_matrix, "pre_sparse_matrix has"},
      {Form::optimised, &Recipe::sparse_matrices, "sparse_matrices has"},
      {Form::poseidon2, &Recipe::round_constants, "round_constants has"},
      {Form::poseidon2, &Recipe::matrix, "diagonal has"}};
  for (const auto& [form, array, words] : arrays) {
    Recipe recipe = subject.random_recipe(form, {3, subject.exponent(), 2, 1}, 1);
    const std::size_t right = (recipe.*array).size();
    for (const std::size_t length : {right + 1, right - 1, std::size_t{0}}) {
      (recipe.*array).resize(length);
      EXPECT_TRUE(is_refused(subject, recipe, words));
    }
  }
}

TEST_P(PoseidonRefusals, SingularMatrices) {
  for (const auto& subject : subjects()) {
    for (const PoseidonShape& shape :
         {PoseidonShape{3, subject->exponent(), 2, 0}, {3, subject->exponent(), 2, 5}}) {
      Recipe recipe = subject->random_recipe(Form::poseidon, shape, 1);
      for (const Numbers& matrix : {Numbers{1, 2, 3, 4, 5, 6, 7, 8, 9}, Numbers(9)}) {
        recipe.matrix = matrix;
        EXPECT_TRUE(is_refused(*subject, recipe, "singular"));
      }
      recipe = subject->random_recipe(Form::poseidon2, shape, 1);
      for (const Numbers& diagonal : {Numbers{0, 0, 1}, Numbers{-3, -3, -3}}) {
        recipe.matrix = diagonal;
        EXPECT_TRUE(is_refused(*subject, recipe, "singular"));
      }
    }
  }
}

TEST_P(PoseidonRefusals, Presets) {
  for (const auto& subject : subjects()) {
    const auto hashing = [&](std::string_view name, int inputs) {
      return [&, name, inputs] { subject->hash(ctx(), name, inputs, {1, 2}); };
    };
    const std::string& field = subject->oracle.name();
    const auto names = subject->presets();
    EXPECT_TRUE(refuses(hashing("rescue", 0), names.empty() ? "no presets" : names.back()));
    for (const int inputs : {-1, 17}) {
      EXPECT_TRUE(refuses(hashing("poseidon-circom", inputs), field == "bn254" ? "1 to 16" : "over bn254"));
    }
    EXPECT_TRUE(
        refuses(hashing("poseidon-filecoin", 3), field == "bls12-381" ? "8 or 11" : "over bls12-381"));
  }
}

}  // namespace
}  // namespace verglas::test
