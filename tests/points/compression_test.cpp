// Compressed points: other libraries' own bytes, every invalid form, and whole arrays.

#include <algorithm>
#include <fstream>
#include <string>
#include <vector>

#include "points/subject.hpp"
#include "support/backends.hpp"

namespace verglas::test {
namespace {

using Compression = OnBackend;
VERGLAS_ON_EACH_BACKEND(Compression);

constexpr const char* encoding_names[] = {"zcash", "arkworks", "gnark"};

/// A multiple of the generator, as another library wrote it.
struct Known {
  int multiple;
  Octets bytes;
};

std::vector<Known> known_answers(const Subject& subject, Encoding encoding) {
  std::ifstream file{"tests/points/compressed.txt"};
  EXPECT_TRUE(file.is_open());
  const std::string prefix = subject.name + ' ' + encoding_names[static_cast<int>(encoding)] + ' ';
  std::vector<Known> answers;
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with(prefix)) continue;
    Known& known = answers.emplace_back(Known{std::stoi(line.substr(prefix.size())), {}});
    for (std::size_t i = line.rfind(' ') + 1; i + 1 < line.size(); i += 2)
      known.bytes.push_back(static_cast<std::uint8_t>(std::stoi(line.substr(i, 2), nullptr, 16)));
  }
  return answers;
}

/// The encodings of a group are those that have known answers.
void for_each_encoding(const std::function<void(const Subject&, const CurveOracle&, Encoding)>& test) {
  for_each_subject([&](const Subject& subject, const CurveOracle& oracle) {
    for (const Encoding encoding : {Encoding::zcash, Encoding::arkworks, Encoding::gnark}) {
      SCOPED_TRACE(encoding_names[static_cast<int>(encoding)]);
      if (known_answers(subject, encoding).empty()) {
        EXPECT_TRUE(refuses([&] { subject.compressed_size(encoding); }, "has none for " + subject.curve));
      } else {
        test(subject, oracle, encoding);
      }
    }
  });
}

Stored joined(const std::vector<Octets>& encodings) {
  Stored all;
  for (const Octets& bytes : encodings) {
    for (const std::uint8_t byte : bytes) all.push_back(std::byte{byte});
  }
  return all;
}

TEST_P(Compression, MatchesOtherLibrariesByteForByte) {
  for_each_encoding([&](const Subject& subject, const CurveOracle& oracle, Encoding encoding) {
    Points points;
    std::vector<Octets> encodings;
    for (const auto& [multiple, bytes] : known_answers(subject, encoding)) {
      points.push_back(oracle.multiply(multiple, oracle.generator()));
      encodings.push_back(bytes);
      EXPECT_EQ(subject.compressed_size(encoding), bytes.size());
      EXPECT_EQ(subject.compress(points.back(), encoding), bytes) << multiple;
      EXPECT_EQ(subject.decompress(bytes, encoding, Check::subgroup), points.back()) << multiple;
    }
    const Stored expected = joined(encodings);
    for (std::size_t k = 0; k < 4; ++k) {
      const Placed bytes{ctx(), Stored(expected.size(), std::byte{0xff}), 1, places[k]};
      subject.compress(ctx(), PlacedPoints{ctx(), oracle, points, PointKind::affine, places[3 - k]}, encoding,
                       bytes);
      ASSERT_TRUE(bytes.read() == expected) << k;
      const PlacedPoints out{ctx(), oracle, points.size(), PointKind::affine, places[(k + 1) % 4]};
      subject.decompress(ctx(), bytes, encoding, out, k == 0 ? Check::subgroup : Check::curve);
      ASSERT_TRUE(same_points(out.points(), points)) << k;
    }
  });
}

/// Decompresses `bytes` alone, and as point 1 of an array whose point 3 is invalid too.
void expect_refused(const Context& ctx, const Subject& subject, Encoding encoding, const Octets& bytes,
                    Flaw flaw) {
  const std::string cause = points::describe(flaw);
  EXPECT_TRUE(refuses([&] { subject.decompress(bytes, encoding, Check::subgroup); }, "the point " + cause));
  const Octets infinity = subject.compress({}, encoding);
  const Placed in{ctx, joined({infinity, bytes, infinity, Octets(bytes.size(), 0xff)}), 1};
  const PlacedPoints out{ctx, subject.oracle, 4};
  EXPECT_TRUE(
      refuses([&] { subject.decompress(ctx, in, encoding, out, Check::subgroup); }, "point 1 " + cause));
  EXPECT_TRUE(out.untouched());
}

/// Where an encoding keeps what, as its known answers show.
struct Anatomy {
  Octets infinity;
  Octets generator;
  std::size_t flag_byte;
  std::size_t width;

  Anatomy(const Subject& subject, Encoding encoding)
      : infinity{subject.compress({}, encoding)},
        generator{subject.compress(subject.oracle.generator(), encoding)},
        width{subject.oracle.field().element_bytes() / subject.oracle.field().degree()} {
    const Octets opposite = subject.compress(subject.oracle.negate(subject.oracle.generator()), encoding);
    flag_byte = static_cast<std::size_t>(std::ranges::mismatch(generator, opposite).in1 - generator.begin());
  }

  /// Sets the bits of `value` in a coefficient of x.
  Octets with_bits(Octets bytes, std::size_t coefficient, const mpz_class& value) const {
    const Stored plain = plain_integers({value}, width);
    for (std::size_t k = 0, i = coefficient * width; k < width; ++k, ++i)
      bytes[flag_byte == 0 ? bytes.size() - 1 - i : i] |= std::to_integer<std::uint8_t>(plain[k]);
    return bytes;
  }
};

TEST_P(Compression, RefusesEachKindOfFlawAndNamesTheFirst) {
  for_each_encoding([&](const Subject& subject, const CurveOracle& oracle, Encoding encoding) {
    const FieldOracle& field = oracle.field();
    const Anatomy anatomy{subject, encoding};
    const Octets zero_x = subject.compress({{}, field.from(2)}, encoding);
    for (std::size_t c = 0; c < field.degree(); ++c) {
      expect_refused(ctx(), subject, encoding, anatomy.with_bits(zero_x, c, field.modulus()),
                     Flaw::coordinate);
      if (anatomy.infinity == zero_x) continue;
      for (const mpz_class& x : {mpz_class{1}, field.modulus()})
        expect_refused(ctx(), subject, encoding, anatomy.with_bits(anatomy.infinity, c, x), Flaw::flags);
    }

    const Elements xs = field.uniform(64, 1);
    const Element x =
        *std::ranges::find_if(xs, [&](const Element& e) { return !oracle.is_square(oracle.y_squared(e)); });
    expect_refused(ctx(), subject, encoding, subject.compress({x, x}, encoding), Flaw::off_curve);

    const Point outside = any_point(subject, 3);
    if (oracle.multiply(oracle.r(), outside).is_infinity()) return;
    const Octets bytes = subject.compress(outside, encoding);
    expect_refused(ctx(), subject, encoding, bytes, Flaw::outside_subgroup);
    const PlacedPoints out{ctx(), oracle, 1};
    subject.decompress(ctx(), Placed{ctx(), joined({bytes}), 1}, encoding, out, Check::curve);
    EXPECT_TRUE(same_points(out.points(), {outside}));
  });
}

/// No point has a second encoding. On BLS12-377 and BW6-761, an x of -1 or 1 has y = 0.
TEST(Encodings, WhateverIsAcceptedIsWrittenBackTheSame) {
  for_each_encoding([&](const Subject& subject, const CurveOracle& oracle, Encoding encoding) {
    const Anatomy anatomy{subject, encoding};
    const auto with_x = [&](int x) { return subject.compress({oracle.field().from(x), {}}, encoding); };
    int accepted = 0;
    for (const Octets& bytes : {anatomy.infinity, anatomy.generator, with_x(1), with_x(-1)}) {
      for (const int change : {0x00, 0x20, 0x40, 0x60, 0x80, 0xa0, 0xc0, 0xe0, 0x01, 0x10}) {
        Octets changed = bytes;
        changed[anatomy.flag_byte] ^= static_cast<std::uint8_t>(change);
        Point point;
        if (refuses([&] { point = subject.decompress(changed, encoding, Check::curve); }, "the point"))
          continue;
        ++accepted;
        EXPECT_TRUE(oracle.is_on_curve(point));
        EXPECT_EQ(subject.compress(point, encoding), changed);
      }
    }
    EXPECT_GE(accepted, 3);
  });
}

TEST(Encodings, TheSignOfAnExtensionFallsBackOnItsConstant) {
  for_each_encoding([&](const Subject& subject, const CurveOracle& oracle, Encoding encoding) {
    if (oracle.field().degree() == 1) return;
    const auto with_y = [&](const mpz_class& c0, const mpz_class& c1) {
      return subject.compress({oracle.generator().x, {{c0, c1}}}, encoding);
    };
    const mpz_class half = oracle.field().modulus() / 2;
    EXPECT_EQ(with_y(half, 0), with_y(half + 1, half));
    EXPECT_EQ(with_y(half + 1, 0), with_y(0, half + 1));
    EXPECT_NE(with_y(half, 0), with_y(half + 1, 0));
  });
}

TEST_P(Compression, RefusesWrongLengthsAndOverlaps) {
  for_each_subject([&](const Subject& subject, const CurveOracle& oracle) {
    constexpr Encoding encoding = Encoding::arkworks;
    const std::size_t size = subject.compressed_size(encoding);
    const PlacedPoints points{ctx(), oracle, 2};
    const Placed bytes{ctx(), Stored(2 * size - 1), 1};
    Array inside = points.array;
    inside.size = 2 * size;
    const std::string lengths =
        std::to_string(2 * size - 1) + " bytes for 2 points of " + std::to_string(size);
    EXPECT_TRUE(refuses([&] { subject.compress(ctx(), points, encoding, bytes); }, lengths));
    EXPECT_TRUE(refuses([&] { subject.decompress(ctx(), bytes, encoding, points, Check::curve); }, lengths));
    EXPECT_TRUE(refuses([&] { subject.compress(ctx(), points, encoding, inside); }, "overlaps the input"));
    EXPECT_TRUE(refuses([&] { subject.decompress(ctx(), inside, encoding, points, Check::curve); },
                        "overlaps the input"));
    EXPECT_TRUE(
        refuses([&] { subject.decompress(Octets(size + 1), encoding, Check::curve); }, "for 1 point of"));
    inside.size = 0;
    subject.compress(ctx(), inside, encoding, inside);
    subject.decompress(ctx(), inside, encoding, inside, Check::subgroup);
    EXPECT_TRUE(points.untouched());
    EXPECT_TRUE(bytes.read() == Stored(2 * size - 1));
  });
}

}  // namespace
}  // namespace verglas::test
