// The operations that are checked against GMP, with types erased so that one suite serves every width.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "verglas/field/detail/limb_arithmetic.hpp"
#include "verglas/runtime/context.hpp"

namespace verglas::test {

/// Each takes up to four operands, a to d. [x] is the stored form of x, read as an integer.
enum class Law {
  add,
  subtract,
  multiply,
  square,
  sum_of_products,
  negate,
  twice,
  invert,
  divide,
  power,                   ///< a^[b]
  short_power,             ///< a^([b] mod 2^64)
  square_root,             ///< One more than the square of the root of a; 0 if there is none.
  reduce,                  ///< The element of the integer R - 1 - [a], which is often p or more.
  integer,                 ///< The element that is stored as the value of a.
  multiply_by_copies,      ///< a b
  divide_by_power_of_two,  ///< a / 2^(1 + [b] mod 32)
};

using Words = std::vector<std::uint64_t>;

template <class Integer>
struct Operands {
  Integer a, b, c, d;
};

/// One way of doing arithmetic modulo one prime.
struct Implementation {
  std::string name;
  Words modulus;
  std::vector<Law> laws;
  /// From an array of Operands to an array of results, all in stored form.
  std::function<Words(const Context&, Law, const Words&)> evaluate;
};

template <int Count>
Words words_of(const UInt<Count>& number) {
  return {number.word, number.word + Count};
}

/// The operators of every field, run through for_each.
std::vector<Implementation> field_operators();

/// The two products that the device's engine has for special factors.
template <class F, class Integer = typename F::Integer>
VERGLAS_HD Integer special_product(Law law, const Integer& a, const Integer& b) {
  using Engine = detail::LimbArithmetic<typename F::Constants>;
  if (law == Law::divide_by_power_of_two) {
    return Engine::divide_by_power_of_two(a, 1 + static_cast<int>(b.word[0] % 32));
  }
  Integer copies[Integer::word_count];
  for (int k = 0; k < Integer::word_count; ++k) {
    copies[k] =
        detail::shifted_modulo(F::from_montgomery(b).integer(), 64 * k + Engine::copies_shift, F::modulus());
  }
  return Engine::multiply_by_copies(a, copies);
}

}  // namespace verglas::test
