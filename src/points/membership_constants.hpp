// Derives a group's membership test from its declaration alone.
#pragma once

#include <algorithm>
#include <bit>
#include <initializer_list>
#include <optional>

#include "msm/endomorphism.hpp"
#include "points/membership.hpp"

namespace verglas::detail {

/// For a magnitude whose top bit is clear.
template <int Words>
NonAdjacent<Words> non_adjacent(const SignedInteger<Words>& number) {
  const UInt<Words> half = number.magnitude >> 1;
  const UInt<Words> three_halves = number.magnitude + half;
  NonAdjacent<Words> form{};
  for (int i = 0; i < Words; ++i) {
    form.plus.word[i] = three_halves.word[i] & ~half.word[i];
    form.minus.word[i] = half.word[i] & ~three_halves.word[i];
  }
  return number.negative ? NonAdjacent<Words>{form.minus, form.plus} : form;
}

template <int Words>
int weight(const NonAdjacent<Words>& form) {
  int count = 0;
  for (int i = 0; i < Words; ++i) count += std::popcount(form.plus.word[i] | form.minus.word[i]);
  return count;
}

template <int Words>
UInt<Words> floor_square_root(const UInt<Words>& square) {
  UInt<Words> root{};
  for (int bit = square.bit_length() / 2; bit >= 0; --bit) {
    const UInt<Words> trial = root + (UInt<Words>{1} << bit);
    if (wide_product(trial, trial) <= square.template resized<2 * Words>()) root = trial;
  }
  return root;
}

/// Of the shortest vector's three turns, it takes the one with the fewest additions.
template <class G>
Membership<G> lattice_test() {
  using Scalar = typename G::Scalar;
  Membership<G> test{.beta = Endomorphism<G>::get().beta};
  auto v = ScalarSplitter<Scalar>::shortest_vector(cube_root_of_unity<Scalar>().integer());
  for (int turn = 0; turn < 3; ++turn, v = {typename Scalar::Integer{} - v.b, v.a - v.b}) {
    const auto a = non_adjacent(with_sign(v.a));
    const auto b = non_adjacent(with_sign(v.b));
    if (turn == 0 || weight(a) + weight(b) < weight(test.parts[0]) + weight(test.parts[1])) {
      test.parts[0] = a;
      test.parts[1] = b;
    }
  }
  return test;
}

/// Nothing unless G is the G2 of a BLS12 or BN curve. There psi multiplies the group by p, which gives both
/// its constants and the seed: modulo r, p is x on BLS12 and 6 x^2 on BN.
template <class G>
std::optional<Membership<G>> frobenius_test() {
  using Scalar = typename G::Scalar;
  using Integer = typename Scalar::Integer;
  const auto modulus = PrimeOf<typename G::Field>::modulus();
  Scalar p{};
  for (int i = modulus.word_count - 1; i >= 0; --i) p = p * Scalar{Integer{0, 1}} + Scalar{modulus.word[i]};

  const auto generator = Affine<G>::generator();
  const Affine<G> image = (p * generator).affine();
  const Affine<G> psi{image.x * generator.x.conjugate().inverse(),
                      image.y * generator.y.conjugate().inverse()};
  const auto twist = G::b * G::b.conjugate().inverse();
  if (psi.x.squared() * psi.x != twist || psi.y.squared() != twist) return std::nullopt;

  const auto nearest_zero = [](const Scalar& value) {
    return ScalarFormat<Scalar>{true, Integer::bit_count}.read(value.montgomery());
  };
  const auto test = [&](const Scalar& seed, std::initializer_list<typename Membership<G>::Term> terms) {
    Membership<G> result{.parts = {non_adjacent(nearest_zero(seed))},
                         .term_count = static_cast<int>(terms.size()),
                         .psi = psi};
    std::ranges::copy(terms, result.terms);
    return result;
  };
  if (nearest_zero(p).magnitude.bit_length() <= Scalar::bit_count / 4 + 1) return test(p, {{-1, 0}, {0, 1}});

  const Scalar root{floor_square_root((p / Scalar{6}).integer())};
  for (const Scalar& x : {root, -root}) {
    if (Scalar::one() + x * (Scalar::one() + p + p.squared() - p.squared() * p.doubled()) == Scalar{})
      return test(x, {{1, 1}, {1, 0}, {1, 0}, {-2, 0}});
  }
  return std::nullopt;
}

template <class G>
const Membership<G>& Membership<G>::get() {
  static const Membership constants = [] {
    std::optional<Membership> found;
    if constexpr (G::whole_curve) {
      found.emplace();
    } else {
      if constexpr (degree_of<Field> == 2) found = frobenius_test<G>();
      if (!found) found = lattice_test<G>();
      for (const Part& part : found->parts)
        found->bits = std::max(found->bits, (part.plus + part.minus).bit_length());
    }
    return *found;
  }();
  return constants;
}

}  // namespace verglas::detail
