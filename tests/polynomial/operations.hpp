// Polynomial and the functions of `poly` for each field, with the types erased.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "vector/arrays.hpp"

namespace verglas::test {

/// A Domain, or a Polynomial.
using Handle = std::shared_ptr<const void>;

/// Where evaluations lie.
struct Grid {
  Handle domain;
  Element coset;
  bool bit_reversed = false;
};

struct Parts {
  Handle quotient;
  Handle remainder;
};

/// An array's width says whether it is over the field or over its prime field.
class PolynomialOperations {
 public:
  static const std::vector<std::unique_ptr<const PolynomialOperations>>& all();

  PolynomialOperations(FieldOracle whole, FieldOracle bottom)
      : field{std::move(whole)}, prime{std::move(bottom)} {}
  virtual ~PolynomialOperations() = default;

  virtual Handle domain(const Context& ctx, std::size_t size) const = 0;
  virtual Element root(const Handle& domain) const = 0;

  /// `domain` may be null. An array over the prime field makes a polynomial over that, and converts it.
  virtual Handle from_coefficients(const Context& ctx, const Array& coefficients,
                                   const Handle& domain) const = 0;
  virtual Handle from_evaluations(const Context& ctx, const Array& evaluations, const Grid& grid) const = 0;
  virtual Elements elements(const Handle& p) const = 0;
  virtual bool holds_evaluations(const Handle& p) const = 0;
  virtual std::int64_t degree(const Handle& p) const = 0;
  virtual bool equal(const Handle& a, const Handle& b) const = 0;

  /// 'c' for to_coefficients, 't' for trimmed, 'e' for even, 'o' for odd, or '-'.
  virtual Handle apply(char operation, const Handle& p) const = 0;
  /// '+', '-' or '*', and between polynomials also '/' and '%'.
  virtual Handle apply(const Handle& a, char sign, const Handle& b) const = 0;
  virtual Handle apply(const Handle& a, char sign, const Element& b) const = 0;
  virtual Handle apply(const Element& a, char sign, const Handle& b) const = 0;
  virtual Handle slice(const Handle& p, std::size_t first, std::size_t count, std::size_t step) const = 0;
  virtual Parts divide(const Handle& a, const Handle& b) const = 0;
  virtual Parts divide_by_linear(const Handle& p, const Element& z) const = 0;
  virtual Parts divide_by_vanishing(const Handle& p, std::size_t n, const Element& coset) const = 0;
  virtual Element evaluate(const Handle& p, const Element& point) const = 0;
  virtual void evaluate(const Handle& p, const Array& points, const Array& values) const = 0;
  virtual void evaluate_on(const Handle& p, const Grid& grid, const Array& values) const = 0;

  virtual void evaluate(const Context& ctx, const Array& coefficients, const Element& point,
                        const Array& values) const = 0;
  virtual void evaluate(const Context& ctx, const Array& coefficients, const Array& points,
                        const Array& values) const = 0;
  virtual void evaluate_on(const Context& ctx, const Grid& grid, const Array& coefficients,
                           const Array& values) const = 0;
  virtual void interpolate_at(const Context& ctx, const Grid& grid, const Array& evaluations,
                              const Element& point, const Array& values) const = 0;
  /// From coefficients if `grid` is null.
  virtual void divide_by_linear(const Context& ctx, const Grid* grid, const Array& input, const Element& z,
                                const Array& quotient, const Array& remainder) const = 0;
  virtual void divide_by_vanishing(const Context& ctx, const Array& coefficients, std::size_t n,
                                   const Element& coset, const Array& quotient,
                                   const Array& remainder) const = 0;

  /// The points of n evaluations, in their order.
  Elements points(const Grid& grid, std::size_t domain_size, std::size_t n) const;
  /// `wanted`, or the size of the field's largest domain.
  std::size_t domain_size(std::size_t wanted) const { return prime.two_adicity() == 1 ? 2 : wanted; }
  /// The field, and for an extension also its prime field.
  std::vector<const FieldOracle*> subfields() const;

  FieldOracle field;
  FieldOracle prime;
};

class PolynomialLaws : public OnPath {
 protected:
  static void for_each_field(const std::function<void(const PolynomialOperations&)>& check) {
    OnPath::for_each_field(PolynomialOperations::all(), check);
  }

  Handle make(const PolynomialOperations& ops, const Elements& coefficients,
              const Handle& domain = {}) const {
    return ops.from_coefficients(ctx(), Placed{ctx(), ops.field, coefficients, Place::host}, domain);
  }
};

}  // namespace verglas::test
