#include "fri/checks.hpp"

#include <algorithm>

namespace verglas::detail {
namespace {

constexpr int max_index_bits = 32;
constexpr int max_queries = 1 << 16;
constexpr int max_salt = 64;
/// With the other limits, this keeps a commitment's size within 64 bits.
constexpr int max_polynomials = 1 << 28;

void require_within(const char* name, int value, int least, int most) {
  require(least <= value && value <= most, "fri: ", name, " must be from ", least, " to ", most, ", not ",
          value);
}

}  // namespace

void check_parameters(const fri::Parameters& parameters, int two_adicity, int bit_count) {
  const int most_bits = std::min(two_adicity, max_index_bits);
  require_within("degree_bits", parameters.degree_bits, 0, most_bits - 1);
  require_within("rate_bits", parameters.rate_bits, 1, most_bits - parameters.degree_bits);
  require_within("query_count", parameters.query_count, 1, max_queries);
  require_within("grinding_bits", parameters.grinding_bits, 0, std::min(bit_count, 64) - 1);
  require_within("salt_size", parameters.salt_size, 1, max_salt);

  int left = parameters.degree_bits;
  for (const int bits : parameters.arity_bits) {
    require(bits >= 0, "fri: arity_bits must not be negative");
    require(bits <= left, "fri: arity_bits add up to more than degree_bits, which is ",
            parameters.degree_bits);
    left -= bits;
  }
  require_within("cap_height, within the last tree,", parameters.cap_height, 0, left + parameters.rate_bits);
}

void check_shape(const fri::Shape& shape) {
  require(shape.count > 0 && shape.count <= max_polynomials, "fri: a commitment has from 1 to ",
          max_polynomials, " polynomials, not ", shape.count);
}

void check_ranges(std::span<const fri::Shape> shapes, std::size_t opening,
                  std::span<const fri::Range> ranges) {
  for (const fri::Range& range : ranges) {
    require(range.commitment < shapes.size(), "fri: opening ", opening, " names commitment ",
            range.commitment, ", and there are ", shapes.size());
    const std::size_t count = shapes[range.commitment].count;
    require(range.first <= count && range.count <= count - range.first, "fri: opening ", opening, " takes ",
            range.count, " polynomials from index ", range.first, ", and commitment ", range.commitment,
            " has ", count);
  }
}

std::size_t polynomials_in(std::span<const fri::Range> ranges) {
  std::size_t count = 0;
  for (const fri::Range& range : ranges) count += range.count;
  return count;
}

std::size_t leaf_width(const fri::Parameters& parameters, const fri::Shape& shape) {
  return shape.count + (shape.salted ? static_cast<std::size_t>(parameters.salt_size) : 0);
}

}  // namespace verglas::detail
