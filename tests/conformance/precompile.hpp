// Ethereum's curve precompiles, built on the public API.
#pragma once

#include <bit>
#include <span>
#include <vector>

#include "conformance/vectors.hpp"
#include "verglas/curve/group.hpp"
#include "verglas/field/bytes.hpp"
#include "verglas/msm.hpp"
#include "verglas/pairing.hpp"

namespace verglas::test {

/// Numbers are big-endian. An element of the base field is padded to `Width` bytes, and a scalar has 32.
template <class G, std::size_t Width>
class Precompile {
  using Field = typename G::Field;
  using Integer = typename G::Scalar::Integer;
  using Input = std::span<const std::uint8_t>;
  static constexpr bool extension = requires { typename Field::Base; };

 public:
  static constexpr std::size_t point_bytes = (extension ? 4 : 2) * Width;
  static constexpr std::size_t term_bytes = point_bytes + 32;

  static Affine<G> decode(Input bytes) {
    detail::require(bytes.size() == point_bytes, "wrong length");
    const Affine<G> point{coordinate(bytes.first(point_bytes / 2)), coordinate(bytes.last(point_bytes / 2))};
    detail::require(is_on_curve(point), "not on the curve");
    return point;
  }

  /// Addition takes any points of the curve, and `msm` only those of the subgroup; for those, the two must
  /// agree.
  static Affine<G> add(const Context& ctx, Input input) {
    detail::require(input.size() == 2 * point_bytes, "wrong length");
    const std::vector points{decode(input.first(point_bytes)), decode(input.last(point_bytes))};
    const Affine<G> sum = (points[0] + points[1]).affine();
    if (is_in_subgroup(points[0]) && is_in_subgroup(points[1])) {
      EXPECT_EQ(msm(ctx, std::vector(2, Integer{1}), points), sum);
    }
    return sum;
  }

  /// By plain points with plain scalars, which prepared bases with reduced scalars must match.
  static Affine<G> multiply_and_sum(const Context& ctx, Input input) {
    detail::require(!input.empty() && input.size() % term_bytes == 0, "wrong length");
    std::vector<Affine<G>> points;
    std::vector<Integer> integers;
    for (; !input.empty(); input = input.subspan(term_bytes)) {
      points.push_back(decode(input.first(point_bytes)));
      detail::require(is_in_subgroup(points.back()), "not in the subgroup");
      integers.push_back(
          integer_from_bytes<Integer::word_count>(input.subspan(point_bytes, 32), std::endian::big));
    }
    const Affine<G> sum = msm(ctx, integers, points);
    const std::vector<typename G::Scalar> reduced(integers.begin(), integers.end());
    const Bases<G> bases{ctx, points, {.max_bytes = 4 * points.size() * sizeof(Affine<G>)}};
    EXPECT_EQ(msm(ctx, upload(ctx, reduced), bases), sum);
    return sum;
  }

 private:
  static Field coordinate(Input bytes) {
    if constexpr (extension) {
      return {from_bytes<typename Field::Base>(bytes.first(Width), std::endian::big),
              from_bytes<typename Field::Base>(bytes.last(Width), std::endian::big)};
    } else {
      return from_bytes<Field>(bytes, std::endian::big);
    }
  }
};

/// Whether the product of the pairings is one, by plain points of G2, which prepared ones must match.
/// `decode_g2` gives the point for its bytes.
template <class C, std::size_t Width, class Decode>
bool pairing_check(std::span<const std::uint8_t> input, Decode decode_g2) {
  using G1 = Precompile<typename C::G1, Width>;
  constexpr std::size_t pair_bytes = 3 * G1::point_bytes;
  detail::require(input.size() % pair_bytes == 0, "wrong length");
  std::vector<Affine<typename C::G1>> p;
  std::vector<Affine<typename C::G2>> q;
  for (; !input.empty(); input = input.subspan(pair_bytes)) {
    p.push_back(G1::decode(input.first(G1::point_bytes)));
    q.push_back(decode_g2(input.subspan(G1::point_bytes, 2 * G1::point_bytes)));
    detail::require(is_in_subgroup(p.back()) && is_in_subgroup(q.back()), "not in the subgroup");
  }
  const Gt<C> product = multi_pairing<C>(p, q);
  EXPECT_EQ(multi_pairing<C>(p, std::vector<PreparedG2<C>>(q.begin(), q.end())), product);
  return product.is_one();
}

}  // namespace verglas::test
