#include "verglas/capi/groth16.h"

#include <algorithm>

#include "capi/operands.hpp"
#include "verglas/groth16.hpp"

using namespace verglas;
using namespace verglas::capi;

namespace {

verglas_groth16_info info_of(const groth16::KeyInfo& key) {
  return {0, type_named(key.curve), key.signals, key.public_inputs, key.domain_size};
}

/// source(use) calls use(a path, or the bytes).
template <class Source>
verglas_status open_prover(verglas_context ctx, verglas_type curve, const verglas_groth16_options* options,
                           verglas_groth16_prover* prover, const Source& source) {
  return guarded([&] {
    verglas_groth16_prover& result = *non_null(prover, "the result");
    const verglas_groth16_options given = options_from(options);
    const groth16::ProverOptions chosen{limit(given.has_max_bytes, given.max_bytes),
                                        given.skip_validation == 0};
    with_curve(curve, "the curve", [&]<class C>() {
      source([&](const auto& zkey) {
        result = open_handle(Kind::groth16_prover, type_of<typename C::Fr>,
                             groth16::Prover<C>{context_of(ctx), zkey, chosen});
      });
    });
  });
}

}  // namespace

verglas_status verglas_zkey_describe(const char* path, verglas_groth16_info* info) {
  return describing(info, [&] { return info_of(groth16::describe_zkey(non_null(path, "the path"))); });
}

verglas_status verglas_groth16_prover_load(verglas_context ctx, const char* path, verglas_type curve,
                                           const verglas_groth16_options* options,
                                           verglas_groth16_prover* prover) {
  return open_prover(ctx, curve, options, prover,
                     [&](const auto& use) { use(std::filesystem::path{non_null(path, "the path")}); });
}

verglas_status verglas_groth16_prover_read(verglas_context ctx, verglas_array zkey, verglas_type curve,
                                           const verglas_groth16_options* options,
                                           verglas_groth16_prover* prover) {
  return open_prover(ctx, curve, options, prover, [&](const auto& use) {
    use(std::as_bytes(Array{zkey, "the key"}.span<const std::uint8_t>()));
  });
}

verglas_status verglas_groth16_prover_describe(verglas_groth16_prover prover, verglas_groth16_info* info) {
  return describing(info, [&] {
    verglas_groth16_info known{};
    with_object<groth16::Prover>(prover, Kind::groth16_prover,
                                 [&](const auto& found) { known = info_of(found.info()); });
    return known;
  });
}

verglas_status verglas_groth16_witness_read(verglas_array wtns, verglas_array witness) {
  return guarded([&] {
    const Array to = output(witness, "the witness");
    to.require_contiguous_on_host();
    with_curve(to.type(), to.argument(), [&]<class C>() {
      using Fr = typename C::Fr;
      const View<typename Fr::Integer> room = to.view<typename Fr::Integer>(plain_type_of<Fr>);
      const auto values =
          groth16::read_witness<C>(std::as_bytes(Array{wtns, "the file"}.span<const std::uint8_t>()));
      require(values.size() == room.size(), "the witness has ", values.size(), " values, not ", room.size());
      std::ranges::copy(values, room.data());
    });
  });
}

verglas_status verglas_groth16_prove(verglas_context ctx, verglas_groth16_prover prover,
                                     verglas_array witness, const verglas_groth16_prove_options* options,
                                     verglas_array proof_g1, verglas_array proof_g2,
                                     verglas_array public_inputs) {
  return guarded([&] {
    const Array outputs[] = {output(proof_g1, "the proof in G1"), output(proof_g2, "the proof in G2"),
                             output(public_inputs, "the public inputs")};
    with_object<groth16::Prover>(prover, Kind::groth16_prover, [&]<class C>(const groth16::Prover<C>& found) {
      const auto g1 = outputs[0].exactly<Affine<typename C::G1>>(2);
      const auto g2 = outputs[1].exactly<Affine<typename C::G2>>(1);
      const auto inputs = outputs[2].exactly<typename C::Fr>(found.info().public_inputs);
      const auto proven = found.prove(context_of(ctx), scalars_of<typename C::Fr>({witness, "the witness"}),
                                      {.verify = options_from(options).skip_verification == 0});
      g1[0] = proven.proof.a;
      g2[0] = proven.proof.b;
      g1[1] = proven.proof.c;
      std::ranges::copy(proven.public_inputs, inputs.begin());
    });
  });
}

verglas_status verglas_groth16_verification_key(verglas_groth16_prover prover, verglas_array g1,
                                                verglas_array g2) {
  return guarded([&] {
    const Array outputs[] = {output(g1, "the key in G1"), output(g2, "the key in G2")};
    with_object<groth16::Prover>(prover, Kind::groth16_prover, [&]<class C>(const groth16::Prover<C>& found) {
      const groth16::VerificationKey<C>& key = found.verifier().key();
      const auto first = outputs[0].exactly<Affine<typename C::G1>>(1 + key.ic.size());
      std::ranges::copy(std::array{key.beta, key.gamma, key.delta},
                        outputs[1].exactly<Affine<typename C::G2>>(3).begin());
      first[0] = key.alpha;
      std::ranges::copy(key.ic, first.begin() + 1);
    });
  });
}

verglas_status verglas_groth16_verifier_create(verglas_array g1, verglas_array g2,
                                               verglas_groth16_verifier* verifier) {
  return guarded([&] {
    verglas_groth16_verifier& result = *non_null(verifier, "the result");
    const Array inputs[] = {{g1, "the key in G1"}, {g2, "the key in G2"}};
    with_curve(inputs[0].type(), inputs[0].argument(), [&]<class C>() {
      const auto first = inputs[0].span<const Affine<typename C::G1>>();
      const auto second = inputs[1].exactly<const Affine<typename C::G2>>(3);
      require(!first.empty(), "the key in G1 must start with alpha");
      result =
          open_handle(Kind::groth16_verifier, type_of<typename C::Fr>,
                      groth16::Verifier<C>{
                          {first[0], second[0], second[1], second[2], {first.begin() + 1, first.end()}}});
    });
  });
}

verglas_status verglas_groth16_verify(verglas_groth16_verifier verifier, verglas_array public_inputs,
                                      verglas_array proof_g1, verglas_array proof_g2, uint32_t* valid) {
  return guarded([&] {
    const Array inputs[] = {
        {proof_g1, "the proof in G1"}, {proof_g2, "the proof in G2"}, {public_inputs, "the public inputs"}};
    with_object<groth16::Verifier>(
        verifier, Kind::groth16_verifier, [&]<class C>(const groth16::Verifier<C>& found) {
          const auto g1 = inputs[0].exactly<const Affine<typename C::G1>>(2);
          const auto g2 = inputs[1].exactly<const Affine<typename C::G2>>(1);
          *non_null(valid, "the result") =
              found.verify(inputs[2].span<const typename C::Fr>(), {g1[0], g2[0], g1[1]});
        });
  });
}
