// How sparse an array of scalars is. A card serves sparse ones best with narrower windows.
#pragma once

#include <algorithm>
#include <cstddef>

#include "msm/digits.hpp"
#include "runtime/residence.hpp"
#include "verglas/runtime/buffer.hpp"

namespace verglas::detail {

/// The least density that a sample can show.
inline constexpr double least_density = 1.0 / 2048;

/// The share of digits that are not zero, from a sample; 1 for an array so short that it does not matter.
/// With a long array on the device, it waits. A poor estimate costs only time.
template <class F>
double sampled_density(const Context& ctx, View<const typename F::Integer> scalars,
                       const ScalarFormat<F>& format) {
  constexpr std::size_t samples = 128;
  constexpr std::size_t worth_sampling = std::size_t{1} << 18;
  constexpr int typical_window = 16;
  if (scalars.size() < worth_sampling || (rehearses(ctx) && scalars.location().memory != Memory::host))
    return 1;

  // An odd step sees every phase of a pattern whose period is a power of two.
  const std::size_t step = (std::min(scalars.size(), std::size_t{1} << 30) / samples - 1) | 1;
  int digits = 1;
  for (const auto& stored : download(ctx, scalars.slice(0, samples, step))) {
    digits += divide_up(format.read(stored).magnitude.bit_length(), typical_window);
  }
  return std::min(1.0, 1.1 * digits / (double{samples} * divide_up(format.signed_bits(), typical_window)));
}

}  // namespace verglas::detail
