// GMP as the judge of arithmetic, and the operands that it is asked about.
#pragma once

#include <gmpxx.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "field/laws.hpp"
#include "verglas/field/uint.hpp"

namespace verglas::test {

using Big = mpz_class;

Big big(std::span<const std::uint64_t> words);

template <int Count>
Big big(const UInt<Count>& number) {
  return big(number.word);
}

/// The lowest `count` words, in two's complement.
Words words_of(const Big& number, std::size_t count);

template <int Count>
UInt<Count> narrowed(const Big& number) {
  UInt<Count> result{};
  std::ranges::copy(words_of(number, Count), result.word);
  return result;
}

Big power_of_two(std::size_t exponent);
/// In [0, modulus), whatever the sign of `number`.
Big reduced(const Big& number, const Big& modulus);
Big power_modulo(const Big& base, const Big& exponent, const Big& modulus);
bool is_square(const Big& number, const Big& prime);

/// Operands below `bound`, the same on every run: every pair of the neighbours of 0, of the bound, of its
/// half and of word boundaries; then `drawn` more, uniform or with long runs of ones and zeros.
std::vector<Operands<Big>> hostile_operands(const Big& bound, std::size_t drawn);

/// Fails the running test at the first wrong result of each law.
void check_laws(const Context& ctx, const Implementation& implementation);

}  // namespace verglas::test
