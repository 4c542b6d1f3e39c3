#include "poseidon/subjects.hpp"

#include <cstring>

#include "verglas/build.hpp"

namespace verglas::test {
namespace {

template <class To, class From>
std::vector<To> same_bytes(const std::vector<From>& from) {
  std::vector<To> to(from.size() * sizeof(From) / sizeof(To));
  if (!from.empty()) std::memcpy(static_cast<void*>(to.data()), from.data(), from.size() * sizeof(From));
  return to;
}

Numbers numbers_of(const Elements& elements) {
  Numbers numbers;
  for (const Element& element : elements) numbers.push_back(element.coefficients[0]);
  return numbers;
}

template <class F>
class SubjectOver final : public Subject {
 public:
  SubjectOver() : Subject{FieldOracle::of<F>()} {}

  Permuter make(const Context& ctx, const Recipe& recipe,
                const detail::PoseidonOverrides& overrides) const override {
    return [permutation = build(ctx, recipe, overrides)](const Context& on, const Stored& stored) {
      std::vector<F> states = same_bytes<F>(stored);
      verglas::permute(on, permutation, rows(states, states.size() / permutation.width()));
      return same_bytes<std::byte>(states);
    };
  }

  Recipe grain(const PoseidonShape& shape, const GrainOptions& options) const override {
    return erased(grain_poseidon<F>(shape, options));
  }

  Numbers grain2(const PoseidonShape& shape) const override {
    return erased(grain_poseidon2_constants<F>(shape));
  }
  std::vector<std::string_view> presets() const override { return sponge_presets<F>(); }

  Recipe preset(std::string_view name, int inputs) const override {
    if (!name.starts_with("poseidon2")) return erased(poseidon_preset<F>(name, inputs));
    const auto [shape, block, constants, diagonal] = poseidon2_preset<F>(name);
    return {Recipe::Form::poseidon2, shape, erased(constants), erased(diagonal), block};
  }

  Numbers hash(const Context& ctx, std::string_view name, int inputs, const Numbers& message) const override {
    const Hasher<F> hasher{ctx, name, inputs};
    const std::vector<F> elements = typed(message);
    std::vector<F> digest(hasher.digest_size());
    verglas::hash(ctx, hasher, rows(elements, 1), digest);
    return erased(digest);
  }

 private:
  std::vector<F> typed(const Numbers& numbers) const { return same_bytes<F>(encode(numbers)); }
  Numbers erased(const std::vector<F>& elements) const { return decode(same_bytes<std::byte>(elements)); }

  Recipe erased(const PoseidonParameters<F>& parameters) const {
    return {Recipe::Form::poseidon, parameters.shape, erased(parameters.round_constants),
            erased(parameters.mds)};
  }

  Permutation<F> build(const Context& ctx, const Recipe& r,
                       const detail::PoseidonOverrides& overrides) const {
    const std::vector<F> constants = typed(r.round_constants);
    const std::vector<F> matrix = typed(r.matrix);
    if (r.form == Recipe::Form::poseidon) {
      return detail::Poseidon<F>::make(ctx, {r.shape, constants, matrix}, overrides);
    }
    if (r.form == Recipe::Form::poseidon2) {
      return detail::Poseidon2<F>::make(ctx, {r.shape, r.block, constants, matrix}, overrides);
    }
    return unchecked_poseidon_from_optimised<F>(
        ctx, {r.shape, constants, matrix, typed(r.pre_sparse_matrix), typed(r.sparse_matrices)});
  }
};

}  // namespace

Stored Subject::encode(const Numbers& numbers) const {
  Elements elements;
  for (const mpz_class& number : numbers) elements.push_back(oracle.from(number));
  return oracle.encode(elements, StoredWords::unreduced);
}

Numbers Subject::decode(const Stored& stored) const { return numbers_of(oracle.decode(stored)); }

Numbers Subject::permute(const Context& ctx, const Recipe& recipe, const Numbers& states,
                         const detail::PoseidonOverrides& overrides) const {
  return decode(make(ctx, recipe, overrides)(ctx, encode(states)));
}

Numbers Subject::uniform(int count, std::uint64_t seed) const {
  return numbers_of(oracle.uniform(static_cast<std::size_t>(count), seed));
}

Numbers Subject::hostile(int count, std::uint64_t seed) const {
  return numbers_of(oracle.hostile(static_cast<std::size_t>(count), seed));
}

int Subject::exponent(int first) const {
  while (gcd(oracle.modulus() - 1, first) != 1) ++first;
  return first;
}

Recipe Subject::random_recipe(Recipe::Form form, const PoseidonShape& shape, std::uint64_t seed) const {
  const int width = shape.width;
  const int each_partial = form == Recipe::Form::poseidon ? width : 1;
  Recipe recipe{form, shape, hostile(shape.full_rounds * width + shape.partial_rounds * each_partial, seed),
                uniform(form == Recipe::Form::poseidon2 ? width : width * width, seed + 1)};
  if (form == Recipe::Form::optimised) {
    recipe.pre_sparse_matrix = uniform(width * width, seed + 2);
    recipe.sparse_matrices = uniform(shape.partial_rounds * (2 * width - 1), seed + 3);
  }
  return recipe;
}

const std::vector<std::unique_ptr<const Subject>>& subjects() {
  static const auto all = [] {
    std::vector<std::unique_ptr<const Subject>> list;
    PrimeFields::for_each([&]<class F>() { list.emplace_back(new SubjectOver<F>); });
    return list;
  }();
  return all;
}

const Subject* subject_named(std::string_view field) {
  for (const auto& subject : subjects()) {
    if (subject->oracle.name() == field) return subject.get();
  }
  return nullptr;
}

Numbers counting(int count) {
  Numbers numbers;
  for (int i = 0; i < count; ++i) numbers.emplace_back(i);
  return numbers;
}

Numbers states_with_rare_carries(const Recipe& recipe, const mpz_class& p) {
  const auto width = static_cast<std::size_t>(recipe.shape.width);
  Numbers states;
  for (std::size_t k = 0; k < 16 * width; ++k) {
    states.emplace_back(((mpz_class{1} << k) + p - recipe.round_constants[k % width]) % p);
  }
  return states;
}

}  // namespace verglas::test
