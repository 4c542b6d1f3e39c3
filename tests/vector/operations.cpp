#include "vector/operations.hpp"

#include "verglas/build.hpp"
#include "verglas/vector.hpp"

namespace verglas::test {
namespace {

template <class F>
class Operations final : public VectorOperations {
 public:
  using Prime = PrimeOf<F>;
  using Plain = vec::Plain<F>;

  Operations() : VectorOperations{FieldOracle::of<F>(), FieldOracle::of<Prime>()} {}

  void combine(const Context& ctx, Sign sign, const Argument& a, const Argument& b,
               const Array& out) const override {
    const vec::Operand<F> x = operand(a);
    const vec::Operand<F> y = operand(b);
    const View<F> to = out.view<F>();
    if (sign == Sign::plus) vec::add(ctx, x, y, to);
    if (sign == Sign::minus) vec::subtract(ctx, x, y, to);
    if (sign == Sign::times) vec::multiply(ctx, x, y, to);
    if (sign == Sign::over) vec::divide(ctx, x, y, to);
  }

  void negate(const Context& ctx, const Array& a, const Array& out) const override {
    vec::negate(ctx, a.view<F>(), out.view<F>());
  }

  void invert(const Context& ctx, const Array& a, const Array& out) const override {
    vec::invert(ctx, a.view<F>(), out.view<F>());
  }

  void accumulate(const Context& ctx, const Argument& a, const Array& total) const override {
    vec::accumulate(ctx, operand(a), total.view<F>());
  }

  void power(const Context& ctx, const Array& a, const mpz_class& exponent, const Array& out) const override {
    if (exponent.fits_ulong_p()) return vec::power(ctx, a.view<F>(), exponent.get_ui(), out.view<F>());
    vec::Exponent<F> wide{};
    ASSERT_LE(mpz_sizeinbase(exponent.get_mpz_t(), 2), 8 * sizeof wide);
    mpz_export(wide.word, nullptr, -1, 8, 0, 0, exponent.get_mpz_t());
    vec::power(ctx, a.view<F>(), wide, out.view<F>());
  }

  void powers(const Context& ctx, const Array& base, const Array& first, const Array& out) const override {
    vec::powers(ctx, base.element<F>(), out.view<F>(), first.element<F>());
  }

  void from_integers(const Context& ctx, const Array& integers, const Array& out) const override {
    vec::from_integers(ctx, integers.view<Plain>(), out.view<F>());
  }

  void to_integers(const Context& ctx, const Array& a, const Array& out) const override {
    vec::to_integers(ctx, a.view<F>(), out.view<Plain>());
  }

  std::size_t from_integers(const Context& ctx, const Array& data) const override {
    return vec::from_integers<F>(ctx, data.view<Plain>()).size();
  }

  std::size_t to_integers(const Context& ctx, const Array& data) const override {
    return vec::to_integers(ctx, data.view<F>()).size();
  }

  void fold(const Context& ctx, Sign sign, const Array& a, const Array& out) const override {
    if (sign == Sign::plus) return vec::sum(ctx, a.as_batch<F>(), out.view<F>());
    vec::product(ctx, a.as_batch<F>(), out.view<F>());
  }

  Element fold(const Context& ctx, Sign sign, const Array& a) const override {
    return decoded(sign == Sign::plus ? vec::sum(ctx, a.view<F>()) : vec::product(ctx, a.view<F>()));
  }

  void inner_product(const Context& ctx, const Array& a, const Array& b, const Array& out) const override {
    const View<F> to = out.view<F>();
    if (a.width < sizeof(F)) return vec::inner_product(ctx, a.as_batch<Prime>(), b.view<F>(), to);
    if (b.width < sizeof(F)) return vec::inner_product(ctx, a.as_batch<F>(), b.view<Prime>(), to);
    vec::inner_product(ctx, a.as_batch<F>(), b.view<F>(), to);
  }

  Element inner_product(const Context& ctx, const Array& a, const Array& b) const override {
    return decoded(vec::inner_product(ctx, a.view<F>(), b.view<F>()));
  }

  void prefix(const Context& ctx, Sign sign, bool inclusive, const Array& a,
              const Array& out) const override {
    const vec::Prefix kind = inclusive ? vec::Prefix::inclusive : vec::Prefix::exclusive;
    if (sign == Sign::plus) return vec::prefix_sum(ctx, a.view<F>(), out.view<F>(), kind);
    vec::prefix_product(ctx, a.view<F>(), out.view<F>(), kind);
  }

  void sparse_product(const Context& ctx, std::size_t column_count, const Indices& row_starts,
                      const Indices& columns, const Array& values, const Array& x,
                      const Array& out) const override {
    const vec::SparseMatrix<F> matrix{ctx, column_count, row_starts, columns, values.view<F>()};
    vec::multiply(ctx, matrix, x.view<F>(), out.view<F>());
  }

  void bit_reverse(const Context& ctx, const Array& a, const Array& out) const override {
    vec::bit_reverse(ctx, a.as_batch<F>(), out.as_batch<F>());
  }

  void transpose(const Context& ctx, const Array& a, std::size_t row_count, const Array& out) const override {
    vec::transpose(ctx, a.view<F>(), row_count, out.view<F>());
  }

  void gather(const Context& ctx, const Array& a, View<const std::uint64_t> indices,
              const Array& out) const override {
    vec::gather(ctx, a.view<F>(), indices, out.view<F>());
  }

 private:
  static vec::Operand<F> operand(const Argument& argument) {
    const Array& values = argument.values;
    const bool is_element = argument.kind == Argument::element;
    if (argument.kind == Argument::broadcast) return vec::broadcast(values.view<F>());
    if (values.width < sizeof(F)) {
      return is_element ? vec::Operand<F>{values.element<Prime>()} : vec::Operand<F>{values.view<Prime>()};
    }
    return is_element ? vec::Operand<F>{values.element<F>()} : vec::Operand<F>{values.view<F>()};
  }

  Element decoded(const F& value) const { return field.decode(std::as_bytes(std::span{&value, 1}))[0]; }
};

}  // namespace

const std::vector<std::unique_ptr<const VectorOperations>>& VectorOperations::all() {
  static const auto list = [] {
    std::vector<std::unique_ptr<const VectorOperations>> made;
    Fields::for_each([&]<class F>() { made.emplace_back(new Operations<F>); });
    return made;
  }();
  return list;
}

}  // namespace verglas::test
