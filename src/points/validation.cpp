#include "points/validation.hpp"

#include <bit>
#include <cstdint>

#include "runtime/fold.hpp"

namespace verglas {

const char* points::describe(Flaw flaw) {
  switch (flaw) {
    case Flaw::none:
      return "has no flaw";
    case Flaw::flags:
      return "has invalid flags";
    case Flaw::coordinate:
      return "has a coordinate that is not below the modulus";
    case Flaw::off_curve:
      return "is not on the curve";
    case Flaw::outside_subgroup:
      return "is not in the subgroup";
  }
  return "has an unknown flaw";
}

namespace detail {
namespace {

struct Least {
  using Value = std::uint64_t;

  VERGLAS_HD static Value identity() { return ~Value{0}; }
  VERGLAS_HD static Value combine(Value a, Value b) { return lesser(a, b); }
};

/// Each flaw with its index above it.
struct IndexedFlaws {
  const points::Flaw* flaws;

  VERGLAS_HD IndexedFlaws vector(std::size_t /*v*/) const { return *this; }

  VERGLAS_HD std::uint64_t operator[](std::size_t i) const {
    return flaws[i] == points::Flaw::none ? Least::identity() : i << 8 | static_cast<std::uint8_t>(flaws[i]);
  }
};

}  // namespace

void require_same_or_apart(const char* caller, const char* argument, const Bytes& input,
                           const Bytes& output) {
  const bool same = input.data == output.data && input.width == output.width && input.pitch == output.pitch;
  require(same || !overlap(input, output), caller, ": the output overlaps ", argument);
}

void require_elementwise(const char* caller, const char* argument, const Bytes& input, const Bytes& output) {
  require(input.count == output.count, caller, ": ", argument, " has ", input.count,
          " elements and the output ", output.count);
  require_same_or_apart(caller, argument, input, output);
}

void require_bytes(const char* caller, std::size_t bytes, std::size_t count, std::size_t each) {
  require(bytes == count * each, caller, ": there are ", bytes, " bytes for ", count,
          count == 1 ? " point of " : " points of ", each);
}

void require_transform(const PointBatch& input, const PointBatch& output, std::size_t domain_size) {
  require(input.vectors == output.vectors, "ecntt: the input has ", input.vectors, " vectors and the output ",
          output.vectors);
  require(input.length() == output.length(), "ecntt: the input has length ", input.length(),
          " and the output ", output.length());
  if (input.vectors == 0) return;
  require(std::has_single_bit(input.length()), "ecntt: the length, ", input.length(),
          ", is not a power of two");
  require(input.length() <= domain_size, "ecntt: the length, ", input.length(),
          ", is beyond the domain's size, ", domain_size);
  require_same_or_apart("ecntt", "the input", input.bytes, output.bytes);
  require(input.layout == output.layout || !overlap(input.bytes, output.bytes),
          "ecntt: the output overlaps the input, in another layout");
}

std::optional<points::FlawedPoint> first_of(ArrayCall& call, const points::Flaw* flaws, std::size_t count) {
  if (count == 0) return std::nullopt;
  const View<std::uint64_t> least = call.scratch<std::uint64_t>(1);
  fold<Least>(call, IndexedFlaws{flaws}, 1, count, {least.data()});
  const std::uint64_t found = download(call.ctx(), least)[0];
  if (found == Least::identity()) return std::nullopt;
  return points::FlawedPoint{found >> 8, static_cast<points::Flaw>(found & 0xff)};
}

}  // namespace detail
}  // namespace verglas
