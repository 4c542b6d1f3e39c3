// The prover's algebra. It works on coefficients, which are 2^rate_bits times fewer than values.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "fri/checks.hpp"
#include "verglas/fri/scheme.hpp"
#include "verglas/polynomial/arrays.hpp"
#include "verglas/runtime/stages.hpp"
#include "verglas/vector.hpp"

namespace verglas::detail {

/// The coefficients of several commitments, for openings that have been checked.
template <class E>
class CommittedPolynomials {
 public:
  using F = PrimeOf<E>;

  /// Each array has one polynomial of `length` coefficients after another.
  CommittedPolynomials(const Context& ctx, std::size_t length, std::vector<View<const F>> arrays)
      : ctx_{ctx}, length_{length}, arrays_{std::move(arrays)} {}

  fri::OpenedValues<E> evaluate(const std::vector<fri::Opening<E>>& openings) const {
    std::size_t total = 0;
    for (const fri::Opening<E>& opening : openings) total += polynomials_in(opening.polynomials);
    Buffer<E> results{ctx_, total};
    Buffer<E> powers{ctx_, length_};
    std::size_t done = 0;
    for (const fri::Opening<E>& opening : openings) {
      vec::powers(ctx_, opening.point, powers);
      for (const fri::Range& range : opening.polynomials) {
        if (range.count == 0) continue;
        vec::inner_product(ctx_, rows(of(range), range.count), powers,
                           results.view().slice(done, range.count));
        done += range.count;
      }
    }

    const std::vector<E> all = download(ctx_, results);
    std::span<const E> rest = all;
    fri::OpenedValues<E> values;
    for (const fri::Opening<E>& opening : openings) {
      const std::span<const E> own = rest.first(polynomials_in(opening.polynomials));
      values.emplace_back(own.begin(), own.end());
      rest = rest.subspan(own.size());
    }
    return values;
  }

  /// The polynomial that FRI tests: the sum of (g(x) - g(z)) / (x - z) over the openings. An opening's g is
  /// the sum of its polynomials times rising powers of alpha, which go on from those of the opening after it.
  /// Each g(z) goes to `remainders`.
  Buffer<E> combine(const std::vector<fri::Opening<E>>& openings, const E& alpha, View<E> remainders,
                    const StageObserver& stages) const {
    std::size_t later = 0;
    for (const fri::Opening<E>& opening : openings) later += polynomials_in(opening.polynomials);
    Buffer<E> weights{ctx_, later};
    vec::powers(ctx_, alpha, weights);

    Buffer<E> total{ctx_, length_};
    Buffer<E> sum{ctx_, length_};
    Buffer<E> term{ctx_, length_};
    fill_zero(ctx_, total);
    const View<E> quotient = term.view().first(length_ - 1);
    for (std::size_t i = 0; i < openings.size(); ++i) {
      const std::size_t count = polynomials_in(openings[i].polynomials);
      later -= count;
      in_stage(ctx_, stages, "reduce batch of " + std::to_string(count) + " polynomials",
               [&] { weigh(openings[i].polynomials, weights.view().slice(later, count), term, sum); });
      poly::divide_by_linear(ctx_, sum, openings[i].point, quotient, remainders.slice(i, 1));
      vec::accumulate(ctx_, quotient, total.view().first(quotient.size()));
    }
    return total;
  }

 private:
  View<const F> of(const fri::Range& range) const {
    return arrays_[range.commitment].slice(range.first * length_, range.count * length_);
  }

  /// The sum of the polynomials, each times its weight.
  void weigh(std::span<const fri::Range> ranges, View<const E> weights, View<E> scratch, View<E> sum) const {
    std::size_t done = 0;
    for (const fri::Range& range : ranges) {
      if (range.count == 0) continue;
      vec::inner_product(ctx_, columns(of(range), length_), weights.slice(done, range.count),
                         done == 0 ? sum : scratch);
      if (done > 0) vec::accumulate(ctx_, scratch, sum);
      done += range.count;
    }
    if (done == 0) fill_zero(ctx_, sum);
  }

  const Context& ctx_;
  std::size_t length_;
  std::vector<View<const F>> arrays_;
};

/// Refuses values that do not give the remainders of `combine`. A wrong one is missed only as rarely as alpha
/// is a root of a polynomial fixed before it.
template <class E>
void check_values(const fri::OpenedValues<E>& values, const E& alpha, const std::vector<E>& remainders) {
  E weight = E::one();
  for (std::size_t i = values.size(); i-- > 0;) {
    require(weight * horner<E>(values[i], alpha) == remainders[i], "prove: the values of opening ", i,
            " are not those of its polynomials");
    weight *= power(alpha, values[i].size());
  }
}

/// With r = 2^arity_bits, the sum of x^i p_i(x^r) becomes that of beta^i p_i(x).
template <class E>
Buffer<E> fold_coefficients(const Context& ctx, const Buffer<E>& coefficients, int arity_bits,
                            const E& beta) {
  Buffer<E> powers{ctx, std::size_t{1} << arity_bits};
  vec::powers(ctx, beta, powers);
  Buffer<E> folded{ctx, coefficients.size() >> arity_bits};
  vec::inner_product(ctx, rows(coefficients, folded.size()), powers, folded);
  return folded;
}

}  // namespace verglas::detail
