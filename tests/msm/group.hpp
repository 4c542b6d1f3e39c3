// The group under test, with its types erased. The suites are compiled once, and linked to each group's
// instance of group.cpp.
#pragma once

#include <any>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "msm/array.hpp"
#include "verglas/msm.hpp"

namespace verglas::test {

/// The stored form of one affine point, or of several in a row.
using Point = Words;

/// A Batch of scalars.
struct Vectors {
  Vectors(Array all, std::size_t vector_count = 1, Layout arranged = Layout::rows)
      : elements{std::move(all)}, count{vector_count}, layout{arranged} {}

  Array elements;
  std::size_t count;
  Layout layout;
  bool montgomery = true;
};

/// An array of points, or a Bases.
struct Points {
  Points(Array plain) : array{std::move(plain)} {}
  Points(std::any prepared, std::size_t bytes) : bases{std::move(prepared)}, memory_bytes{bytes} {}

  Array array;
  std::any bases;
  std::size_t memory_bytes = 0;
};

enum class Engine {
  library,  ///< Whatever the context's device runs.
  one_lane,
  twin_lanes,
  simulated_card,
  simulated_card_with_uploads,  ///< It takes no array to be on the card already.
};

/// How a sum is taken. The default goes through the public `msm`.
struct Route {
  MsmOptions options{};
  std::optional<detail::MsmOverrides> forced = std::nullopt;
  Engine engine = Engine::library;
  std::size_t batch = 0;  ///< The pairs that share an inversion on the CPU's lanes; 0 leaves it alone.
};

struct SignedWords {
  Words magnitude;
  bool negative;
};

/// A scalar as the back ends see it.
struct Recoded {
  SignedWords whole;
  SignedWords halves[2];
};

namespace group {

/// r, as wide as a scalar.
Words order();
std::size_t point_words();

/// k times the generator, for a plain integer k.
Point multiple(const Words& k);
Point sum(const Point& p, const Point& q);
Point opposite(const Point& p);
/// Random coordinates. The group law never uses b, so it takes them for a point of another curve.
Point stray_point();

/// The sequence of testkit::KnownPoints repeats after this many.
inline constexpr std::size_t distinct_points = 1031;
Array known_points(std::size_t count);
Array known_points(const Context& ctx, std::size_t count);
/// A plain integer.
Words known_log(std::size_t index);
/// Of contiguous scalars on the host, times the known points from `first` on.
Point known_sum(const Array& scalars, std::size_t first = 0);
Array uniform_scalars(std::size_t count, std::uint64_t seed);

Points prepare(const Context& ctx, const Array& points, const BasesOptions& options = {});
Points slice(const Points& bases, std::size_t first, std::size_t count);
void msm(const Context& ctx, const Vectors& scalars, const Points& points, const Array& sums,
         const Route& route = {});

/// The endomorphism's factor, as a plain integer.
Words lambda();
Point image(const Point& p);
int half_bits();
/// For each of the scalars, on the host.
std::vector<Recoded> recode(const Array& scalars);

}  // namespace group
}  // namespace verglas::test
