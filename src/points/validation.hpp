// The checks on arguments and data that do not depend on the group.
#pragma once

#include <cstddef>
#include <optional>

#include "runtime/arrays.hpp"
#include "verglas/points.hpp"

namespace verglas::detail {

/// Throws unless the arrays are the same, element for element, or do not overlap.
void require_same_or_apart(const char* caller, const char* argument, const Bytes& input, const Bytes& output);

/// Also throws unless they are equally long.
void require_elementwise(const char* caller, const char* argument, const Bytes& input, const Bytes& output);

/// Throws unless there are `each` bytes for each of `count` points.
void require_bytes(const char* caller, std::size_t bytes, std::size_t count, std::size_t each);

/// Throws unless the batches suit `ecntt` with a domain of that size.
void require_transform(const PointBatch& input, const PointBatch& output, std::size_t domain_size);

/// Searches a resident array, and waits for the device.
std::optional<points::FlawedPoint> first_of(ArrayCall& call, const points::Flaw* flaws, std::size_t count);

}  // namespace verglas::detail
