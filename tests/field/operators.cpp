// The fields' operators as kernels. No test framework is included here, which spares nvcc the work.

#include "field/fields.hpp"
#include "field/laws.hpp"
#include "verglas/field/square_root.hpp"
#include "verglas/runtime/buffer.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::test {
namespace {

template <class F>
struct Evaluate {
  Law law;
  const Operands<F>* operands;
  F* results;

  VERGLAS_HD void operator()(std::size_t i) const {
    results[i] = apply(operands[i].a, operands[i].b, operands[i].c, operands[i].d);
  }

  VERGLAS_HD F apply(const F& a, const F& b, const F& c, const F& d) const {
    using Integer = typename F::Integer;
    switch (law) {
      case Law::add:
        return a + b;
      case Law::subtract:
        return a - b;
      case Law::multiply:
        return a * b;
      case Law::square:
        return a.squared();
      case Law::sum_of_products:
        return sum_of_products(a, b, c, d);
      case Law::negate:
        return -a;
      case Law::twice:
        return a.doubled();
      case Law::invert:
        return a.inverse();
      case Law::divide:
        return a / b;
      case Law::power:
        return power(a, b.montgomery());
      case Law::short_power:
        return power(a, b.montgomery().word[0]);
      case Law::square_root: {
        const SquareRoot<F> root = square_root(a);
        return root.value.squared() + (root.exists ? F::one() : F{});
      }
      case Law::reduce:
        return F{Integer{} - Integer{1} - a.montgomery()};
      case Law::integer:
        return F::from_montgomery(a.integer());
      default:
        return F::from_montgomery(special_product<F>(law, a.montgomery(), b.montgomery()));
    }
  }
};

template <class F>
Words evaluate(const Context& ctx, Law law, const Words& operands) {
  const Buffer<std::uint64_t> input = upload(ctx, operands);
  Buffer<std::uint64_t> output{ctx, operands.size() / 4};
  for_each(ctx, output.size() / F::Integer::word_count,
           Evaluate<F>{law, reinterpret_cast<const Operands<F>*>(input.data()),
                       reinterpret_cast<F*>(output.data())});
  return download(ctx, output);
}

}  // namespace

std::vector<Implementation> field_operators() {
  std::vector<Law> laws;
  for (int law = 0; law <= static_cast<int>(Law::divide_by_power_of_two); ++law) laws.push_back(Law{law});

  std::vector<Implementation> all;
  for_each_prime_field([&]<class F>() {
    static constexpr auto p = F::modulus();
    all.push_back({F::name, words_of(p), laws, evaluate<F>});
  });
  return all;
}

}  // namespace verglas::test
