// Every way to add, double and multiply points, as a kernel.
#pragma once

#include <tuple>
#include <vector>

#include "verglas/build.hpp"
#include "verglas/curve/group.hpp"
#include "verglas/field/prime_field.hpp"
#include "verglas/runtime/context.hpp"

namespace verglas::test {

/// The subgroup of order 7 among the 84 points of y^2 = x^3 + 1 modulo 103. Small enough to exhaust, the
/// curve has points with y = 0 and with x = 0, of orders 2 and 3.
struct ToyGroup {
  template <int Modulus, int Generator>
  struct Params {
    static constexpr const char* name = "toy";
    static constexpr UInt<1> modulus{Modulus};
    static constexpr int generator = Generator;
  };
  using Field = PrimeField<Params<103, 5>>;
  using Scalar = PrimeField<Params<7, 3>>;
  static constexpr const char* curve = "toy";
  static constexpr const char* name = "g1";
  static constexpr bool whole_curve = false;
  static constexpr Field b{1};
  static constexpr Field generator_x{12};
  static constexpr Field generator_y{9};
};

/// Two points of the curve and a scalar.
template <class G>
struct Question {
  Jacobian<G> p, q;
  Affine<G> affine_q;
  typename G::Scalar::Integer k;
};

template <class Point>
struct Sums {
  Point p_plus_q;
  Point p_plus_affine_q;
  Point twice_p;
};

template <class G>
struct Answer {
  Sums<Jacobian<G>> jacobian;
  Sums<Xyzz<G>> xyzz;
  Affine<G> k_times_p;
};

template <class G>
using Answerer = std::vector<Answer<G>> (*)(const Context&, const std::vector<Question<G>>&);

template <class... Gs>
using AnswerersOf = std::tuple<Answerer<ToyGroup>, Answerer<Gs>...>;

/// For each group, a function that answers through for_each.
Groups::Apply<AnswerersOf> answerers();

}  // namespace verglas::test
