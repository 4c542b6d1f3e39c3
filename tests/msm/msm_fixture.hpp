// Sums with known answers, for the group under test.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "instance.hpp"
#include "support/backends.hpp"
#include "testkit/known_points.hpp"
#include "verglas/msm.hpp"

namespace verglas::test {

using G = detail::Instance;
using Fr = G::Scalar;
using Point = Affine<G>;

inline const testkit::KnownPoints<G>& known() {
  static const testkit::KnownPoints<G> points{4099, 1};
  return points;
}

/// The terms of a sum, with its logarithm.
struct Terms {
  std::vector<Fr> scalars;
  std::vector<Point> points;
  Fr log{};

  /// Appends scalar times (sign times known point `index`); sign 0 gives infinity.
  void add(const Fr& scalar, std::size_t index, int sign = 1) {
    const Point& point = known().point(index);
    scalars.push_back(scalar);
    points.push_back(sign == 0 ? Point{} : sign > 0 ? point : -point);
    log += scalar * known().log(index) * Fr{sign};
  }

  Point sum() const { return (log * Point::generator()).affine(); }
};

struct Pattern {
  std::string name;
  std::function<void(Terms&, std::size_t)> add_term;

  Terms terms(std::size_t count) const {
    Terms result;
    for (std::size_t i = 0; i < count; ++i) add_term(result, i);
    return result;
  }
};

inline Fr uniform(std::size_t i) { return random_element<Fr>(2, i); }

inline Pattern uniform_pattern() {
  return {"uniform", [](Terms& t, std::size_t i) { t.add(uniform(i), i); }};
}

/// Every kind of term at once: few distinct points and scalars, opposites, and infinities.
inline Pattern colliding_pattern() {
  return {"colliding", [](Terms& t, std::size_t i) {
            SeededRandom random{3, i};
            const Fr choices[] = {Fr{},       Fr{1},       Fr{-1},     Fr{2},
                                  uniform(0), -uniform(0), uniform(1), uniform(i)};
            const Fr scalar = choices[random() % 8];
            const std::size_t index = random() % 3;
            t.add(scalar, index, static_cast<int>(random() % 3) - 1);
          }};
}

/// The inputs that have broken other libraries.
inline std::vector<Pattern> hard_patterns() {
  return {
      uniform_pattern(),
      colliding_pattern(),
      {"all infinite", [](Terms& t, std::size_t i) { t.add(uniform(i), i, 0); }},
      {"every second infinite",
       [](Terms& t, std::size_t i) { t.add(uniform(i), i, static_cast<int>(i % 2)); }},
      {"one point", [](Terms& t, std::size_t i) { t.add(uniform(i), 0); }},
      {"one point, one scalar", [](Terms& t, std::size_t) { t.add(uniform(0), 0); }},
      {"opposite points", [](Terms& t, std::size_t i) { t.add(uniform(i / 2), i / 2, i % 2 == 0 ? 1 : -1); }},
      {"all 0", [](Terms& t, std::size_t i) { t.add(Fr{}, i); }},
      {"all 1", [](Terms& t, std::size_t i) { t.add(Fr{1}, i); }},
      {"all r - 1", [](Terms& t, std::size_t i) { t.add(Fr{-1}, i); }},
      {"0, 1 and r - 1", [](Terms& t, std::size_t i) { t.add(Fr{static_cast<int>(i % 3) - 1}, i); }},
      {"one scalar", [](Terms& t, std::size_t i) { t.add(uniform(0), i); }},
      {"90% ones", [](Terms& t, std::size_t i) { t.add(i % 10 == 3 ? uniform(i) : Fr{1}, i); }},
      {"around r / 2", [](Terms& t, std::size_t i) { t.add(Fr{Fr::modulus() >> 1} + Fr{i % 4} - Fr{1}, i); }},
      {"runs of ones",
       [](Terms& t, std::size_t i) {
         const Fr::Integer one{1};
         t.add(Fr{(one << static_cast<int>(i % Fr::bit_count)) - (one << static_cast<int>(i % 7))}, i);
       }},
  };
}

/// Room for `copies` multiples of each of `count` points.
inline BasesOptions room_for(std::size_t copies, std::size_t count) {
  return {.max_bytes = copies * count * sizeof(Point)};
}

/// `msm` with some of its choices forced.
template <class Points>
std::vector<Point> forced_msm(const Context& ctx, const Scalars<Fr>& scalars, const Points& points,
                              const detail::MsmOverrides& overrides) {
  std::vector<Point> sums(scalars.words().count());
  detail::Msm<G>::run(ctx, scalars, detail::Msm<G>::table(ctx, points), sums, {}, overrides);
  return sums;
}

}  // namespace verglas::test
