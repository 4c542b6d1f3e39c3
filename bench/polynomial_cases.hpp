// polynomial/FIELD/OP/N
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "bench/measure.hpp"
#include "testkit/inputs.hpp"
#include "testkit/polynomials.hpp"
#include "verglas/polynomial.hpp"

namespace verglas::bench {

/// Divides 2^N coefficients by x - z, or by a polynomial of half as many.
template <class F>
class DivisionCase {
 public:
  DivisionCase(const Context& ctx, int log_length, bool linear)
      : linear_{linear},
        z_{random_element<F>(1)},
        dividend_{make(ctx, std::size_t{1} << log_length, 2)},
        divisor_{linear ? Polynomial<F>::from_coefficients(ctx, {-z_, F::one()})
                        : make(ctx, dividend_.size() / 2, 3)} {}

  void run() {
    parts_.reset();
    parts_ = linear_ ? dividend_.divide_by_linear(z_) : dividend_.divide(divisor_);
  }

  bool verify() {
    run();
    const auto at_x = [](const Polynomial<F>& p) {
      return testkit::evaluate(download(p.context(), p.elements()), random_element<F>(4));
    };
    return parts_ && parts_->remainder.size() < divisor_.size() &&
           at_x(dividend_) == at_x(parts_->quotient) * at_x(divisor_) + at_x(parts_->remainder);
  }

 private:
  Polynomial<F> make(const Context& ctx, std::size_t length, std::uint64_t seed) const {
    std::optional<Domain<PrimeOf<F>>> domain;
    if (!linear_) domain.emplace(ctx, length);
    return Polynomial<F>::from_coefficients(ctx, testkit::uniform_elements<F>(length, seed), domain);
  }

  bool linear_;
  F z_;
  Polynomial<F> dividend_;
  Polynomial<F> divisor_;
  std::optional<Division<F>> parts_;
};

/// For KZG's field and Plonky2's.
template <class F>
void add_polynomial_cases(Suite& suite) {
  constexpr std::string_view name = F::name;
  if constexpr (name == "bn254" || name == "goldilocks-ext2") {
    const std::string prefix = std::string{"polynomial/"} + F::name;
    suite.add<DivisionCase<F>>(prefix + "/divide_by_linear/24", 24, true);
    suite.add<DivisionCase<F>>(prefix + "/divide/20", 20, false);
  }
}

}  // namespace verglas::bench
