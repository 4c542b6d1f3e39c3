// Changes of coordinates and of their form, against the textbook.

#include "points/subject.hpp"
#include "support/backends.hpp"

namespace verglas::test {
namespace {

using Conversion = OnBackend;
VERGLAS_ON_EACH_BACKEND(Conversion);

/// Infinity is first, last, and at every fifth place.
Points with_infinities(const CurveOracle& oracle, std::size_t count) {
  Points points = oracle.sequence(count, 1);
  for (std::size_t i = 0; i < count; ++i) {
    if (i % 5 == 0 || i == count - 1) points[i] = {};
  }
  return points;
}

TEST_P(Conversion, FromEveryKindToEveryKind) {
  for_each_subject([&](const Subject& subject, const CurveOracle& oracle) {
    const Points points = with_infinities(oracle, 19);
    for (std::size_t k = 0; k < 16; ++k) {
      const PlacedPoints in{ctx(), oracle, points, point_kinds[k % 4], places[k / 4]};
      const PlacedPoints out{ctx(), oracle, points.size(), point_kinds[k / 4], places[k % 4]};
      subject.convert(ctx(), in, out);
      ASSERT_TRUE(same_points(out.points(), points)) << "kind " << k % 4 << " to " << k / 4;
      ASSERT_TRUE(in.read() == oracle.encode(points, in.array.kind)) << "the input changed";
    }
  });
}

TEST_P(Conversion, NormalisesEveryLengthOfAShare) {
  const Subject& subject = *subjects().front();
  for (const std::size_t count : {0U, 1U, 2U, 7U, 8U, 15U, 16U, 17U, 1001U}) {
    for (const Points& points :
         {with_infinities(subject.oracle, count), subject.oracle.sequence(count, 2), Points(count)}) {
      const PlacedPoints out{ctx(), subject.oracle, count};
      subject.convert(ctx(), PlacedPoints{ctx(), subject.oracle, points, PointKind::jacobian}, out);
      ASSERT_TRUE(same_points(out.points(), points)) << count;
    }
  }
}

TEST_P(Conversion, JacobianBecomesHomogeneousInPlaceWithInfinityAsZeroOneZero) {
  for_each_subject([&](const Subject& subject, const CurveOracle& oracle) {
    const Points points = with_infinities(oracle, 4);
    PlacedPoints data{ctx(), oracle, points, PointKind::jacobian};
    const Array jacobian = data.array;
    data.array.kind = PointKind::homogeneous;
    subject.convert(ctx(), jacobian, data);
    EXPECT_TRUE(same_points(data.points(), points));
    Elements coordinates = oracle.field().decode(data.read());
    coordinates.resize(3);
    EXPECT_EQ(coordinates, (Elements{{}, oracle.field().from(1), {}}));
  });
}

TEST_P(Conversion, IntoAndOutOfMontgomeryForm) {
  for_each_subject([&](const Subject& subject, const CurveOracle& oracle) {
    const FieldOracle& field = oracle.field();
    const std::size_t width = field.element_bytes() / field.degree();
    for (std::size_t k = 0; k < 4; ++k) {
      const PointKind kind = point_kinds[k];
      const PlacedPoints in{ctx(), oracle, with_infinities(oracle, 7), kind, places[k]};
      Integers reduced;
      Integers unreduced;
      for (const Element& coordinate : field.decode(in.read())) {
        for (const mpz_class& value : std::span{coordinate.coefficients}.first(field.degree())) {
          const mpz_class room = ((mpz_class{1} << 8 * width) - 1 - value) / field.modulus();
          reduced.push_back(value);
          unreduced.emplace_back(value + room * field.modulus());
        }
      }
      const PlacedPoints out{ctx(), oracle, 7, kind, places[3 - k]};
      subject.change_form(ctx(), false, in, out);
      ASSERT_TRUE(out.read() == plain_integers(reduced, width)) << k;
      subject.change_form(ctx(), true, out, out);
      ASSERT_TRUE(out.read() == in.read()) << k;
      const Placed large{ctx(), plain_integers(unreduced, width), oracle.point_bytes(kind), places[k], kind};
      subject.change_form(ctx(), true, large, large);
      ASSERT_TRUE(large.read() == in.read()) << k;
    }
  });
}

TEST_P(Conversion, BadArgumentsLeaveTheOutputUntouched) {
  for_each_subject([&](const Subject& subject, const CurveOracle& oracle) {
    const PlacedPoints in{ctx(), oracle, oracle.sequence(3, 1), PointKind::jacobian};
    const PlacedPoints out{ctx(), oracle, 4, PointKind::jacobian};
    Array narrower = out.array;
    narrower.kind = PointKind::affine;
    EXPECT_TRUE(
        refuses([&] { subject.convert(ctx(), in, out); }, "the input has 3 elements and the output 4"));
    EXPECT_TRUE(
        refuses([&] { subject.change_form(ctx(), true, in, out); }, "from_integers: the input has 3"));
    EXPECT_TRUE(refuses([&] { subject.convert(ctx(), out, narrower); }, "the output overlaps the input"));
    EXPECT_TRUE(out.untouched());
  });
}

}  // namespace
}  // namespace verglas::test
