// The engines under the fields, each on the host: the device's runs on the twin of its carry flag.

#include <gtest/gtest.h>

#include <cstring>

#include "field/fields.hpp"
#include "field/oracle.hpp"

namespace verglas::test {
namespace {

template <class F>
using Function = typename F::Integer (*)(Law, const Operands<typename F::Integer>&);

template <class F>
void check(Function<F> function, const std::vector<Law>& laws) {
  const auto evaluate = [function](const Context& /*ctx*/, Law law, const Words& packed) {
    Words results(packed.size() / 4);
    for (std::size_t i = 0; i < results.size(); i += F::Integer::word_count) {
      Operands<typename F::Integer> operands{};
      std::memcpy(&operands, &packed[4 * i], sizeof operands);
      std::memcpy(&results[i], function(law, operands).word, sizeof(F));
    }
    return results;
  };
  check_laws(Context{"cpu"}, {F::name, words_of(F::modulus()), laws, evaluate});
}

template <template <class> class Engine>
void check_engine() {
  for_each_prime_field([]<class F>() {
    using E = Engine<typename F::Constants>;
    const Function<F> function = [](Law law, const Operands<typename F::Integer>& x) {
      if (law == Law::add) return E::add(x.a, x.b);
      if (law == Law::subtract) return E::subtract(x.a, x.b);
      if (law == Law::multiply) return E::multiply(x.a, x.b);
      if (law == Law::square) return E::square(x.a);
      return E::sum_of_products(x.a, x.b, x.c, x.d);
    };
    check<F>(function, {Law::add, Law::subtract, Law::multiply, Law::square, Law::sum_of_products});
  });
}

template <class Digit>
void check_binary_gcd() {
  for_each_prime_field([]<class F>() {
    const Function<F> function = [](Law /*law*/, const Operands<typename F::Integer>& x) {
      return detail::BinaryGcd<typename F::Constants, Digit>::invert(x.a);
    };
    check<F>(function, {Law::invert});
  });
}

TEST(Engine, Words) { check_engine<detail::WordArithmetic>(); }
TEST(Engine, Limbs) { check_engine<detail::LimbArithmetic>(); }
TEST(Engine, BinaryGcdOn32Bits) { check_binary_gcd<std::int32_t>(); }
TEST(Engine, BinaryGcdOn64Bits) { check_binary_gcd<std::int64_t>(); }

}  // namespace
}  // namespace verglas::test
