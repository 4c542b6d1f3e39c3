// The small kernels around hashing. They serve every field, and take resident memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "hash/byte_reader.hpp"
#include "hash/job.hpp"

namespace verglas::detail {

/// Writes a few host bytes `copies` times over. They travel as kernel arguments, so nothing waits.
void put(const Context& ctx, std::span<const std::byte> bytes, std::byte* to, std::size_t copies = 1);

/// Writes each message, encoded and padded with zeros, as a result of `size` bytes. With `picks`, result i is
/// of message picks[i].
void serialize_messages(const Context& ctx, HashJob job, const Serialization& format, std::size_t size,
                        const std::uint64_t* picks = nullptr);

/// Writes the nonces from `first` on, as elements or, for bytes, as 64-bit words.
void write_nonces(const Context& ctx, const ElementType& type, std::endian order, std::uint64_t first,
                  std::size_t count, std::byte* to);

/// Which bits of a response must be zero.
struct Target {
  ElementType type;
  std::size_t size;    ///< The bytes in a response.
  std::endian order;   ///< For a response of bytes.
  unsigned first_bit;  ///< Counted from the least significant.
  unsigned bits;
};

/// Lowers `least` to the index of the first response that meets the target.
void find_response(const Context& ctx, const Target& target, const std::byte* responses, std::size_t count,
                   std::uint32_t* least);

}  // namespace verglas::detail
