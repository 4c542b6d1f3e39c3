// Commitments and openings: the polynomials take the form of a basis that the setup has, and meet it in one
// MSM.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <vector>

#include "kzg/barycentric.hpp"
#include "kzg/setup.hpp"
#include "runtime/arrays.hpp"
#include "verglas/kzg.hpp"
#include "verglas/polynomial/arrays.hpp"

namespace verglas::detail {

/// A batch that fits a setup.
template <class C>
class KzgPolynomials {
  using Fr = typename C::Fr;

 public:
  KzgPolynomials(ArrayCall& call, const char* caller, const kzg::Setup<C>& setup,
                 const Batch<const Fr>& batch, Form form)
      : call_{call}, ctx_{call.ctx()}, caller_{caller}, setup_{setup}, batch_{batch}, form_{form} {
    Ntt<Fr>::backend(setup.domain());  // Refuses a setup that has been moved from.
    call.call().require_device(setup.device(), "the setup");
    const std::size_t length = batch.length();
    if (form == Form::coefficients) {
      require(length <= setup.capacity(), caller, ": a polynomial has ", length,
              " coefficients, and the setup takes ", setup.capacity());
    } else {
      require(batch.count() == 0 || (std::has_single_bit(length) && length <= setup.domain().size()), caller,
              ": the number of evaluations, ", length, ", is not a power of two up to the domain's size, ",
              setup.domain().size());
    }
    batch_ = call.resident_input(batch, "the polynomials");
  }

  const Batch<const Fr>& batch() const { return batch_; }
  Form form() const { return form_; }

  /// Changes the form, if the setup has no basis for it.
  void match_a_basis() {
    const std::size_t count = batch_.count();
    const std::size_t size = setup_.domain().size();
    if (form_ == Form::evaluations) {
      if (batch_.length() == setup_.points().lagrange.size()) return;
      const Batch<Fr> coefficients = scratch(count, batch_.length());
      inverse_ntt(ctx_, setup_.domain(), batch_, coefficients,
                  {.order = to_coefficients(setup_.bit_reversed())});
      batch_ = coefficients;
      form_ = Form::coefficients;
    }
    if (!setup_.points().monomial.empty() && batch_.length() <= setup_.points().monomial.size()) return;
    const Batch<Fr> evaluations = scratch(count, size);
    fill_zero(ctx_, evaluations.elements());
    for (std::size_t v = 0; v < count; ++v)
      verglas::copy(ctx_, batch_[v], evaluations[v].first(batch_.length()));
    ntt(ctx_, setup_.domain(), evaluations, {.order = to_evaluations(setup_.bit_reversed())});
    batch_ = evaluations;
    form_ = Form::evaluations;
  }

  /// The sum of challenge^v times polynomial v takes the batch's place.
  void fold(const Fr& challenge) {
    const std::size_t length = batch_.length();
    const View<Fr> weights = call_.scratch<Fr>(batch_.count());
    const View<Fr> sum = call_.scratch<Fr>(length);
    vec::powers(ctx_, challenge, weights);
    const Layout across = batch_.layout() == Layout::rows ? Layout::columns : Layout::rows;
    if (length > 0) vec::inner_product(ctx_, Batch{batch_.elements(), length, across}, weights, sum);
    batch_ = sum;
  }

  void evaluate(const vec::Operand<Fr>& points, View<Fr> values) const {
    if (form_ == Form::evaluations) return evaluated(points, values.size()).open(call_, values, {});
    if (batch_.count() != 1 && !points.array) return poly::evaluate(ctx_, batch_, points.element, values);
    const View<const Fr> resident = spread(points, values.size());
    if (batch_.count() == 1) return poly::evaluate(ctx_, batch_, resident, values);
    for (std::size_t v = 0; v < values.size(); ++v) {
      poly::evaluate(ctx_, batch_[v], resident.slice(v, 1), values.slice(v, 1));
    }
  }

  /// Each (f(x) - f(z)) / (x - z), in the same form.
  Batch<const Fr> divide(const vec::Operand<Fr>& points, View<Fr> values) const {
    const std::size_t count = values.size();
    if (form_ == Form::evaluations) {
      const Batch<Fr> quotients = scratch(count, batch_.length());
      evaluated(points, count).open(call_, values, quotients.elements());
      return quotients;
    }
    const std::vector<Fr> on_host =
        points.array ? download(ctx_, spread(points, count)) : std::vector(count, points.element);
    const Batch<Fr> quotients = scratch(count, std::max<std::size_t>(batch_.length(), 1) - 1);
    for (std::size_t v = 0; v < count; ++v) {
      poly::divide_by_linear(ctx_, batch_[batch_.count() == 1 ? 0 : v], on_host[v], quotients[v],
                             values.slice(v, 1));
    }
    return quotients;
  }

  /// There are polynomials and points for `count` openings.
  void require_openings(const vec::Operand<Fr>& points, std::size_t count) const {
    require(batch_.count() == 1 || batch_.count() == count, caller_, ": there are ", batch_.count(),
            " polynomials for ", count, " values");
    if (!points.array) return;
    require(points.repeats || points.array->size() == count, caller_, ": there are ", points.array->size(),
            " points for ", count, " values");
    call_.input(*points.array, "the points");  // Refuses an overlap with an output.
  }

 private:
  Batch<Fr> scratch(std::size_t count, std::size_t length) const {
    return rows(call_.scratch<Fr>(count * length), count);
  }

  View<const Fr> spread(const vec::Operand<Fr>& points, std::size_t count) const {
    const View<Fr> resident = call_.scratch<Fr>(count);
    vec::add(ctx_, points, Fr{}, resident);
    return resident;
  }

  EvaluatedPolynomials<Fr> evaluated(const vec::Operand<Fr>& points, std::size_t count) const {
    const View<Fr> abscissas = call_.scratch<Fr>(batch_.length());
    vec::powers(ctx_, power(setup_.domain().root(), setup_.domain().size() / abscissas.size()), abscissas);
    if (setup_.bit_reversed()) vec::bit_reverse(ctx_, abscissas, abscissas);
    Strided<const Fr> evaluations = strided(batch_);
    if (batch_.count() == 1) evaluations.vector_stride = 0;
    return {abscissas, evaluations, spread(points, count)};
  }

  ArrayCall& call_;
  const Context& ctx_;
  const char* caller_;
  const kzg::Setup<C>& setup_;
  Batch<const Fr> batch_;
  Form form_;
};

template <class C>
void KzgProver<C>::sum(const Context& ctx, const Setup& setup, Batch<const Fr> vectors, Form form,
                       View<Point> sums) {
  const auto& bases = form == Form::coefficients ? setup.monomial_ : setup.lagrange_;
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the caller chose a basis that is there.
  msm(ctx, vectors, bases.value().first(vectors.length()), sums);
}

template <class C>
void KzgProver<C>::commit(const Context& ctx, const Setup& setup, Batch<const Fr> polynomials,
                          View<Point> commitments, const kzg::Options& options) {
  ArrayCall call{ctx, "commit", Aliasing::none};
  require(commitments.size() == polynomials.count(), "commit: there are ", polynomials.count(),
          " polynomials, but room for ", commitments.size(), " commitments");
  KzgPolynomials<C> batch{call, "commit", setup, polynomials, options.form};
  if (commitments.empty()) return;
  batch.match_a_basis();
  sum(ctx, setup, batch.batch(), batch.form(), commitments);
}

template <class C>
void KzgProver<C>::evaluate(const Context& ctx, const Setup& setup, Batch<const Fr> polynomials,
                            const vec::Operand<Fr>& points, View<Fr> values, const kzg::Options& options) {
  ArrayCall call{ctx, "evaluate", Aliasing::none};
  const View<Fr> out = call.resident_output(values, "the values");
  const KzgPolynomials<C> batch{call, "evaluate", setup, polynomials, options.form};
  batch.require_openings(points, values.size());
  if (values.empty()) return;
  batch.evaluate(points, out);
  call.finish();
}

template <class C>
void KzgProver<C>::open(const Context& ctx, const Setup& setup, Batch<const Fr> polynomials,
                        const vec::Operand<Fr>& points, View<Fr> values, View<Point> proofs,
                        const kzg::Options& options) {
  ArrayCall call{ctx, "open", Aliasing::none};
  require(proofs.size() == values.size(), "open: there is room for ", values.size(), " values and ",
          proofs.size(), " proofs");
  call.call().use(proofs, "the proofs");
  require(!overlap(proofs, values), "open: the proofs overlap the values");
  const View<Fr> out = call.resident_output(values, "the values");
  KzgPolynomials<C> batch{call, "open", setup, polynomials, options.form};
  batch.require_openings(points, values.size());
  if (values.empty()) return;
  batch.match_a_basis();
  sum(ctx, setup, batch.divide(points, out), batch.form(), proofs);
  call.finish();
}

template <class C>
void KzgProver<C>::open_folded(const Context& ctx, const Setup& setup, Batch<const Fr> polynomials,
                               const Fr& point, const Fr& challenge, View<Point> proof,
                               const kzg::Options& options) {
  ArrayCall call{ctx, "open_folded", Aliasing::none};
  require(proof.size() == 1, "open_folded: there is room for ", proof.size(), " proofs, not 1");
  KzgPolynomials<C> batch{call, "open_folded", setup, polynomials, options.form};
  if (polynomials.count() == 0) return fill_zero(ctx, proof);
  batch.fold(challenge);
  batch.match_a_basis();
  sum(ctx, setup, batch.divide(point, call.scratch<Fr>(1)), batch.form(), proof);
}

}  // namespace verglas::detail
