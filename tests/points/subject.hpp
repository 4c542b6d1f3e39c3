// The operations on each group's points, with types erased so that one suite serves every group.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "points/curve_oracle.hpp"
#include "verglas/ecntt.hpp"
#include "verglas/points.hpp"

namespace verglas::test {

using points::Check;
using points::Encoding;
using points::Flaw;

/// A Batch without its type. `kind` is for points.
struct Array {
  std::byte* data;
  std::size_t size;
  Location location{};
  std::size_t stride = 1;
  PointKind kind = PointKind::affine;
  std::size_t vectors = 1;
  Layout layout = Layout::rows;

  template <class T>
  View<T> as() const {
    return {reinterpret_cast<T*>(data), size, location, stride};
  }
};

struct ScalarOperand {
  Array array;
  bool montgomery = true;
  bool single = false;  ///< The first, which is on the host, stands at every index.
};

struct Transform {
  std::size_t domain_size;
  bool inverse = false;
  Order order = Order::natural;
  mpz_class coset = 1;
  int pass_bits = 0;
};

/// What Membership states: with Q = (a + b phi) P, the sum of psi^i(terms[i].first Q + terms[i].second P).
struct Relation {
  mpz_class a;
  mpz_class b;
  std::vector<std::pair<int, int>> terms;
};

/// A FixedBase.
struct Table {
  std::size_t memory_bytes;
  std::function<void(const Context&, const ScalarOperand&, const Array& out)> multiply;
};

using Octets = std::vector<std::uint8_t>;

class Subject {
 public:
  Subject(std::string curve_name, const std::string& group_name, CurveOracle curve_oracle)
      : curve{std::move(curve_name)}, name{curve + ' ' + group_name}, oracle{std::move(curve_oracle)} {}
  Subject(const Subject&) = delete;
  Subject& operator=(const Subject&) = delete;
  virtual ~Subject() = default;

  virtual void multiply(const Context& ctx, const ScalarOperand& scalars, const Array& in,
                        const Array& out) const = 0;
  virtual Table fix(const Context& ctx, const Point& base, const points::FixedBaseOptions& options) const = 0;
  virtual void random(const Context& ctx, std::uint64_t seed, const Array& out) const = 0;
  virtual mpz_class random_logarithm(std::uint64_t seed, std::uint64_t index) const = 0;
  virtual void convert(const Context& ctx, const Array& in, const Array& out) const = 0;
  virtual void change_form(const Context& ctx, bool to_montgomery, const Array& in,
                           const Array& out) const = 0;

  virtual void check(const Context& ctx, const Array& in, const Array& flaws, Check within) const = 0;
  virtual std::optional<points::FlawedPoint> first_flaw(const Context& ctx, const Array& in,
                                                        Check within) const = 0;
  virtual Relation relation() const = 0;

  virtual std::size_t compressed_size(Encoding encoding) const = 0;
  virtual void compress(const Context& ctx, const Array& in, Encoding encoding, const Array& bytes) const = 0;
  virtual void decompress(const Context& ctx, const Array& bytes, Encoding encoding, const Array& out,
                          Check within) const = 0;
  virtual Octets compress(const Point& point, Encoding encoding) const = 0;
  virtual Point decompress(const Octets& bytes, Encoding encoding, Check within) const = 0;

  virtual mpz_class root_of_unity(std::size_t size) const = 0;
  virtual void ecntt(const Context& ctx, const Transform& transform, const Array& in,
                     const Array& out) const = 0;

  const std::string curve;
  const std::string name;
  const CurveOracle oracle;
};

/// One for each group of the build.
const std::vector<const Subject*>& subjects();

/// Runs `test` on each, until one fails.
void for_each_subject(const std::function<void(const Subject&, const CurveOracle&)>& test);

struct Place {
  bool on_device;
  std::size_t stride;
};

inline constexpr Place places[] = {{true, 1}, {false, 1}, {true, 2}, {false, 3}};

/// Elements of `width` bytes, with a pattern in the gaps of their stride.
class Placed {
 public:
  Placed(Context ctx, const Stored& elements, std::size_t width, Place place = {true, 1},
         PointKind kind = PointKind::affine);

  /// It fails the test if a gap has changed.
  Stored read() const;
  operator const Array&() const { return array; }

  Array array;

 private:
  Context ctx_;
  std::size_t width_;
  Stored host_;
  Buffer<std::byte> device_;
};

/// Points, which it reads back through the oracle.
class PlacedPoints : public Placed {
 public:
  PlacedPoints(const Context& ctx, const CurveOracle& oracle, const Points& points,
               PointKind kind = PointKind::affine, Place place = {true, 1})
      : Placed{ctx, oracle.encode(points, kind), oracle.point_bytes(kind), place, kind}, oracle_{oracle} {}

  /// Room for an output, filled with what is no result of any test.
  PlacedPoints(const Context& ctx, const CurveOracle& oracle, std::size_t count,
               PointKind kind = PointKind::affine, Place place = {true, 1})
      : Placed{ctx, Stored(count * oracle.point_bytes(kind), std::byte{0xff}), oracle.point_bytes(kind),
               place, kind},
        oracle_{oracle} {}

  Points points() const { return oracle_.decode(read(), array.kind); }
  bool untouched() const;

 private:
  const CurveOracle& oracle_;
};

/// In Montgomery form, or as plain integers, which must fit.
Placed place_scalars(const Context& ctx, const CurveOracle& oracle, const Integers& scalars, bool montgomery,
                     Place place = {true, 1});

/// `width` little-endian bytes for each.
Stored plain_integers(const Integers& integers, std::size_t width);
Integers uniform_scalars(const CurveOracle& oracle, std::size_t count, std::uint64_t seed);

/// Names the first point that differs.
testing::AssertionResult same_points(const Points& actual, const Points& expected);

/// A point of the curve that is all but surely outside the subgroup, if there is an outside.
Point any_point(const Subject& subject, std::uint64_t seed);

}  // namespace verglas::test
