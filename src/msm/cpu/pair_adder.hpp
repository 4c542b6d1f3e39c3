// Affine additions that share one inversion (Montgomery's trick), with a pair to a lane.
#pragma once

#include <cstddef>

#include "lanes/coordinates.hpp"
#include "lanes/host.hpp"
#include "lanes/target.hpp"
#include "msm/cpu/pairs.hpp"
#include "verglas/base/bits.hpp"

VERGLAS_BEGIN_LANE_CODE

/// `Lanes` are of the prime field under the group's coordinates.
template <class G, class Lanes>
class PairAdder {
  using F = typename Lanes::Element;
  using Field = typename G::Field;
  using Ops = Coordinates<Field, Lanes>;
  using Value = typename Ops::Value;
  using Pair = PointPair<G>;
  static constexpr std::size_t width = Lanes::width;

 public:
  static MsmKernel<G> kernel() {
    constexpr std::size_t scratch_bytes = std::size_t{width == 1 ? 128 : 320} << 10;
    return {add_pairs, scratch_bytes / sizeof(Line) * width};
  }

 private:
  /// Through (x, y) and the other term, with the slope numerator / denominator.
  struct Line {
    Value x;
    Value y;
    Value x_sum;
    Value numerator;
    Lanes denominator;
    Lanes earlier_denominators;
  };

  /// `width` pairs. Spare lanes repeat the batch's last pair, and store the same sum again.
  struct Group {
    Pair* first;
    std::size_t last_lane;

    VERGLAS_INLINE Pair& operator[](std::size_t lane) const { return first[lesser(lane, last_lane)]; }
  };

  /// The first loop reads every term, before the second writes any sum.
  static void add_pairs(Pair* pairs, std::size_t count) {
    const std::size_t groups = divide_up(count, width);
    auto* lines = static_cast<Line*>(thread_scratch(groups * sizeof(Line)));
    Lanes product = Lanes::all(F::one());
    for (std::size_t g = 0; g < groups; ++g) {
      const Group group{pairs + g * width, count - 1 - g * width};
      prefetch(group);
      Line& line = lines[g];
      draw(group, line);
      line.earlier_denominators = product;
      product = product.scaled(line.denominator);
    }

    // `scaled` divides by the factor unit as often going down as going up, but for once in each slope.
    Lanes inverse = inverse_times_unit(product);
    for (std::size_t g = groups; g-- > 0;) {
      const Line& line = lines[g];
      const Lanes reciprocal = inverse.scaled(line.earlier_denominators);
      inverse = inverse.scaled(line.denominator);
      const Value slope = Ops::scaled(line.numerator, reciprocal);
      const Value x = slope.squared() - line.x_sum;
      store({pairs + g * width, count - 1 - g * width}, x, slope * (line.x - x) - line.y);
    }
  }

  VERGLAS_INLINE static void draw(const Group& group, Line& line) {
    const Field* at[4][width];
    LaneMask opposed = 0;
    for (std::size_t i = 0; i < width; ++i) {
      const Pair& pair = group[i];
      at[0][i] = &pair.a.address()->x;
      at[1][i] = &pair.a.address()->y;
      at[2][i] = &pair.b.address()->x;
      at[3][i] = &pair.b.address()->y;
      opposed |= static_cast<LaneMask>(pair.a.negated() != pair.b.negated()) << i;
    }
    line.x = Ops::load(at[0]);
    line.y = Ops::load(at[1]);
    const Value other_x = Ops::load(at[2]);
    const Value stored_y = Ops::load(at[3]);
    const Value other_y = Ops::replaced(stored_y, opposed, -stored_y);
    line.x_sum = other_x + line.x;
    Value run = other_x - line.x;
    Value rise = other_y - line.y;
    if (const LaneMask vertical = Ops::zeros(run); vertical != 0) [[unlikely]] {
      take_tangents(group, vertical, line, run, rise);
    }
    line.denominator = Ops::norm(run);
    line.numerator = Ops::times_conjugate(rise, run);
  }

  /// In the `vertical` lanes the terms are equal or opposite. No run is left zero.
  VERGLAS_OUTLINE static void take_tangents(const Group& group, LaneMask vertical, const Line& line,
                                            Value& run, Value& rise) {
    const Value y_sum = rise + line.y.doubled();
    const LaneMask cancelled = vertical & Ops::zeros(y_sum);
    for (std::size_t i = 0; i < width; ++i) group[i].cancelled = (cancelled >> i & 1) != 0;
    const Value xx = line.x.squared();
    rise = Ops::replaced(rise, vertical, xx.doubled() + xx);
    run = Ops::replaced(Ops::replaced(run, vertical, y_sum), cancelled, Ops::one());
  }

  VERGLAS_INLINE static void store(const Group& group, const Value& x, const Value& y) {
    Field* at[2][width];
    for (std::size_t i = 0; i < width; ++i) {
      at[0][i] = &group[i].sum->x;
      at[1][i] = &group[i].sum->y;
    }
    Ops::store(x, at[0]);
    Ops::store(y, at[1]);
  }

  VERGLAS_INLINE static void prefetch(const Group& group) {
    constexpr std::size_t pairs_ahead = 16;
    for (std::size_t i = 0; i < width; ++i) {
      prefetch(group[pairs_ahead + i].a);
      prefetch(group[pairs_ahead + i].b);
    }
  }

  VERGLAS_INLINE static void prefetch(PointRef<G> point) {
    const auto* bytes = reinterpret_cast<const char*>(point.address());
    for (std::size_t offset = 0; offset < sizeof(Affine<G>); offset += 64) __builtin_prefetch(bytes + offset);
    __builtin_prefetch(bytes + sizeof(Affine<G>) - 1);
  }

  /// The same trick again, across the lanes.
  static Lanes inverse_times_unit(const Lanes& lanes) {
    F values[width];
    F earlier[width];
    F* at[width];
    for (std::size_t i = 0; i < width; ++i) at[i] = &values[i];
    lanes.store(at);
    F product = values[0];
    for (std::size_t i = 1; i < width; ++i) {
      earlier[i] = product;
      product *= values[i];
    }
    F inverse = Lanes::factor_unit() / product;
    for (std::size_t i = width - 1; i > 0; --i) {
      earlier[i] *= inverse;
      inverse *= values[i];
      values[i] = earlier[i];
    }
    values[0] = inverse;
    return Lanes::load(at);
  }
};

VERGLAS_END_LANE_CODE
