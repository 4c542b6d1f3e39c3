// verglas kzg, in a build that lacks Ethereum's curve.

#include <stdexcept>

#include "cli/commands.hpp"

namespace verglas::cli {

void run_kzg(const Context& /*ctx*/, const KzgRequest& /*request*/, std::ostream& /*out*/) {
  throw std::runtime_error{"kzg: this build has no bls12-381"};
}

}  // namespace verglas::cli
