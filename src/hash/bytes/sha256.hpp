// SHA-256 (FIPS 180-4).
#pragma once

#include <cstdint>

#include "hash/bytes/constants.hpp"
#include "hash/bytes/job.hpp"
#include "hash/bytes/words.hpp"

VERGLAS_BEGIN_LANE_CODE

class Sha256 {
 public:
  template <class Blocks>
  VERGLAS_INLINE static void hash(const ByteAlgorithm& /*algorithm*/, Blocks& blocks) {
    using Word = typename Blocks::Word32;
    Word state[8];
    VERGLAS_UNROLL
    for (int i = 0; i < 8; ++i) state[i] = in_all_lanes<Word>(byte_hash_constants().initial[i]);
    std::uint64_t bits = 0;
    for (bool marked = false, last = false; !last;) {
      unsigned filled = blocks.fill(64);
      bits += 8 * filled;
      if (filled < 64 && !marked) {
        blocks.mark(filled++, 0x80);
        marked = true;
      }
      Word words[16];
      blocks.load(words);
      VERGLAS_UNROLL
      for (int i = 0; i < 16; ++i) words[i] = byte_swapped(words[i]);
      last = filled <= 56;
      if (last) {
        words[14] = in_all_lanes<Word>(static_cast<std::uint32_t>(bits >> 32));
        words[15] = in_all_lanes<Word>(static_cast<std::uint32_t>(bits));
      }
      compress(state, words);
    }
    VERGLAS_UNROLL
    for (int i = 0; i < 8; ++i) state[i] = byte_swapped(state[i]);
    blocks.store(state);
  }

 private:
  template <int A, int B, int C, class Word>
  VERGLAS_INLINE static Word big_sigma(Word x) {
    return rotated_right<A>(x) ^ rotated_right<B>(x) ^ rotated_right<C>(x);
  }

  template <int A, int B, int Shift, class Word>
  VERGLAS_INLINE static Word small_sigma(Word x) {
    return rotated_right<A>(x) ^ rotated_right<B>(x) ^ x >> Shift;
  }

  /// The schedule `w` is a ring of the last 16 words.
  template <class Word>
  VERGLAS_INLINE static void compress(Word (&state)[8], Word (&w)[16]) {
    Word a = state[0], b = state[1], c = state[2], d = state[3];  // NOLINT(readability-isolate-declaration)
    Word e = state[4], f = state[5], g = state[6], h = state[7];  // NOLINT(readability-isolate-declaration)
    VERGLAS_UNROLL_ON_CARD
    for (unsigned t = 0; t < 64; ++t) {
      if (t >= 16) {
        w[t % 16] += small_sigma<17, 19, 10>(w[(t - 2) % 16]) + w[(t - 7) % 16] +
                     small_sigma<7, 18, 3>(w[(t - 15) % 16]);
      }
      const Word first = h + in_all_lanes<Word>(byte_hash_constants().sha256_rounds[t]) + w[t % 16] +
                         big_sigma<6, 11, 25>(e) + (g ^ (e & (f ^ g)));
      const Word second = big_sigma<2, 13, 22>(a) + ((a & b) | (c & (a | b)));
      h = g, g = f, f = e, e = d + first;
      d = c, c = b, b = a, a = first + second;
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
    state[4] += e, state[5] += f, state[6] += g, state[7] += h;
  }
};

VERGLAS_END_LANE_CODE
