// Element-wise work, written once for both back ends.
#pragma once

#include <cstddef>

#include "verglas/base/error.hpp"
#include "verglas/runtime/context.hpp"
#include "verglas/runtime/detail/call.hpp"
#include "verglas/runtime/detail/kernel.hpp"
#include "verglas/runtime/detail/threads.hpp"

namespace verglas {

#ifdef __CUDACC__
namespace detail {

template <class Functor>
__global__ void __launch_bounds__(max_elementwise_threads)
    for_each_kernel(std::size_t count, const __grid_constant__ Functor functor) {
  const std::size_t step = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < count; i += step) functor(i);
}

/// for_each for code that only ever runs on a card. It must be inside a Call.
template <class Functor>
void launch_for_each(const Context& ctx, std::size_t count, const Functor& functor) {
  if (count == 0) return;
  launch<for_each_kernel<Functor>>(ctx, elementwise_shape(ctx, count), count, functor);
}

}  // namespace detail

// The two compilers give for_each different bodies, so they must give it different symbols.
inline namespace with_cuda {
#else
inline namespace without_cuda {
#endif

/// Calls functor(i) for each i below `count`, in any order and in parallel, in stream order on the context's
/// device. The functor is copied, its call operator is const and VERGLAS_HD, and what it points to lives on
/// that device. To run on a card, the calling file must be compiled by nvcc.
template <class Functor>
void for_each(const Context& ctx, std::size_t count, const Functor& functor) {
  const detail::Call call{ctx, "for_each"};
  if (ctx.device().backend == Backend::cpu) {
    detail::parallel_ranges(ctx.max_threads(), count, 1, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) functor(i);
    });
  } else {
#ifdef __CUDACC__
    detail::launch_for_each(ctx, count, functor);
#else
    detail::fail(ErrorCode::device_unavailable, "for_each: the calling file was not compiled by nvcc");
#endif
  }
}

}  // inline namespace
}  // namespace verglas
