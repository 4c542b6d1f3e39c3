// The NTT of a word field on a card.

#include "instance.hpp"
#include "ntt/backend.hpp"

namespace verglas::detail {

template <>
std::shared_ptr<const NttBackend<Instance>> make_cuda_ntt(const Context&, int, const Instance&,
                                                          const NttOverrides&) {
  fail(ErrorCode::device_unavailable, "Domain: ", Instance::name, " has no CUDA transform");
}

}  // namespace verglas::detail
