// The optimal ate pairing before its final exponentiation (Vercauteren, ePrint 2008/096).
#pragma once

#include <array>
#include <span>
#include <vector>

#include "pairing/signed_digits.hpp"
#include "pairing/tower.hpp"
#include "verglas/curve/affine.hpp"
#include "verglas/curve/family.hpp"

namespace verglas::detail {

/// Values are right up to factors that the final exponentiation removes.
template <class C>
class MillerLoop {
  using G1 = typename C::G1;
  using G2 = typename C::G2;
  using Fq2 = typename G2::Field;

 public:
  /// {a, b, c} is the line a y + b x + c = 0 on the curve of G2.
  using Line = std::array<Fq2, 3>;

  /// A point of G1 and the lines of a point of G2, neither of them infinity.
  struct Term {
    Affine<G1> point;
    const Line* lines;
  };

  /// In the order that `product` reads them.
  static std::vector<Line> lines_of(const Affine<G2>& q) {
    const auto signed_q = [&](int sign) { return sign > 0 ? q : -q; };
    std::vector<Line> lines;
    lines.reserve(2 * digits().size());
    Walk walk{q.x, signed_q(digits().front()).y, Fq2::one()};
    for (const int digit : std::span{digits()}.subspan(1)) {
      lines.push_back(walk.double_along_tangent());
      if (digit != 0) lines.push_back(walk.add_along_chord(signed_q(digit)));
    }
    if constexpr (is_bn) {
      lines.push_back(walk.add_along_chord(frobenius(q)));
      lines.push_back(walk.add_along_chord(-frobenius(frobenius(q))));
    }
    return lines;
  }

  /// The terms share their squarings.
  static Fq12<C> product(std::span<const Term> terms) {
    Fq12<C> f;
    std::size_t step = 0;
    const auto take_lines = [&](int count) {
      for (; count > 0; --count, ++step) {
        for (const Term& term : terms) f = times_line(f, term.lines[step], term.point);
      }
    };
    for (const int digit : std::span{digits()}.subspan(1)) {
      f = f.squared();
      take_lines(digit == 0 ? 1 : 2);
    }
    take_lines(is_bn ? 2 : 0);
    return f;
  }

 private:
  static constexpr bool is_bn = C::seed.family == CurveFamily::barreto_naehrig;
  /// Whether G2's equation has b / twist. If not, it has b * twist.
  static constexpr bool divisive_twist = G2::b * Fq12<C>::twist == Fq2{G1::b, {}};
  static_assert(divisive_twist || G2::b == Fq12<C>::twist * G1::b, "G2 is not on the declared twist of G1");
  static_assert(!is_bn || (divisive_twist && C::seed.sign > 0), "only BN curves like BN254 are provided for");

  /// Of 6 x + 2 on a BN curve, and of x on BLS12.
  static const std::vector<int>& digits() {
    static const std::vector<int> of_loop_count = [] {
      UInt<2> count{C::seed.magnitude};
      if constexpr (is_bn) count.multiply_add(6, 2);
      return signed_digits(count, C::seed.sign);
    }();
    return of_loop_count;
  }

  /// A multiple of q, as (x / z, y / z). The formulas are those of Aranha, Karabina, Longa, Gebotys and
  /// Lopez, ePrint 2010/526, with the doubling's result scaled by 4.
  struct Walk {
    Fq2 x;
    Fq2 y;
    Fq2 z;

    Line double_along_tangent() {
      constexpr Fq2 three_b = times<3>(G2::b);
      const Fq2 yy = y.squared();
      const Fq2 e = three_b * z.squared();
      const Fq2 f = times<3>(e);
      const Fq2 h = (y * z).doubled();
      const Line tangent{h, times<-3>(x.squared()), yy - e};
      *this = {(x * y).doubled() * (yy - f), (yy + f).squared() - times<4>(e * f), times<4>(yy * h)};
      return tangent;
    }

    Line add_along_chord(const Affine<G2>& q) {
      const Fq2 rise = y - q.y * z;
      const Fq2 run = x - q.x * z;
      const Fq2 run_squared = run.squared();
      const Fq2 run_cubed = run * run_squared;
      const Fq2 g = x * run_squared;
      const Fq2 h = run_cubed + z * rise.squared() - g.doubled();
      *this = {run * h, rise * (g - h) - run_cubed * y, z * run_cubed};
      return {run, -rise, rise * q.x - run * q.y};
    }
  };

  /// p times a point of G2, which lies on G1's curve at (x w^2, y w^3).
  static Affine<G2> frobenius(const Affine<G2>& q) {
    const auto& factors = Fq12<C>::frobenius_factors();
    return {q.x.conjugate() * factors[2], q.y.conjugate() * factors[3]};
  }

  /// At p, the line is a y + b x w + c w^3 on a divisive twist, and otherwise c + b x w^2 + a y w^3.
  static Fq12<C> times_line(const Fq12<C>& f, const Line& line, const Affine<G1>& p) {
    const Fq2 ay = line[0] * p.y;
    const Fq2 bx = line[1] * p.x;
    const Fq2& c = line[2];
    const Fq6<C> sum = f.even + f.odd;
    if constexpr (divisive_twist) {
      return Fq12<C>::combine(f.even * ay, f.odd.times_linear(bx, c), sum.times_linear(ay + bx, c));
    } else {
      return Fq12<C>::combine(f.even.times_linear(c, bx), (f.odd * ay).times_v(),
                              sum.times_linear(c, bx + ay));
    }
  }
};

}  // namespace verglas::detail
