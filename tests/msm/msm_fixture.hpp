// Sums with known answers, for the group under test.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "msm/group.hpp"
#include "support/backends.hpp"

namespace verglas::test {

using Big = mpz_class;

Big big(const Words& words);
/// A number in [0, 2^(64 words)), as wide as a scalar.
Words scalar_words(const Big& number);
const Big& order();
int order_bits();
std::size_t scalar_bytes();
std::size_t point_bytes();
/// In [0, r), whatever the sign of `number`.
Big modulo_order(const Big& number);
/// k times the generator, for any k.
Point multiple(const Big& k);
Array array_of_points(const Point& points);
Array infinities(std::size_t count);

/// Element i of a fixed sequence of scalars.
using Draw = Big (*)(std::size_t i);
Big uniform(std::size_t i);
/// 40 bits, which make a long sum cheap where its scalars' length is beside the point.
Big brief(std::size_t i);

/// The terms of a sum, with its logarithm.
class Terms {
 public:
  /// Appends scalar times (sign times known point `index`); sign 0 gives infinity.
  void add(const Big& scalar, std::size_t index, int sign = 1);

  Array scalars() const;
  /// The same scalars, as plain integers.
  Vectors integers() const;
  Array points() const { return array_of_points(points_); }
  Point sum() const { return multiple(log_); }

 private:
  Words stored_;
  Words integers_;
  Words points_;
  Big log_;
};

struct Pattern {
  std::string name;
  std::function<void(Terms&, std::size_t)> add_term;

  Terms terms(std::size_t count) const;
};

/// Scalar i times known point i.
Pattern uniform_pattern(Draw draw = uniform);
/// Every kind of term at once: few distinct points and scalars, opposites, and infinities.
Pattern colliding_pattern(Draw draw = uniform);
/// The inputs that have broken other libraries.
std::vector<Pattern> hard_patterns(Draw draw = uniform);

/// Room for `copies` multiples of each of `count` points.
BasesOptions room_for(std::size_t copies, std::size_t count);

/// The sum of each vector, one after another.
Point sums(const Context& ctx, const Vectors& scalars, const Points& points, const Route& route = {});
Point sums(const Context& ctx, const Terms& terms, const Route& route = {});

/// `count` uniform vectors, on the known points: vector v on the run of `length` numbered v mod `sets`.
struct KnownBatch {
  KnownBatch(std::size_t count, std::size_t length, std::size_t sets);

  Vectors by_row;
  Vectors by_column;
  Array points;
  Point sums;
};

/// Sums of points outside the group, of orders 2 and 3 among them. They mean nothing, but must return.
void sum_strays(const Context& ctx, Engine engine);

}  // namespace verglas::test
