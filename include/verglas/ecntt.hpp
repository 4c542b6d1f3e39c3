// The number-theoretic transform of points.
#pragma once

#include <concepts>

#include "verglas/ntt.hpp"
#include "verglas/points.hpp"

namespace verglas {

namespace detail {

/// Lets tests force the choice that is otherwise made from size and device; 0 leaves it alone.
struct EcnttOverrides {
  int pass_bits = 0;  ///< The most butterfly stages in one pass.
};

template <class G>
struct Ecntt {
  using Scalar = typename G::Scalar;

  static void transform(const Context& ctx, const Domain<Scalar>& domain, Direction direction,
                        const PointBatch& input, const PointBatch& output, const NttOptions<Scalar>& options,
                        const EcnttOverrides& overrides = {});
};

/// An array or a Batch of the points of a group whose scalars are F.
template <class Array, class F>
concept PointsOver = std::same_as<typename GroupIn<Array>::Scalar, F>;

template <class F, class In, class Out>
void transform_points(const Context& ctx, const Domain<F>& domain, Direction direction, const In& input,
                      Out& output, const NttOptions<F>& options) {
  using G = GroupIn<In>;
  Ecntt<G>::transform(ctx, domain, direction, PointBatch::of<G>(Batch<const FieldOf<In>>(input)),
                      PointBatch::of<G>(Batch<FieldOf<Out>>(output)), options);
}

}  // namespace detail

/// `ntt` with points for coefficients: output[k] = sum of (coset root^k)^i input[i], for each vector of a
/// batch. Each side holds Affine, Jacobian, Xyzz or Homogeneous points, on the host or on the device. They
/// are the same array with the same layout, or do not overlap. After an invalid argument, `output` is
/// untouched.
///
/// Every point must lie in the group, infinity included. Any other makes its vector's result meaningless.
template <class F, detail::PointsOver<F> In, detail::PointsOver<F> Out>
void ecntt(const Context& ctx, const Domain<F>& domain, const In& input, Out&& output,
           const NttOptions<F>& options = {}) {
  detail::transform_points(ctx, domain, detail::Direction::forward, input, output, options);
}

template <class F, detail::PointsOver<F> Data>
void ecntt(const Context& ctx, const Domain<F>& domain, Data&& data, const NttOptions<F>& options = {}) {
  ecntt(ctx, domain, data, data, options);
}

/// The inverse of `ecntt` with the same coset. It takes a setup's powers to its Lagrange basis.
template <class F, detail::PointsOver<F> In, detail::PointsOver<F> Out>
void inverse_ecntt(const Context& ctx, const Domain<F>& domain, const In& input, Out&& output,
                   const NttOptions<F>& options = {}) {
  detail::transform_points(ctx, domain, detail::Direction::inverse, input, output, options);
}

template <class F, detail::PointsOver<F> Data>
void inverse_ecntt(const Context& ctx, const Domain<F>& domain, Data&& data,
                   const NttOptions<F>& options = {}) {
  inverse_ecntt(ctx, domain, data, data, options);
}

}  // namespace verglas
