// The operators of the word fields and their extensions, with types erased.
#pragma once

#include <cstddef>
#include <vector>

#include "verglas/runtime/context.hpp"

namespace verglas::test {

/// What is computed from each pair (a, b). b0 is b's coefficient over the prime field.
enum class SmallLaw {
  add,
  subtract,
  negate,
  twice,
  multiply,
  scale,  ///< a b0
  square,
  sum_of_products,  ///< a b + b b
  reduce,
  equal,    ///< 1 or 0
  is_zero,  ///< 1 or 0
  inverse,
  count,
};

/// From arrays of a and of b, as stored, to every law's result for each pair in turn.
using SmallOperators = std::vector<std::byte>(const Context& ctx, const std::vector<std::byte>& a,
                                              const std::vector<std::byte>& b);

/// One for each small field of `Fields`, in order.
std::vector<SmallOperators*> small_operators();

}  // namespace verglas::test
