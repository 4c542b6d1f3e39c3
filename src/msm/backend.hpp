// What the MSM's shared front asks of a back end.
#pragma once

#include <cstddef>
#include <optional>

#include "msm/digits.hpp"
#include "verglas/msm.hpp"

namespace verglas::detail {

/// A valid request for at least one sum of at least one term. Each array may be strided. On a card, each may
/// also be in host memory, except a table with more than one copy.
template <class G>
struct MsmJob {
  Batch<const typename G::Scalar::Integer> scalars;
  ScalarFormat<typename G::Scalar> format;
  PointTable<G> table;
  /// The table holds so many sets, each as long as a vector of scalars. Sum v takes set v mod point_sets.
  std::size_t point_sets;
  View<Affine<G>> sums;
  MsmOverrides overrides;
  std::optional<double> density = std::nullopt;
};

template <class G>
void msm_on_cpu(const Context& ctx, const MsmJob<G>& job);

template <class G>
void msm_on_cuda(const Context& ctx, const MsmJob<G>& job);

}  // namespace verglas::detail
