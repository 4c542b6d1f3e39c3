// The polynomials of one field: host code over `vec`, the NTT and the loops of vector/recurrences.hpp.

#include "verglas/polynomial.hpp"

#include <algorithm>
#include <type_traits>

#include "instance.hpp"
#include "polynomial/coefficients.hpp"
#include "polynomial/evaluations.hpp"
#include "polynomial/quotients.hpp"

namespace verglas {
namespace {

/// A buffer on the context's device, with its words reduced.
template <class F>
Buffer<F> adopted(const Context& ctx, Buffer<F>&& buffer) {
  detail::Call{ctx, "Polynomial"}.use(buffer.view(), "the buffer");
  Buffer<F> resident = detail::is_resident(ctx, buffer.view()) ? std::move(buffer) : upload(ctx, buffer);
  if constexpr (SmallField<F>) {
    // Only the fields that store plain words have unreduced ones.
    if constexpr (PrimeOf<F>::one().stored() == 1) vec::add(ctx, resident, F{}, resident);
  }
  return resident;
}

}  // namespace

template <class F>
Polynomial<F>::Polynomial(Context ctx, Buffer<F>&& elements, const std::optional<Domain<Prime>>& domain,
                          const std::optional<Options>& points)
    : ctx_{std::move(ctx)},
      storage_{std::make_shared<Buffer<F>>(std::move(elements))},
      elements_{*storage_},
      domain_{domain},
      points_{points} {}

template <class F>
Polynomial<F> Polynomial<F>::from_coefficients(const Context& ctx, View<const F> coefficients,
                                               const std::optional<Domain<Prime>>& domain) {
  return from_coefficients(ctx, upload(ctx, coefficients), domain);
}

template <class F>
Polynomial<F> Polynomial<F>::from_coefficients(const Context& ctx, Buffer<F>&& coefficients,
                                               const std::optional<Domain<Prime>>& domain) {
  if (domain) detail::Call{ctx, "from_coefficients"}.require_device(domain->device(), "the domain");
  return {ctx, adopted(ctx, std::move(coefficients)), domain};
}

template <class F>
Polynomial<F> Polynomial<F>::from_evaluations(const Context& ctx, const Domain<Prime>& domain,
                                              View<const F> evaluations, const Options& options) {
  detail::check_evaluation_points("from_evaluations", evaluations.size(), domain.size(),
                                  options.coset.is_zero());
  return from_evaluations(ctx, domain, upload(ctx, evaluations), options);
}

template <class F>
Polynomial<F> Polynomial<F>::from_evaluations(const Context& ctx, const Domain<Prime>& domain,
                                              Buffer<F>&& evaluations, const Options& options) {
  detail::check_evaluation_points("from_evaluations", evaluations.size(), domain.size(),
                                  options.coset.is_zero());
  detail::Call{ctx, "from_evaluations"}.require_device(domain.device(), "the domain");
  return {ctx, adopted(ctx, std::move(evaluations)), domain, options};
}

template <class F>
Polynomial<F> Polynomial<F>::to_coefficients() const {
  if (!points_ || !domain_) return *this;
  Polynomial result{ctx_, Buffer<F>{ctx_, size()}, domain_};
  inverse_ntt(
      ctx_, *domain_, elements_, result.elements_,
      {.order = points_->bit_reversed ? Order::from_bit_reversed : Order::natural, .coset = points_->coset});
  return result;
}

template <class F>
std::int64_t Polynomial<F>::degree() const {
  return poly::degree(ctx_, to_coefficients().elements());
}

template <class F>
Polynomial<F> Polynomial<F>::trimmed() const {
  const Polynomial coefficients = to_coefficients();
  return coefficients.slice(0, static_cast<std::size_t>(coefficients.degree() + 1));
}

template <class F>
Polynomial<F> Polynomial<F>::slice(std::size_t first, std::size_t count, std::size_t step) const {
  Polynomial result = to_coefficients();
  result.elements_ = result.elements_.slice(first, count, step);
  return result;
}

template <class F>
void Polynomial<F>::evaluate_on(const Domain<Prime>& domain, View<F> values, const Options& options) const {
  poly::evaluate_on(ctx_, domain, to_coefficients().elements(), values, options);
}

template <class F>
Polynomial<F> Polynomial<F>::joined(const char* name, Polynomial other) const {
  detail::check_same_device(name, ctx_.device(), other.ctx_.device());
  ctx_.wait_for(other.ctx_);
  other.ctx_ = ctx_;
  return other;
}

template <class F>
const std::optional<Domain<PrimeOf<F>>>& Polynomial<F>::larger_domain(const Polynomial& other) const {
  return !domain_ || (other.domain_ && other.domain_->size() > domain_->size()) ? other.domain_ : domain_;
}

template <class F>
bool Polynomial<F>::shares_points(const Polynomial& other) const {
  return points_ && domain_ && other.points_ && other.domain_ && size() == other.size() &&
         points_->bit_reversed == other.points_->bit_reversed && points_->coset == other.points_->coset &&
         detail::root_for(*domain_, size()) == detail::root_for(*other.domain_, size());
}

template <class F>
Polynomial<F> Polynomial<F>::sum(Operator op, const Polynomial& other) const {
  const Polynomial right = joined(op == Operator::add ? "add" : "subtract", other);
  const bool pointwise = shares_points(right);
  const Polynomial a = pointwise ? *this : to_coefficients();
  const Polynomial b = pointwise ? right : right.to_coefficients();
  const std::size_t common = std::min(a.size(), b.size());
  const std::size_t rest = std::max(a.size(), b.size()) - common;
  Polynomial result{ctx_, Buffer<F>{ctx_, common + rest}, larger_domain(other), a.points_};

  using Operand = vec::Operand<F>;
  const auto tail = [&](const Polynomial& p) {
    return p.size() > common ? Operand{p.elements_.slice(common, rest)} : Operand{F{}};
  };
  detail::Vectors<F>::combine(ctx_, op, a.elements_.first(common), b.elements_.first(common),
                              result.elements_.first(common));
  detail::Vectors<F>::combine(ctx_, op, tail(a), tail(b), result.elements_.slice(common, rest));
  return result;
}

template <class F>
Polynomial<F> Polynomial<F>::affine(const F& factor, const F& constant) const {
  const bool grows = size() == 0 && !constant.is_zero();
  Polynomial result{ctx_, Buffer<F>{ctx_, grows ? 1 : size()}, domain_, points_};
  const View<F> out = result.elements_;
  if (grows) {
    vec::add(ctx_, F{}, constant, out);
  } else if (points_ && factor == F::one()) {
    vec::add(ctx_, elements_, constant, out);
  } else {
    vec::multiply(ctx_, elements_, factor, out);
    if (!constant.is_zero()) vec::accumulate(ctx_, constant, points_ ? out : out.first(1));
  }
  return result;
}

template <class F>
Polynomial<F> Polynomial<F>::product(const Polynomial& other) const {
  const Polynomial right = joined("multiply", other);
  const detail::Multiplier<F> multiplier{ctx_, "multiply", detail::transform_length(size(), other.size()),
                                         larger_domain(other)};
  if (size() == 0 || other.size() == 0) return {ctx_, Buffer<F>{}, multiplier.domain()};
  const Polynomial a = to_coefficients();
  const Polynomial b = this == &other ? a : right.to_coefficients();
  const Polynomial padded{ctx_, multiplier.multiply(a.elements_, b.elements_), multiplier.domain()};
  return padded.slice(0, size() + other.size() - 1);
}

template <class F>
Division<F> Polynomial<F>::divide(const Polynomial& divisor) const {
  const Polynomial b = joined("divide", divisor).trimmed();
  detail::check_divisor("divide", b.size() == 0);
  const Polynomial a = trimmed();
  if (a.size() < b.size()) return {a.slice(0, 0), a};

  // The remainder is the lowest terms of a - quotient b, as many as b's degree.
  const std::size_t low = b.size() - 1;
  const std::size_t length = a.size() - low;
  const std::size_t used = std::min(length, low);
  const detail::Multiplier<F> multiplier{
      ctx_, "divide",
      std::max(detail::quotient_transform_length(length, b.size()), detail::transform_length(used, low)),
      larger_domain(divisor)};
  Division<F> parts{
      {ctx_, detail::quotient_of<F>(ctx_, multiplier, a.elements_.slice(low, length), b.elements_),
       multiplier.domain()},
      {ctx_, Buffer<F>{ctx_, low}, multiplier.domain()}};
  if (low > 0) {
    const Buffer<F> product =
        multiplier.multiply(parts.quotient.elements_.first(used), b.elements_.first(low));
    vec::subtract(ctx_, a.elements_.first(low), product.view().first(low), parts.remainder.elements_);
  }
  return parts;
}

template <class F>
Division<F> Polynomial<F>::divide_by_vanishing(std::size_t n, const Prime& coset) const {
  detail::check_divisor("divide_by_vanishing", n == 0);
  const Polynomial a = to_coefficients();
  if (size() <= n) return {a.slice(0, 0), a};
  Division<F> parts{{ctx_, Buffer<F>{ctx_, size() - n}, domain_}, {ctx_, Buffer<F>{ctx_, n}, domain_}};
  poly::divide_by_vanishing(ctx_, a.elements_, n, coset, parts.quotient.elements_, parts.remainder.elements_);
  return parts;
}

namespace detail {

/// What lies under a prime field: nothing.
template <class F>
struct Openings<void, F> {};

template struct Openings<Instance, Instance>;
template struct Openings<std::conditional_t<ExtensionField<Instance>, PrimeOf<Instance>, void>, Instance>;
template struct Coefficients<Instance>;

}  // namespace detail

template class Polynomial<detail::Instance>;

}  // namespace verglas
