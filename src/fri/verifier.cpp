#include <numeric>
#include <span>
#include <utility>

#include "fri/checks.hpp"
#include "verglas/fri.hpp"

namespace verglas::fri {
namespace {

template <class T, class F, class Digest>
bool leads_to_cap(const MerkleVerifier<F, Digest>& tree, const std::vector<Digest>& cap, std::size_t index,
                  const Answer<T, Digest>& answer) {
  MerkleOpening<F, Digest> opening{index, {}, answer.siblings};
  opening.rows.resize(1);
  for (const T& element : answer.leaf) {
    for (int i = 0; i < degree_of<T>; ++i) opening.rows[0].push_back(coefficient(element, i));
  }
  return tree.verify(cap, opening);
}

/// The value at x of the polynomial that the prover combined, from the committed leaves there.
template <class E, class Digest>
E combined_value(const std::vector<Opening<E>>& openings, const OpenedValues<E>& values, const E& alpha,
                 const Query<E, Digest>& query, const PrimeOf<E>& x) {
  E total{};
  E weight = E::one();
  for (std::size_t i = openings.size(); i-- > 0;) {
    E differences{};
    auto value = values[i].begin();
    for (const Range& range : openings[i].polynomials) {
      const std::span leaf{query.commitments[range.commitment].leaf};
      for (const PrimeOf<E>& committed : leaf.subspan(range.first, range.count)) {
        differences += weight * (embed<E>(committed) - *value++);
        weight *= alpha;
      }
    }
    total += differences / (embed<E>(x) - openings[i].point);
  }
  return total;
}

/// The folded polynomial's value at point `leaf` of the folded coset, from the values at that point's roots.
/// A fold by beta is folds in two by beta, beta^2 and so on: (p(x) + p(-x) + beta (p(x) - p(-x)) / x) / 2.
template <class E, class F>
E folded_value(std::vector<E> values, std::size_t leaf, detail::Coset<F> inverses, E beta) {
  const F scale = F{values.size()}.inverse();
  for (std::size_t count = values.size(); count > 1; count /= 2) {
    for (std::size_t i = 0; i < count; i += 2) {
      values[i / 2] =
          values[i] + values[i + 1] + beta * (values[i] - values[i + 1]) * inverses[leaf * count + i];
    }
    inverses = inverses.folded(1);
    beta = beta.squared();
  }
  return values[0] * scale;
}

}  // namespace

template <class E, class Digest>
Verifier<E, Digest>::Verifier(Scheme<E, Digest> scheme, std::vector<Shape> shapes)
    : scheme_{detail::checked(std::move(scheme))}, shapes_{std::move(shapes)} {
  const Parameters& parameters = scheme_.parameters;
  std::size_t height = detail::coset_of(scheme_).size();
  const auto add_tree = [&](std::size_t width) {
    trees_.push_back({scheme_.hasher, {{height, width}}, {.cap_height = parameters.cap_height}});
  };
  for (const Shape& shape : shapes_) {
    detail::check_shape(shape);
    add_tree(detail::leaf_width(parameters, shape));
  }
  for (const int arity_bits : parameters.arity_bits) {
    height >>= arity_bits;
    add_tree(std::size_t{degree_of<E>} << arity_bits);
  }
}

template <class E, class Digest>
bool Verifier<E, Digest>::verify(const std::vector<std::vector<Digest>>& caps,
                                 const std::vector<Opening<E>>& openings, const OpenedValues<E>& values,
                                 const Proof<E, Digest>& proof, Challenger<F>& challenger) const {
  const Parameters& parameters = scheme_.parameters;
  const std::vector<int>& arity_bits = parameters.arity_bits;
  const detail::Coset<F> coset = detail::coset_of(scheme_);
  detail::check_openings(coset, shapes_, openings);
  const detail::Coset<F> last = coset.folded(std::reduce(arity_bits.begin(), arity_bits.end()));
  if (caps.size() != shapes_.size() || !detail::values_fit(openings, values) ||
      proof.caps.size() != arity_bits.size() || std::ssize(proof.queries) != parameters.query_count ||
      proof.final_polynomial.size() != last.size() >> parameters.rate_bits) {
    return false;
  }

  challenger.observe(values);
  const E alpha = challenger.template challenge<E>();
  std::vector<E> betas;
  for (const std::vector<Digest>& cap : proof.caps) {
    if (cap.size() != scheme_.hasher.digest_size() << parameters.cap_height) return false;
    challenger.observe_digests(cap, scheme_.hasher.digest_size());
    betas.push_back(challenger.template challenge<E>());
  }
  challenger.observe(proof.final_polynomial);
  if (!challenger.check_work(proof.nonce, parameters.grinding_bits)) return false;

  // A leaf that leads to its cap has the length of its tree's leaves, so each is checked before it is read.
  const auto holds = [&](const Query<E, Digest>& query, std::size_t index) {
    if (query.commitments.size() != caps.size() || query.folds.size() != betas.size()) return false;
    for (std::size_t i = 0; i < caps.size(); ++i) {
      if (!leads_to_cap(trees_[i], caps[i], index, query.commitments[i])) return false;
    }
    E value = combined_value(openings, values, alpha, query, coset[index]);
    detail::Coset<F> inverses = coset.inverses();
    for (std::size_t i = 0; i < betas.size(); ++i) {
      const Answer<E, Digest>& answer = query.folds[i];
      const std::size_t leaf = index >> arity_bits[i];
      if (!leads_to_cap(trees_[caps.size() + i], proof.caps[i], leaf, answer)) return false;
      if (answer.leaf[index % answer.leaf.size()] != value) return false;
      value = folded_value(answer.leaf, leaf, inverses, betas[i]);
      inverses = inverses.folded(arity_bits[i]);
      index = leaf;
    }
    return value == detail::horner<E>(proof.final_polynomial, embed<E>(last[index]));
  };
  for (const Query<E, Digest>& query : proof.queries) {
    if (!holds(query, coset.index_of(challenger.challenge()))) return false;
  }
  return true;
}

template class Verifier<GoldilocksExt2, Goldilocks>;
template class Verifier<GoldilocksExt2, std::uint8_t>;

}  // namespace verglas::fri
