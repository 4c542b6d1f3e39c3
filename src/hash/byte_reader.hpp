// Turns messages of bytes and field elements, in any layout, into blocks of bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "hash/elements.hpp"
#include "hash/messages.hpp"

namespace verglas::detail {

/// How units other than bytes are written.
struct Serialization {
  ElementType field;
  Encoding encoding = Encoding::stored;
};

template <class T>
VERGLAS_INLINE bool is_aligned(const std::byte* place) {
  return reinterpret_cast<std::uintptr_t>(place) % sizeof(T) == 0;
}

/// Writes the low `count` bytes of a word, with any alignment.
VERGLAS_INLINE void write_bytes(std::byte* to, std::uint64_t word, unsigned count) {
  VERGLAS_NO_UNROLL
  for (unsigned i = 0; i < count; ++i, word >>= 8) to[i] = static_cast<std::byte>(word);
}

/// Whether write_word takes this address.
template <class T>
VERGLAS_INLINE bool is_writable([[maybe_unused]] const std::byte* place) {
#ifdef __CUDA_ARCH__
  return is_aligned<T>(place);
#else
  return true;
#endif
}

/// Writes a word with any alignment.
template <class T>
VERGLAS_INLINE void put_word(std::byte* to, T word) {
  is_writable<T>(to) ? write_word(to, word) : write_bytes(to, word, sizeof word);
}

/// Reads messages that are neighbours, in step: one on a card, and one for each lane on the CPU.
class ByteReader {
 public:
  /// The blocks of `count` messages, `pitch` bytes apart.
  struct Blocks {
    std::byte* data;
    unsigned count = 1;
    unsigned pitch = 0;
  };

  VERGLAS_INLINE ByteReader(const Messages& messages, const Serialization& format, std::size_t first_message)
      : cursor_{messages, first_message}, format_{format} {}

  VERGLAS_INLINE bool done() const { return cursor_.done(); }

  /// Writes the next `capacity` bytes, or those that are left, and returns how many.
  VERGLAS_INLINE unsigned read(const Blocks& blocks, unsigned capacity) {
    unsigned filled = 0;
    while (filled < capacity && !cursor_.done()) {
      filled +=
          read_run(cursor_.peek(), {blocks.data + filled, blocks.count, blocks.pitch}, capacity - filled);
    }
    return filled;
  }

 private:
  VERGLAS_INLINE unsigned read_run(const Run& run, const Blocks& to, unsigned room) {
    const auto fitting = [&](unsigned unit) {
      return static_cast<unsigned>(lesser<std::size_t>(run.count, room / unit));
    };
    const bool whole = split_ == 0 && room >= run.unit;
    const bool to_value = format_.field.montgomery && format_.encoding != Encoding::stored;
    const bool swap = format_.encoding == Encoding::big_endian;
    const std::uint64_t p = format_.field.modulus[0];

    unsigned count = 0;
    if (run.unit == 1) {
      count = transfer_bytes(run, to, fitting(1));
    } else if (whole && run.unit == 8 && !to_value) {
      count = fitting(8);
      transfer<std::uint64_t>(run, to, count, [=](std::uint64_t word) {
        if (word >= p) word -= p;
        return swap ? swap_bytes(word) : word;
      });
    } else if (whole && run.unit == 4) {
      count = fitting(4);
      const auto p32 = static_cast<std::uint32_t>(p);
      const auto inverse = static_cast<std::uint32_t>(format_.field.inverse);
      transfer<std::uint32_t>(run, to, count, [=](std::uint32_t word) {
        if (to_value) word = static_cast<std::uint32_t>((std::uint64_t{word * inverse} * p32 + word) >> 32);
        if (word >= p32) word -= p32;
        return swap ? swap_bytes(word) : word;
      });
    } else {
      return read_element(run, to, room);
    }
    cursor_.advance(run, count);
    return count * run.unit;
  }

  /// Moves some of `count` bytes, as words where it can, and returns how many.
  VERGLAS_INLINE static unsigned transfer_bytes(Run run, const Blocks& to, unsigned count) {
    if (run.stride == 1) {
      const auto misalignment = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(run.data) % 8);
      // Only the CPU reads several messages in step, and it needs no alignment.
      if (count >= 8 && (misalignment == 0 || to.count > 1)) {
        run.stride = 8;
        transfer<std::uint64_t>(run, to, count / 8, [](std::uint64_t word) { return word; });
        return count / 8 * 8;
      }
      count = lesser(count, 8 - misalignment);
    }
    transfer<std::uint8_t>(run, to, count, [](std::uint8_t byte) { return byte; });
    return count;
  }

  /// Moves `count` words of each message. Several loads are issued together, to hide their latency.
  template <class T, class Convert>
  VERGLAS_INLINE static void transfer(const Run& run, const Blocks& to, unsigned count,
                                      const Convert& convert) {
    constexpr unsigned together = 4;
    const std::byte* from = run.data;
    std::byte* place = to.data;
    VERGLAS_NO_UNROLL
    for (unsigned groups = is_writable<T>(place) ? count / together : 0; groups > 0; --groups) {
      for (unsigned lane = 0; lane < to.count; ++lane) {
        T words[together];
        VERGLAS_UNROLL
        for (unsigned i = 0; i < together; ++i) {
          words[i] = read_word<T>(from + lane * run.message_pitch + i * run.stride);
        }
        VERGLAS_UNROLL
        for (unsigned i = 0; i < together; ++i) {
          write_word(place + lane * to.pitch + i * sizeof(T), convert(words[i]));
        }
      }
      count -= together;
      from += together * run.stride;
      place += together * sizeof(T);
    }
    VERGLAS_NO_UNROLL
    for (; count > 0; --count, from += run.stride, place += sizeof(T)) {
      for (unsigned lane = 0; lane < to.count; ++lane) {
        put_word(place + lane * to.pitch, convert(read_word<T>(from + lane * run.message_pitch)));
      }
    }
  }

  /// One element of any field, or as much of it as belongs in this block.
  VERGLAS_INLINE unsigned read_element(const Run& run, const Blocks& to, unsigned room) {
    const unsigned count = lesser(run.unit - split_, room);
    for (unsigned lane = 0; lane < to.count; ++lane) {
      serialize(format_, run.data + lane * run.message_pitch, split_, count, to.data + lane * to.pitch);
    }
    split_ += count;
    if (split_ == run.unit) {
      split_ = 0;
      cursor_.advance(run, 1);
    }
    return count;
  }

  /// Writes `count` bytes of an element's encoding, from byte `first` on.
  VERGLAS_OUTLINE static void serialize(const Serialization& format, const std::byte* from, unsigned first,
                                        unsigned count, std::byte* to) {
    const AnyField field{format.field};
    AnyElement x = field.read(from);
    if (format.encoding != Encoding::stored) x = field.value(x);
    const bool swap = format.encoding == Encoding::big_endian;
    const unsigned size = format.field.size;
    VERGLAS_NO_UNROLL
    for (unsigned at = first, end = first + count; at < end;) {
      if (at % 8 == 0 && end - at >= 8) {
        put_word(to + (at - first), swap ? swap_bytes(x.word[(size - at) / 8 - 1]) : x.word[at / 8]);
        at += 8;
      } else {
        to[at - first] = x.bytes()[swap ? size - 1 - at : at];
        ++at;
      }
    }
  }

  Cursor cursor_;
  const Serialization& format_;
  unsigned split_ = 0;  ///< The bytes of the current element that earlier blocks took.
};

}  // namespace verglas::detail
