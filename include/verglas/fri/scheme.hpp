// What a FRI prover and verifier agree on, and what passes between them.
#pragma once

#include <cstddef>
#include <vector>

#include "verglas/field/traits.hpp"
#include "verglas/hash.hpp"

namespace verglas::fri {

/// The defaults are those of Plonky2's `standard_recursion_config`, which also sets the arities by the
/// degree.
struct Parameters {
  int degree_bits = 0;  ///< Every polynomial has 2^degree_bits coefficients.
  int rate_bits = 3;    ///< It is committed to at 2^rate_bits times as many points. At least 1.
  int cap_height = 4;   ///< No tree may have fewer than 2^cap_height leaves.
  /// Fold i divides the degree by 2^arity_bits[i]. They add up to degree_bits at most, and there may be none.
  std::vector<int> arity_bits = {};
  int query_count = 28;
  int grinding_bits = 16;
  int salt_size = 4;  ///< The random elements that end each leaf of a salted commitment.

  bool operator==(const Parameters&) const = default;
};

/// Polynomials are over the prime field of E. Points, values and challenges lie in E.
template <class E, class Digest = PrimeOf<E>>
struct Scheme {
  Parameters parameters;
  Hasher<PrimeOf<E>, Digest> hasher;
  PrimeOf<E> root;   ///< Of order 2^(degree_bits + rate_bits).
  PrimeOf<E> shift;  ///< The committed values are at shift * root^i. It must not be zero.
};

/// What a verifier must know of a commitment beside its cap.
struct Shape {
  std::size_t count = 0;  ///< Of polynomials.
  bool salted = false;
};

/// `count` polynomials of one commitment, from its polynomial `first` on. There may be none.
struct Range {
  std::size_t commitment = 0;
  std::size_t first = 0;
  std::size_t count = 0;
};

/// Polynomials that are opened at one point, which must not be among the committed points.
template <class E>
struct Opening {
  E point;
  std::vector<Range> polynomials;
};

/// For each opening, the value of each of its polynomials.
template <class E>
using OpenedValues = std::vector<std::vector<E>>;

/// A leaf of a tree, and the digests of the siblings from there up to the cap.
template <class T, class Digest>
struct Answer {
  std::vector<T> leaf;
  std::vector<Digest> siblings;

  bool operator==(const Answer&) const = default;
};

template <class E, class Digest = PrimeOf<E>>
struct Query {
  std::vector<Answer<PrimeOf<E>, Digest>> commitments;  ///< Each polynomial's value, and then any salt.
  std::vector<Answer<E, Digest>> folds;                 ///< The values that each fold makes one of.

  bool operator==(const Query&) const = default;
};

/// Plonky2's FriProof, field for field. Every element is reduced.
template <class E, class Digest = PrimeOf<E>>
struct Proof {
  std::vector<std::vector<Digest>> caps;  ///< Of the codeword that each fold starts from.
  std::vector<Query<E, Digest>> queries;
  std::vector<E> final_polynomial;  ///< From the constant up.
  PrimeOf<E> nonce{};

  bool operator==(const Proof&) const = default;
};

}  // namespace verglas::fri
