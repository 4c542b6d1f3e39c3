// One proof. The witness goes up once; its four sums then run on two more streams, beside the quotient's
// work.
#pragma once

#include <bit>
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "files/mapped_file.hpp"
#include "files/naming.hpp"
#include "files/system_random.hpp"
#include "groth16/proving_key.hpp"
#include "msm/density.hpp"
#include "verglas/runtime/detail/call.hpp"

namespace verglas {
namespace detail {

template <class C>
class Groth16Proving {
  using Fr = typename C::Fr;
  using Integer = typename Fr::Integer;
  using G1 = typename C::G1;
  using G2 = typename C::G2;

 public:
  Groth16Proving(const Context& ctx, const ProvingKey<C>& key, const StageObserver& stages)
      : ctx_{ctx}, home_{key.host.value_or(ctx)}, key_{key}, stages_{stages} {}

  groth16::ProofWithInputs<C> prove(const Scalars<Fr>& witness) {
    std::vector<Fr> inputs = public_inputs(witness);
    stage("upload", [&] { upload_witness(witness); });
    // The streams are as good as one to the CPU, to an observer, and for arrays on the host.
    const bool overlaps = !stages_ && !key_.host && ctx_.device().backend == Backend::cuda;
    const Context g2_stream = overlaps ? ctx_.fork() : ctx_;
    const Context g1_stream = overlaps ? ctx_.fork() : ctx_;
    Buffer<Affine<G1>> g1_sums{ctx_, 4};
    Buffer<Affine<G2>> g2_sum{ctx_, 1};
    g2_stream.wait_for(ctx_);
    g1_stream.wait_for(ctx_);

    const auto sum = [&](std::size_t which) { return g1_sums.view().slice(which, 1); };
    const View<const Fr> for_a = key_.in_a.all ? signals_ : of_a_;
    const View<const Fr> for_b = key_.in_b.all ? signals_ : of_b_;
    const View<const Fr> for_c = signals_.view().slice(inputs.size() + 1, key_.c.size());
    stage("MSM B2", [&] { key_.b_g2.sum(g2_stream, for_b, g2_sum, sparsity_); });
    Buffer<Fr> rows = stage("sparse products", [&] { return row_values(); });
    const View<Fr> quotient = stage("NTTs", [&] { return on_odd_points(rows); });
    stage("MSM H", [&] { key_.h.sum(ctx_, quotient, sum(h)); });
    stage("MSM A", [&] { key_.a.sum(g1_stream, for_a, sum(a), sparsity_); });
    stage("MSM B1", [&] { key_.b_g1.sum(g1_stream, for_b, sum(b), sparsity_); });
    stage("MSM C", [&] { key_.c.sum(g1_stream, for_c, sum(c), sparsity_); });
    ctx_.wait_for(g2_stream);
    ctx_.wait_for(g1_stream);
    return {stage("blinding", [&] { return blinded(g1_sums, g2_sum); }), std::move(inputs)};
  }

 private:
  enum Sum : std::size_t { a, b, c, h };

  template <class Work>
  auto stage(const char* name, const Work& work) const {
    return in_stage(ctx_, stages_, name, work);
  }

  std::vector<Fr> public_inputs(const Scalars<Fr>& witness) const {
    const Batch<const Integer>& words = witness.words();
    require(words.count() == 1, "prove: the witness must be one vector, not ", words.count());
    require(words.length() == key_.info.signals, "prove: the witness has ", words.length(),
            " values, and the key's circuit has ", key_.info.signals, " signals");
    std::vector<Fr> inputs;
    for (const Integer& word : download(ctx_, words.elements().first(key_.info.public_inputs + 1))) {
      inputs.push_back(witness.montgomery() ? Fr::from_montgomery(word) : Fr{word});
    }
    require(inputs.front() == Fr::one() || rehearses(ctx_), "prove: a witness starts with 1");
    inputs.erase(inputs.begin());
    return inputs;
  }

  void upload_witness(const Scalars<Fr>& witness) {
    const View<const Integer> words = witness.words().elements();
    sparsity_.density =
        sampled_density(ctx_, words, ScalarFormat<Fr>{witness.montgomery(), Integer::bit_count});
    signals_ = Buffer<Fr>{home_, words.size()};
    const View<Integer> stored = reinterpreted<Integer>(signals_.view());
    verglas::copy(ctx_, words, stored);
    if (!witness.montgomery()) vec::from_integers(ctx_, stored, signals_);
    of_a_ = selected(key_.in_a);
    of_b_ = selected(key_.in_b);
  }

  Buffer<Fr> selected(const Selection& selection) const {
    Buffer<Fr> chosen{home_, selection.signals.size()};
    if (!chosen.empty()) vec::gather(home_, signals_, selection.signals, chosen);
    return chosen;
  }

  /// A w, B w and C w in turn. A key has no matrix C, since C w is the product of the others.
  Buffer<Fr> row_values() const {
    Buffer<Fr> values{home_, 3 * key_.info.domain_size};
    const Batch<Fr> of = verglas::rows(values, 3);
    vec::multiply(home_, key_.matrices, signals_, values.view().first(key_.matrices.row_count()));
    vec::multiply(ctx_, of[a], of[b], of[c]);
    return values;
  }

  /// A B - C at the odd points of twice the domain, which is what the points H weigh. Where the field has no
  /// such domain, snarkjs shifts by the square of its generator.
  View<Fr> on_odd_points(Buffer<Fr>& values) const {
    const std::size_t size = key_.info.domain_size;
    const Fr shift = std::countr_zero(size) < Fr::two_adicity
                         ? root_of_unity<Fr>(2 * size, RootPreset::snarkjs)
                         : preset_generator<Fr>(RootPreset::snarkjs).squared();
    const Batch<Fr> of = verglas::rows(values, 3);
    inverse_ntt(ctx_, key_.domain, of, {.order = Order::to_bit_reversed});
    ntt(ctx_, key_.domain, of, {.order = Order::from_bit_reversed, .coset = shift});
    vec::multiply(ctx_, of[a], of[b], of[a]);
    vec::subtract(ctx_, of[a], of[c], of[a]);
    return of[a];
  }

  /// With random r and s, a gains r delta, b gains s delta, and c gains s a + r (b - s delta).
  groth16::Proof<C> blinded(const Buffer<Affine<G1>>& g1_sums, const Buffer<Affine<G2>>& g2_sum) const {
    const groth16::VerificationKey<C>& shared = key_.verifier.key();
    const Fr r = system_random_element<Fr>();
    const Fr s = system_random_element<Fr>();
    const Jacobian<G1> a_offset = r * key_.delta_g1 + shared.alpha;  // The device is still at work.
    const Jacobian<G2> b_offset = s * shared.delta + shared.beta;
    const std::vector<Affine<G1>> sums = download(ctx_, g1_sums);
    const Jacobian<G1> whole_a = a_offset + sums[a];
    return {whole_a.affine(), (b_offset + download(ctx_, g2_sum)[0]).affine(),
            (s * whole_a + r * (key_.beta_g1 + sums[b]) + sums[c] + sums[h]).affine()};
  }

  const Context& ctx_;
  Context home_;  ///< Of the arrays.
  const ProvingKey<C>& key_;
  const StageObserver& stages_;
  MsmOptions sparsity_;
  Buffer<Fr> signals_;
  Buffer<Fr> of_a_;
  Buffer<Fr> of_b_;
};

template <class C>
std::shared_ptr<const ProvingKey<C>> load_key(const Context& ctx, std::span<const std::byte> bytes,
                                              const std::string& name,
                                              const groth16::ProverOptions& options) {
  const Call call{ctx, "load a key"};
  const ZkeyFile file{bytes, name};
  file.curve.require_to_be(C::name, name);
  auto key =
      naming(name, [&] { return std::make_shared<ProvingKey<C>>(KeyLoader<C>{ctx, file, options}.load()); });
  if (options.progress) options.progress(1);
  return key;
}

template <class C>
std::vector<typename C::Fr::Integer> witness_values(std::span<const std::byte> bytes,
                                                    const std::string& name) {
  using Integer = typename C::Fr::Integer;
  const WitnessFile file{bytes, name};
  file.curve.require_to_be(C::name, name);
  std::vector<Integer> values(file.values.size() / sizeof(Integer));
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = unaligned_item<Integer>(file.values, i);
    require(values[i] < C::Fr::modulus(), name, ": value ", i, " is not below the modulus");
  }
  return values;
}

}  // namespace detail

namespace groth16 {

template <class C>
std::vector<typename C::Fr::Integer> load_witness(const std::filesystem::path& file) {
  return detail::witness_values<C>(detail::MappedFile{file}.bytes(), file.string());
}

template <class C>
std::vector<typename C::Fr::Integer> read_witness(std::span<const std::byte> bytes) {
  return detail::witness_values<C>(bytes, "the witness");
}

template <class C>
Prover<C>::Prover(const Context& ctx, const std::filesystem::path& zkey, const ProverOptions& options)
    : key_{detail::load_key<C>(ctx, detail::MappedFile{zkey}.bytes(), zkey.string(), options)} {}

template <class C>
Prover<C>::Prover(const Context& ctx, std::span<const std::byte> zkey, const ProverOptions& options)
    : key_{detail::load_key<C>(ctx, zkey, "the key", options)} {}

template <class C>
const detail::ProvingKey<C>& Prover<C>::key() const {
  detail::require(key_ != nullptr, "the prover has been moved from");
  return *key_;
}

template <class C>
KeyInfo Prover<C>::info() const {
  return key().info;
}

template <class C>
const Verifier<C>& Prover<C>::verifier() const {
  return key().verifier;
}

template <class C>
Device Prover<C>::device() const {
  return key().domain.device();
}

template <class C>
std::size_t Prover<C>::memory_bytes() const {
  const auto& points = key();
  return points.a.memory_bytes() + points.b_g1.memory_bytes() + points.b_g2.memory_bytes() +
         points.c.memory_bytes() + points.h.memory_bytes();
}

template <class C>
ProofWithInputs<C> Prover<C>::prove(const Context& ctx, const Scalars<typename C::Fr>& witness,
                                    const ProveOptions& options) const {
  detail::Call{ctx, "prove"}.require_device(device(), "the prover");
  ProofWithInputs<C> proven = detail::Groth16Proving<C>{ctx, key(), options.stages}.prove(witness);
  if (!options.verify || detail::rehearses(ctx)) return proven;
  std::string cause = "the witness does not satisfy the key's circuit";
  try {
    const auto verify = [&] { return verifier().verify(proven.public_inputs, proven.proof); };
    if (detail::in_stage(ctx, options.stages, "verification", verify)) return proven;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::invalid_argument) throw;
    cause = error.what();
  }
  detail::fail(ErrorCode::unsatisfied, "prove: the proof does not verify: ", cause);
}

}  // namespace groth16
}  // namespace verglas
