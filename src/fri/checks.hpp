// What the prover and the verifier both ask of their arguments.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "fri/coset.hpp"
#include "verglas/fri/scheme.hpp"

namespace verglas::detail {

/// Refuses parameters that make no scheme in a field of this two-adicity and size.
void check_parameters(const fri::Parameters& parameters, int two_adicity, int bit_count);
void check_shape(const fri::Shape& shape);
void check_ranges(std::span<const fri::Shape> shapes, std::size_t opening,
                  std::span<const fri::Range> ranges);

std::size_t polynomials_in(std::span<const fri::Range> ranges);
/// The elements in a leaf of a commitment's tree.
std::size_t leaf_width(const fri::Parameters& parameters, const fri::Shape& shape);

/// The committed points of a scheme that has been checked.
template <class E, class Digest>
Coset<PrimeOf<E>> coset_of(const fri::Scheme<E, Digest>& scheme) {
  return {scheme.shift, scheme.root, scheme.parameters.degree_bits + scheme.parameters.rate_bits};
}

template <class E, class Digest>
fri::Scheme<E, Digest> checked(fri::Scheme<E, Digest> scheme) {
  using F = PrimeOf<E>;
  check_parameters(scheme.parameters, F::two_adicity, F::bit_count);
  const Coset<F> coset = coset_of(scheme);
  require(!coset.shift.is_zero(), "fri: the shift must not be zero");
  require(squared_repeatedly(coset.root, coset.bits - 1) == -F::one(), "fri: the root must have order 2^",
          coset.bits);
  return scheme;
}

template <class E>
void check_openings(const Coset<PrimeOf<E>>& coset, std::span<const fri::Shape> shapes,
                    const std::vector<fri::Opening<E>>& openings) {
  std::size_t opened = 0;
  for (std::size_t i = 0; i < openings.size(); ++i) {
    check_ranges(shapes, i, openings[i].polynomials);
    require(!coset.contains(openings[i].point), "fri: the point of opening ", i, " is a committed point");
    opened += polynomials_in(openings[i].polynomials);
  }
  require(opened > 0, "fri: no polynomial is opened");
}

/// Whether there is one value for each polynomial of each opening.
template <class E>
bool values_fit(const std::vector<fri::Opening<E>>& openings, const fri::OpenedValues<E>& values) {
  if (values.size() != openings.size()) return false;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i].size() != polynomials_in(openings[i].polynomials)) return false;
  }
  return true;
}

}  // namespace verglas::detail
