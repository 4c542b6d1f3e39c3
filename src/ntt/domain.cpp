// Builds a Domain on the back end of its context.

#include <cstddef>
#include <memory>
#include <utility>

#include "instance.hpp"
#include "ntt/backend.hpp"
#include "verglas/build_options.hpp"
#include "verglas/field/text.hpp"
#include "verglas/runtime/detail/call.hpp"

namespace verglas::detail {

template <class F>
Domain<F> Ntt<F>::domain(const Context& ctx, std::size_t size, const F& root, const NttOverrides& overrides) {
  // Positions within a vector are 32-bit in the kernels.
  constexpr int max_log_size = 32;
  const Call call{ctx, "Domain"};
  const int log_size = subgroup_log_size<F>(size);
  require(log_size <= max_log_size, "size: 2^", log_size, " is beyond the limit of 2^", max_log_size);
  require(log_size == 0 ? root == F::one() : squared_repeatedly(root, log_size - 1) == -F::one(),
          "root: ", root, " does not have order ", size);

  if constexpr (built_with_cuda) {
    if (ctx.device().backend == Backend::cuda)
      return adopt(ctx, size, root, make_cuda_ntt(ctx, log_size, reduced(root), overrides));
  }
  return adopt(ctx, size, root, make_cpu_ntt(ctx, log_size, reduced(root), overrides));
}

template <class F>
Domain<F> Ntt<F>::adopt(const Context& ctx, std::size_t size, const F& root,
                        std::shared_ptr<const NttBackend<F>> backend) {
  Domain<F> domain;
  domain.size_ = size;
  domain.root_ = reduced(root);
  domain.device_ = ctx.device();
  domain.backend_ = std::move(backend);
  return domain;
}

template struct Ntt<Instance>;

}  // namespace verglas::detail
