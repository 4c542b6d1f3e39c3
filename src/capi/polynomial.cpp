#include "verglas/capi/polynomial.h"

#include <optional>

#include "capi/operands.hpp"
#include "verglas/polynomial.hpp"

using namespace verglas;
using namespace verglas::capi;

namespace {

template <class F>
verglas_polynomial opened(Polynomial<F> p) {
  return open_handle(Kind::polynomial, type_of<F>, std::move(p));
}

template <class F>
Polynomial<F> polynomial_of(verglas_polynomial handle, const char* argument) {
  return value_of<Polynomial<F>>(handle, Kind::polynomial, type_of<F>, argument);
}

/// Calls work(polynomial).
template <class Work>
verglas_status on(verglas_polynomial handle, const Work& work) {
  return guarded([&] {
    const Object object = object_of(handle, Kind::polynomial);
    with_field(object.type, "the polynomial", [&]<class F>() { work(object.as<Polynomial<F>>()); });
  });
}

/// Returns make(polynomial) through `out`.
template <class Make>
verglas_status derive(verglas_polynomial handle, verglas_polynomial* out, const Make& make) {
  return on(handle, [&](const auto& p) {
    non_null(out, "the result");
    *out = opened(make(p));
  });
}

template <class Divide>
verglas_status divide(verglas_polynomial handle, verglas_polynomial* quotient, verglas_polynomial* remainder,
                      const Divide& parts_of) {
  return on(handle, [&](const auto& p) {
    non_null(quotient, "the quotient");
    non_null(remainder, "the remainder");
    auto parts = parts_of(p);
    *quotient = opened(std::move(parts.quotient));
    *remainder = opened(std::move(parts.remainder));
  });
}

template <class F>
EvaluationOptions<PrimeOf<F>> places_of(const void* coset, std::uint32_t bit_reversed) {
  return {bit_reversed != 0, element_or(coset, PrimeOf<F>::one())};
}

}  // namespace

verglas_status verglas_polynomial_from_coefficients(verglas_context ctx, verglas_domain domain,
                                                    verglas_array coefficients, verglas_polynomial* out) {
  return guarded([&] {
    non_null(out, "the result");
    const Context context = context_of(ctx);
    const Array array{coefficients, "the coefficients"};
    with_field(array.type(), array.argument(), [&]<class F>() {
      const auto kept = domain == 0 ? std::nullopt : std::optional{domain_of<PrimeOf<F>>(domain)};
      *out = opened(Polynomial<F>::from_coefficients(context, array.view<const F>(), kept));
    });
  });
}

verglas_status verglas_polynomial_from_evaluations(verglas_context ctx, verglas_domain domain,
                                                   verglas_array evaluations, const void* coset,
                                                   uint32_t bit_reversed, verglas_polynomial* out) {
  return guarded([&] {
    non_null(out, "the result");
    const Context context = context_of(ctx);
    const Array array{evaluations, "the evaluations"};
    with_field(array.type(), array.argument(), [&]<class F>() {
      *out = opened(Polynomial<F>::from_evaluations(
          context, domain_of<PrimeOf<F>>(domain), array.view<const F>(), places_of<F>(coset, bit_reversed)));
    });
  });
}

verglas_status verglas_polynomial_embed(verglas_polynomial p, verglas_type extension,
                                        verglas_polynomial* out) {
  return guarded([&] {
    non_null(out, "the result");
    with_field(extension, "the result", [&]<class F>() {
      *out = opened(Polynomial<F>{polynomial_of<PrimeOf<F>>(p, "the polynomial")});
    });
  });
}

verglas_status verglas_polynomial_describe(verglas_polynomial p, verglas_polynomial_info* info) {
  return on(p, [&]<class F>(const Polynomial<F>& a) {
    const verglas_polynomial_info known{0, type_of<F>, a.size(), a.form() == Form::evaluations};
    write_growing(&known, info, sizeof known);
  });
}

verglas_status verglas_polynomial_elements(verglas_polynomial p, verglas_array* elements) {
  return on(p, [&]<class F>(const Polynomial<F>& a) {
    non_null(elements, "the result");
    *elements = shared_array(type_of<F>, a.elements(), std::make_shared<Polynomial<F>>(a));
  });
}

verglas_status verglas_polynomial_to_coefficients(verglas_polynomial p, verglas_polynomial* out) {
  return derive(p, out, [](const auto& a) { return a.to_coefficients(); });
}

verglas_status verglas_polynomial_degree(verglas_polynomial p, int64_t* degree) {
  return on(p, [&](const auto& a) { *non_null(degree, "the result") = a.degree(); });
}

verglas_status verglas_polynomial_slice(verglas_polynomial p, uint64_t first, uint64_t count, uint64_t step,
                                        verglas_polynomial* out) {
  return derive(p, out, [&](const auto& a) { return a.slice(first, count, step); });
}

verglas_status verglas_polynomial_add(verglas_polynomial a, verglas_polynomial b, verglas_polynomial* out) {
  return derive(a, out, [&]<class F>(const Polynomial<F>& p) { return p + polynomial_of<F>(b, "b"); });
}

verglas_status verglas_polynomial_subtract(verglas_polynomial a, verglas_polynomial b,
                                           verglas_polynomial* out) {
  return derive(a, out, [&]<class F>(const Polynomial<F>& p) { return p - polynomial_of<F>(b, "b"); });
}

verglas_status verglas_polynomial_multiply(verglas_polynomial a, verglas_polynomial b,
                                           verglas_polynomial* out) {
  return derive(a, out, [&]<class F>(const Polynomial<F>& p) { return p * polynomial_of<F>(b, "b"); });
}

verglas_status verglas_polynomial_add_element(verglas_polynomial p, const void* element,
                                              verglas_polynomial* out) {
  return derive(p, out,
                [&]<class F>(const Polynomial<F>& a) { return a + element_at<F>(element, "the element"); });
}

verglas_status verglas_polynomial_multiply_element(verglas_polynomial p, const void* element,
                                                   verglas_polynomial* out) {
  return derive(p, out,
                [&]<class F>(const Polynomial<F>& a) { return a * element_at<F>(element, "the element"); });
}

verglas_status verglas_polynomial_divide(verglas_polynomial a, verglas_polynomial b,
                                         verglas_polynomial* quotient, verglas_polynomial* remainder) {
  return divide(a, quotient, remainder,
                [&]<class F>(const Polynomial<F>& p) { return p.divide(polynomial_of<F>(b, "b")); });
}

verglas_status verglas_polynomial_divide_by_linear(verglas_polynomial p, const void* z,
                                                   verglas_polynomial* quotient,
                                                   verglas_polynomial* remainder) {
  return divide(p, quotient, remainder,
                [&]<class F>(const Polynomial<F>& a) { return a.divide_by_linear(element_at<F>(z, "z")); });
}

verglas_status verglas_polynomial_divide_by_vanishing(verglas_polynomial p, uint64_t n, const void* coset,
                                                      verglas_polynomial* quotient,
                                                      verglas_polynomial* remainder) {
  return divide(p, quotient, remainder, [&]<class F>(const Polynomial<F>& a) {
    return a.divide_by_vanishing(n, element_or(coset, PrimeOf<F>::one()));
  });
}

verglas_status verglas_polynomial_evaluate(verglas_polynomial p, verglas_array points, verglas_array values) {
  return guarded([&] {
    const verglas_type type = object_of(p, Kind::polynomial).type;
    const Array at{points, "the points"};
    const Array to = output(values, "the values");
    with_field(to.type(), "the values", [&]<class F>() {
      const auto evaluate = [&](const auto& a) { a.evaluate(operand<F>(a.context(), at), to.view<F>()); };
      if (type == type_of<PrimeOf<F>>) return evaluate(polynomial_of<PrimeOf<F>>(p, "the polynomial"));
      evaluate(polynomial_of<F>(p, "the polynomial"));
    });
  });
}

verglas_status verglas_polynomial_evaluate_on(verglas_polynomial p, verglas_domain domain, const void* coset,
                                              uint32_t bit_reversed, verglas_array values) {
  return on(p, [&]<class F>(const Polynomial<F>& a) {
    a.evaluate_on(domain_of<PrimeOf<F>>(domain), output(values, "the values").view<F>(),
                  places_of<F>(coset, bit_reversed));
  });
}
