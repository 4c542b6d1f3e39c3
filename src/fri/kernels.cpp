#include "fri/kernels.hpp"

#include <cstring>

#include "verglas/base/bits.hpp"
#include "verglas/field/goldilocks.hpp"
#include "verglas/runtime/buffer.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::detail {
namespace {

/// The block function of RFC 8439, section 2.3.
struct ChaCha20Block {
  static constexpr int size = 16;

  std::uint32_t word[size];

  VERGLAS_INLINE static ChaCha20Block at(const SaltKey& key, std::uint64_t counter) {
    ChaCha20Block input{{0x61707865, 0x3320646e, 0x79622d32, 0x6b206574}};  // "expand 32-byte k"
    VERGLAS_UNROLL
    for (int i = 0; i < 8; ++i) input.word[4 + i] = key.word[i];
    input.word[12] = static_cast<std::uint32_t>(counter);
    input.word[13] = static_cast<std::uint32_t>(counter >> 32);

    ChaCha20Block block = input;
    VERGLAS_NO_UNROLL
    for (int rounds = 0; rounds < 20; rounds += 2) {
      VERGLAS_UNROLL
      for (int i = 0; i < 4; ++i) block.quarter_round(i, 4 + i, 8 + i, 12 + i);
      VERGLAS_UNROLL
      for (int i = 0; i < 4; ++i) block.quarter_round(i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
    }
    VERGLAS_UNROLL
    for (int i = 0; i < size; ++i) block.word[i] += input.word[i];
    return block;
  }

  VERGLAS_INLINE std::uint64_t long_word(int i) const {
    return std::uint64_t{word[2 * i + 1]} << 32 | word[2 * i];
  }

  VERGLAS_INLINE void quarter_round(int a, int b, int c, int d) {
    mix(a, b, d, 16);
    mix(c, d, b, 12);
    mix(a, b, d, 8);
    mix(c, d, b, 7);
  }

  VERGLAS_INLINE void mix(int sum, int term, int mixed, int turn) {
    word[sum] += word[term];
    const std::uint32_t bits = word[mixed] ^ word[sum];
    word[mixed] = bits << turn | bits >> (32 - turn);
  }
};

/// An item is a block of the stream.
template <class F>
struct SaltBlocks {
  static constexpr int elements_each = 4;

  SaltKey key;
  F two_to_the_64;
  F* salt;
  std::size_t size;

  VERGLAS_HD void operator()(std::size_t item) const {
    const ChaCha20Block block = ChaCha20Block::at(key, item);
    VERGLAS_UNROLL
    for (int i = 0; i < elements_each; ++i) {
      const std::size_t at = item * elements_each + static_cast<std::size_t>(i);
      if (at < size) salt[at] = F{block.long_word(2 * i)} + F{block.long_word(2 * i + 1)} * two_to_the_64;
    }
  }
};

/// An item is one piece of one index.
struct GatherPieces {
  const Piece* pieces;
  std::size_t piece_count;
  const std::size_t* indices;
  std::size_t bytes_each;
  std::byte* gathered;

  VERGLAS_HD void operator()(std::size_t item) const {
    const std::size_t query = item / piece_count;
    const Piece piece = pieces[item % piece_count];
    std::memcpy(gathered + query * bytes_each + piece.offset,
                piece.data + ((indices[query] >> piece.shift) ^ piece.flip) * piece.pitch, piece.size);
  }
};

}  // namespace

template <class F>
void fill_salt(const Context& ctx, const SaltKey& key, View<F> salt) {
  const Call call{ctx, "fill_salt"};
  call.use(salt, "the salt");
  const F two_to_the_64 = F{std::uint64_t{1} << 32}.squared();
  for_each(ctx, divide_up(salt.size(), SaltBlocks<F>::elements_each),
           SaltBlocks<F>{key, two_to_the_64, salt.data(), salt.size()});
}

template void fill_salt(const Context&, const SaltKey&, View<Goldilocks>);

std::vector<std::byte> gather_pieces(const Context& ctx, std::span<const Piece> pieces,
                                     std::size_t bytes_each, std::span<const std::size_t> indices) {
  const Buffer<Piece> table = upload(ctx, pieces);
  const Buffer<std::size_t> queried = upload(ctx, indices);
  Buffer<std::byte> gathered{ctx, indices.size() * bytes_each};
  for_each(ctx, indices.size() * pieces.size(),
           GatherPieces{table.data(), pieces.size(), queried.data(), bytes_each, gathered.data()});
  return download(ctx, gathered);
}

}  // namespace verglas::detail
