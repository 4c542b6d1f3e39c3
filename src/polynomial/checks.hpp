// What the polynomial operations ask of their arguments' shapes, whatever the field.
#pragma once

#include <cstddef>

#include "verglas/runtime/device.hpp"

namespace verglas::detail {

/// A factor, divisor or quotient with at most this many coefficients needs no transform.
inline constexpr std::size_t max_short_length = 32;

void check_evaluation_points(const char* caller, std::size_t count, std::size_t domain_size, bool zero_coset);
void check_value_count(const char* caller, std::size_t polynomials, std::size_t points, std::size_t values);
void check_divisor(const char* caller, bool zero);
/// `actual` is the length of the array `argument`.
void check_part_length(const char* caller, const char* argument, std::size_t actual, std::size_t needed);
void check_transform(const char* caller, std::size_t length, const char* field, int two_adicity);
void check_same_device(const char* caller, Device left, Device right);

}  // namespace verglas::detail
