// The two loops of FRI that no primitive has.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "verglas/runtime/context.hpp"
#include "verglas/runtime/view.hpp"

namespace verglas::detail {

struct SaltKey {
  std::uint32_t word[8];
};

/// Element i of a contiguous array on the device is bytes 16 i to 16 i + 15 of the key's ChaCha20 stream, as
/// a little-endian number modulo p. The stream has a nonce of zero, and counts its blocks in 64 bits from 0.
template <class F>
void fill_salt(const Context& ctx, const SaltKey& key, View<F> salt);

/// For the index i, the `size` bytes on the device at data + ((i >> shift) ^ flip) * pitch.
struct Piece {
  const std::byte* data;
  std::size_t pitch;
  std::size_t offset;  ///< Where they go among the bytes of that index.
  std::uint32_t size;
  std::uint16_t shift;
  std::uint16_t flip;
};

/// The pieces of each index, which take `bytes_each`, on the host. It is one launch and one download.
std::vector<std::byte> gather_pieces(const Context& ctx, std::span<const Piece> pieces,
                                     std::size_t bytes_each, std::span<const std::size_t> indices);

}  // namespace verglas::detail
