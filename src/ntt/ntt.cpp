// The NTT's front: validation, and bringing host arrays to the device and back.

#include "verglas/ntt.hpp"

#include <bit>

#include "instance.hpp"
#include "ntt/backend.hpp"
#include "ntt/convolution.hpp"
#include "runtime/residence.hpp"
#include "verglas/build_options.hpp"
#include "verglas/runtime/detail/call.hpp"

namespace verglas::detail {
namespace {

/// Positions within a vector are 32-bit in the kernels; a longer vector fits no card.
constexpr int max_log_size = 32;

template <class F>
bool same_elements(const Batch<const F>& a, const Batch<F>& b) {
  return a.elements().data() == b.elements().data() && a.elements().stride() == b.elements().stride() &&
         a.layout() == b.layout();
}

template <class F>
void run_resident(const Context& ctx, const NttBackend<F>& backend, NttJob<F> job) {
  const Batch<F> output = job.output;
  Buffer<F> staged_input;
  Buffer<F> staged_output;
  if (!is_resident(ctx, job.input.elements())) {
    staged_input = upload(ctx, job.input.elements());
    job.input = {staged_input, output.count(), job.input.layout()};
  }
  if (is_resident(ctx, output.elements())) return backend.transform(ctx, job);

  const bool reuse = !staged_input.empty() && job.input.layout() == output.layout();
  if (!reuse) staged_output = Buffer<F>{ctx, output.elements().size()};
  job.output = {reuse ? staged_input : staged_output, output.count(), output.layout()};
  backend.transform(ctx, job);
  verglas::copy(ctx, job.output.elements(), output.elements());
}

}  // namespace

template <class F>
Domain<F> Ntt<F>::domain(const Context& ctx, std::size_t size, const F& root, const NttOverrides& overrides) {
  const Call call{ctx, "Domain"};
  const int log_size = subgroup_log_size<F>(size);
  require(log_size <= max_log_size, "size: 2^", log_size, " is beyond the limit of 2^", max_log_size);
  require(log_size == 0 ? root == F::one() : squared_repeatedly(root, log_size - 1) == -F::one(),
          "root: ", root, " does not have order ", size);

  if constexpr (built_with_cuda) {
    if (ctx.device().backend == Backend::cuda)
      return adopt(ctx, size, root, make_cuda_ntt(ctx, log_size, root, overrides));
  }
  return adopt(ctx, size, root, make_cpu_ntt(ctx, log_size, root, overrides));
}

template <class F>
Domain<F> Ntt<F>::adopt(const Context& ctx, std::size_t size, const F& root,
                        std::shared_ptr<const NttBackend<F>> backend) {
  Domain<F> domain;
  domain.size_ = size;
  domain.root_ = root;
  domain.device_ = ctx.device();
  domain.backend_ = std::move(backend);
  return domain;
}

template <class F>
void Ntt<F>::transform(const Context& ctx, const Domain<F>& domain, Direction direction, Batch<const F> input,
                       Batch<F> output, const NttOptions<F>& options) {
  const Call call{ctx, "ntt"};
  require(domain.backend_ != nullptr, "ntt: the domain has been moved from");
  call.require_device(domain.device(), "the domain");
  call.use(input.elements(), "the input");
  call.use(output.elements(), "the output");
  const std::size_t length = input.length();
  require(input.count() == output.count(), "ntt: the input has ", input.count(), " vectors and the output ",
          output.count());
  require(length == output.length(), "ntt: the input has length ", length, " and the output ",
          output.length());
  require(!options.coset.is_zero(), "ntt: the coset must not be zero");
  if (input.count() == 0) return;
  require_transform_length("ntt", length, domain);
  const bool in_place = same_elements(input, output);
  require(in_place || !overlap(input.elements(), output.elements()),
          "ntt: the input and the output overlap, but are not the same array in the same layout");

  if (length == 1) {
    if (!in_place) verglas::copy(ctx, input.elements(), output.elements());
    return;
  }
  const Order order = options.order;
  run_resident<F>(ctx, *domain.backend_,
                  {.input = input,
                   .output = output,
                   .log_length = std::countr_zero(length),
                   .direction = direction,
                   .input_reversed = order == Order::from_bit_reversed || order == Order::bit_reversed,
                   .output_reversed = order == Order::to_bit_reversed || order == Order::bit_reversed,
                   .coset = options.coset});
}

template struct Ntt<Instance>;

}  // namespace verglas::detail
