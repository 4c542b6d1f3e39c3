#include "poseidon/textbook.hpp"

#include <cstddef>

namespace verglas::test {
namespace {

class State {
 public:
  State(const Recipe& recipe, const mpz_class& p, Numbers elements)
      : recipe_{recipe}, p_{p}, x_{std::move(elements)}, width_{x_.size()} {}

  Numbers permuted() && {
    const PoseidonShape& shape = recipe_.shape;
    if (recipe_.form == Recipe::Form::optimised) add_constants(width_);
    if (recipe_.form == Recipe::Form::poseidon2) mix_externally();
    for (int round = 0; round < shape.full_rounds + shape.partial_rounds; ++round) {
      const int partial_round = round - shape.full_rounds / 2;
      const bool partial = partial_round >= 0 && partial_round < shape.partial_rounds;
      const std::size_t sboxes = partial ? 1 : width_;
      if (recipe_.form == Recipe::Form::poseidon) {
        add_constants(width_);
        raise(sboxes);
        mix([&](std::size_t to, std::size_t from) { return recipe_.matrix[to * width_ + from]; });
      } else if (recipe_.form == Recipe::Form::poseidon2) {
        add_constants(sboxes);
        raise(sboxes);
        partial ? mix_internally() : mix_externally();
      } else {
        raise(sboxes);
        if (used_ < recipe_.round_constants.size()) add_constants(sboxes);
        const Numbers& dense = partial_round == -1 ? recipe_.pre_sparse_matrix : recipe_.matrix;
        partial ? mix_sparsely(static_cast<std::size_t>(partial_round))
                : mix([&](std::size_t to, std::size_t from) { return dense[from * width_ + to]; });
      }
    }
    return std::move(x_);
  }

 private:
  void add_constants(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) x_[i] += recipe_.round_constants.at(used_++);
  }

  void raise(std::size_t count) {
    const auto exponent = static_cast<unsigned long>(recipe_.shape.exponent);
    for (std::size_t i = 0; i < count; ++i) {
      mpz_powm_ui(x_[i].get_mpz_t(), x_[i].get_mpz_t(), exponent, p_.get_mpz_t());
    }
  }

  template <class Entry>
  void mix(const Entry& entry) {
    Numbers y(width_);
    for (std::size_t to = 0; to < width_; ++to) {
      for (std::size_t from = 0; from < width_; ++from) y[to] += entry(to, from) * x_[from];
      y[to] %= p_;
    }
    x_ = y;
  }

  void mix_sparsely(std::size_t round) {
    const mpz_class* column = &recipe_.sparse_matrices.at(round * (2 * width_ - 1));
    mix([&](std::size_t to, std::size_t from) {
      return to == 0 ? column[from] : from == 0 ? column[width_ + to - 1] : mpz_class{to == from ? 1 : 0};
    });
  }

  void mix_internally() {
    mix([&](std::size_t to, std::size_t from) { return to == from ? mpz_class{recipe_.matrix[to] + 1} : 1; });
  }

  void mix_externally() {
    constexpr int authors[4][4] = {{5, 7, 1, 3}, {4, 6, 1, 1}, {1, 3, 5, 7}, {1, 1, 4, 6}};
    constexpr int plonky3[4][4] = {{2, 3, 1, 1}, {1, 2, 3, 1}, {1, 1, 2, 3}, {3, 1, 1, 2}};
    const bool by_authors = recipe_.block == Poseidon2Block::authors;
    mix([&](std::size_t to, std::size_t from) {
      if (width_ < 4) return to == from ? 2 : 1;
      const bool doubled = to / 4 == from / 4 && (width_ > 4 || !by_authors);
      return (by_authors ? authors : plonky3)[to % 4][from % 4] * (doubled ? 2 : 1);
    });
  }

  const Recipe& recipe_;
  const mpz_class& p_;
  Numbers x_;
  std::size_t width_;
  std::size_t used_ = 0;
};

}  // namespace

Numbers textbook(const Recipe& recipe, const mpz_class& p, const Numbers& states) {
  Numbers results;
  for (auto first = states.begin(); first != states.end(); first += recipe.shape.width) {
    const Numbers result = State{recipe, p, {first, first + recipe.shape.width}}.permuted();
    results.insert(results.end(), result.begin(), result.end());
  }
  return results;
}

}  // namespace verglas::test
