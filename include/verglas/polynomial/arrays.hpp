// Polynomials in plain arrays: what commitment schemes do to them, without owning them.
//
// Coefficients run from the constant up. Arrays may be strided, and on the host or on the device, as in
// `vec`. The output's field is that of the computation: an input over its prime field will do as well.
// Outputs overlap nothing unless a function says otherwise, and are untouched after an invalid argument.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include "verglas/field/power.hpp"
#include "verglas/ntt.hpp"
#include "verglas/vector.hpp"

namespace verglas {

/// Where n evaluations lie: at coset * w^i, for the domain's root w of order n.
template <class F>
struct EvaluationOptions {
  /// The value at point i is at the index with i's bits reversed.
  bool bit_reversed = false;
  /// It must not be zero.
  F coset = F::one();
};

namespace detail {

/// Operations in the field F on polynomials over C, which is F or its prime field.
template <class C, class F>
struct Openings {
  using Prime = PrimeOf<F>;
  using Options = EvaluationOptions<Prime>;

  static void evaluate(const Context& ctx, Batch<const C> coefficients, const vec::Operand<F>& points,
                       View<F> values);
  static void interpolate_at(const Context& ctx, const Domain<Prime>& domain, Batch<const C> evaluations,
                             const F& point, View<F> values, const Options& options);
  /// By x^n - constant.
  static void divide(const Context& ctx, const char* name, View<const C> coefficients, std::size_t n,
                     const F& constant, View<F> quotient, View<F> remainder);
  static void divide_by_linear(const Context& ctx, const Domain<Prime>& domain, View<const C> evaluations,
                               const F& z, View<F> quotient, View<F> remainder, const Options& options);
};

template <class F>
struct Coefficients {
  static std::int64_t degree(const Context& ctx, View<const F> coefficients);
  static void evaluate_on(const Context& ctx, const Domain<PrimeOf<F>>& domain, View<const F> coefficients,
                          View<F> values, const EvaluationOptions<PrimeOf<F>>& options);
};

/// An element of F, or of its prime field. Callers pass those and never name this type.
template <class F>
struct Point {
  Point(const F& x) : value{x} {}

  template <Under<F> Prime>
  Point(const Prime& x) : value{embed<F>(x)} {}

  F value;
};

template <class Array>
using PointFor = Point<FieldOf<Array>>;

/// An array or a Batch over the field of the array Out, or over its prime field.
template <class In, class Out>
concept Within = std::same_as<FieldOf<In>, FieldOf<Out>> || Under<FieldOf<In>, FieldOf<Out>>;

template <class In, class Out>
using OpeningsOf = Openings<FieldOf<In>, FieldOf<Out>>;

}  // namespace detail

namespace poly {

/// The index of the last coefficient that is not zero, or -1 if there is none. It waits for the device.
template <class In>
std::int64_t degree(const Context& ctx, const In& coefficients) {
  return detail::Coefficients<detail::FieldOf<In>>::degree(ctx, coefficients);
}

/// Each polynomial of an array or a Batch, at one element or at each of an array of m points. Polynomial v at
/// point j gives values[v m + j], for one product a coefficient.
template <class Out, detail::Within<Out> In>
void evaluate(const Context& ctx, const In& coefficients, const detail::OperandFor<Out>& points,
              Out&& values) {
  detail::OpeningsOf<In, Out>::evaluate(ctx, coefficients, points, values);
}

/// One polynomial at one point. It waits for the device.
template <class In, class X>
detail::Larger<detail::FieldOf<In>, X> evaluate(const Context& ctx, const In& coefficients, const X& point) {
  return detail::returned<detail::Larger<detail::FieldOf<In>, X>>(
      [&](auto value) { poly::evaluate(ctx, coefficients, point, value); });
}

/// One polynomial of any degree at values.size() points, which is a power of two within the domain. `values`
/// may be the very same array as `coefficients`.
template <class F, detail::Over<F> Out>
void evaluate_on(const Context& ctx, const Domain<F>& domain, detail::InputFor<Out> coefficients,
                 Out&& values, const EvaluationOptions<F>& options = {}) {
  detail::Coefficients<detail::FieldOf<Out>>::evaluate_on(ctx, domain, coefficients, values, options);
}

/// values[v] is the value at `point` of the polynomial whose evaluations are vector v of an array or a Batch.
/// It takes linear time, by the barycentric formula. The point may be one of theirs.
template <class F, detail::Over<F> Out, detail::Within<Out> In>
void interpolate_at(const Context& ctx, const Domain<F>& domain, const In& evaluations,
                    const detail::PointFor<Out>& point, Out&& values,
                    const EvaluationOptions<F>& options = {}) {
  detail::OpeningsOf<In, Out>::interpolate_at(ctx, domain, evaluations, point.value, values, options);
}

/// Divides by x - z, in parallel linear time. The quotient has one coefficient less, or none, and the
/// remainder is one element: the value at z.
template <class Out, detail::Within<Out> In>
void divide_by_linear(const Context& ctx, const In& coefficients, const detail::PointFor<Out>& z,
                      Out&& quotient, View<detail::FieldOf<Out>> remainder) {
  detail::OpeningsOf<In, Out>::divide(ctx, "divide_by_linear", coefficients, 1, z.value, quotient, remainder);
}

/// The same from evaluations, to the quotient's at the same points, of which z may be one. `quotient` may be
/// the very same array as `evaluations`.
template <class F, detail::Over<F> Out, detail::Within<Out> In>
void divide_by_linear(const Context& ctx, const Domain<F>& domain, const In& evaluations,
                      const detail::PointFor<Out>& z, Out&& quotient, View<detail::FieldOf<Out>> remainder,
                      const EvaluationOptions<F>& options = {}) {
  detail::OpeningsOf<In, Out>::divide_by_linear(ctx, domain, evaluations, z.value, quotient, remainder,
                                                options);
}

/// Divides by x^n - coset^n, in parallel linear time, for any n from 1. The quotient has n coefficients less,
/// or none, and the remainder has n.
template <class Out, detail::Within<Out> In>
void divide_by_vanishing(const Context& ctx, const In& coefficients, std::size_t n,
                         const detail::PointFor<Out>& coset, Out&& quotient,
                         View<detail::FieldOf<Out>> remainder) {
  detail::OpeningsOf<In, Out>::divide(ctx, "divide_by_vanishing", coefficients, n, power(coset.value, n),
                                      quotient, remainder);
}

}  // namespace poly
}  // namespace verglas
