// Groth16 on one curve: host code over the primitives.

#include "groth16/prover.hpp"
#include "groth16/verifier.hpp"
#include "instance.hpp"

namespace verglas::groth16 {

using Curve = detail::Instance;

template class Verifier<Curve>;
template class Prover<Curve>;
template std::vector<Curve::Fr::Integer> load_witness<Curve>(const std::filesystem::path&);
template std::vector<Curve::Fr::Integer> read_witness<Curve>(std::span<const std::byte>);

}  // namespace verglas::groth16
