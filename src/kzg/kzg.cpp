// KZG on one curve: host code over the primitives.

#include "instance.hpp"
#include "kzg/prover.hpp"
#include "kzg/ptau.hpp"
#include "kzg/setup.hpp"
#include "kzg/verifier.hpp"

namespace verglas {

template class kzg::VerifierKey<detail::Instance>;
template struct detail::KzgSetups<detail::Instance>;
template struct detail::Ptau<detail::Instance>;
template struct detail::KzgProver<detail::Instance>;
template struct detail::KzgVerifier<detail::Instance>;

}  // namespace verglas
