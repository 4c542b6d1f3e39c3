#include "points/subject.hpp"

#include <algorithm>
#include <stdexcept>

namespace verglas::test {
namespace {

constexpr std::byte gap{0xa5};

}  // namespace

void for_each_subject(const std::function<void(const Subject&, const CurveOracle&)>& test) {
  for (const Subject* subject : subjects()) {
    SCOPED_TRACE(subject->name);
    test(*subject, subject->oracle);
    if (testing::Test::HasFailure()) return;
  }
}

Placed::Placed(Context ctx, const Stored& elements, std::size_t width, Place place, PointKind kind)
    : array{.data = nullptr, .size = elements.size() / width, .stride = place.stride, .kind = kind},
      ctx_{std::move(ctx)},
      width_{width},
      host_(elements.size() * place.stride, gap) {
  for (std::size_t i = 0; i < array.size; ++i)
    std::copy_n(&elements[i * width], width, &host_[i * place.stride * width]);
  array.data = host_.data();
  if (place.on_device) {
    device_ = upload(ctx_, host_);
    array.data = device_.data();
    array.location = device_.view().location();
  }
}

Stored Placed::read() const {
  const Stored all = device_.empty() ? host_ : download(ctx_, device_);
  Stored elements;
  bool gaps_intact = true;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (i / width_ % array.stride == 0) {
      elements.push_back(all[i]);
    } else {
      gaps_intact = gaps_intact && all[i] == gap;
    }
  }
  EXPECT_TRUE(gaps_intact);
  return elements;
}

bool PlacedPoints::untouched() const {
  return std::ranges::all_of(read(), [](std::byte byte) { return byte == std::byte{0xff}; });
}

Stored plain_integers(const Integers& integers, std::size_t width) {
  Stored bytes(integers.size() * width);
  for (std::size_t i = 0; i < integers.size(); ++i) {
    if (integers[i] < 0 || (integers[i] >> (8 * width)) != 0)
      throw std::range_error{"an integer does not fit"};
    mpz_export(&bytes[i * width], nullptr, -1, 1, 0, 0, integers[i].get_mpz_t());
  }
  return bytes;
}

Placed place_scalars(const Context& ctx, const CurveOracle& oracle, const Integers& scalars, bool montgomery,
                     Place place) {
  const std::size_t width = oracle.scalars().element_bytes();
  if (!montgomery) return {ctx, plain_integers(scalars, width), width, place};
  Elements elements;
  for (const mpz_class& scalar : scalars) elements.push_back(oracle.scalars().from(scalar));
  return {ctx, oracle.scalars().encode(elements), width, place};
}

Integers uniform_scalars(const CurveOracle& oracle, std::size_t count, std::uint64_t seed) {
  Integers scalars;
  for (const Element& element : oracle.scalars().uniform(count, seed))
    scalars.push_back(element.coefficients[0]);
  return scalars;
}

testing::AssertionResult same_points(const Points& actual, const Points& expected) {
  if (actual.size() != expected.size())
    return testing::AssertionFailure() << actual.size() << " points, not " << expected.size();
  const auto [wrong, right] = std::ranges::mismatch(actual, expected);
  if (wrong == actual.end()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "point " << wrong - actual.begin() << " is " << *wrong << ", not "
                                     << *right;
}

Point any_point(const Subject& subject, std::uint64_t seed) {
  const CurveOracle& oracle = subject.oracle;
  for (const Element& x : oracle.field().uniform(64, seed)) {
    if (!oracle.is_square(oracle.y_squared(x))) continue;
    // The library finds the root, and the oracle confirms it.
    Point point =
        subject.decompress(subject.compress({x, x}, Encoding::arkworks), Encoding::arkworks, Check::curve);
    if (point.x == x && oracle.is_on_curve(point)) return point;
    break;
  }
  throw std::logic_error{"no point was found"};
}

}  // namespace verglas::test
