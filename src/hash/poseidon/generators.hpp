// The generators of pseudo-random bits from which published instances drew their constants.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "verglas/field/uint.hpp"
#include "verglas/hash/poseidon.hpp"

namespace verglas::detail {

/// The self-shrinking Grain register of "Poseidon" (Grassi et al., 2019), appendix F.
class Grain {
 public:
  /// The seed names the instance. `sbox_code` is 0 in the authors' script, and 1 in Filecoin's.
  Grain(const PoseidonShape& shape, int field_bits, unsigned sbox_code);

  /// The next `field_bits` bits, highest first, which may be p or above.
  template <class F>
  typename F::Integer integer() {
    typename F::Integer value{};
    fill(value.word);
    return value;
  }

  /// The next `count` integers that are below p.
  template <class F>
  std::vector<F> elements(int count) {
    std::vector<F> drawn;
    while (std::ssize(drawn) < count) {
      if (const auto value = integer<F>(); value < F::modulus()) drawn.emplace_back(value);
    }
    return drawn;
  }

 private:
  void fill(std::span<std::uint64_t> words);
  unsigned clock_sixteen();
  std::uint64_t take(int count);

  int field_bits_;
  DoubleWord register_ = 0;  ///< 80 bits, with the oldest lowest.
  std::uint64_t ready_ = 0;  ///< The output that is not yet taken, with the newest lowest.
  int ready_count_ = 0;
};

/// What Rust's `ChaCha8Rng::seed_from_u64(0)` gives for `count` calls of `gen_range(0..bound)`, in rand 0.8.
/// The top bit of `bound` is set.
std::vector<std::uint64_t> chacha8_words(std::size_t count, std::uint64_t bound);

}  // namespace verglas::detail
