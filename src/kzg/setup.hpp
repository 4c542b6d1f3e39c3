// Checks a ceremony's points, converts between its bases, and keeps those that were asked for.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <optional>
#include <span>
#include <variant>

#include "files/system_random.hpp"
#include "files/validation.hpp"
#include "verglas/ecntt.hpp"
#include "verglas/kzg/setup.hpp"
#include "verglas/vector.hpp"

namespace verglas {

template <class C>
kzg::VerifierKey<C>::VerifierKey(const Point<C>& g1, const G2Point& g2, const G2Point& tau_g2)
    : g1_{g1}, g2_{g2}, tau_g2_{tau_g2} {
  detail::require_in_group(g1, "kzg: g1");
  detail::require_in_group(g2, "kzg: g2");
  detail::require_in_group(tau_g2, "kzg: tau_g2");
  detail::require(!g1.is_infinity() && !g2.is_infinity() && !tau_g2.is_infinity(),
                  "kzg: g1, g2 and tau_g2 must not be infinity");
  detail::require(tau_g2 != g2, "kzg: tau is 1, as it is before a ceremony's first contribution");
  prepared_[0] = PreparedG2<C>{tau_g2};
  prepared_[1] = PreparedG2<C>{g2};
}

template <class C>
bool kzg::VerifierKey<C>::scales(const Point<C>& point, const Point<C>& product) const {
  const Point<C> sides[] = {point, -product};
  return multi_pairing<C>(sides, std::span<const PreparedG2<C>>{prepared_}).is_one();
}

namespace detail {

inline Order to_evaluations(bool bit_reversed) {
  return bit_reversed ? Order::to_bit_reversed : Order::natural;
}
inline Order to_coefficients(bool bit_reversed) {
  return bit_reversed ? Order::from_bit_reversed : Order::natural;
}

template <class C>
Domain<typename C::Fr> domain_for(const Context& ctx, std::size_t monomial, std::size_t lagrange,
                                  const kzg::SetupOptions<C>& options) {
  using Fr = typename C::Fr;
  require(monomial + lagrange > 0, "kzg: a setup needs the points of a basis");
  const std::size_t covered =
      std::min(std::bit_floor(monomial), std::size_t{1} << std::min(Fr::two_adicity, 32));
  const std::size_t size = options.domain_size.value_or(lagrange > 0 ? lagrange : covered);
  require(std::has_single_bit(size), "kzg: the domain's size, ", size, ", is not a power of two");
  require(lagrange == 0 || lagrange == size, "kzg: there are ", lagrange, " Lagrange points for a domain of ",
          size);
  require(lagrange > 0 || size <= monomial, "kzg: ", monomial, " powers do not cover a domain of ", size);
  return std::visit([&](const auto& root) { return Domain<Fr>{ctx, size, root}; }, options.root);
}

/// A basis is that of tau if multiplying a polynomial by x multiplies its commitment by tau. One random
/// polynomial shows that for all, but for a chance of its degree in r.
template <class C>
class BasisCheck {
  using Fr = typename C::Fr;
  using Points = View<const kzg::Point<C>>;

 public:
  BasisCheck(const Context& ctx, const kzg::VerifierKey<C>& key) : ctx_{ctx}, key_{key} {}

  bool is_monomial(Points points) const {
    const std::size_t terms = points.size() - 1;
    Buffer<Fr> coefficients{ctx_, terms};
    vec::powers(ctx_, system_random_element<Fr>(), coefficients);
    return key_.scales(msm(ctx_, coefficients, points.first(terms)),
                       msm(ctx_, coefficients, points.slice(1, terms)));
  }

  bool is_lagrange(Points points, const Domain<Fr>& domain, bool bit_reversed) const {
    const std::size_t size = points.size();
    Buffer<Fr> both{ctx_, 2 * size};
    fill_zero(ctx_, both);
    const View<Fr> coefficients = both.view().first(size - 1);
    vec::powers(ctx_, system_random_element<Fr>(), coefficients);
    verglas::copy(ctx_, coefficients, both.view().slice(size + 1, size - 1));
    ntt(ctx_, domain, rows(both, 2), {.order = to_evaluations(bit_reversed)});
    kzg::Point<C> commitments[2];
    msm(ctx_, rows(both, 2), points, commitments);
    return key_.scales(commitments[0], commitments[1]);
  }

 private:
  const Context& ctx_;
  const kzg::VerifierKey<C>& key_;
};

/// The Lagrange polynomials add up to 1.
template <class C>
kzg::Point<C> sum_of_basis(const Context& ctx, View<const kzg::Point<C>> lagrange) {
  Buffer<typename C::Fr> ones{ctx, lagrange.size()};
  vec::powers(ctx, C::Fr::one(), ones);
  return msm(ctx, ones, lagrange, {.max_scalar_bits = 1});
}

template <class C>
void require_bases_of_tau(const Context& ctx, const kzg::SetupPoints<C>& given,
                          const kzg::VerifierKey<C>& key, const Domain<typename C::Fr>& domain,
                          bool bit_reversed) {
  const BasisCheck<C> check{ctx, key};
  if (!given.monomial.empty()) {
    require(check.is_monomial(given.monomial),
            "kzg: the monomial points are not the powers of the tau in G2");
  }
  if (given.lagrange.empty()) return;
  if (!check.is_lagrange(given.lagrange, domain, bit_reversed)) {
    require(!check.is_monomial(given.lagrange), "kzg: the Lagrange points are a monomial basis");
    require(!check.is_lagrange(given.lagrange, domain, !bit_reversed), "kzg: the Lagrange points are in ",
            bit_reversed ? "natural" : "bit-reversed", " order");
    fail(ErrorCode::invalid_argument,
         "kzg: the Lagrange points are not those of the tau in G2, for this root of unity");
  }
  require(sum_of_basis<C>(ctx, given.lagrange) == key.g1(), "kzg: the two bases have different generators");
}

template <class C>
kzg::Setup<C> KzgSetups<C>::make(const Context& ctx, const kzg::SetupPoints<C>& points,
                                 const kzg::SetupOptions<C>& options) {
  using Point = kzg::Point<C>;
  using enum kzg::Keep;
  const auto domain = domain_for(ctx, points.monomial.size(), points.lagrange.size(), options);
  if (options.validate) {
    require_in_group(ctx, points.monomial, "kzg: monomial point");
    require_in_group(ctx, points.lagrange, "kzg: Lagrange point");
  }
  const Point g1 = points.monomial.empty() ? sum_of_basis<C>(ctx, points.lagrange)
                                           : download(ctx, points.monomial.first(1))[0];
  kzg::Setup<C> setup{{g1, points.g2, points.tau_g2}, domain, options.bit_reversed};
  if (options.validate) require_bases_of_tau(ctx, points, setup.key_, domain, options.bit_reversed);

  const bool keeps_monomial = options.keep == given ? !points.monomial.empty() : options.keep != lagrange;
  const bool keeps_lagrange = options.keep == given ? !points.lagrange.empty() : options.keep != monomial;
  kzg::SetupPoints<C> kept = points;
  Buffer<Point> converted;
  if (keeps_monomial && points.monomial.empty()) {
    kept.monomial = converted = Buffer<Point>{ctx, domain.size()};
    ecntt(ctx, domain, points.lagrange, converted, {.order = to_coefficients(options.bit_reversed)});
  } else if (keeps_lagrange && points.lagrange.empty()) {
    kept.lagrange = converted = Buffer<Point>{ctx, domain.size()};
    inverse_ecntt(ctx, domain, points.monomial.first(domain.size()), converted,
                  {.order = to_evaluations(options.bit_reversed)});
  }
  if (!keeps_monomial) kept.monomial = {};
  if (!keeps_lagrange) kept.lagrange = {};

  const std::size_t total = kept.monomial.size() + kept.lagrange.size();
  const auto prepare = [&](View<const Point>& basis, std::optional<Bases<typename C::G1>>& bases) {
    if (basis.empty()) return;
    BasesOptions share;
    if (options.max_bytes) share.max_bytes = *options.max_bytes / total * basis.size();
    basis = Msm<typename C::G1>::table(ctx, bases.emplace(ctx, basis, share)).points;
  };
  prepare(kept.monomial, setup.monomial_);
  prepare(kept.lagrange, setup.lagrange_);
  setup.points_ = kept;
  return setup;
}

}  // namespace detail
}  // namespace verglas
