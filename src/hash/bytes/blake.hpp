// BLAKE2s (RFC 7693) and BLAKE3 (O'Connor, Aumasson, Neves and Wilcox-O'Hearn, 2020), which share a round.
#pragma once

#include <cstdint>

#include "hash/bytes/constants.hpp"
#include "hash/bytes/job.hpp"
#include "hash/bytes/words.hpp"

VERGLAS_BEGIN_LANE_CODE

/// The order in which a round takes the message's words: one hex digit each, read from the left.
using BlakeOrder = std::uint64_t;

template <class Word>
class BlakeState {
 public:
  VERGLAS_INLINE static void reset(Word (&chain)[8]) {
    VERGLAS_UNROLL
    for (int i = 0; i < 8; ++i) chain[i] = initial(i);
  }

  VERGLAS_INLINE static Word initial(int i) { return in_all_lanes<Word>(byte_hash_constants().initial[i]); }

  /// The last row starts as a counter and two words of flags.
  VERGLAS_INLINE BlakeState(const Word (&chain)[8], std::uint64_t counter, std::uint32_t third,
                            std::uint32_t fourth) {
    VERGLAS_UNROLL
    for (int i = 0; i < 8; ++i) v[i] = chain[i];
    VERGLAS_UNROLL
    for (int i = 0; i < 4; ++i) v[8 + i] = initial(i);
    v[12] = in_all_lanes<Word>(static_cast<std::uint32_t>(counter));
    v[13] = in_all_lanes<Word>(static_cast<std::uint32_t>(counter >> 32));
    v[14] = in_all_lanes<Word>(third);
    v[15] = in_all_lanes<Word>(fourth);
  }

  /// Mixes the columns, then the diagonals.
  VERGLAS_INLINE void round(const Word (&message)[16], BlakeOrder order) {
    VERGLAS_UNROLL
    for (int i = 0; i < 8; ++i) {
      const int slant = i / 4;
      Word& a = v[i % 4];
      Word& b = v[4 + (i + slant) % 4];
      Word& c = v[8 + (i + 2 * slant) % 4];
      Word& d = v[12 + (i + 3 * slant) % 4];
      half_mix<16, 12>(a, b, c, d, message[order >> (60 - 8 * i) & 15]);
      half_mix<8, 7>(a, b, c, d, message[order >> (56 - 8 * i) & 15]);
    }
  }

  Word v[16];

 private:
  template <int First, int Second>
  VERGLAS_INLINE static void half_mix(Word& a, Word& b, Word& c, Word& d, Word word) {
    a = a + word + b;
    d = rotated_right<First>(d ^ a);
    c += d;
    b = rotated_right<Second>(b ^ c);
  }
};

class Blake2s {
 public:
  template <class Blocks>
  VERGLAS_INLINE static void hash(const ByteAlgorithm& /*algorithm*/, Blocks& blocks) {
    using Word = typename Blocks::Word32;
    constexpr BlakeOrder orders[] = {
        0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194, 0x7931dcbe265a40f8, 0x905724afe1bc683d,
        0x2c6a0b834d75fe19, 0xc51fed4a0763928b, 0xdb7ec13950f4862a, 0x6fe9b308c2d714a5, 0xa2847615fb9e3cd0};
    constexpr std::uint32_t sequential_with_32_bytes = 0x01010020;
    Word chain[8];
    BlakeState<Word>::reset(chain);
    chain[0] ^= in_all_lanes<Word>(sequential_with_32_bytes);
    std::uint64_t bytes = 0;
    do {
      bytes += blocks.fill(64);
      Word message[16];
      blocks.load(message);
      BlakeState<Word> state{chain, bytes, blocks.done() ? ~0U : 0U, 0};
      VERGLAS_UNROLL
      for (int i = 4; i < 8; ++i) state.v[8 + i] ^= state.initial(i);
      VERGLAS_UNROLL_ON_CARD
      for (int round = 0; round < 10; ++round) state.round(message, orders[round]);
      VERGLAS_UNROLL
      for (int i = 0; i < 8; ++i) chain[i] ^= state.v[i] ^ state.v[i + 8];
    } while (!blocks.done());
    blocks.store(chain);
  }
};

class Blake3 {
  static constexpr std::uint32_t chunk_start = 1;
  static constexpr std::uint32_t chunk_end = 2;
  static constexpr std::uint32_t parent = 4;
  static constexpr std::uint32_t root = 8;
  static constexpr int blocks_in_chunk = 16;

 public:
  /// Each turn compresses a block of a chunk, or joins the two newest subtrees.
  template <class Blocks>
  VERGLAS_INLINE static void hash(const ByteAlgorithm& /*algorithm*/, Blocks& blocks) {
    using Word = typename Blocks::Word32;
    Word subtrees[blake3_max_depth][8];
    Word chain[8]{};
    int depth = 0;
    int joins = 0;
    std::uint32_t block = 0;
    for (std::uint32_t flags = 0; (flags & root) == 0;) {
      Word message[16];
      std::uint32_t chunk = 0;
      std::uint32_t size = 64;
      if (joins > 0) {
        --joins, --depth;
        VERGLAS_UNROLL
        for (int i = 0; i < 8; ++i) message[i] = subtrees[depth][i], message[8 + i] = chain[i];
        flags = parent;
      } else {
        chunk = block / blocks_in_chunk;
        flags = block % blocks_in_chunk == 0 ? chunk_start : 0;
        if (flags == chunk_start && chunk > 0) {
          VERGLAS_UNROLL
          for (int i = 0; i < 8; ++i) subtrees[depth][i] = chain[i];
          ++depth;
        }
        size = blocks.fill(64);
        blocks.load(message);
        if (++block % blocks_in_chunk == 0 || blocks.done()) {
          flags |= chunk_end;
          joins = blocks.done() ? depth : bit_length(chunk ^ (chunk + 1)) - 1;
        }
      }
      if (blocks.done() && depth == 0) flags |= root;
      if ((flags & (chunk_start | parent)) != 0) BlakeState<Word>::reset(chain);
      compress(chain, message, chunk, size, flags);
    }
    blocks.store(chain);
  }

 private:
  template <class Word>
  VERGLAS_INLINE static void compress(Word (&chain)[8], const Word (&message)[16], std::uint32_t chunk,
                                      std::uint32_t size, std::uint32_t flags) {
    // The powers of the specification's permutation, which is the second.
    constexpr BlakeOrder orders[] = {0x0123456789abcdef, 0x263a704d1bc59ef8, 0x34acd27e6590bf81,
                                     0xa7c9e3df40b25816, 0xcd9bfae872530164, 0x9eb58cf1d30a2647,
                                     0xbf501986ea2c347d};
    BlakeState<Word> state{chain, chunk, size, flags};
    VERGLAS_UNROLL_ON_CARD
    for (int round = 0; round < 7; ++round) state.round(message, orders[round]);
    VERGLAS_UNROLL
    for (int i = 0; i < 8; ++i) chain[i] = state.v[i] ^ state.v[i + 8];
  }
};

VERGLAS_END_LANE_CODE
