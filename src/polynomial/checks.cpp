#include "polynomial/checks.hpp"

#include <bit>

#include "verglas/base/error.hpp"

namespace verglas::detail {

void check_evaluation_points(const char* caller, std::size_t count, std::size_t domain_size,
                             bool zero_coset) {
  require(std::has_single_bit(count), caller, ": the number of evaluations, ", count,
          ", is not a power of two");
  require(count <= domain_size, caller, ": the number of evaluations, ", count,
          ", is beyond the domain's size, ", domain_size);
  require(!zero_coset, caller, ": the coset must not be zero");
}

void check_value_count(const char* caller, std::size_t polynomials, std::size_t points, std::size_t values) {
  const bool fits = points == 0 ? values == 0 : values % points == 0 && values / points == polynomials;
  require(fits, caller, ": there are ", polynomials, " polynomials and ", points, " points, but room for ",
          values, " values");
}

void check_divisor(const char* caller, bool zero) {
  require(!zero, caller, ": the divisor is the zero polynomial");
}

void check_part_length(const char* caller, const char* argument, std::size_t actual, std::size_t needed) {
  require(actual == needed, caller, ": ", argument, " has ", actual, " elements, and needs ", needed);
}

void check_transform(const char* caller, std::size_t length, const char* field, int two_adicity) {
  const int log_length = std::countr_zero(length);
  require(log_length <= two_adicity, caller, ": it takes a transform of length 2^", log_length,
          ", which is beyond the two-adicity of ", field, ", ", two_adicity,
          ". Only a factor, divisor or quotient of at most ", max_short_length, " coefficients takes none");
}

void check_same_device(const char* caller, Device left, Device right) {
  if (left == right) return;
  fail(ErrorCode::invalid_argument, caller, ": one polynomial is on ", left.name(), " and the other on ",
       right.name());
}

}  // namespace verglas::detail
