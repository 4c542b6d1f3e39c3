#include "msm/msm_fixture.hpp"

#include <algorithm>

#include "verglas/field/random.hpp"

namespace verglas::test {
namespace {

void append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

struct Known {
  Big log;
  Point point;
  Point opposite;
};

const Known& known(std::size_t index) {
  static const std::vector<Known> all = [] {
    const Array points = group::known_points(group::distinct_points);
    std::vector<Known> entries;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Point point = points.slice(i, 1).read();
      entries.push_back({big(group::known_log(i)), point, group::opposite(point)});
    }
    return entries;
  }();
  return all[index % all.size()];
}

}  // namespace

Big big(const Words& words) {
  Big number;
  mpz_import(number.get_mpz_t(), words.size(), -1, 8, 0, 0, words.data());
  return number;
}

Words scalar_words(const Big& number) {
  Words words(scalar_bytes() / 8);
  mpz_export(words.data(), nullptr, -1, 8, 0, 0, number.get_mpz_t());
  return words;
}

const Big& order() {
  static const Big r = big(group::order());
  return r;
}

int order_bits() { return static_cast<int>(mpz_sizeinbase(order().get_mpz_t(), 2)); }
std::size_t scalar_bytes() { return 8 * mpz_size(order().get_mpz_t()); }
std::size_t point_bytes() { return 8 * group::point_words(); }

Big modulo_order(const Big& number) {
  Big rest;
  mpz_mod(rest.get_mpz_t(), number.get_mpz_t(), order().get_mpz_t());
  return rest;
}

Point multiple(const Big& k) { return group::multiple(scalar_words(modulo_order(k))); }
Array array_of_points(const Point& points) { return Array::of(points, group::point_words()); }
Array infinities(std::size_t count) { return array_of_points(Point(count * group::point_words())); }

Big uniform(std::size_t i) {
  Words words(scalar_bytes() / 8 + 1);
  std::ranges::generate(words, SeededRandom{2, i});
  return modulo_order(big(words));
}

Big brief(std::size_t i) { return SeededRandom{2, i}() >> 24; }

void Terms::add(const Big& scalar, std::size_t index, int sign) {
  const Known& term = known(index);
  append(stored_, scalar_words(modulo_order(scalar << 8 * scalar_bytes())));
  append(integers_, scalar_words(modulo_order(scalar)));
  append(points_, sign == 0 ? Point(term.point.size()) : sign > 0 ? term.point : term.opposite);
  log_ += scalar * term.log * sign;
}

Array Terms::scalars() const { return Array::of(stored_, scalar_bytes() / 8); }

Vectors Terms::integers() const {
  Vectors plain{Array::of(integers_, scalar_bytes() / 8)};
  plain.montgomery = false;
  return plain;
}

Terms Pattern::terms(std::size_t count) const {
  Terms result;
  for (std::size_t i = 0; i < count; ++i) add_term(result, i);
  return result;
}

Pattern uniform_pattern(Draw draw) {
  return {"uniform", [draw](Terms& t, std::size_t i) { t.add(draw(i), i); }};
}

Pattern colliding_pattern(Draw draw) {
  const std::vector<Big> few = {0, 1, -1, 2, draw(0), -draw(0), draw(1)};
  return {"colliding", [draw, few](Terms& t, std::size_t i) {
            SeededRandom random{3, i};
            const std::size_t choice = random() % (few.size() + 1);
            const std::size_t index = random() % 3;
            t.add(choice < few.size() ? few[choice] : draw(i), index, static_cast<int>(random() % 3) - 1);
          }};
}

std::vector<Pattern> hard_patterns(Draw draw) {
  return {
      uniform_pattern(draw),
      colliding_pattern(draw),
      {"all infinite", [draw](Terms& t, std::size_t i) { t.add(draw(i), i, 0); }},
      {"every second infinite",
       [draw](Terms& t, std::size_t i) { t.add(draw(i), i, static_cast<int>(i % 2)); }},
      {"one point", [draw](Terms& t, std::size_t i) { t.add(draw(i), 0); }},
      {"one point, one scalar", [](Terms& t, std::size_t) { t.add(uniform(0), 0); }},
      {"opposite points",
       [draw](Terms& t, std::size_t i) { t.add(draw(i / 2), i / 2, i % 2 == 0 ? 1 : -1); }},
      {"all 0", [](Terms& t, std::size_t i) { t.add(0, i); }},
      {"all 1", [](Terms& t, std::size_t i) { t.add(1, i); }},
      {"all r - 1", [](Terms& t, std::size_t i) { t.add(-1, i); }},
      {"0, 1 and r - 1", [](Terms& t, std::size_t i) { t.add(static_cast<int>(i % 3) - 1, i); }},
      {"one scalar", [](Terms& t, std::size_t i) { t.add(uniform(0), i); }},
      {"90% ones", [draw](Terms& t, std::size_t i) { t.add(i % 10 == 3 ? draw(i) : Big{1}, i); }},
      {"around r / 2", [](Terms& t, std::size_t i) { t.add(order() / 2 + i % 4 - 1, i); }},
      {"runs of ones",
       [](Terms& t, std::size_t i) {
         t.add((Big{1} << i % static_cast<std::size_t>(order_bits())) - (Big{1} << i % 7), i);
       }},
  };
}

BasesOptions room_for(std::size_t copies, std::size_t count) {
  return {.max_bytes = copies * count * point_bytes()};
}

Point sums(const Context& ctx, const Vectors& scalars, const Points& points, const Route& route) {
  // No sum is this, so one that is never written shows.
  const Array results = array_of_points(Point(scalars.count * group::point_words(), 1));
  group::msm(ctx, scalars, points, results, route);
  return results.read();
}

Point sums(const Context& ctx, const Terms& terms, const Route& route) {
  return sums(ctx, terms.scalars(), terms.points(), route);
}

KnownBatch::KnownBatch(std::size_t count, std::size_t length, std::size_t sets)
    : by_row{group::uniform_scalars(count * length, 7), count},
      by_column{group::uniform_scalars(count * length, 0), count, Layout::columns},
      points{group::known_points(sets * length)} {
  for (std::size_t v = 0; v < count; ++v) {
    const Array row = by_row.elements.slice(v * length, length);
    row.copy_to(Context{"cpu"}, by_column.elements.slice(v, length, count));
    append(sums, group::known_sum(row, v % sets * length));
  }
}

void sum_strays(const Context& ctx, Engine engine) {
  constexpr std::size_t length = 40;
  const Point stray = group::stray_point();
  Point points;
  for (std::size_t i = 0; i < length; ++i) {
    Point point = stray;
    // x = 0 has order 3, and y = 0 order 2.
    if (i % 4 < 2)
      std::fill_n(point.begin() + static_cast<int>(i % 4 * point.size() / 2), point.size() / 2, 0);
    append(points, point);
  }
  for (const int levels : {-1, 3}) {
    sums(ctx, group::uniform_scalars(length, 1), array_of_points(points),
         {.forced = {{.window_bits = 3, .affine_levels = levels}}, .engine = engine});
  }
}

}  // namespace verglas::test
