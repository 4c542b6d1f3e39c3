// Points to their compressed bytes, and back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "points/check.hpp"
#include "points/encoding.hpp"
#include "verglas/field/square_root.hpp"

namespace verglas::detail {

template <class G>
class Codec {
  using Field = typename G::Field;
  using Prime = PrimeOf<Field>;
  using Integer = typename Prime::Integer;
  static constexpr int degree = degree_of<Field>;
  static constexpr int width = divide_up(int{Prime::bit_count}, 8);

 public:
  explicit Codec(points::Encoding encoding)
      : rule_{EncodingRule::of(encoding, G::curve, Prime::bit_count, degree)} {}

  VERGLAS_HD std::size_t size() const { return static_cast<std::size_t>(rule_.size); }

  VERGLAS_HD void encode(const Affine<G>& point, Strided<std::uint8_t> bytes) const {
    const std::size_t last = rule_.offset(rule_.size - 1);
    bytes.set(last, 0);
    VERGLAS_NO_UNROLL
    for (int c = 0; c < degree; ++c) {
      const Integer x = coefficient(point.x, c).integer();
      VERGLAS_NO_UNROLL
      for (int k = 0; k < width; ++k)
        bytes.set(rule_.offset(c * width + k), static_cast<std::uint8_t>(x.word[k / 8] >> (k % 8 * 8)));
    }
    const std::uint8_t flags = point.is_infinity() ? rule_.infinity : flags_of(point.y);
    bytes.set(last, bytes[last] | flags);
  }

  /// Gives a point of the curve, unless there is a flaw.
  VERGLAS_HD points::Flaw decode(Strided<const std::uint8_t> bytes, Affine<G>& point) const {
    const std::uint8_t last = bytes[rule_.offset(rule_.size - 1)];
    const std::uint8_t flags = last & rule_.mask;
    if (rule_.size > degree * width && flags != last) return points::Flaw::flags;
    point = {};
    bool in_range = true;
    VERGLAS_NO_UNROLL
    for (int c = 0; c < degree; ++c) {
      Integer x{};
      VERGLAS_NO_UNROLL
      for (int k = 0, byte = c * width; k < width; ++k, ++byte) {
        const std::uint8_t value = byte == rule_.size - 1 ? last ^ flags : bytes[rule_.offset(byte)];
        x.word[k / 8] |= std::uint64_t{value} << (k % 8 * 8);
      }
      in_range = in_range && x < Prime::modulus();
      coefficient(point.x, c) = Prime{x};
    }
    if (flags == rule_.infinity && in_range && point.x.is_zero()) return points::Flaw::none;
    if (flags != rule_.unmarked && flags != rule_.marked) return points::Flaw::flags;
    if (!in_range) return points::Flaw::coordinate;

    constexpr Field b = G::b;
    const auto root = square_root(point.x.squared() * point.x + b);
    if (!root.exists) return points::Flaw::off_curve;
    if (root.value.is_zero() && flags == rule_.marked) return points::Flaw::flags;
    point.y = flags_of(root.value) == flags ? root.value : -root.value;
    return points::Flaw::none;
  }

 private:
  VERGLAS_HD std::uint8_t flags_of(const Field& y) const {
    const Prime& top = coefficient(y, degree - 1);
    const Integer value = (top.is_zero() ? coefficient(y, 0) : top).integer();
    const bool marked = rule_.marks_odd ? value.bit(0) : Prime::modulus() - value < value;
    return marked ? rule_.marked : rule_.unmarked;
  }

  static_assert(degree <= 2);
  EncodingRule rule_;
};

template <class G>
struct EncodePoints {
  Codec<G> codec;
  Strided<const Affine<G>> input;
  Strided<std::uint8_t> bytes;

  VERGLAS_HD void operator()(std::size_t i) const {
    codec.encode(input[i], {bytes.data + i * codec.size() * bytes.stride, bytes.stride});
  }
};

template <class G>
struct DecodePoints {
  Codec<G> codec;
  Strided<const std::uint8_t> bytes;
  Strided<Affine<G>> out;
  points::Flaw* flaws;

  VERGLAS_HD void operator()(std::size_t i) const {
    Affine<G> point{};
    flaws[i] = codec.decode({bytes.data + i * codec.size() * bytes.stride, bytes.stride}, point);
    out.set(i, point);
  }
};

template <class G>
std::size_t Points<G>::compressed_size(points::Encoding encoding) {
  return Codec<G>{encoding}.size();
}

template <class G>
void Points<G>::compress(const Context& ctx, View<const Affine<G>> in, points::Encoding encoding,
                         View<std::uint8_t> bytes) {
  const Codec<G> codec{encoding};
  require_bytes("compress", bytes.size(), in.size(), codec.size());
  require_same_or_apart("compress", "the input", in, bytes);
  ArrayCall call{ctx, "compress", Aliasing::any};
  const Strided<std::uint8_t> to = call.output(bytes);
  for_each(ctx, in.size(), EncodePoints<G>{codec, call.input(in, "the input"), to});
  call.finish();
}

template <class G>
void Points<G>::decompress(const Context& ctx, View<const std::uint8_t> bytes, points::Encoding encoding,
                           View<Affine<G>> out, points::Check within) {
  const Codec<G> codec{encoding};
  require_bytes("decompress", bytes.size(), out.size(), codec.size());
  require_same_or_apart("decompress", "the input", bytes, out);
  ArrayCall call{ctx, "decompress", Aliasing::any};
  call.call().use(out, "the output");
  const Strided<const std::uint8_t> from = call.input(bytes, "the input");
  const View<Affine<G>> decoded = call.scratch<Affine<G>>(out.size());
  points::Flaw* flaws = call.scratch<points::Flaw>(out.size()).data();
  for_each(ctx, out.size(), DecodePoints<G>{codec, from, {decoded.data()}, flaws});

  auto first = first_of(call, flaws, out.size());
  if (within == points::Check::subgroup && !G::whole_curve) {
    if (const auto earlier = first_flaw(ctx, decoded.first(first ? first->index : out.size()), within))
      first = earlier;
  }
  if (first) {
    fail(ErrorCode::invalid_argument, "decompress: point ", first->index, ' ', points::describe(first->flaw));
  }
  verglas::copy(ctx, decoded, out);
}

template <class G>
std::vector<std::uint8_t> Points<G>::compress(const Affine<G>& point, points::Encoding encoding) {
  const Codec<G> codec{encoding};
  std::vector<std::uint8_t> bytes(codec.size());
  codec.encode(point, {bytes.data()});
  return bytes;
}

template <class G>
Affine<G> Points<G>::decompress(std::span<const std::uint8_t> bytes, points::Encoding encoding,
                                points::Check within) {
  const Codec<G> codec{encoding};
  require_bytes("decompress", bytes.size(), 1, codec.size());
  Affine<G> point{};
  points::Flaw flaw = codec.decode({bytes.data()}, point);
  if (flaw == points::Flaw::none)
    flaw = Membership<Working<G>>::get().flaw(same_bytes<Affine<Working<G>>>(point), within);
  require(flaw == points::Flaw::none, "decompress: the point ", points::describe(flaw));
  return point;
}

}  // namespace verglas::detail
