#include "hash/poseidon/generators.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "verglas/base/bits.hpp"

namespace verglas::detail {

Grain::Grain(const PoseidonShape& shape, int field_bits, unsigned sbox_code) : field_bits_{field_bits} {
  int length = 0;
  const auto append = [&](auto value, int bits) {
    while (bits-- > 0) register_ |= DoubleWord{static_cast<unsigned>(value) >> bits & 1} << length++;
  };
  append(1, 2);  // a prime field
  append(sbox_code, 4);
  append(field_bits, 12);
  append(shape.width, 12);
  append(shape.full_rounds, 10);
  append(shape.partial_rounds, 10);
  append(~0U, 30);
  for (int discarded = 0; discarded < 160; discarded += 16) clock_sixteen();
}

void Grain::fill(std::span<std::uint64_t> words) {
  for (int left = field_bits_; left > 0;) {
    const int count = (left - 1) % 32 + 1;
    left -= count;
    words[static_cast<std::size_t>(left / 64)] |= take(count) << left % 64;
  }
}

/// The highest tap is 18 bits from the end, so sixteen new bits do not depend on one another.
unsigned Grain::clock_sixteen() {
  const DoubleWord r = register_;
  const auto bits = static_cast<std::uint16_t>(r ^ r >> 13 ^ r >> 23 ^ r >> 38 ^ r >> 51 ^ r >> 62);
  register_ = r >> 16 | DoubleWord{bits} << 64;
  return bits;
}

/// The first bit of each pair says whether the second is output.
std::uint64_t Grain::take(int count) {
  while (ready_count_ < count) {
    unsigned pairs = clock_sixteen();
    for (int i = 0; i < 8; ++i, pairs >>= 2) {
      const unsigned keep = pairs & 1;
      ready_ = ready_ << keep | (pairs >> 1 & keep);
      ready_count_ += static_cast<int>(keep);
    }
  }
  ready_count_ -= count;
  return ready_ >> ready_count_ & low_bits(count);
}

namespace {

using ChaChaBlock = std::array<std::uint32_t, 16>;

/// "expand 32-byte k", then the key that rand_core 0.6 stretches from the seed 0 with PCG32.
ChaChaBlock seeded_block() {
  ChaChaBlock block{0x61707865, 0x3320646e, 0x79622d32, 0x6b206574};
  std::uint64_t state = 0;
  for (std::size_t i = 4; i < 12; ++i) {
    state = state * 6364136223846793005U + 11634580027462260723U;
    block[i] =
        std::rotr(static_cast<std::uint32_t>((state >> 18 ^ state) >> 27), static_cast<int>(state >> 59));
  }
  return block;
}

/// RFC 8439, section 2.3, with eight rounds.
ChaChaBlock chacha8(const ChaChaBlock& input) {
  ChaChaBlock x = input;
  const auto step = [&x](std::size_t sum, std::size_t term, std::size_t mixed, int turn) {
    x[sum] += x[term];
    x[mixed] = std::rotl(x[mixed] ^ x[sum], turn);
  };
  for (std::size_t round = 0; round < 8; ++round) {
    for (std::size_t a = 0; a < 4; ++a) {
      const auto in_row = [&](std::size_t row) { return 4 * row + (a + round % 2 * row) % 4; };
      step(a, in_row(1), in_row(3), 16);
      step(in_row(2), in_row(3), in_row(1), 12);
      step(a, in_row(1), in_row(3), 8);
      step(in_row(2), in_row(3), in_row(1), 7);
    }
  }
  std::ranges::transform(x, input, x.begin(), std::plus{});
  return x;
}

}  // namespace

std::vector<std::uint64_t> chacha8_words(std::size_t count, std::uint64_t bound) {
  constexpr std::size_t counter = 12;
  std::vector<std::uint64_t> words;
  for (ChaChaBlock input = seeded_block(); words.size() < count; ++input[counter]) {
    const ChaChaBlock output = chacha8(input);
    for (std::size_t i = 0; i < output.size(); i += 2) {
      const DoubleWord scaled = DoubleWord{std::uint64_t{output[i + 1]} << 32 | output[i]} * bound;
      if (static_cast<std::uint64_t>(scaled) < bound)
        words.push_back(static_cast<std::uint64_t>(scaled >> 64));
    }
  }
  words.resize(count);
  return words;
}

}  // namespace verglas::detail
