// The choices that tell one ecosystem's hash from another's.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace verglas {

/// What a message's element does to the element of the state that it lands on.
enum class Absorption { overwrite, add };

/// What follows a message. Only the last two keep messages of different lengths apart.
enum class SpongePadding {
  none,           ///< A short last block leaves the rest of the state alone, as in Plonky2 and Plonky3.
  exact,          ///< Every message must be one whole block, as in circom and Filecoin.
  zeros,          ///< Zeros, to the end of a block. An empty message becomes one block.
  one_zeros,      ///< A one, then zeros to the end of a block.
  one_zeros_one,  ///< A one, zeros, and a one that ends a block: Plonky2's `hash_pad`.
};

/// How a permutation becomes a hash. Sizes and offsets count elements of the state.
struct SpongeOptions {
  int rate = 0;  ///< The elements absorbed between two permutations.
  int rate_offset = 0;
  int digest_size = 1;
  int digest_offset = 0;
  Absorption absorption = Absorption::overwrite;
  SpongePadding padding = SpongePadding::one_zeros;
  /// In a tree, a leaf that fits a digest is its own digest, padded with zeros.
  bool keep_short_leaves = false;
};

enum class ByteHash {
  keccak256,
  keccak512,
  sha3_256,
  sha3_512,
  sha256,
  blake2s,  ///< With 32 bytes of output, and no key.
  blake3,   ///< Likewise.
  /// Plonky3's `PaddingFreeSponge<KeccakF, 25, 17, 4>`, over the message as 64-bit words.
  keccak_padding_free,
};

/// How a byte hash reads a field element. Each takes as many bytes as the element does in memory.
enum class Encoding {
  little_endian,  ///< The value below p, as in Plonky2 and arkworks.
  big_endian,     ///< The value below p, as in gnark and Ethereum.
  stored,         ///< The reduced words in memory, Montgomery form included, as in Plonky3.
};

struct ByteHashOptions {
  int digest_size = 0;  ///< Keeps so many of the digest's first bytes; 0 for all.
  Encoding encoding = Encoding::little_endian;
  /// Hashed before every message. Different prefixes keep a tree's leaves and nodes apart.
  std::vector<std::uint8_t> prefix = {};
  /// In a tree, a leaf that fits a digest is its own digest, padded with zeros.
  bool keep_short_leaves = false;
};

/// Which end of a response must be zero, for a proof of work.
enum class Zeros {
  leading,   ///< The most significant bits. An element has as many bits as its field's modulus.
  trailing,  ///< The least significant bits.
};

struct PermutationPuzzle {
  int bits = 0;
  Zeros zeros = Zeros::leading;
  int nonce_index = 0;     ///< The element of the state that the nonce overwrites.
  int response_index = 0;  ///< The element of the permuted state whose value must have the zeros.
};

struct BytePuzzle {
  int bits = 0;
  Zeros zeros = Zeros::leading;
  std::endian nonce_order = std::endian::little;
  std::endian digest_order = std::endian::big;  ///< How the digest is read as one number.
};

/// The names that a Hasher with bytes for digests takes.
inline constexpr std::array byte_hash_presets = {"keccak256", "keccak512",      "sha3-256",
                                                 "sha3-512",  "sha256",         "blake2s",
                                                 "blake3",    "keccak-plonky2", "keccak-plonky3"};

}  // namespace verglas
