// What KZG's provers and verifiers keep of a ceremony, whose secret is tau.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <variant>

#include "verglas/msm.hpp"
#include "verglas/ntt.hpp"
#include "verglas/pairing.hpp"

namespace verglas {

namespace detail {
template <class C>
struct KzgSetups;
template <class C>
struct KzgProver;
}  // namespace detail

namespace kzg {

/// A commitment, a proof or a point of a basis.
template <class C>
using Point = Affine<typename C::G1>;

/// All that a verifier needs. It lives on the host and is immutable.
template <class C>
class VerifierKey {
 public:
  using G2Point = Affine<typename C::G2>;

  /// Throws if a point is outside its group or infinity, or if tau is 1.
  VerifierKey(const Point<C>& g1, const G2Point& g2, const G2Point& tau_g2);

  /// The commitment to the constant 1.
  const Point<C>& g1() const { return g1_; }
  const G2Point& g2() const { return g2_; }
  const G2Point& tau_g2() const { return tau_g2_; }

  /// Whether `product` is tau times `point`, by two pairings. Both must lie in G1.
  [[nodiscard]] bool scales(const Point<C>& point, const Point<C>& product) const;

 private:
  Point<C> g1_;
  G2Point g2_;
  G2Point tau_g2_;
  PreparedG2<C> prepared_[2];  ///< tau_g2, then g2.
};

/// A ceremony's output. It has either basis or both, on the host or on the device.
template <class C>
struct SetupPoints {
  /// tau^i g1, for any number of i from 0.
  View<const Point<C>> monomial = {};
  /// l(tau) g1, for the Lagrange polynomial l of each point of the domain.
  View<const Point<C>> lagrange = {};
  Affine<typename C::G2> g2 = Affine<typename C::G2>::generator();
  Affine<typename C::G2> tau_g2{};
};

/// Which bases a setup holds. One that was not given is computed from the other, by a transform of points.
enum class Keep { given, monomial, lagrange, both };

template <class C>
struct SetupOptions {
  Keep keep = Keep::given;
  /// A power of two. By default it is the number of Lagrange points, or else the largest that the monomial
  /// ones cover.
  std::optional<std::size_t> domain_size = std::nullopt;
  /// The domain is the powers of this root, whose order is its size.
  std::variant<RootPreset, typename C::Fr> root = RootPreset::standard;
  /// What belongs to root^i, in the Lagrange basis and in all evaluations, is at the index with i's bits
  /// reversed.
  bool bit_reversed = false;
  /// As in BasesOptions, for both bases together.
  std::optional<std::size_t> max_bytes = std::nullopt;
  /// Checks that every point lies in G1, and that each basis is that of tau. Without it, a wrong point gives
  /// proofs that do not verify.
  bool validate = true;
};

/// A prover's bases, on a device and with precomputed multiples. It is immutable, its copies share the
/// memory, and any thread or context on its device may use it.
template <class C>
class Setup {
  // GCC 12 crashes if `return {ctx, {...}}` is the first to need the default members of these.
  static_assert(std::is_default_constructible_v<SetupPoints<C>> &&
                std::is_default_constructible_v<SetupOptions<C>>);

 public:
  /// Copies the points, and waits until it is ready. Throws, with the cause, unless they are what they are
  /// given as.
  Setup(const Context& ctx, const SetupPoints<C>& points, const SetupOptions<C>& options = {})
      : Setup{detail::KzgSetups<C>::make(ctx, points, options)} {}

  /// The most coefficients that a polynomial may have.
  std::size_t capacity() const { return std::max(points_.monomial.size(), points_.lagrange.size()); }
  const Domain<typename C::Fr>& domain() const { return domain_; }
  bool bit_reversed() const { return bit_reversed_; }
  const VerifierKey<C>& verifier_key() const { return key_; }
  /// Views of the device's memory, which last as long as the setup. A basis that it lacks is empty.
  const SetupPoints<C>& points() const { return points_; }
  Device device() const { return domain_.device(); }

  std::size_t memory_bytes() const {
    return (monomial_ ? monomial_->memory_bytes() : 0) + (lagrange_ ? lagrange_->memory_bytes() : 0);
  }

 private:
  friend struct detail::KzgSetups<C>;
  friend struct detail::KzgProver<C>;

  Setup(VerifierKey<C> key, Domain<typename C::Fr> domain, bool bit_reversed)
      : key_{std::move(key)}, domain_{std::move(domain)}, bit_reversed_{bit_reversed} {}

  VerifierKey<C> key_;
  Domain<typename C::Fr> domain_;
  bool bit_reversed_;
  std::optional<Bases<typename C::G1>> monomial_;
  std::optional<Bases<typename C::G1>> lagrange_;
  SetupPoints<C> points_;
};

/// A setup on the same domain with other bases. A monomial basis that is computed is as long as the domain.
template <class C>
Setup<C> convert(const Context& ctx, const Setup<C>& setup, Keep keep, const BasesOptions& options = {}) {
  return {ctx,
          setup.points(),
          {.keep = keep,
           .domain_size = setup.domain().size(),
           .root = setup.domain().root(),
           .bit_reversed = setup.bit_reversed(),
           .max_bytes = options.max_bytes,
           .validate = false}};
}

}  // namespace kzg

namespace detail {

template <class C>
struct KzgSetups {
  static kzg::Setup<C> make(const Context& ctx, const kzg::SetupPoints<C>& points,
                            const kzg::SetupOptions<C>& options);
};

}  // namespace detail
}  // namespace verglas
