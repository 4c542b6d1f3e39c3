// A batch of transforms, shared among a group of contexts.
#pragma once

#include <span>
#include <vector>

#include "verglas/ntt.hpp"
#include "verglas/runtime/context_group.hpp"

namespace verglas {

namespace detail {

template <class F>
struct SplitTransforms {
  static void transform(const ContextGroup& group, std::span<const Domain<PrimeOf<F>>> domains,
                        Direction direction, Batch<const F> input, Batch<F> output,
                        const NttOptions<PrimeOf<F>>& options);
};

}  // namespace detail

/// `ntt`, with the vectors shared among the members. Each has its own domain, all of one root.
template <class F, detail::Over<F> Out>
void ntt(const ContextGroup& group, const std::vector<Domain<F>>& domains,
         Batch<const detail::FieldOf<Out>> input, Out&& output, const NttOptions<F>& options = {}) {
  detail::SplitTransforms<detail::FieldOf<Out>>::transform(group, domains, detail::Direction::forward, input,
                                                           output, options);
}

template <class F, detail::Over<F> Out>
void inverse_ntt(const ContextGroup& group, const std::vector<Domain<F>>& domains,
                 Batch<const detail::FieldOf<Out>> input, Out&& output, const NttOptions<F>& options = {}) {
  detail::SplitTransforms<detail::FieldOf<Out>>::transform(group, domains, detail::Direction::inverse, input,
                                                           output, options);
}

}  // namespace verglas
