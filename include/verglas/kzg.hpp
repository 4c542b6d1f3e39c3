// KZG polynomial commitments (Kate, Zaverucha and Goldberg, 2010), on a curve C such as bn254::Curve.
//
// Arrays may be strided, and on the host or on the device. Outputs overlap nothing, and are untouched after
// an invalid argument. Commitments are not hiding, and the time depends on the polynomials.
#pragma once

#include "verglas/kzg/ptau.hpp"
#include "verglas/kzg/setup.hpp"
#include "verglas/vector.hpp"

namespace verglas {

namespace kzg {

struct Options {
  /// Coefficients run from the constant up, and number at most the setup's capacity(). Evaluations lie on
  /// its domain() or a subgroup of that, in its order. Either form works with either basis.
  Form form = Form::coefficients;
};

/// The value of a polynomial at a point, and the proof of it.
template <class C>
struct Opening {
  typename C::Fr value;
  Point<C> proof;
};

}  // namespace kzg

namespace detail {

template <class C>
struct KzgProver {
  using Fr = typename C::Fr;
  using Point = kzg::Point<C>;
  using Setup = kzg::Setup<C>;

  static void commit(const Context& ctx, const Setup& setup, Batch<const Fr> polynomials,
                     View<Point> commitments, const kzg::Options& options);
  static void evaluate(const Context& ctx, const Setup& setup, Batch<const Fr> polynomials,
                       const vec::Operand<Fr>& points, View<Fr> values, const kzg::Options& options);
  static void open(const Context& ctx, const Setup& setup, Batch<const Fr> polynomials,
                   const vec::Operand<Fr>& points, View<Fr> values, View<Point> proofs,
                   const kzg::Options& options);
  static void open_folded(const Context& ctx, const Setup& setup, Batch<const Fr> polynomials,
                          const Fr& point, const Fr& challenge, View<Point> proof,
                          const kzg::Options& options);

 private:
  /// The setup has a basis for this form and length.
  static void sum(const Context& ctx, const Setup& setup, Batch<const Fr> vectors, Form form,
                  View<Point> sums);
};

template <class C>
struct KzgVerifier {
  using Fr = typename C::Fr;
  using Point = kzg::Point<C>;
  using Key = kzg::VerifierKey<C>;

  static bool verify(const Key& key, const Point& commitment, const Fr& point, const Fr& value,
                     const Point& proof);
  static bool verify_batch(const Context& ctx, const Key& key, View<const Point> commitments,
                           const vec::Operand<Fr>& points, View<const Fr> values, View<const Point> proofs);
  static bool verify_folded(const Context& ctx, const Key& key, View<const Point> commitments,
                            const Fr& point, View<const Fr> values, const Fr& challenge, const Point& proof);
};

}  // namespace detail

namespace kzg {

/// One commitment for each polynomial of an array or a Batch.
template <class C>
void commit(const Context& ctx, const Setup<C>& setup, Batch<const typename C::Fr> polynomials,
            View<Point<C>> commitments, const Options& options = {}) {
  detail::KzgProver<C>::commit(ctx, setup, polynomials, commitments, options);
}

/// The commitment to one polynomial. It waits for the device.
template <class C>
Point<C> commit(const Context& ctx, const Setup<C>& setup, View<const typename C::Fr> polynomial,
                const Options& options = {}) {
  return detail::returned<Point<C>>([&](auto out) { kzg::commit(ctx, setup, polynomial, out, options); });
}

/// Opens polynomial v at points[v], to values[v] and proofs[v]. One polynomial, or one element for `points`,
/// stands at every index. A point may lie in the domain. With an array of points and a monomial basis, it
/// waits for the device.
template <class C>
void open(const Context& ctx, const Setup<C>& setup, Batch<const typename C::Fr> polynomials,
          const vec::Operand<typename C::Fr>& points, View<typename C::Fr> values, View<Point<C>> proofs,
          const Options& options = {}) {
  detail::KzgProver<C>::open(ctx, setup, polynomials, points, values, proofs, options);
}

/// One polynomial at one point. It waits for the device.
template <class C>
Opening<C> open(const Context& ctx, const Setup<C>& setup, View<const typename C::Fr> polynomial,
                const typename C::Fr& point, const Options& options = {}) {
  Opening<C> opening{};
  kzg::open(ctx, setup, polynomial, point, {&opening.value, 1}, {&opening.proof, 1}, options);
  return opening;
}

/// The values of `open`, with no proofs: what a transcript takes in before `open_folded`.
template <class C>
void evaluate(const Context& ctx, const Setup<C>& setup, Batch<const typename C::Fr> polynomials,
              const vec::Operand<typename C::Fr>& points, View<typename C::Fr> values,
              const Options& options = {}) {
  detail::KzgProver<C>::evaluate(ctx, setup, polynomials, points, values, options);
}

/// One proof for the values of all the polynomials at `point`: that of the sum of challenge^v times
/// polynomial v. It convinces only if the challenge was drawn after the commitments, the point and the values
/// were fixed.
template <class C>
void open_folded(const Context& ctx, const Setup<C>& setup, Batch<const typename C::Fr> polynomials,
                 const typename C::Fr& point, const typename C::Fr& challenge, View<Point<C>> proof,
                 const Options& options = {}) {
  detail::KzgProver<C>::open_folded(ctx, setup, polynomials, point, challenge, proof, options);
}

/// The same, returned. It waits for the device.
template <class C>
Point<C> open_folded(const Context& ctx, const Setup<C>& setup, Batch<const typename C::Fr> polynomials,
                     const typename C::Fr& point, const typename C::Fr& challenge,
                     const Options& options = {}) {
  return detail::returned<Point<C>>(
      [&](auto out) { kzg::open_folded(ctx, setup, polynomials, point, challenge, out, options); });
}

/// Whether the committed polynomial has `value` at `point`. It works on the calling thread.
///
/// Each way of verifying throws, with the cause, for a commitment or a proof outside G1, and for an element
/// that is not stored below the modulus.
template <class C>
[[nodiscard]] bool verify(const VerifierKey<C>& key, const Point<C>& commitment, const typename C::Fr& point,
                          const typename C::Fr& value, const Point<C>& proof) {
  return detail::KzgVerifier<C>::verify(key, commitment, point, value, proof);
}

/// Whether every opening holds, for two pairings in all; true for none. `points` may be one element. The
/// openings are weighed by randomness from the operating system. It waits for the device.
template <class C>
[[nodiscard]] bool verify_batch(const Context& ctx, const VerifierKey<C>& key,
                                View<const Point<C>> commitments, const vec::Operand<typename C::Fr>& points,
                                View<const typename C::Fr> values, View<const Point<C>> proofs) {
  return detail::KzgVerifier<C>::verify_batch(ctx, key, commitments, points, values, proofs);
}

/// Checks a proof of `open_folded`. The verifier derives the challenge itself; zero, which would leave all
/// values but the first unchecked, is an error. It waits for the device.
template <class C>
[[nodiscard]] bool verify_folded(const Context& ctx, const VerifierKey<C>& key,
                                 View<const Point<C>> commitments, const typename C::Fr& point,
                                 View<const typename C::Fr> values, const typename C::Fr& challenge,
                                 const Point<C>& proof) {
  return detail::KzgVerifier<C>::verify_folded(ctx, key, commitments, point, values, challenge, proof);
}

}  // namespace kzg
}  // namespace verglas
