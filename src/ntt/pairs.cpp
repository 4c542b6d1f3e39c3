// Both back ends for a field of two-adicity 1, whose longest transform is a pair.

#include "ntt/pairs.hpp"

#include "instance.hpp"

namespace verglas::detail {
namespace {

static_assert(Instance::two_adicity == 1);

class PairNtt final : public NttBackend<Instance> {
 public:
  void transform(const Context& ctx, const NttJob<Instance>& job) const override {
    transform_pairs(ctx, job);
  }
};

}  // namespace

template <>
std::shared_ptr<const NttBackend<Instance>> make_cpu_ntt(const Context& /*ctx*/, int /*log_size*/,
                                                         const Instance& /*root*/,
                                                         const NttOverrides& /*overrides*/) {
  return std::make_shared<PairNtt>();
}

template <>
std::shared_ptr<const NttBackend<Instance>> make_cuda_ntt(const Context& ctx, int log_size,
                                                          const Instance& root,
                                                          const NttOverrides& overrides) {
  return make_cpu_ntt(ctx, log_size, root, overrides);
}

}  // namespace verglas::detail
