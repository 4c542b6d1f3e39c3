// Transforms of length 2, which are too short for a tile.
#pragma once

#include <cstddef>

#include "ntt/backend.hpp"
#include "runtime/arrays.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::detail {

/// (a, b) to (a + before b, a - before b) times `after`.
template <class F>
struct TransformPairs {
  Strided<const F> input;
  Strided<F> output;
  std::size_t width;
  F before;
  F after[2];

  VERGLAS_HD void operator()(std::size_t pair) const {
    Strided<const F> from = input.vector(pair / width);
    Strided<F> to = output.vector(pair / width);
    from.data += pair % width;
    to.data += pair % width;
    const F a = from[0];
    const F b = from[1] * before;
    to.set(0, (a + b) * after[0]);
    to.set(1, (a - b) * after[1]);
  }
};

/// It is static because nvcc and the host compiler give `for_each` different bodies, and a program may have
/// both.
template <class F>
static void transform_pairs(const Context& ctx, const NttJob<F>& job) {
  TransformPairs<F> pairs{{job.input.data, job.input.element_stride, job.input.vector_stride},
                          {job.output.data, job.output.element_stride, job.output.vector_stride},
                          job.width,
                          job.coset,
                          {F::one(), F::one()}};
  if (job.direction == Direction::inverse) {
    pairs.before = F::one();
    pairs.after[0] = F{2}.inverse();
    pairs.after[1] = job.coset.doubled().inverse();
  }
  for_each(ctx, job.vectors * job.width, pairs);
}

}  // namespace verglas::detail
