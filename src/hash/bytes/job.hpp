// What a byte hash's kernels are given, and the blocks that they read from.
#pragma once

#include <cstddef>
#include <cstdint>

#include "hash/byte_reader.hpp"
#include "hash/messages.hpp"
#include "lanes/target.hpp"

namespace verglas::detail {

enum class ByteFamily { keccak, sha256, blake2s, blake3 };

inline constexpr unsigned largest_block = 136;
/// BLAKE3 keeps a chaining value for each doubling of a message's 1 KiB chunks.
inline constexpr int blake3_max_depth = 24;

struct ByteAlgorithm {
  ByteFamily family;
  unsigned digest_size;
  unsigned rate = 64;
  /// The first byte of Keccak's padding. With none, blocks overwrite the state and are not padded.
  std::uint8_t suffix = 0;
};

struct ByteJob {
  Messages messages;
  Work work;
  Output output;
  Serialization format;
  ByteAlgorithm algorithm;
};

/// A block of bytes for each of some neighbouring messages. `place` is aligned to 8 bytes.
class BlockBuffers {
 public:
  VERGLAS_INLINE BlockBuffers(const ByteJob& job, std::size_t first_message, ByteReader::Blocks place)
      : job_{job}, reader_{job.messages, job.format, first_message}, place_{place} {}

  VERGLAS_INLINE bool done() const { return reader_.done(); }
  VERGLAS_INLINE std::byte* block(unsigned lane) const { return place_.data + lane * place_.pitch; }

  /// `size` is a multiple of 8.
  VERGLAS_INLINE unsigned fill(unsigned size) {
    const unsigned filled = reader_.read(place_, size);
    if (filled == size) return size;
    for (unsigned lane = 0; lane < place_.count; ++lane) {
      std::byte* word = block(lane) + filled / 8 * 8;
      write_word(word, read_word<std::uint64_t>(word) & low_bits(static_cast<int>(filled % 8 * 8)));
      VERGLAS_NO_UNROLL
      for (word += 8; word < block(lane) + size; word += 8) write_word(word, std::uint64_t{});
    }
    return filled;
  }

  VERGLAS_INLINE void mark(unsigned at, std::uint8_t bits) const {
    for (unsigned lane = 0; lane < place_.count; ++lane)
      reinterpret_cast<std::uint8_t*>(block(lane))[at] |= bits;
  }

  /// Writes the first bytes of each block as its message's digest.
  VERGLAS_INLINE void deliver(std::size_t first_result) const {
    const unsigned size = job_.algorithm.digest_size;
    for (unsigned lane = 0; lane < place_.count; ++lane) {
      std::byte* to = job_.output.data + (first_result + lane) * job_.output.pitch;
      VERGLAS_NO_UNROLL
      for (unsigned at = 0; at < size; at += 8) {
        const auto word = read_word<std::uint64_t>(block(lane) + at);
        size - at >= 8 ? put_word(to + at, word) : write_bytes(to + at, word, size - at);
      }
    }
  }

 private:
  const ByteJob& job_;
  ByteReader reader_;
  ByteReader::Blocks place_;
};

/// The `Blocks` of hash/bytes/words.hpp for one message.
class OneBlock : public BlockBuffers {
 public:
  using Word32 = std::uint32_t;
  using Word64 = std::uint64_t;
  using BlockBuffers::BlockBuffers;

  template <class Word, std::size_t Count>
  VERGLAS_INLINE void load(Word (&words)[Count]) const {
    VERGLAS_UNROLL
    for (std::size_t i = 0; i < Count; ++i) words[i] = read_word<Word>(block(0) + i * sizeof(Word));
  }

  template <class Word>
  VERGLAS_INLINE void store(const Word* words) const {
    VERGLAS_UNROLL
    for (unsigned i = 0; i < 8; ++i) write_word(block(0) + i * sizeof(Word), words[i]);
  }
};

/// BlockBuffers::fill behind a call, so that the CPU's kernels share one copy of it.
unsigned fill_blocks(BlockBuffers& buffers, unsigned size);

/// Hashes the messages of `buffers`, whose blocks are `lane_pitch` apart, on the CPU's lanes.
struct ByteLanes {
  /// A whole number of the widest vectors.
  static constexpr unsigned lane_pitch = 192;
  static constexpr unsigned most_lanes = 16;

  unsigned lanes;
  void (*hash)(const ByteAlgorithm& algorithm, BlockBuffers& buffers);
};

template <LaneTarget Target>
ByteLanes byte_lanes(ByteFamily family);

void hash_bytes_on_host(const Context& ctx, const ByteJob& job, std::size_t message_bytes);
void hash_bytes_on_card(const Context& ctx, const ByteJob& job);
void launch_plonky2_keccak(const Context& ctx, const SpongeJob& job);

}  // namespace verglas::detail
