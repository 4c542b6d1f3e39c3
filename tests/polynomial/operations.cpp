#include "polynomial/operations.hpp"

#include <cstring>

#include "verglas/build.hpp"
#include "verglas/polynomial.hpp"

namespace verglas::test {
namespace {

/// A plain deleter, so that one kind of shared_ptr serves every type.
template <class T>
Handle handle(T value) {
  void (*const destroy)(const void*) = [](const void* held) { delete static_cast<const T*>(held); };
  return {static_cast<const void*>(new T{std::move(value)}), destroy};
}

template <class T>
T encoded(const FieldOracle& field, const Element& element) {
  T value{};
  std::memcpy(static_cast<void*>(&value), field.encode({&element, 1}, StoredWords::unreduced).data(),
              sizeof value);
  return value;
}

template <class T>
Element decoded(const FieldOracle& field, const T& value) {
  return field.decode({reinterpret_cast<const std::byte*>(&value), sizeof value})[0];
}

Elements downloaded(const Context& ctx, const FieldOracle& field, const detail::Bytes& array) {
  Stored stored(array.count * array.width);
  detail::Bytes host = array;
  host.data = stored.data();
  host.pitch = array.width;
  host.location = {};
  detail::copy_bytes(ctx, array, host);
  return field.decode(stored);
}

template <class F>
class Operations final : public PolynomialOperations {
 public:
  using Prime = PrimeOf<F>;
  using P = Polynomial<F>;

  Operations() : PolynomialOperations{FieldOracle::of<F>(), FieldOracle::of<Prime>()} {}

  Handle domain(const Context& ctx, std::size_t size) const override {
    return handle(Domain<Prime>{ctx, size});
  }

  Element root(const Handle& domain) const override { return decoded(prime, domain_of(domain).root()); }

  Handle from_coefficients(const Context& ctx, const Array& coefficients,
                           const Handle& domain) const override {
    if (coefficients.width < sizeof(F)) {
      return handle(P{Polynomial<Prime>::from_coefficients(ctx, coefficients.view<Prime>())});
    }
    if (!domain) return handle(P::from_coefficients(ctx, coefficients.view<F>()));
    return handle(P::from_coefficients(ctx, coefficients.view<F>(), domain_of(domain)));
  }

  Handle from_evaluations(const Context& ctx, const Array& evaluations, const Grid& grid) const override {
    return handle(P::from_evaluations(ctx, domain_of(grid.domain), evaluations.view<F>(), options(grid)));
  }

  Elements elements(const Handle& p) const override {
    return downloaded(of(p).context(), field, of(p).elements());
  }

  bool holds_evaluations(const Handle& p) const override { return of(p).form() == Form::evaluations; }
  std::int64_t degree(const Handle& p) const override { return of(p).degree(); }
  bool equal(const Handle& a, const Handle& b) const override { return of(a) == of(b); }

  Handle apply(char operation, const Handle& p) const override {
    if (operation == 'c') return handle(of(p).to_coefficients());
    if (operation == 't') return handle(of(p).trimmed());
    return handle(operation == 'e' ? of(p).even() : operation == 'o' ? of(p).odd() : -of(p));
  }

  Handle apply(const Handle& a, char sign, const Handle& b) const override {
    if (sign == '/') return handle(of(a) / of(b));
    if (sign == '%') return handle(of(a) % of(b));
    return handle(sign == '+' ? of(a) + of(b) : sign == '-' ? of(a) - of(b) : of(a) * of(b));
  }

  Handle apply(const Handle& a, char sign, const Element& b) const override {
    P p = of(a);
    return handle(sign == '+' ? p += value(b) : sign == '-' ? p -= value(b) : p *= value(b));
  }

  Handle apply(const Element& a, char sign, const Handle& b) const override {
    return handle(sign == '+' ? value(a) + of(b) : sign == '-' ? value(a) - of(b) : value(a) * of(b));
  }

  Handle slice(const Handle& p, std::size_t first, std::size_t count, std::size_t step) const override {
    return handle(of(p).slice(first, count, step));
  }

  Parts divide(const Handle& a, const Handle& b) const override { return parts(of(a).divide(of(b))); }

  Parts divide_by_linear(const Handle& p, const Element& z) const override {
    return parts(of(p).divide_by_linear(value(z)));
  }

  Parts divide_by_vanishing(const Handle& p, std::size_t n, const Element& coset) const override {
    return parts(of(p).divide_by_vanishing(n, encoded<Prime>(prime, coset)));
  }

  Element evaluate(const Handle& p, const Element& point) const override {
    return decoded(field, of(p)(value(point)));
  }

  void evaluate(const Handle& p, const Array& points, const Array& values) const override {
    of(p).evaluate(operand(points), values.view<F>());
  }

  void evaluate_on(const Handle& p, const Grid& grid, const Array& values) const override {
    of(p).evaluate_on(domain_of(grid.domain), values.view<F>(), options(grid));
  }

  void evaluate(const Context& ctx, const Array& coefficients, const Element& point,
                const Array& values) const override {
    evaluate_either(ctx, coefficients, value(point), values);
  }

  void evaluate(const Context& ctx, const Array& coefficients, const Array& points,
                const Array& values) const override {
    evaluate_either(ctx, coefficients, operand(points), values);
  }

  void evaluate_on(const Context& ctx, const Grid& grid, const Array& coefficients,
                   const Array& values) const override {
    poly::evaluate_on(ctx, domain_of(grid.domain), coefficients.view<F>(), values.view<F>(), options(grid));
  }

  void interpolate_at(const Context& ctx, const Grid& grid, const Array& evaluations, const Element& point,
                      const Array& values) const override {
    typed(evaluations, [&](const auto& batch) {
      poly::interpolate_at(ctx, domain_of(grid.domain), batch, value(point), values.view<F>(), options(grid));
    });
  }

  void divide_by_linear(const Context& ctx, const Grid* grid, const Array& input, const Element& z,
                        const Array& quotient, const Array& remainder) const override {
    const View<F> high = quotient.view<F>();
    const View<F> low = remainder.view<F>();
    typed(input, [&](const auto& batch) {
      if (grid == nullptr) return poly::divide_by_linear(ctx, batch.elements(), value(z), high, low);
      poly::divide_by_linear(ctx, domain_of(grid->domain), batch.elements(), value(z), high, low,
                             options(*grid));
    });
  }

  void divide_by_vanishing(const Context& ctx, const Array& coefficients, std::size_t n, const Element& coset,
                           const Array& quotient, const Array& remainder) const override {
    typed(coefficients, [&](const auto& batch) {
      poly::divide_by_vanishing(ctx, batch.elements(), n, value(coset), quotient.view<F>(),
                                remainder.view<F>());
    });
  }

 private:
  static const P& of(const Handle& p) { return *static_cast<const P*>(p.get()); }
  static const Domain<Prime>& domain_of(const Handle& d) {
    return *static_cast<const Domain<Prime>*>(d.get());
  }
  static Parts parts(const Division<F>& both) { return {handle(both.quotient), handle(both.remainder)}; }

  static vec::Operand<F> operand(const Array& array) {
    return array.width < sizeof(F) ? vec::Operand<F>{array.view<Prime>()} : vec::Operand<F>{array.view<F>()};
  }

  template <class Use>
  static void typed(const Array& array, const Use& use) {
    array.width < sizeof(F) ? use(array.as_batch<Prime>()) : use(array.as_batch<F>());
  }

  static void evaluate_either(const Context& ctx, const Array& coefficients, const vec::Operand<F>& points,
                              const Array& values) {
    typed(coefficients, [&](const auto& batch) { poly::evaluate(ctx, batch, points, values.view<F>()); });
  }

  F value(const Element& element) const { return encoded<F>(field, element); }

  EvaluationOptions<Prime> options(const Grid& grid) const {
    return {.bit_reversed = grid.bit_reversed, .coset = encoded<Prime>(prime, grid.coset)};
  }
};

}  // namespace

const std::vector<std::unique_ptr<const PolynomialOperations>>& PolynomialOperations::all() {
  static const auto list = [] {
    std::vector<std::unique_ptr<const PolynomialOperations>> made;
    Fields::for_each([&]<class F>() { made.emplace_back(new Operations<F>); });
    return made;
  }();
  return list;
}

Elements PolynomialOperations::points(const Grid& grid, std::size_t domain_size, std::size_t n) const {
  const Element step = prime.power(root(grid.domain), domain_size / n);
  Elements xs(n);
  Element x = grid.coset;
  for (std::size_t i = 0; i < n; ++i, x = prime.multiply(x, step))
    xs[grid.bit_reversed ? mirrored(i, n) : i] = x;
  return xs;
}

std::vector<const FieldOracle*> PolynomialOperations::subfields() const {
  if (field.degree() == 1) return {&field};
  return {&field, &prime};
}

}  // namespace verglas::test
