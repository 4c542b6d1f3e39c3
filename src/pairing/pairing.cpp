// The pairing's front: validation, infinities, and the target group.

#include "verglas/pairing.hpp"

#include <algorithm>

#include "instance.hpp"
#include "pairing/final_exponentiation.hpp"
#include "pairing/miller_loop.hpp"
#include "verglas/base/error.hpp"

namespace verglas {
namespace detail {
namespace {

template <class C>
Fq12<C> in_tower(const Gt<C>& value) {
  const auto& c = value.coefficients();
  return {{c[0], c[1], c[2]}, {c[3], c[4], c[5]}};
}

void require_pairs(std::size_t in_g1, std::size_t in_g2) {
  require(in_g1 == in_g2, "multi_pairing: there are ", in_g1, " points of G1, but ", in_g2, " of G2");
}

}  // namespace

template <class C>
Gt<C> Pairing<C>::in_target_group(const Fq12<C>& f) {
  Gt<C> value;
  value.coefficients_ = {f.even.c0, f.even.c1, f.even.c2, f.odd.c0, f.odd.c1, f.odd.c2};
  return value;
}

template <class C>
Fq12<C> Pairing<C>::miller_loop(std::span<const Affine<typename C::G1>> p, std::span<const PreparedG2<C>> q) {
  std::vector<typename MillerLoop<C>::Term> terms;
  for (std::size_t i = 0; i < p.size(); ++i) {
    if (!p[i].is_infinity() && q[i].lines_) terms.push_back({p[i], q[i].lines_->data()});
  }
  return MillerLoop<C>::product(terms);
}

template <class C>
Gt<C> Pairing<C>::product(std::span<const Affine<typename C::G1>> p, std::span<const PreparedG2<C>> q) {
  require_pairs(p.size(), q.size());
  return in_target_group(final_exponentiation(miller_loop(p, q)));
}

template <class C>
Gt<C> Pairing<C>::product(std::span<const Affine<typename C::G1>> p,
                          std::span<const Affine<typename C::G2>> q) {
  require_pairs(p.size(), q.size());
  // A point's lines take about 20 KB, so they are made for a few points at a time.
  constexpr std::size_t at_once = 32;
  Fq12<C> f;
  for (std::size_t first = 0; first < p.size(); first += at_once) {
    const auto some = q.subspan(first, std::min(at_once, q.size() - first));
    f = f * miller_loop(p.subspan(first, some.size()), std::vector<PreparedG2<C>>(some.begin(), some.end()));
  }
  return in_target_group(final_exponentiation(f));
}

template struct Pairing<Instance>;

}  // namespace detail

template <class C>
PreparedG2<C>::PreparedG2(const Affine<typename C::G2>& point) {
  if (!point.is_infinity()) lines_ = std::make_shared<Lines>(detail::MillerLoop<C>::lines_of(point));
}

template <class C>
Gt<C> Gt<C>::operator*(const Gt& other) const {
  return detail::Pairing<C>::in_target_group(detail::in_tower(*this) * detail::in_tower(other));
}

template <class C>
Gt<C> Gt<C>::inverse() const {
  return detail::Pairing<C>::in_target_group(detail::in_tower(*this).conjugate());
}

template <class C>
Gt<C> Gt<C>::power(const typename C::Fr& exponent) const {
  return detail::Pairing<C>::in_target_group(
      detail::cyclotomic_power(detail::in_tower(*this), detail::signed_digits(exponent.integer())));
}

template class PreparedG2<detail::Instance>;
template class Gt<detail::Instance>;

}  // namespace verglas
