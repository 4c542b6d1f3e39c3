// Keccak and SHA-3 (FIPS 202). Lane (x, y) of the state is word x + 5 y.
#pragma once

#include <cstdint>
#include <utility>

#include "hash/bytes/constants.hpp"
#include "hash/bytes/job.hpp"
#include "hash/bytes/words.hpp"

VERGLAS_BEGIN_LANE_CODE

class Keccak {
 public:
  template <class Word>
  VERGLAS_INLINE static void permute(Word (&state)[25]) {
    VERGLAS_NO_UNROLL
    for (int round = 0; round < 24; ++round) {
      Word parity[5];
      Word turned[5];
      VERGLAS_UNROLL
      for (int x = 0; x < 5; ++x) {
        parity[x] = xor3(xor3(state[x], state[x + 5], state[x + 10]), state[x + 15], state[x + 20]);
        turned[x] = rotated_right<63>(parity[x]);
      }
      Word moved[25];
      theta_rho_pi(state, parity, turned, moved, std::make_integer_sequence<int, 25>{});
      VERGLAS_UNROLL
      for (int i = 0; i < 25; ++i) {
        const int row = i - i % 5;
        state[i] = moved[i] ^ (~moved[row + (i + 1) % 5] & moved[row + (i + 2) % 5]);
      }
      state[0] ^= in_all_lanes<Word>(byte_hash_constants().keccak_rounds[round]);
    }
  }

  template <class Blocks>
  VERGLAS_INLINE static void hash(const ByteAlgorithm& algorithm, Blocks& blocks) {
    using Word = typename Blocks::Word64;
    const bool padded = algorithm.suffix != 0;
    const Word kept = in_all_lanes<Word>(padded ? ~std::uint64_t{} : 0);
    Word state[25]{};
    for (bool last = !padded && blocks.done(); !last;) {
      const unsigned filled = blocks.fill(algorithm.rate);
      last = padded ? filled < algorithm.rate : blocks.done();
      if (padded && last) {
        blocks.mark(filled, algorithm.suffix);
        blocks.mark(algorithm.rate - 1, 0x80);
      }
      const unsigned absorbed = padded ? algorithm.rate : filled;
      Word words[largest_block / 8];
      blocks.load(words);
      VERGLAS_UNROLL
      for (unsigned i = 0; i < largest_block / 8; ++i) {
        if (8 * i < absorbed) state[i] = (state[i] & kept) ^ words[i];
      }
      permute(state);
    }
    blocks.store(state);
  }

 private:
  /// One instruction on a card, which its compiler would trade for a shared subexpression.
  template <class Word>
  VERGLAS_INLINE static Word xor3(Word a, Word b, Word c) {
#ifdef __CUDA_ARCH__
    const auto half = [&](int shift) {
      std::uint32_t sum;
      asm("lop3.b32 %0, %1, %2, %3, 0x96;"
          : "=r"(sum)
          : "r"(std::uint32_t(a >> shift)), "r"(std::uint32_t(b >> shift)), "r"(std::uint32_t(c >> shift)));
      return Word{sum} << shift;
    };
    return half(0) | half(32);
#else
    return a ^ (b ^ c);
#endif
  }

  /// Where step pi sends a lane.
  VERGLAS_HD static constexpr int destination(int lane) {
    return lane / 5 + (2 * lane + 3 * (lane / 5)) % 5 * 5;
  }

  /// How far step rho turns a lane, as a rotation to the right.
  VERGLAS_HD static constexpr int turn(int lane) {
    int left = 0;
    for (int at = 1, step = 1; lane != 0; at = destination(at), ++step) {
      left += step;
      if (at == lane) break;
    }
    return (64 - left % 64) % 64;
  }

  template <class Word, int... Lane>
  VERGLAS_INLINE static void theta_rho_pi(const Word* state, const Word* parity, const Word* turned,
                                          Word* moved, std::integer_sequence<int, Lane...> /*lanes*/) {
    ((moved[destination(Lane)] =
          rotated_right<turn(Lane)>(xor3(state[Lane], parity[(Lane + 4) % 5], turned[(Lane + 1) % 5]))),
     ...);
  }
};

VERGLAS_END_LANE_CODE
