// Seeded random values for tests and benchmarks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "verglas/base/annotations.hpp"

namespace verglas {

/// SplitMix64 (Steele, Lea and Flood, 2014). It is predictable: never use it for blinding or keys.
class SeededRandom {
 public:
  /// Each `stream` of a seed starts at an unrelated place, so that threads can draw independently.
  VERGLAS_HD constexpr explicit SeededRandom(std::uint64_t seed, std::uint64_t stream = 0)
      : state_{mix(mix(seed) + stream)} {}

  VERGLAS_HD constexpr std::uint64_t operator()() { return mix(state_ += 0x9e3779b97f4a7c15); }

 private:
  VERGLAS_HD static constexpr std::uint64_t mix(std::uint64_t z) {
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
  }

  std::uint64_t state_;
};

/// Element `index` of the sequence of uniform elements that `seed` names, the same on every device.
template <class F>
VERGLAS_HD constexpr F random_element(std::uint64_t seed, std::uint64_t index = 0) {
  SeededRandom random{seed, index};
  return F::random(random);
}

/// The first `count` elements of that sequence.
template <class F>
std::vector<F> random_elements(std::size_t count, std::uint64_t seed) {
  std::vector<F> elements(count);
  for (std::size_t i = 0; i < count; ++i) elements[i] = random_element<F>(seed, i);
  return elements;
}

}  // namespace verglas
