// A proof holds if e(a, b) = e(alpha, beta) e(the inputs' sum, gamma) e(c, delta).
#pragma once

#include <span>
#include <utility>

#include "files/validation.hpp"
#include "verglas/groth16.hpp"

namespace verglas::groth16 {

template <class C>
Verifier<C>::Verifier(VerificationKey<C> key) : key_{std::move(key)} {
  const auto require_finite = [](const auto& point, const char* name) {
    detail::require_in_group(point, name);
    detail::require(!point.is_infinity(), name, " is infinity");
  };
  require_finite(key_.alpha, "the key's alpha");
  require_finite(key_.beta, "the key's beta");
  require_finite(key_.gamma, "the key's gamma");
  require_finite(key_.delta, "the key's delta");
  detail::require(!key_.ic.empty(), "the key has no point IC");
  detail::require_in_group<typename C::G1>(detail::calling_thread(), key_.ic, "the key's point IC");
  alpha_beta_ = pairing<C>(key_.alpha, key_.beta);
  gamma_ = PreparedG2<C>{key_.gamma};
  delta_ = PreparedG2<C>{key_.delta};
}

template <class C>
bool Verifier<C>::verify(std::span<const typename C::Fr> public_inputs, const Proof<C>& proof) const {
  detail::require(public_inputs.size() + 1 == key_.ic.size(), "there are ", public_inputs.size(),
                  " public inputs, and the key has ", key_.ic.size() - 1);
  detail::require_reduced(public_inputs, "public input");
  detail::require_in_group(proof.a, "the proof's point a");
  detail::require_in_group(proof.b, "the proof's point b");
  detail::require_in_group(proof.c, "the proof's point c");

  std::vector<typename C::Fr> weights{C::Fr::one()};
  weights.insert(weights.end(), public_inputs.begin(), public_inputs.end());
  const Affine<typename C::G1> left[] = {proof.a, -msm(detail::calling_thread(), weights, key_.ic), -proof.c};
  const PreparedG2<C> right[] = {PreparedG2<C>{proof.b}, gamma_, delta_};
  return multi_pairing<C>(left, std::span<const PreparedG2<C>>{right}) == alpha_beta_;
}

}  // namespace verglas::groth16
