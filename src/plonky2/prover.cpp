// The protocol: commitments, the transcript and the openings, around the algebra of plonk.hpp.

#include <algorithm>
#include <cstring>
#include <utility>

#include "plonky2/plonk.hpp"
#include "plonky2/proof_bytes.hpp"
#include "runtime/residence.hpp"
#include "verglas/fri.hpp"
#include "verglas/plonky2.hpp"

namespace verglas {
namespace detail {

using F = Goldilocks;
using E = GoldilocksExt2;

class Plonky2Engine {
 public:
  Plonky2Engine() = default;
  Plonky2Engine(const Plonky2Engine&) = delete;
  Plonky2Engine& operator=(const Plonky2Engine&) = delete;
  virtual ~Plonky2Engine() = default;

  virtual std::vector<std::uint8_t> prove(const Context& ctx, View<const F> witness,
                                          std::span<const F> public_inputs,
                                          const plonky2::ProveOptions& options) const = 0;
};

namespace {

/// The commitments, in the order of a proof's queries.
enum Oracle : std::size_t { preprocessed, wires, running, quotients };

template <class Digest>
class EngineWith final : public Plonky2Engine {
 public:
  EngineWith(const Context& ctx, plonky2::Circuit circuit, CircuitLayout layout,
             Batch<const F> constants_sigmas)
      : fri_{ctx, fri::plonky2_scheme<Digest>(ctx, circuit.fri)},
        preprocessed_{fri_.commit(ctx, constants_sigmas, {.input = Form::coefficients})},
        plonk_{ctx,           std::move(circuit),  std::move(layout),
               fri_.domain(), fri_.scheme().shift, preprocessed_.coefficients()},
        inner_hasher_{ctx, "poseidon-plonky2"},
        start_{fri::plonky2_challenger<Digest>(ctx)} {
    require(ProofBytes{}.add(preprocessed_.cap(ctx)).take() == plonk_.circuit.constants_sigmas_cap,
            "plonky2: the constants and sigmas do not give the circuit's cap");
    observe_circuit();
  }

  std::vector<std::uint8_t> prove(const Context& ctx, View<const F> witness, std::span<const F> given_inputs,
                                  const plonky2::ProveOptions& options) const override {
    const plonky2::Circuit& circuit = plonk_.circuit;
    const CircuitLayout& layout = plonk_.layout;
    Call{ctx, "prove"}.require_device(plonk_.domain.device(), "the prover");
    require(witness.size() == circuit.wire_count * layout.rows, "prove: the witness has ", witness.size(),
            " values, and the circuit has ", circuit.wire_count, " wires of ", layout.rows);
    require(given_inputs.size() == circuit.public_input_count, "prove: there are ", given_inputs.size(),
            " public inputs, and the circuit has ", circuit.public_input_count);
    const auto stage = [&](std::string_view name, const auto& work) {
      return in_stage(ctx, options.stages, name, work);
    };

    std::vector<F> public_inputs;
    for (const F& input : given_inputs) public_inputs.push_back(input.reduced());
    std::array<F, 4> inputs_hash{};
    std::ranges::copy(inner_hasher_.hash(public_inputs), inputs_hash.begin());
    fri::Challenger<F> challenger = start_;
    challenger.observe(inputs_hash);

    ProofBytes proof;
    typename fri::Prover<E, Digest>::Commitments commitments{preprocessed_};
    const auto commit = [&](std::string_view name, Batch<const F> polynomials, Form form) {
      const std::vector<Digest> cap = stage(name, [&] {
        return commitments
            .emplace_back(fri_.commit(ctx, polynomials, {form, circuit.zero_knowledge, options.stages}))
            .cap(ctx);
      });
      challenger.observe_digests(cap, digest_size());
      proof.add(cap);
    };

    Buffer<F> values;
    if (witness.stride() != 1 || !is_resident(ctx, witness)) {
      witness = values = stage("upload the witness", [&] { return upload(ctx, witness); });
    }
    PlonkProof plonk{ctx, plonk_, witness, inputs_hash, options.stages};
    stage("check the gates", [&] { plonk.check_gates(); });
    commit("compute wires commitment", rows(witness, circuit.wire_count), Form::evaluations);

    values = stage("compute partial products",
                   [&] { return plonk.running_polynomials(challenger.challenges(plonk.challenge_count())); });
    commit(
        "commit to partial products, Z's and, if any, lookup polynomials",
        rows(values.view().first(layout.running_polynomials() * layout.rows), layout.running_polynomials()),
        Form::evaluations);

    values = stage("compute quotient polys", [&] {
      return plonk.quotients(
          {commitments[preprocessed].values(), commitments[wires].values(), commitments[running].values()},
          challenger.challenges(layout.challenges));
    });
    values = stage("split up quotient polys", [&] { return trimmed(ctx, std::move(values)); });
    commit("commit to quotient polys", rows(values, values.size() / layout.rows), Form::coefficients);
    values = {};

    const std::vector<fri::Opening<E>> openings = openings_at(challenger.template challenge<E>());
    const fri::OpenedValues<E> opened = stage("construct the opening set, including lookups",
                                              [&] { return fri_.evaluate(ctx, commitments, openings); });
    add_opening_set(opened, proof);
    proof.add(stage("compute opening proofs",
                    [&] {
                      return fri_.prove(ctx, commitments, openings, opened, challenger,
                                        {options.nonce, options.stages});
                    }),
              digest_size());
    return proof.add(std::array{std::uint64_t{public_inputs.size()}}).add(public_inputs).take();
  }

 private:
  std::size_t digest_size() const { return fri_.scheme().hasher.digest_size(); }

  /// FriParams::observe, and the circuit's digest.
  void observe_circuit() {
    const plonky2::Circuit& circuit = plonk_.circuit;
    const fri::Parameters& parameters = circuit.fri;
    start_.observe(
        std::array{F{parameters.rate_bits}, F{parameters.cap_height}, F{parameters.grinding_bits}});
    start_.observe(circuit.reduction_strategy);
    start_.observe(
        std::array{F{parameters.query_count}, F{circuit.zero_knowledge ? 1 : 0}, F{parameters.degree_bits}});
    for (const int bits : parameters.arity_bits) start_.observe(F{bits});

    std::vector<Digest> digest(digest_size());
    require(circuit.digest.size() == std::span{digest}.size_bytes(), "plonky2: the circuit's digest has ",
            circuit.digest.size(), " bytes, not ", std::span{digest}.size_bytes());
    std::memcpy(static_cast<void*>(digest.data()), circuit.digest.data(), circuit.digest.size());
    start_.observe_digests(digest, digest.size());
  }

  /// Each quotient without the zeros that bring it to a power of two.
  Buffer<F> trimmed(const Context& ctx, Buffer<F> padded) const {
    const std::size_t count = plonk_.layout.challenges;
    const std::size_t length = plonk_.circuit.quotient_degree_factor * plonk_.layout.rows;
    if (padded.size() == count * length) return padded;
    Buffer<F> result{ctx, count * length};
    for (std::size_t i = 0; i < count; ++i)
      verglas::copy(ctx, rows(padded, count)[i].first(length), rows(result, count)[i]);
    return result;
  }

  std::vector<fri::Opening<E>> openings_at(const E& zeta) const {
    const CircuitLayout& layout = plonk_.layout;
    require(power(zeta, layout.rows) != E::one(), "prove: the opening point fell in the subgroup");
    const fri::Range lookups{running, layout.first_lookup(0), layout.challenges * layout.lookup_polynomials};
    return {{zeta,
             {{preprocessed, 0, preprocessed_.shape().count},
              {wires, 0, plonk_.circuit.wire_count},
              {running, 0, lookups.first},
              {quotients, 0, layout.challenges * plonk_.circuit.quotient_degree_factor},
              lookups}},
            {zeta * root_of_unity<F>(layout.rows, RootPreset::plonky2),
             {{running, 0, layout.challenges}, lookups}}};
  }

  /// An OpeningSet is written in another order than it is opened in.
  void add_opening_set(const fri::OpenedValues<E>& opened, ProofBytes& proof) const {
    const CircuitLayout& layout = plonk_.layout;
    const std::span here{opened[0]};
    const std::span next{opened[1]};
    const std::size_t through_zs =
        preprocessed_.shape().count + plonk_.circuit.wire_count + layout.challenges;
    const std::size_t lookups = next.size() - layout.challenges;
    proof.add(here.first(through_zs)).add(next.first(layout.challenges));
    proof.add(here.last(lookups)).add(next.last(lookups));
    proof.add(here.subspan(through_zs, here.size() - through_zs - lookups));
  }

  fri::Prover<E, Digest> fri_;
  fri::Commitment<E, Digest> preprocessed_;
  PlonkCircuit plonk_;
  Hasher<F> inner_hasher_;
  fri::Challenger<F> start_;  ///< It has observed all that every proof shares.
};

template <class Digest>
std::shared_ptr<const Plonky2Engine> make_engine(const Context& ctx, plonky2::Circuit circuit,
                                                 View<const F> constants_sigmas) {
  CircuitLayout layout{circuit, constants_sigmas.size()};
  const Batch<const F> polynomials = rows(constants_sigmas, constants_sigmas.size() / layout.rows);
  return std::make_shared<EngineWith<Digest>>(ctx, std::move(circuit), std::move(layout), polynomials);
}

}  // namespace
}  // namespace detail

namespace plonky2 {

Prover::Prover(const Context& ctx, Circuit circuit, View<const Goldilocks> constants_sigmas) {
  const auto make =
      circuit.hash == Hash::poseidon ? detail::make_engine<Goldilocks> : detail::make_engine<std::uint8_t>;
  engine_ = make(ctx, std::move(circuit), constants_sigmas);
}

std::vector<std::uint8_t> Prover::prove(const Context& ctx, View<const Goldilocks> witness,
                                        std::span<const Goldilocks> public_inputs,
                                        const ProveOptions& options) const {
  detail::require(engine_ != nullptr, "the prover has been moved from");
  return engine_->prove(ctx, witness, public_inputs, options);
}

}  // namespace plonky2
}  // namespace verglas
