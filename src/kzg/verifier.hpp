// An opening holds if tau times the proof is commitment - value g1 + point proof. A batch weighs those
// equations.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "files/system_random.hpp"
#include "files/validation.hpp"
#include "verglas/kzg.hpp"

namespace verglas::detail {

template <class C>
bool KzgVerifier<C>::verify(const Key& key, const Point& commitment, const Fr& point, const Fr& value,
                            const Point& proof) {
  return verify_batch(calling_thread(), key, {&commitment, 1}, point, {&value, 1}, {&proof, 1});
}

template <class C>
bool KzgVerifier<C>::verify_batch(const Context& ctx, const Key& key, View<const Point> commitments,
                                  const vec::Operand<Fr>& points, View<const Fr> values,
                                  View<const Point> proofs) {
  const std::size_t count = commitments.size();
  const std::vector<Fr> zs = points.array ? download(ctx, *points.array) : std::vector{points.element};
  const bool one_point = !points.array || points.repeats;
  require(values.size() == count && proofs.size() == count && (one_point || zs.size() == count),
          "verify: there are ", count, " commitments, ", zs.size(), " points, ", values.size(),
          " values and ", proofs.size(), " proofs");
  const std::vector<Fr> ys = download(ctx, values);
  require_reduced<Fr>(zs, "verify: point");
  require_reduced<Fr>(ys, "verify: value");
  require_in_group(ctx, commitments, "verify: commitment");
  require_in_group(ctx, proofs, "verify: proof");

  std::vector<Point> terms(2 * count + 1, key.g1());
  verglas::copy(ctx, proofs, view(terms).first(count));
  verglas::copy(ctx, commitments, view(terms).slice(count, count));
  std::vector<Fr> scalars(terms.size());
  const Fr ratio = system_random_element<Fr>();
  Fr weight = Fr::one();
  for (std::size_t i = 0; i < count; ++i, weight *= ratio) {
    scalars[i] = weight * zs[one_point ? 0 : i];
    scalars[count + i] = weight;
    scalars.back() -= weight * ys[i];
  }
  return key.scales(msm(ctx, view(scalars).slice(count, count), view(terms).first(count)),
                    msm(ctx, scalars, terms));
}

template <class C>
bool KzgVerifier<C>::verify_folded(const Context& ctx, const Key& key, View<const Point> commitments,
                                   const Fr& point, View<const Fr> values, const Fr& challenge,
                                   const Point& proof) {
  require(values.size() == commitments.size(), "verify_folded: there are ", commitments.size(),
          " commitments and ", values.size(), " values");
  require(challenge.montgomery() < Fr::modulus() && !challenge.is_zero(),
          "verify_folded: the challenge must be above zero and below the modulus");
  const std::vector<Fr> ys = download(ctx, values);
  require_reduced<Fr>(ys, "verify_folded: value");
  require_in_group(ctx, commitments, "verify_folded: commitment");

  std::vector<Fr> weights;
  Fr value{};
  for (const Fr& y : ys)
    value += y * weights.emplace_back(weights.empty() ? Fr::one() : weights.back() * challenge);
  return verify(key, msm(ctx, weights, commitments), point, value, proof);
}

}  // namespace verglas::detail
