// The optimal ate pairing, on the host.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "verglas/curve/affine.hpp"

namespace verglas {

namespace detail {
template <class C>
struct Fq12;
template <class C>
struct Pairing;
}  // namespace detail

/// An element of the target group: the subgroup of order r in Fq12 = Fq2[w] / (w^6 - twist).
template <class C>
class Gt {
 public:
  using Fq2 = typename C::G2::Field;

  /// The identity.
  Gt() = default;

  bool is_one() const { return *this == Gt{}; }
  Gt operator*(const Gt& other) const;
  Gt inverse() const;
  Gt power(const typename C::Fr& exponent) const;
  bool operator==(const Gt& other) const = default;

  /// Of 1, w^2, w^4, w, w^3 and w^5, in that order.
  const std::array<Fq2, 6>& coefficients() const { return coefficients_; }

 private:
  friend struct detail::Pairing<C>;

  std::array<Fq2, 6> coefficients_{Fq2::one()};
};

/// A point of G2 with the lines of its Miller loop, for one that is paired many times. It is immutable, and
/// its copies share the memory.
template <class C>
class PreparedG2 {
 public:
  PreparedG2() = default;  ///< Infinity.
  explicit PreparedG2(const Affine<typename C::G2>& point);

 private:
  friend struct detail::Pairing<C>;
  using Lines = std::vector<std::array<typename C::G2::Field, 3>>;

  std::shared_ptr<const Lines> lines_;
};

namespace detail {

template <class C>
struct Pairing {
  static Gt<C> product(std::span<const Affine<typename C::G1>> p, std::span<const PreparedG2<C>> q);
  static Gt<C> product(std::span<const Affine<typename C::G1>> p, std::span<const Affine<typename C::G2>> q);
  static Fq12<C> miller_loop(std::span<const Affine<typename C::G1>> p, std::span<const PreparedG2<C>> q);
  static Gt<C> in_target_group(const Fq12<C>& f);
};

}  // namespace detail

/// The product of e(p[i], q[i]), for one final exponentiation; the identity if there are none. An equation
/// between pairings holds if, with the points of G1 on one side negated, the product `is_one()`.
///
/// Every point must lie in its group, infinity included: see is_in_subgroup. The time depends on the points.
template <class C>
Gt<C> multi_pairing(std::span<const Affine<typename C::G1>> p, std::span<const Affine<typename C::G2>> q) {
  return detail::Pairing<C>::product(p, q);
}

template <class C>
Gt<C> multi_pairing(std::span<const Affine<typename C::G1>> p, std::span<const PreparedG2<C>> q) {
  return detail::Pairing<C>::product(p, q);
}

template <class C>
Gt<C> pairing(const Affine<typename C::G1>& p, const Affine<typename C::G2>& q) {
  return multi_pairing<C>({&p, 1}, std::span{&q, 1});
}

}  // namespace verglas
