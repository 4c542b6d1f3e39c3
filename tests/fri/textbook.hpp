// FRI as its definition reads, one element at a time, with ways to cheat.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "verglas/fri.hpp"

namespace verglas::test {

using F = Goldilocks;
using E = GoldilocksExt2;
using Polynomials = std::vector<std::vector<F>>;

/// A duplex sponge with a queue on each side.
class TextbookChallenger {
 public:
  explicit TextbookChallenger(Permutation<F> permutation) : permutation_{std::move(permutation)} {}

  void observe(F element) {
    outputs_.clear();
    inputs_.push_back(element);
    if (inputs_.size() == rate) duplex();
  }

  void observe(const std::vector<E>& elements) {
    for (const E& element : elements) {
      observe(element.c0);
      observe(element.c1);
    }
  }

  void observe_cap(const std::vector<F>& cap) {
    for (const F element : cap) observe(element);
  }

  /// A digest of 25 bytes is numbers of 7, 7, 7 and 4.
  void observe_cap(const std::vector<std::uint8_t>& cap) {
    for (std::size_t at = 0; at < cap.size();) {
      for (const std::size_t length : {7U, 7U, 7U, 4U}) {
        F number{};
        for (std::size_t i = length; i > 0; --i) number = number * F{256} + F{cap[at + i - 1]};
        observe(number);
        at += length;
      }
    }
  }

  F challenge() {
    if (!inputs_.empty() || outputs_.empty()) duplex();
    const F last = outputs_.back();
    outputs_.pop_back();
    return last;
  }

  E extension_challenge() { return {challenge(), challenge()}; }

 private:
  static constexpr std::size_t rate = 8;

  void duplex() {
    for (std::size_t i = 0; i < inputs_.size(); ++i) state_[i] = inputs_[i];
    inputs_.clear();
    permutation_(state_);
    outputs_.assign(state_.begin(), state_.begin() + rate);
  }

  Permutation<F> permutation_;
  std::vector<F> state_ = std::vector<F>(12);
  std::vector<F> inputs_;
  std::vector<F> outputs_;
};

template <class C, class X>
X value_at(const std::vector<C>& coefficients, const X& x) {
  X value{};
  X monomial = X::one();
  for (const C& coefficient : coefficients) {
    value += monomial * coefficient;
    monomial *= x;
  }
  return value;
}

/// shift * root^i, in bit-reversed order.
inline std::vector<F> points_of(F shift, F root) {
  if (root == F::one()) return {shift};
  std::vector<F> points = points_of(shift, root.squared());
  for (const F point : points_of(shift * root, root.squared())) points.push_back(point);
  return points;
}

struct Cheat {
  std::optional<std::size_t> wrong_beta_at = std::nullopt;
  bool lazy = false;  ///< Takes the least nonce that does not prove the work.
};

template <class Digest>
class TextbookProver {
 public:
  /// Polynomials may have more coefficients than the scheme allows.
  TextbookProver(fri::Scheme<E, Digest> scheme, std::vector<Polynomials> commitments)
      : scheme_{std::move(scheme)}, commitments_{std::move(commitments)} {
    const std::vector<F> points = points_of(scheme_.shift, scheme_.root);
    for (const Polynomials& polynomials : commitments_) {
      std::vector<F> matrix;
      for (const F x : points) {
        for (const std::vector<F>& polynomial : polynomials) matrix.push_back(value_at(polynomial, x));
      }
      trees_.push_back(tree_of(std::move(matrix), points.size()));
    }
  }

  std::vector<std::vector<Digest>> caps() const {
    std::vector<std::vector<Digest>> caps;
    for (const Tree& tree : trees_) caps.push_back(tree.digests.cap(ctx_));
    return caps;
  }

  fri::OpenedValues<E> evaluate(const std::vector<fri::Opening<E>>& openings) const {
    fri::OpenedValues<E> values;
    for (const fri::Opening<E>& opening : openings) {
      values.emplace_back();
      for (const auto& polynomial : opened(opening))
        values.back().push_back(value_at(polynomial, opening.point));
    }
    return values;
  }

  fri::Proof<E, Digest> prove(const std::vector<fri::Opening<E>>& openings,
                              const fri::OpenedValues<E>& values, TextbookChallenger& challenger,
                              const Cheat& cheat = {}) const {
    const fri::Parameters& parameters = scheme_.parameters;
    for (const std::vector<E>& some : values) challenger.observe(some);
    std::vector<E> polynomial = combined(openings, challenger.extension_challenge());

    fri::Proof<E, Digest> proof;
    std::vector<Tree> folds;
    std::uint64_t exponent = 1;
    for (const int bits : parameters.arity_bits) {
      const std::size_t arity = std::size_t{1} << bits;
      std::vector<F> codeword;
      for (const F x : points_of(power(scheme_.shift, exponent), power(scheme_.root, exponent))) {
        const E value = value_at(polynomial, embed<E>(x));
        codeword.insert(codeword.end(), {value.c0, value.c1});
      }
      folds.push_back(tree_of(codeword, codeword.size() / 2 / arity));
      challenger.observe_cap(proof.caps.emplace_back(folds.back().digests.cap(ctx_)));
      const E beta =
          challenger.extension_challenge() + embed<E>(F{cheat.wrong_beta_at == folds.size() - 1 ? 1 : 0});
      std::vector<E> folded(polynomial.size() / arity);
      for (std::size_t i = 0; i < polynomial.size(); ++i)
        folded[i / arity] += polynomial[i] * power(beta, i % arity);
      polynomial = folded;
      exponent *= arity;
    }
    polynomial.resize((std::size_t{1} << parameters.degree_bits) / exponent);
    challenger.observe(proof.final_polynomial = polynomial);

    const auto works = [&](TextbookChallenger& trial) {
      trial.observe(proof.nonce);
      return trial.challenge().stored() <= UINT64_MAX >> parameters.grinding_bits;
    };
    for (TextbookChallenger trial = challenger; works(trial) == cheat.lazy; trial = challenger)
      proof.nonce += F::one();
    works(challenger);

    for (int i = 0; i < parameters.query_count; ++i) {
      proof.queries.push_back(
          answered(challenger.challenge().stored() % trees_[0].digests.leaf_count(), folds));
    }
    return proof;
  }

 private:
  struct Tree {
    MerkleTree<F, Digest> digests;
    std::vector<F> leaves;
  };

  Tree tree_of(std::vector<F> leaves, std::size_t height) const {
    return {{ctx_, scheme_.hasher, rows(leaves, height), {.cap_height = scheme_.parameters.cap_height}},
            std::move(leaves)};
  }

  fri::Answer<F, Digest> answer(const Tree& tree, std::size_t index) const {
    const auto opening =
        tree.digests.open(ctx_, rows(tree.leaves, tree.digests.leaf_count()), {&index, 1})[0];
    return {opening.rows[0], opening.siblings};
  }

  fri::Query<E, Digest> answered(std::size_t index, const std::vector<Tree>& folds) const {
    fri::Query<E, Digest> query;
    for (const Tree& tree : trees_) query.commitments.push_back(answer(tree, index));
    for (std::size_t i = 0; i < folds.size(); ++i) {
      index >>= scheme_.parameters.arity_bits[i];
      const auto [leaf, siblings] = answer(folds[i], index);
      query.folds.push_back({{}, siblings});
      for (std::size_t j = 0; j < leaf.size(); j += 2)
        query.folds.back().leaf.push_back({leaf[j], leaf[j + 1]});
    }
    return query;
  }

  Polynomials opened(const fri::Opening<E>& opening) const {
    Polynomials polynomials;
    for (const fri::Range& range : opening.polynomials) {
      for (std::size_t i = 0; i < range.count; ++i)
        polynomials.push_back(commitments_[range.commitment][range.first + i]);
    }
    return polynomials;
  }

  std::vector<E> combined(const std::vector<fri::Opening<E>>& openings, const E& alpha) const {
    std::vector<E> total(commitments_[0][0].size());
    for (const fri::Opening<E>& opening : openings) {
      const Polynomials polynomials = opened(opening);
      for (E& coefficient : total) coefficient *= power(alpha, polynomials.size());
      E weight = E::one();
      for (const std::vector<F>& polynomial : polynomials) {
        E carry{};
        for (std::size_t i = polynomial.size() - 1; i > 0; --i) {
          carry = carry * opening.point + embed<E>(polynomial[i]);
          total[i - 1] += weight * carry;
        }
        weight *= alpha;
      }
    }
    return total;
  }

  Context ctx_{"cpu"};
  fri::Scheme<E, Digest> scheme_;
  std::vector<Polynomials> commitments_;
  std::vector<Tree> trees_;
};

}  // namespace verglas::test
