// Polynomials that stay on their device.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <utility>

#include "verglas/polynomial/arrays.hpp"

namespace verglas {

template <class F>
struct Division;

/// A polynomial over any field, as coefficients or as evaluations. It is immutable, and its copies and slices
/// share the memory.
///
/// Work runs in stream order on the context that it was made with, or on that of the left operand, which
/// first waits for the right one's. Only the functions that say so wait for the device.
template <class F>
class Polynomial {
 public:
  using Prime = PrimeOf<F>;
  using Options = EvaluationOptions<Prime>;

  /// Coefficients run from the constant up. Products and quotients of long polynomials use the larger of
  /// their operands' domains. If that is too small they build one, which waits, and the result keeps it.
  static Polynomial from_coefficients(const Context& ctx, View<const F> coefficients,
                                      const std::optional<Domain<Prime>>& domain = std::nullopt);
  /// Takes the buffer over, with no copy.
  static Polynomial from_coefficients(const Context& ctx, Buffer<F>&& coefficients,
                                      const std::optional<Domain<Prime>>& domain = std::nullopt);
  static Polynomial from_coefficients(const Context& ctx, std::initializer_list<F> coefficients) {
    return from_coefficients(ctx, View<const F>{coefficients.begin(), coefficients.size()});
  }

  /// The polynomial of degree below n with these n values, where n is a power of two within the domain.
  static Polynomial from_evaluations(const Context& ctx, const Domain<Prime>& domain,
                                     View<const F> evaluations, const Options& options = {});
  static Polynomial from_evaluations(const Context& ctx, const Domain<Prime>& domain, Buffer<F>&& evaluations,
                                     const Options& options = {});

  /// A polynomial over the prime field, as one over its extension.
  template <detail::Under<F> Smaller>
  explicit Polynomial(const Polynomial<Smaller>& other)
      : Polynomial{other.ctx_, Buffer<F>{other.ctx_, other.size()}, other.domain_, other.points_} {
    vec::add(ctx_, other.elements_, F{}, elements_);
  }

  const Context& context() const { return ctx_; }
  Form form() const { return points_ ? Form::evaluations : Form::coefficients; }
  /// The coefficients or evaluations, on the device. They last as long as this polynomial.
  View<const F> elements() const { return elements_; }
  /// How many elements there are. The degree is lower, by more than 1 if the top coefficients are zero.
  std::size_t size() const { return elements_.size(); }

  Polynomial to_coefficients() const;
  /// -1 for the zero polynomial. It waits for the device.
  std::int64_t degree() const;
  /// As coefficients, of which the last is not zero. It waits for the device.
  Polynomial trimmed() const;

  /// Its coefficients are `count` of these, from index `first` in steps of `step`.
  Polynomial slice(std::size_t first, std::size_t count, std::size_t step = 1) const;
  /// p(x) = even(x^2) + x odd(x^2).
  Polynomial even() const { return slice(0, size() - size() / 2, 2); }
  Polynomial odd() const { return slice(size() == 0 ? 0 : 1, size() / 2, 2); }

  /// The value at a point of F, of its prime field, or of an extension of F. It waits for the device.
  template <class X>
  detail::Larger<F, X> operator()(const X& point) const {
    return detail::returned<detail::Larger<F, X>>([&](auto value) { evaluate(point, value); });
  }

  /// The values at one such point, or at each of an array of them.
  template <class Out>
  void evaluate(const detail::OperandFor<Out>& points, Out&& values) const {
    if (points_ && domain_ && !points.array && !points.prime_array) {
      return poly::interpolate_at(ctx_, *domain_, elements_, points.element, values, *points_);
    }
    poly::evaluate(ctx_, to_coefficients().elements(), points, values);
  }

  /// The values at values.size() points: a power of two within the domain, which may be below the degree.
  void evaluate_on(const Domain<Prime>& domain, View<F> values, const Options& options = {}) const;

  /// Division with remainder, in quasi-linear time. It finds both degrees first, and so waits for the device.
  Division<F> divide(const Polynomial& divisor) const;

  /// By x - z, in linear time. The quotient has this polynomial's form, and the remainder is the value at z.
  template <class X, class E = detail::Larger<F, X>>
  Division<E> divide_by_linear(const X& z) const {
    const std::size_t length = points_ || size() == 0 ? size() : size() - 1;
    Division<E> parts{{ctx_, Buffer<E>{ctx_, length}, domain_, points_}, {ctx_, Buffer<E>{ctx_, 1}, domain_}};
    const View<E> quotient = parts.quotient.elements_;
    if (points_ && domain_) {
      poly::divide_by_linear(ctx_, *domain_, elements_, z, quotient, parts.remainder.elements_, *points_);
    } else {
      poly::divide_by_linear(ctx_, elements_, z, quotient, parts.remainder.elements_);
    }
    return parts;
  }

  /// By x^n - coset^n, which vanishes on the coset of the n-th roots of unity.
  Division<F> divide_by_vanishing(std::size_t n, const Prime& coset = Prime::one()) const;

  /// Sums of evaluations at the same points, and results of a polynomial and an element, keep their form.
  /// Other results are coefficients.
  friend Polynomial operator+(const Polynomial& a, const Polynomial& b) { return a.sum(Operator::add, b); }
  friend Polynomial operator-(const Polynomial& a, const Polynomial& b) {
    return a.sum(Operator::subtract, b);
  }
  friend Polynomial operator*(const Polynomial& a, const Polynomial& b) { return a.product(b); }
  friend Polynomial operator/(const Polynomial& a, const Polynomial& b) { return a.divide(b).quotient; }
  friend Polynomial operator%(const Polynomial& a, const Polynomial& b) { return a.divide(b).remainder; }

  friend Polynomial operator+(const Polynomial& a, const F& b) { return a.affine(F::one(), b); }
  friend Polynomial operator-(const Polynomial& a, const F& b) { return a.affine(F::one(), -b); }
  friend Polynomial operator*(const Polynomial& a, const F& b) { return a.affine(b, F{}); }
  friend Polynomial operator+(const F& a, const Polynomial& b) { return b + a; }
  friend Polynomial operator-(const F& a, const Polynomial& b) { return b.affine(-F::one(), a); }
  friend Polynomial operator*(const F& a, const Polynomial& b) { return b * a; }
  Polynomial operator-() const { return F{} - *this; }

  Polynomial& operator+=(const Polynomial& other) { return *this = *this + other; }
  Polynomial& operator-=(const Polynomial& other) { return *this = *this - other; }
  Polynomial& operator*=(const Polynomial& other) { return *this = *this * other; }
  Polynomial& operator+=(const F& other) { return *this = *this + other; }
  Polynomial& operator-=(const F& other) { return *this = *this - other; }
  Polynomial& operator*=(const F& other) { return *this = *this * other; }

  /// It compares polynomials, whatever their forms and sizes, and waits for the device.
  friend bool operator==(const Polynomial& a, const Polynomial& b) { return (a - b).degree() < 0; }

 private:
  template <class>
  friend class Polynomial;
  using Operator = detail::Operator;

  Polynomial(Context ctx, Buffer<F>&& elements, const std::optional<Domain<Prime>>& domain,
             const std::optional<Options>& points = std::nullopt);

  /// An operand on this polynomial's context, which is ordered after its own. Another device is refused.
  Polynomial joined(const char* name, Polynomial other) const;
  bool shares_points(const Polynomial& other) const;
  const std::optional<Domain<Prime>>& larger_domain(const Polynomial& other) const;

  Polynomial sum(Operator op, const Polynomial& other) const;
  Polynomial product(const Polynomial& other) const;
  /// factor p + constant.
  Polynomial affine(const F& factor, const F& constant) const;

  Context ctx_;
  std::shared_ptr<Buffer<F>> storage_;
  View<F> elements_;
  std::optional<Domain<Prime>> domain_;
  std::optional<Options> points_;  ///< Set for evaluations, which always have a domain.
};

/// dividend = quotient divisor + remainder, and the remainder's degree is below the divisor's.
template <class F>
struct Division {
  Polynomial<F> quotient;
  Polynomial<F> remainder;
};

}  // namespace verglas
