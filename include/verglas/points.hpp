// Operations on whole arrays of points.
//
// Each array may be strided, and on the host or on the device. Where a function does not name Affine, an
// array may hold Affine, Jacobian, Xyzz or Homogeneous points, whatever the others hold. An output may be the
// very same array as an input of its size; any other overlap is an error. After an invalid argument, outputs
// are untouched.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "verglas/curve/group.hpp"
#include "verglas/field/random.hpp"
#include "verglas/field/traits.hpp"
#include "verglas/msm.hpp"
#include "verglas/runtime/buffer.hpp"
#include "verglas/runtime/context.hpp"
#include "verglas/runtime/view.hpp"

namespace verglas {

namespace points {

/// Whose compressed form: x, with flags for infinity and for the choice of y.
enum class Encoding {
  zcash,     ///< For BLS12-381, where it is also Ethereum's and blst's, and for Pallas and Vesta.
  arkworks,  ///< For every curve.
  gnark,     ///< For every curve but Pallas and Vesta.
};

/// What a point must lie in.
enum class Check { curve, subgroup };

enum class Flaw : std::uint8_t {
  none,
  flags,             ///< The flags of a compressed point are not those of any point.
  coordinate,        ///< A coordinate is not below the modulus.
  off_curve,         ///< The point, or any with that x, is not on the curve.
  outside_subgroup,  ///< It is on the curve, but r times it is not infinity.
};

/// What follows "the point" in a message, such as "is not on the curve".
const char* describe(Flaw flaw);

struct FlawedPoint {
  std::size_t index;
  Flaw flaw;

  friend bool operator==(const FlawedPoint&, const FlawedPoint&) = default;
};

/// A Point whose coordinates are plain integers, in the same order and not in Montgomery form.
template <class Point>
struct Plain {
  using Integer = typename PrimeOf<typename Point::Field>::Integer;

  Integer integers[sizeof(Point) / sizeof(Integer)];

  friend bool operator==(const Plain&, const Plain&) = default;
};

/// An array of scalars, or one that stands at every index. Each is a field element F, or a plain F::Integer,
/// which may have any value and acts modulo r. Callers pass those and never name this type.
template <class F>
class Multipliers {
  using Integer = typename F::Integer;

 public:
  Multipliers(const Integer& scalar) : scalar_{scalar} {}
  Multipliers(const F& scalar) : scalar_{scalar.integer()} {}

  template <class Array>
    requires(std::convertible_to<Array, View<const F>> || std::convertible_to<Array, View<const Integer>>)
  Multipliers(const Array& array) : array_{Scalars<F>{array}} {}

  const std::optional<Scalars<F>>& array() const { return array_; }
  const Integer& scalar() const { return scalar_; }

 private:
  std::optional<Scalars<F>> array_;
  Integer scalar_{};
};

struct FixedBaseOptions {
  /// How many scalars the table will serve. It is no larger than they pay back.
  std::size_t expected_scalars = std::size_t{1} << 20;
  /// The most memory that it may take; by default, a quarter of what the context has free. The least table,
  /// of one point for each bit of a scalar, is always kept.
  std::optional<std::size_t> max_bytes = std::nullopt;
};

template <class G>
class FixedBase;

}  // namespace points

namespace detail {

enum class PointKind { affine, jacobian, xyzz, homogeneous };

/// A Batch of points without its type.
struct PointBatch {
  PointKind kind;
  Bytes bytes;
  std::size_t vectors;
  Layout layout;

  std::size_t length() const { return vectors == 0 ? 0 : bytes.count / vectors; }

  template <class G, class T>
  static PointBatch of(const Batch<T>& batch) {
    constexpr bool affine = std::same_as<const T, const Affine<G>>;
    constexpr bool jacobian = std::same_as<const T, const Jacobian<G>>;
    constexpr bool xyzz = std::same_as<const T, const Xyzz<G>>;
    static_assert(affine || jacobian || xyzz || std::same_as<const T, const Homogeneous<G>>,
                  "the arrays of a call hold points of one group");
    return {affine     ? PointKind::affine
            : jacobian ? PointKind::jacobian
            : xyzz     ? PointKind::xyzz
                       : PointKind::homogeneous,
            batch.elements(), batch.count(), batch.layout()};
  }
};

/// The group of an array or a Batch of points.
template <class Array>
using GroupIn = typename FieldOf<Array>::Group;

/// The same memory, as elements of another type of the same size.
template <class To, class From>
View<To> retyped(const View<From>& array) {
  static_assert(sizeof(To) == sizeof(From));
  return {reinterpret_cast<To*>(array.data()), array.size(), array.location(), array.stride()};
}

template <class G>
struct Points {
  using Multipliers = points::Multipliers<typename G::Scalar>;

  template <class Array>
  static PointBatch input(const Array& array) {
    return PointBatch::of<G>(Batch<const FieldOf<Array>>{View<const FieldOf<Array>>(array)});
  }

  template <class Array>
  static PointBatch output(Array&& array) {
    return PointBatch::of<G>(Batch<FieldOf<Array>>{View<FieldOf<Array>>(array)});
  }

  static void multiply(const Context& ctx, const Multipliers& scalars, const PointBatch& in,
                       const PointBatch& out);
  static points::FixedBase<G> fix(const Context& ctx, const Affine<G>& base,
                                  const points::FixedBaseOptions& options);
  static void multiply(const Context& ctx, const Multipliers& scalars, const points::FixedBase<G>& base,
                       const PointBatch& out);
  static void random(const Context& ctx, std::uint64_t seed, const PointBatch& out);

  static void convert(const Context& ctx, const char* name, const PointBatch& in, const PointBatch& out);
  static void change_form(const Context& ctx, bool to_montgomery, const PointBatch& in,
                          const PointBatch& out);

  static void check(const Context& ctx, View<const Affine<G>> in, View<points::Flaw> flaws,
                    points::Check within);
  static std::optional<points::FlawedPoint> first_flaw(const Context& ctx, View<const Affine<G>> in,
                                                       points::Check within);

  static std::size_t compressed_size(points::Encoding encoding);
  static void compress(const Context& ctx, View<const Affine<G>> in, points::Encoding encoding,
                       View<std::uint8_t> bytes);
  static void decompress(const Context& ctx, View<const std::uint8_t> bytes, points::Encoding encoding,
                         View<Affine<G>> out, points::Check within);
  static std::vector<std::uint8_t> compress(const Affine<G>& point, points::Encoding encoding);
  static Affine<G> decompress(std::span<const std::uint8_t> bytes, points::Encoding encoding,
                              points::Check within);
};

template <class Array>
using PointsFor = Points<GroupIn<Array>>;

}  // namespace detail

namespace points {

/// out[i] = scalars[i] times points[i].
///
/// Every point must lie in the group, infinity included: see first_flaw. Any other point of the curve gives a
/// meaningless product, but touches no memory out of bounds and spoils no other. The time depends on the
/// scalars.
template <class In, class Out>
void multiply(const Context& ctx, const typename detail::PointsFor<In>::Multipliers& scalars,
              const In& points, Out&& out) {
  using Points = detail::PointsFor<In>;
  Points::multiply(ctx, scalars, Points::input(points), Points::output(out));
}

/// The multiples of one point that let a product be a few additions, on a device. It is immutable, and its
/// copies share the memory.
template <class G>
class FixedBase {
 public:
  /// Throws unless `base` lies in the group. It waits until the table is ready.
  FixedBase(const Context& ctx, const Affine<G>& base, const FixedBaseOptions& options = {})
      : FixedBase{detail::Points<G>::fix(ctx, base, options)} {}

  Device device() const { return device_; }
  std::size_t memory_bytes() const { return table_->size() * sizeof(Affine<G>); }

 private:
  friend struct detail::Points<G>;
  FixedBase() = default;

  std::shared_ptr<const Buffer<Affine<G>>> table_;
  int window_bits_ = 0;
  Device device_;
};

/// out[i] = scalars[i] times the base.
template <class G, class Out>
void multiply(const Context& ctx, const typename detail::Points<G>::Multipliers& scalars,
              const FixedBase<G>& base, Out&& out) {
  detail::Points<G>::multiply(ctx, scalars, base, detail::Points<G>::output(out));
}

/// The logarithm of point `index` of `random`. It is never zero, and one seed never gives it twice.
template <class F>
VERGLAS_HD constexpr F random_logarithm(std::uint64_t seed, std::uint64_t index) {
  using Integer = typename F::Integer;
  SeededRandom draw{seed, index};
  Integer stored{index + 1};
  for (int i = 1; i < Integer::word_count; ++i) stored.word[i] = draw();
  stored.word[Integer::word_count - 1] >>= Integer::bit_count - F::bit_count + 1;
  return F::from_montgomery(stored);
}

/// Distinct points of the group, none of them infinity, the same on every device. They are for tests and
/// benchmarks: anyone can compute their logarithms. It waits for a table of the generator.
template <class Out>
void random(const Context& ctx, std::uint64_t seed, Out&& out) {
  detail::PointsFor<Out>::random(ctx, seed, detail::PointsFor<Out>::output(out));
}

/// The same points in the output's coordinates.
template <class In, class Out>
void convert(const Context& ctx, const In& points, Out&& out) {
  using Points = detail::PointsFor<In>;
  Points::convert(ctx, "convert", Points::input(points), Points::output(out));
}

/// `convert` to Affine, which shares a few inversions among all the points.
template <class In>
void normalize(const Context& ctx, const In& points, View<Affine<detail::GroupIn<In>>> out) {
  using Points = detail::PointsFor<In>;
  Points::convert(ctx, "normalize", Points::input(points), Points::output(out));
}

/// Plain coordinates of any value to Montgomery form. It does not check that they are those of points.
template <class Out>
void from_integers(const Context& ctx, View<const Plain<detail::FieldOf<Out>>> plain, Out&& out) {
  using Points = detail::PointsFor<Out>;
  Points::change_form(ctx, true, Points::input(detail::retyped<const detail::FieldOf<Out>>(plain)),
                      Points::output(out));
}

/// Coordinates to plain integers below the modulus.
template <class In>
void to_integers(const Context& ctx, const In& points, View<Plain<detail::FieldOf<In>>> out) {
  using Points = detail::PointsFor<In>;
  Points::change_form(ctx, false, Points::input(points),
                      Points::output(detail::retyped<detail::FieldOf<In>>(out)));
}

/// flaws[i] is what is wrong with the Affine point i, which may be any bytes. Infinity has no flaw.
template <class In>
void check(const Context& ctx, const In& points, View<Flaw> flaws, Check within = Check::subgroup) {
  detail::PointsFor<In>::check(ctx, points, flaws, within);
}

/// The first point that `check` faults, if any. It waits for the device.
template <class In>
[[nodiscard]] std::optional<FlawedPoint> first_flaw(const Context& ctx, const In& points,
                                                    Check within = Check::subgroup) {
  return detail::PointsFor<In>::first_flaw(ctx, points, within);
}

/// The bytes of one compressed point. Like the functions below, it throws if the encoding is not for G.
template <class G>
std::size_t compressed_size(Encoding encoding) {
  return detail::Points<G>::compressed_size(encoding);
}

/// Affine points to their encodings, end to end.
template <class In>
void compress(const Context& ctx, const In& points, Encoding encoding, View<std::uint8_t> bytes) {
  detail::PointsFor<In>::compress(ctx, points, encoding, bytes);
}

/// Accepts exactly what `compress` writes for points that pass the check. Otherwise it throws, with the index
/// and the flaw of the first that does not. It waits for the device.
template <class Out>
void decompress(const Context& ctx, View<const std::uint8_t> bytes, Encoding encoding, Out&& out,
                Check within = Check::subgroup) {
  detail::PointsFor<Out>::decompress(ctx, bytes, encoding, out, within);
}

/// The same for one point, on the calling thread.
template <class G>
std::vector<std::uint8_t> compress(const Affine<G>& point, Encoding encoding) {
  return detail::Points<G>::compress(point, encoding);
}

template <class G>
Affine<G> decompress(std::span<const std::uint8_t> bytes, Encoding encoding, Check within = Check::subgroup) {
  return detail::Points<G>::decompress(bytes, encoding, within);
}

}  // namespace points
}  // namespace verglas
