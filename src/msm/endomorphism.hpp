// The method of Gallant, Lambert and Vanstone (2001). On y^2 = x^3 + b, the map (x, y) -> (beta x, y)
// multiplies the points of the group by lambda, where both are cube roots of unity. So k P = k1 P + k2
// (lambda P) for two scalars of half the length, which halves the windows, the buckets and the doublings.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "msm/digits.hpp"
#include "verglas/curve/group.hpp"
#include "verglas/field/power.hpp"
#include "verglas/field/traits.hpp"

namespace verglas::detail {

/// Reads a two's complement value.
template <int Words>
VERGLAS_INLINE SignedInteger<Words> with_sign(const UInt<Words>& value) {
  const bool negative = value.bit(UInt<Words>::bit_count - 1);
  return {negative ? UInt<Words>{} - value : value, negative};
}

template <class F>
F cube_root_of_unity() {
  auto third = F::modulus();
  third.divide(3);
  return power(F::generator(), third);
}

/// Splits scalars, by rounding to the lattice of pairs (a, b) with a + b lambda = 0 mod r.
template <class F>
class ScalarSplitter {
  using Integer = typename F::Integer;
  static constexpr int n = Integer::word_count;

 public:
  struct Halves {
    SignedInteger<n> part[2];
  };

  /// In two's complement.
  struct Vector {
    Integer a;
    Integer b;
  };

  /// Euclid's algorithm on (r, lambda), stopped at the first remainder below the square root of r.
  static Vector shortest_vector(const Integer& lambda) {
    Vector larger{F::modulus(), {}};
    Vector smaller{lambda, Integer{} - Integer{1}};
    while (wide_product(smaller.a, smaller.a) >= F::modulus().template resized<2 * n>()) {
      for (int shift = larger.a.bit_length() - smaller.a.bit_length(); shift >= 0; --shift) {
        if (smaller.a << shift <= larger.a)
          larger = {larger.a - (smaller.a << shift), larger.b - (smaller.b << shift)};
      }
      std::swap(larger, smaller);
    }
    return smaller;
  }

  explicit ScalarSplitter(const F& lambda) {
    // Times lambda, (a, b) becomes (-b, a - b). Any vector and its next form a basis; one pair is the
    // narrowest.
    Vector v = shortest_vector(lambda.integer());
    for (int turn = 0; turn < 3; ++turn) {
      const Vector next{Integer{} - v.b, v.a - v.b};
      const Integer reach = std::max(with_sign(v.a).magnitude + with_sign(next.a).magnitude,
                                     with_sign(v.b).magnitude + with_sign(next.b).magnitude);
      // A half is at most (1/2 + 2^-64) reach, and takes one more bit for its sign.
      if (const int bits = (reach + (reach >> 62)).bit_length(); turn == 0 || bits < signed_bits_) {
        signed_bits_ = bits;
        set_axis(axes_[0], v, next.b);
        set_axis(axes_[1], next, Integer{} - v.b);
      }
      v = next;
    }
  }

  /// Both magnitudes are below 2^(signed_bits - 1).
  int signed_bits() const { return signed_bits_; }

  /// scalar = part[0] + part[1] lambda mod r, for a magnitude below r.
  VERGLAS_HD Halves split(const SignedInteger<n>& scalar) const {
    Vector rest{scalar.magnitude, {}};
    VERGLAS_UNROLL
    for (int i = 0; i < 2; ++i) {
      const auto scaled = wide_product(scalar.magnitude, axes_[i].ratio);
      const auto steps = ((scaled >> ratio_bits).template resized<n>() + Integer{scaled.word[n] >> 63})
                             .template resized<n / 2 + 1>();
      rest.a = rest.a - wide_product(steps, axes_[i].step.a).template resized<n>();
      rest.b = rest.b - wide_product(steps, axes_[i].step.b).template resized<n>();
    }
    Halves halves{{with_sign(rest.a), with_sign(rest.b)}};
    for (auto& half : halves.part) half.negative = half.negative != scalar.negative;
    return halves;
  }

 private:
  /// (k, 0) lies k ratio / 2^ratio_bits steps along this basis vector.
  struct Axis {
    Vector step;
    Integer ratio;
  };
  static constexpr int ratio_bits = 64 * (n + 1);

  /// The coordinate along `step` is k cofactor / r, by Cramer's rule: the basis has determinant r.
  static void set_axis(Axis& axis, const Vector& step, const Integer& cofactor) {
    auto [remainder, negative] = with_sign(cofactor);
    axis = {negative ? Vector{Integer{} - step.a, Integer{} - step.b} : step, {}};
    for (int bit = 0; bit < ratio_bits; ++bit) {
      const bool fits = remainder.add_with_carry(Integer{remainder}) || remainder >= F::modulus();
      if (fits) remainder = remainder - F::modulus();
      axis.ratio = (axis.ratio << 1) + Integer{fits ? 1U : 0U};
    }
  }

  Axis axes_[2]{};
  int signed_bits_ = 0;
};

/// The constants of a group's endomorphism. It can be copied into a kernel.
template <class G>
struct Endomorphism {
  using Subfield = PrimeOf<typename G::Field>;

  Subfield beta;
  ScalarSplitter<typename G::Scalar> splitter;

  /// Derived on first use.
  static const Endomorphism& get() {
    static const Endomorphism constants = [] {
      const auto lambda = cube_root_of_unity<typename G::Scalar>();
      Endomorphism result{cube_root_of_unity<Subfield>(), ScalarSplitter{lambda}};
      const auto generator = Affine<G>::generator();
      if (result.image(generator) != (lambda * generator).affine()) result.beta = result.beta.squared();
      return result;
    }();
    return constants;
  }

  /// lambda times a point of the group.
  VERGLAS_HD Affine<G> image(const Affine<G>& point) const { return {point.x * beta, point.y}; }
};

}  // namespace verglas::detail
