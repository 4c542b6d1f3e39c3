// The Grain generator of "Poseidon" (Grassi et al., 2019), appendix F. The library's own gives only round
// constants, and ICICLE's diagonals come after those in the stream.
#pragma once

#include <algorithm>
#include <bitset>
#include <iterator>
#include <vector>

#include "array.hpp"

namespace verglas::icicle {

class Grain {
 public:
  /// Little-endian numbers, each as long as an element.
  using Numbers = std::vector<std::uint8_t>;

  Grain(const Type& field, unsigned width, unsigned full_rounds, unsigned partial_rounds) : field_{field} {
    const std::pair<std::size_t, int> seed[] = {
        {1, 2},   {0, 4}, {field.modulus_bits(), 12}, {width, 12}, {full_rounds, 10}, {partial_rounds, 10},
        {~0U, 30}};
    for (auto [value, bits] : seed) {
      while (bits-- > 0) push((value >> bits & 1) != 0);
    }
    for (int discarded = 0; discarded < 160; ++discarded) clock();
  }

  /// Numbers with as many bits as the modulus.
  Numbers integers(std::size_t count) {
    Numbers numbers(count * field_.bytes);
    for (std::size_t first = 0; first < numbers.size(); first += field_.bytes) {
      for (std::size_t bit = field_.modulus_bits(); bit-- > 0;) {
        while (!clock()) clock();
        if (clock()) numbers[first + bit / 8] |= static_cast<std::uint8_t>(1U << bit % 8);
      }
    }
    return numbers;
  }

  /// The next of those that are below the modulus.
  Numbers elements(std::size_t count) {
    const std::reverse_iterator modulus{static_cast<const std::uint8_t*>(field_.modulus) + field_.bytes};
    Numbers numbers;
    while (numbers.size() < count * field_.bytes) {
      const Numbers next = integers(1);
      if (std::lexicographical_compare(next.rbegin(), next.rend(), modulus, modulus + field_.bytes)) {
        numbers.insert(numbers.end(), next.begin(), next.end());
      }
    }
    return numbers;
  }

 private:
  void push(bool bit) { (register_ >>= 1)[79] = bit; }

  bool clock() {
    constexpr std::bitset<80> taps{1ULL | 1ULL << 13 | 1ULL << 23 | 1ULL << 38 | 1ULL << 51 | 1ULL << 62};
    push((register_ & taps).count() % 2 == 1);
    return register_[79];
  }

  const Type& field_;
  std::bitset<80> register_;  ///< The oldest bit is the lowest.
};

}  // namespace verglas::icicle
