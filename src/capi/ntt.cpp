#include "verglas/capi/ntt.h"

#include "capi/operands.hpp"
#include "verglas/ecntt.hpp"

using namespace verglas;
using namespace verglas::capi;

namespace {

constexpr Order orders[] = {Order::natural, Order::to_bit_reversed, Order::from_bit_reversed,
                            Order::bit_reversed};

/// What verglas_ntt and verglas_ecntt are asked.
struct Request {
  Request(verglas_context handle, const verglas_array& from, const verglas_array& to,
          const verglas_ntt_options& options)
      : ctx{context_of(handle)},
        input{from, "the input"},
        output{capi::output(to)},
        order{choice(options.order, orders, "the order")},
        direction{options.inverse != 0 ? detail::Direction::inverse : detail::Direction::forward} {}

  Context ctx;
  Array input;
  Array output;
  Order order;
  detail::Direction direction;
};

}  // namespace

verglas_status verglas_root_of_unity(verglas_type field, uint64_t size, uint32_t preset, void* root) {
  return guarded([&] {
    const RootPreset chosen = root_preset(preset);
    with_prime_field(field, "the field", [&]<class F>() {
      const F found = root_of_unity<F>(size, chosen);
      std::memcpy(non_null(root, "the result"), &found, sizeof found);
    });
  });
}

verglas_status verglas_domain_create(verglas_context ctx, verglas_type field, uint64_t size, const void* root,
                                     verglas_domain* domain) {
  return guarded([&] {
    verglas_domain& result = *non_null(domain, "the result");
    const Context context = context_of(ctx);
    with_prime_field(field, "the field", [&]<class F>() {
      const F chosen = root == nullptr ? root_of_unity<F>(size) : element_at<F>(root, "the root");
      result = open_handle(Kind::domain, field, Domain<F>{context, size, chosen});
    });
  });
}

verglas_status verglas_ntt(verglas_context ctx, verglas_domain domain, verglas_array input,
                           verglas_array output, const void* coset, const verglas_ntt_options* options) {
  return guarded([&] {
    const Request request{ctx, input, output, options_from(options)};
    with_field(output.type, "the output", [&]<class F>() {
      detail::Transforms<F>::transform(request.ctx, domain_of<PrimeOf<F>>(domain), request.direction,
                                       request.input.batch<const F>(), request.output.batch<F>(),
                                       {request.order, element_or(coset, PrimeOf<F>::one())});
    });
  });
}

verglas_status verglas_ecntt(verglas_context ctx, verglas_domain domain, verglas_array input,
                             verglas_array output, const void* coset, const verglas_ntt_options* options) {
  return guarded([&] {
    const Request request{ctx, input, output, options_from(options)};
    with_group(output.type, "the output", [&]<class G>() {
      using F = typename G::Scalar;
      detail::Ecntt<G>::transform(request.ctx, domain_of<F>(domain), request.direction,
                                  points_of<G>(request.input), points_of<G>(request.output),
                                  {request.order, element_or(coset, F::one())});
    });
  });
}

verglas_status verglas_lde(verglas_context ctx, verglas_domain domain, verglas_array input,
                           verglas_array output, const void* coset, const verglas_lde_options* options) {
  return guarded([&] {
    const Context context = context_of(ctx);
    const Array from{input, "the input"};
    const Array to = capi::output(output);
    const verglas_lde_options given = options_from(options);
    const Order order = orders[(given.input_bit_reversed != 0 ? VERGLAS_FROM_BIT_REVERSED : 0) |
                               (given.output_natural != 0 ? 0 : VERGLAS_TO_BIT_REVERSED)];
    with_field(to.type(), "the output", [&]<class F>() {
      lde(context, domain_of<PrimeOf<F>>(domain), from.batch<const F>(), to.batch<F>(),
          {order, element_or(coset, PrimeOf<F>::generator()),
           given.from_evaluations != 0 ? Form::evaluations : Form::coefficients});
    });
  });
}

verglas_status verglas_convolve(verglas_context ctx, verglas_domain domain, verglas_array a, verglas_array b,
                                verglas_array product) {
  return guarded([&] {
    const Context context = context_of(ctx);
    const Array left{a, "a"};
    const Array right{b, "b"};
    const Array to = output(product, "the product");
    with_field(to.type(), "the product", [&]<class F>() {
      convolve(context, domain_of<PrimeOf<F>>(domain), left.view<const F>(), right.view<const F>(),
               to.view<F>());
    });
  });
}
