// Products of resident arrays of coefficients.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <optional>

#include "polynomial/checks.hpp"
#include "vector/recurrences.hpp"
#include "verglas/polynomial/arrays.hpp"

namespace verglas::detail {

/// The length of the transforms for a product, or 0 if it takes none. A few coefficients beyond a power of
/// two wrap round, and are found directly.
inline std::size_t transform_length(std::size_t a_length, std::size_t b_length) {
  if (std::min(a_length, b_length) <= max_short_length) return 0;
  return std::bit_ceil(a_length + b_length - 1 - max_short_length);
}

template <class F>
class Multiplier {
 public:
  using Prime = PrimeOf<F>;

  /// It serves transforms up to `length`, with the given domain if that is large enough.
  Multiplier(const Context& ctx, const char* caller, std::size_t length,
             const std::optional<Domain<Prime>>& domain)
      : call_{ctx, caller}, ctx_{ctx}, domain_{domain} {
    if (length <= (domain ? domain->size() : 0)) return;
    check_transform(caller, length, Prime::name, Prime::two_adicity);
    domain_.emplace(ctx, length);
  }

  const std::optional<Domain<Prime>>& domain() const { return domain_; }

  /// The product of factors that are not empty lies at the start of the buffer.
  Buffer<F> multiply(View<const F> a, View<const F> b) const {
    const std::size_t count = a.size() + b.size() - 1;
    const std::size_t length = transform_length(a.size(), b.size());
    Buffer<F> product{ctx_, std::max(count, length)};
    const View<F> cyclic = product.view().first(length);
    if (length > 0) {
      transform(a, cyclic);
      if (a.data() == b.data() && a.size() == b.size() && a.stride() == b.stride()) {
        finish_product(cyclic, cyclic);
      } else {
        Buffer<F> factors{ctx_, length};
        transform(b, factors);
        finish_product(cyclic, factors);
      }
    }
    if (count <= length) return product;

    const View<F> top = product.view().slice(length, count - length);
    call_.use(a, "a factor");
    call_.use(b, "a factor");
    run_compiled(ctx_, top.size(),
                 DirectProduct<F>{strided(a), a.size(), strided(b), b.size(), length, strided(top)});
    if (length > 0) vec::subtract(ctx_, cyclic.first(top.size()), top, cyclic.first(top.size()));
    return product;
  }

  void transform(View<const F> coefficients, View<F> values) const {
    poly::evaluate_on(ctx_, tables(), coefficients, values, {.bit_reversed = true});
  }

  /// From the results of two transforms to the cyclic product, in place of the first.
  void finish_product(View<F> values, View<const F> factors) const {
    vec::multiply(ctx_, values, factors, values);
    inverse_ntt(ctx_, tables(), values, {.order = Order::from_bit_reversed});
  }

 private:
  const Domain<Prime>& tables() const {
    return *domain_;  // NOLINT(bugprone-unchecked-optional-access): the constructor knew of the transform.
  }

  Call call_;
  const Context& ctx_;
  std::optional<Domain<Prime>> domain_;
};

}  // namespace verglas::detail
