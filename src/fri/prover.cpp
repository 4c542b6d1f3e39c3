#include <span>
#include <string>
#include <type_traits>
#include <utility>

#include "files/system_random.hpp"
#include "fri/answers.hpp"
#include "fri/checks.hpp"
#include "fri/kernels.hpp"
#include "fri/polynomials.hpp"
#include "verglas/fri.hpp"

namespace verglas::fri {
namespace {

using detail::in_stage;
using detail::require;

/// The values of the polynomial at some fold, and their tree.
template <class E, class Digest>
struct Codeword {
  Buffer<E> values;
  MerkleTree<PrimeOf<E>, Digest> tree;
};

template <class E, class Digest>
detail::CommittedPolynomials<E> polynomials_of(const Context& ctx,
                                               const std::vector<Commitment<E, Digest>>& commitments) {
  std::vector<View<const PrimeOf<E>>> arrays;
  for (const auto& commitment : commitments) arrays.push_back(commitment.coefficients().elements());
  return {ctx, commitments.front().coefficients().length(), std::move(arrays)};
}

/// The commit phase. It gives the proof its caps and final polynomial, and returns what the queries open.
template <class E, class Digest>
std::vector<Codeword<E, Digest>> commit_to_folds(const Context& ctx, const Prover<E, Digest>& prover,
                                                 Buffer<E> coefficients, Challenger<PrimeOf<E>>& challenger,
                                                 const StageObserver& stages, Proof<E, Digest>& proof) {
  const Scheme<E, Digest>& scheme = prover.scheme();
  auto coset = detail::coset_of(scheme);
  Buffer<E> values;
  const auto extend = [&] {
    values = Buffer<E>{ctx, coset.size()};
    lde(ctx, prover.domain(), coefficients, values, {.coset = coset.shift});
  };
  in_stage(ctx, stages, "perform final FFT " + std::to_string(coset.size()), [&] {
    if (!scheme.parameters.arity_bits.empty()) extend();
  });

  std::vector<Codeword<E, Digest>> codewords;
  in_stage(ctx, stages, "fold codewords in the commitment phase", [&] {
    for (const int arity_bits : scheme.parameters.arity_bits) {
      if (!codewords.empty()) extend();
      coset = coset.folded(arity_bits);
      const MerkleTree<PrimeOf<E>, Digest> tree{
          ctx, scheme.hasher, rows(values, coset.size()), {.cap_height = scheme.parameters.cap_height}};
      codewords.push_back({std::exchange(values, {}), tree});
      challenger.observe_digests(proof.caps.emplace_back(tree.cap(ctx)), scheme.hasher.digest_size());
      coefficients =
          detail::fold_coefficients(ctx, coefficients, arity_bits, challenger.template challenge<E>());
    }
    proof.final_polynomial = download(ctx, coefficients);
    challenger.observe(proof.final_polynomial);
  });
  return codewords;
}

}  // namespace

template <class E, class Digest>
Prover<E, Digest>::Prover(const Context& ctx, Scheme<E, Digest> scheme)
    : scheme_{std::make_shared<Scheme<E, Digest>>(detail::checked(std::move(scheme)))},
      domain_{ctx, detail::coset_of(*scheme_).size(), scheme_->root} {}

template <class E, class Digest>
const Scheme<E, Digest>& Prover<E, Digest>::scheme() const {
  require(scheme_ != nullptr, "the prover has been moved from");
  return *scheme_;
}

template <class E, class Digest>
Commitment<E, Digest> Prover<E, Digest>::commit(const Context& ctx, Batch<const F> polynomials,
                                                const CommitOptions& options) const {
  const Parameters& parameters = scheme().parameters;
  const Shape shape{polynomials.count(), options.salted};
  const std::size_t length = std::size_t{1} << parameters.degree_bits;
  const std::size_t height = domain_.size();
  detail::check_shape(shape);
  require(polynomials.length() == length, "commit: the polynomials have length ", polynomials.length(),
          " and the scheme's have ", length);

  Buffer<F> coefficients{ctx, shape.count * length};
  Buffer<F> matrix{ctx, detail::leaf_width(parameters, shape) * height};
  if (options.input == Form::evaluations) {
    in_stage(ctx, options.stages, "IFFT",
             [&] { inverse_ntt(ctx, domain_, polynomials, rows(coefficients, shape.count)); });
  } else if (polynomials.layout() == Layout::columns) {
    vec::transpose(ctx, polynomials.elements(), length, coefficients);
  } else {
    vec::add(ctx, polynomials.elements(), F{}, coefficients);  // A copy that reduces.
  }
  in_stage(ctx, options.stages, "FFT + blinding", [&] {
    const View<F> values = matrix.view().first(shape.count * height);
    lde(ctx, domain_, rows(coefficients, shape.count), rows(values, shape.count), {.coset = scheme_->shift});
    if (!shape.salted) return;
    const View<F> salt = matrix.view().slice(values.size(), matrix.size() - values.size());
    detail::SaltKey key{};
    detail::fill_system_random(std::as_writable_bytes(std::span{key.word}));
    detail::fill_salt(ctx, key, salt);
  });
  MerkleTree<F, Digest> tree = in_stage(ctx, options.stages, "build Merkle tree", [&] {
    return MerkleTree<F, Digest>{
        ctx, scheme_->hasher, columns(matrix, height), {.cap_height = parameters.cap_height}};
  });
  return Commitment<E, Digest>{{scheme_, shape, std::move(coefficients), std::move(matrix), std::move(tree)}};
}

template <class E, class Digest>
void Prover<E, Digest>::accept(const Commitments& commitments,
                               const std::vector<Opening<E>>& openings) const {
  std::vector<Shape> shapes;
  for (const Commitment<E, Digest>& commitment : commitments) {
    require(commitment.contents().scheme.get() == &scheme(), "fri: another prover made commitment ",
            shapes.size());
    shapes.push_back(commitment.shape());
  }
  detail::check_openings(detail::coset_of(scheme()), shapes, openings);
}

template <class E, class Digest>
OpenedValues<E> Prover<E, Digest>::evaluate(const Context& ctx, const Commitments& commitments,
                                            const std::vector<Opening<E>>& openings) const {
  accept(commitments, openings);
  detail::Call{ctx, "evaluate"}.require_device(domain_.device(), "the prover");
  return polynomials_of(ctx, commitments).evaluate(openings);
}

template <class E, class Digest>
Proof<E, Digest> Prover<E, Digest>::prove(const Context& ctx, const Commitments& commitments,
                                          const std::vector<Opening<E>>& openings,
                                          const OpenedValues<E>& values, Challenger<F>& challenger,
                                          const ProveOptions<F>& options) const {
  accept(commitments, openings);
  detail::Call{ctx, "prove"}.require_device(domain_.device(), "the prover");
  require(detail::values_fit(openings, values),
          "prove: there must be one value for each polynomial of each opening");
  const Parameters& parameters = scheme_->parameters;

  Challenger<F> transcript = challenger;
  transcript.observe(values);
  const E alpha = transcript.template challenge<E>();
  Buffer<E> remainders{ctx, openings.size()};
  Buffer<E> combined = polynomials_of(ctx, commitments).combine(openings, alpha, remainders, options.stages);
  Proof<E, Digest> proof;
  const auto codewords = commit_to_folds(ctx, *this, std::move(combined), transcript, options.stages, proof);
  detail::check_values(values, alpha, download(ctx, remainders));

  in_stage(ctx, options.stages, "find proof-of-work witness", [&] {
    proof.nonce = options.nonce ? reduced(*options.nonce) : transcript.grind(ctx, parameters.grinding_bits);
    require(transcript.check_work(proof.nonce, parameters.grinding_bits), "prove: the nonce does not give ",
            parameters.grinding_bits, " zero bits");
  });

  detail::Answers answers{ctx};
  for (const Commitment<E, Digest>& commitment : commitments) {
    answers.add(commitment.tree(), columns(commitment.contents().matrix, domain_.size()), 0);
  }
  int folded_bits = 0;
  for (std::size_t i = 0; i < codewords.size(); ++i) {
    folded_bits += parameters.arity_bits[i];
    answers.add(codewords[i].tree, rows(codewords[i].values, domain_.size() >> folded_bits), folded_bits);
  }
  std::vector<std::size_t> indices(static_cast<std::size_t>(parameters.query_count));
  for (std::size_t& index : indices) index = detail::coset_of(*scheme_).index_of(transcript.challenge());
  answers.fetch(indices);
  proof.queries.resize(indices.size());
  for (Query<E, Digest>& query : proof.queries) {
    query.commitments.resize(commitments.size());
    query.folds.resize(codewords.size());
    for (auto& answer : query.commitments) answers.take(answer);
    for (auto& answer : query.folds) answers.take(answer);
  }
  challenger = std::move(transcript);
  return proof;
}

template class Prover<GoldilocksExt2, Goldilocks>;
template class Prover<GoldilocksExt2, std::uint8_t>;

template <class Digest>
Scheme<GoldilocksExt2, Digest> plonky2_scheme(const Context& ctx, const Parameters& parameters) {
  detail::check_parameters(parameters, Goldilocks::two_adicity, Goldilocks::bit_count);
  const std::size_t size = std::size_t{1} << (parameters.degree_bits + parameters.rate_bits);
  return {.parameters = parameters,
          .hasher = {ctx, std::is_same_v<Digest, Goldilocks> ? "poseidon-plonky2" : "keccak-plonky2"},
          .root = root_of_unity<Goldilocks>(size, RootPreset::plonky2),
          .shift = Goldilocks{GoldilocksParams::plonky2_generator}};
}

template <class Digest>
Challenger<Goldilocks> plonky2_challenger(const Context& ctx) {
  constexpr std::size_t rate = 8;
  if constexpr (std::is_same_v<Digest, Goldilocks>) {
    return {Hasher<Goldilocks>{ctx, "poseidon-plonky2"}.permutation(), rate};
  } else {
    return {plonky2_keccak_permutation(ctx), rate};
  }
}

template Scheme<GoldilocksExt2, Goldilocks> plonky2_scheme(const Context&, const Parameters&);
template Scheme<GoldilocksExt2, std::uint8_t> plonky2_scheme(const Context&, const Parameters&);
template Challenger<Goldilocks> plonky2_challenger<Goldilocks>(const Context&);
template Challenger<Goldilocks> plonky2_challenger<std::uint8_t>(const Context&);

}  // namespace verglas::fri
