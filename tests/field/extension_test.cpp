// Quadratic extensions, against pairs of GMP integers.

#include <gtest/gtest.h>

#include <utility>

#include "field/fields.hpp"
#include "field/oracle.hpp"
#include "verglas/field/quadratic_extension.hpp"
#include "verglas/field/square_root.hpp"

namespace verglas::test {
namespace {

using Pair = std::pair<Big, Big>;

struct PairArithmetic {
  Big p;
  int non_residue;

  Pair add(const Pair& x, const Pair& y) const {
    return {(x.first + y.first) % p, (x.second + y.second) % p};
  }

  Pair multiply(const Pair& x, const Pair& y) const {
    return {reduced(x.first * y.first + non_residue * x.second * y.second, p),
            reduced(x.first * y.second + x.second * y.first, p)};
  }

  Pair negate(const Pair& x) const { return multiply(x, {-1, 0}); }
  Big norm(const Pair& x) const { return multiply(x, {x.first, -x.second}).first; }
};

template <class E>
Pair pair(const E& x) {
  return {big(x.c0.integer()), big(x.c1.integer())};
}

/// `broken_law` returns the name of a law that its arguments break, or null.
template <class E, class Laws>
void check_on_hostile_pairs(const Laws& broken_law) {
  using Base = typename E::Base;
  const PairArithmetic oracle{big(Base::modulus()), E::non_residue};
  ASSERT_FALSE(is_square(reduced(E::non_residue, oracle.p), oracle.p));
  const auto base = [](const Big& x) {
    return Base::from_montgomery(narrowed<Base::Integer::word_count>(x));
  };
  for (const auto& [a, b, c, d] : hostile_operands(oracle.p, 500)) {
    const E x{base(a), base(b)};
    const E y{base(c), base(d)};
    ASSERT_STREQ(broken_law(oracle, x, y), nullptr) << Base::name << ": " << x << " and " << y;
  }
}

template <class Laws>
void check_every_extension(const Laws& broken_law) {
  Groups::for_each([&]<class G>() {
    if constexpr (ExtensionField<typename G::Field>) check_on_hostile_pairs<typename G::Field>(broken_law);
  });
  check_on_hostile_pairs<QuadraticExtension<FullWord, 7>>(broken_law);
  check_on_hostile_pairs<QuadraticExtension<Fermat, -5>>(broken_law);
}

TEST(Extension, AgreesWithGmp) {
  check_every_extension([]<class E>(const PairArithmetic& oracle, const E& x, const E& y) -> const char* {
    const Pair u = pair(x);
    const Pair v = pair(y);
    if (pair(x + y) != oracle.add(u, v)) return "add";
    if (pair(x - y) != oracle.add(u, oracle.negate(v))) return "subtract";
    if (pair(-x) != oracle.negate(u)) return "negate";
    if (pair(x.doubled()) != oracle.add(u, u)) return "double";
    if (pair(x * y) != oracle.multiply(u, v)) return "multiply";
    if (pair(x * y.c0) != oracle.multiply(u, {v.first, 0})) return "scale";
    if (pair(x.squared()) != oracle.multiply(u, u)) return "square";
    if (big(x.norm().integer()) != oracle.norm(u)) return "norm";
    if (sum_of_products(x, y, y, y) != (x + y) * y) return "sum of products";
    if (x.is_zero() ? !x.inverse().is_zero() : x.inverse() * x != E::one()) return "invert";
    if (!y.is_zero() && x / y * y != x) return "divide";
    if (power(x, E::Base::modulus()) != x.conjugate()) return "Frobenius";
    return nullptr;
  });
}

TEST(Extension, SquareRootsExistExactlyWhenTheNormIsASquare) {
  check_every_extension([]<class E>(const PairArithmetic& oracle, const E& x, const E& /*y*/) -> const char* {
    const SquareRoot<E> root = square_root(x);
    if (root.exists != is_square(oracle.norm(pair(x)), oracle.p)) return "existence";
    return root.value.squared() == (root.exists ? x : E{}) ? nullptr : "value";
  });
}

}  // namespace
}  // namespace verglas::test
