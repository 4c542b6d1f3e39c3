//! The choices that tell one ecosystem's hash from another's.

use crate::sys;

/// A hash with bytes for digests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u32)]
pub enum ByteHash {
    /// With Keccak's original padding, as in Ethereum.
    Keccak256 = sys::VERGLAS_KECCAK256,
    /// Likewise.
    Keccak512 = sys::VERGLAS_KECCAK512,
    /// SHA3-256.
    Sha3_256 = sys::VERGLAS_SHA3_256,
    /// SHA3-512.
    Sha3_512 = sys::VERGLAS_SHA3_512,
    /// SHA-256.
    Sha256 = sys::VERGLAS_SHA256,
    /// With 32 bytes of output, and no key.
    Blake2s = sys::VERGLAS_BLAKE2S,
    /// Likewise.
    Blake3 = sys::VERGLAS_BLAKE3,
    /// Plonky3's `PaddingFreeSponge<KeccakF, 25, 17, 4>`, over the message as 64-bit words.
    KeccakPaddingFree = sys::VERGLAS_KECCAK_PADDING_FREE,
}

/// How a byte hash reads a field element. Each takes as many bytes as the element does in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum Encoding {
    /// The value below p, as in Plonky2 and arkworks.
    #[default]
    LittleEndian = sys::VERGLAS_LITTLE_ENDIAN,
    /// The value below p, as in gnark and Ethereum.
    BigEndian = sys::VERGLAS_BIG_ENDIAN,
    /// The reduced words in memory, Montgomery form included, as in Plonky3.
    Stored = sys::VERGLAS_AS_STORED,
}

/// Variations on a [`ByteHash`].
#[derive(Clone, Copy, Debug, Default)]
pub struct ByteHashOptions<'a> {
    /// Keeps so many of the digest's first bytes. By default, all.
    pub digest_size: Option<usize>,
    /// Of field elements.
    pub encoding: Encoding,
    /// Hashed before every message. Different prefixes keep a tree's leaves and nodes apart.
    pub prefix: &'a [u8],
    /// In a tree, a leaf that fits a digest is its own digest, padded with zeros.
    pub keep_short_leaves: bool,
}

/// What a message's element does to the element of the state that it lands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absorption {
    /// It replaces it.
    Overwrite,
    /// It is added to it.
    Add,
}

/// What follows a message. Only the first two keep messages of different lengths apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum SpongePadding {
    /// A one, then zeros to the end of a block.
    OneZeros = sys::VERGLAS_PAD_ONE_ZEROS,
    /// A one, zeros, and a one that ends a block.
    OneZerosOne = sys::VERGLAS_PAD_ONE_ZEROS_ONE,
    /// Zeros, to the end of a block.
    Zeros = sys::VERGLAS_PAD_ZEROS,
    /// Nothing, as in Plonky2 and Plonky3.
    None = sys::VERGLAS_PAD_NONE,
    /// Nothing, and every message must be one whole block, as in circom and Filecoin.
    Exact = sys::VERGLAS_PAD_EXACT,
}

/// How a permutation becomes a hash. Sizes and offsets count elements of the state.
#[derive(Clone, Copy, Debug)]
pub struct SpongeOptions<F> {
    /// The elements absorbed between two permutations.
    pub rate: usize,
    /// Where they start.
    pub rate_offset: usize,
    /// The elements of a digest.
    pub digest_size: usize,
    /// Where they start.
    pub digest_offset: usize,
    /// What a message does to the state.
    pub absorption: Absorption,
    /// What follows a message.
    pub padding: SpongePadding,
    /// In a tree, a leaf that fits a digest is its own digest, padded with zeros.
    pub keep_short_leaves: bool,
    /// Starts in the first element outside the rate. By default it is zero.
    pub tag: Option<F>,
}

impl<F> SpongeOptions<F> {
    /// Overwrites the first `rate` elements, pads with a one and zeros, and gives the first element.
    pub fn with_rate(rate: usize) -> Self {
        Self {
            rate,
            rate_offset: 0,
            digest_size: 1,
            digest_offset: 0,
            absorption: Absorption::Overwrite,
            padding: SpongePadding::OneZeros,
            keep_short_leaves: false,
            tag: None,
        }
    }
}

/// Which end of a response must be zero, for a proof of work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Zeros {
    /// The most significant bits. An element has as many as its field's modulus.
    #[default]
    Leading,
    /// The least significant bits.
    Trailing,
}

/// A proof of work on a permutation.
#[derive(Clone, Copy, Debug, Default)]
pub struct PermutationPuzzle {
    /// How many must be zero, up to 64.
    pub bits: usize,
    /// Which.
    pub zeros: Zeros,
    /// The element of the state that the nonce overwrites.
    pub nonce_index: usize,
    /// The element of the permuted state that must have the zeros.
    pub response_index: usize,
}

/// A proof of work on a byte hash.
#[derive(Clone, Copy, Debug, Default)]
pub struct BytePuzzle {
    /// How many must be zero, up to 64.
    pub bits: usize,
    /// Which.
    pub zeros: Zeros,
    /// By default the nonce is written little-endian.
    pub nonce_big_endian: bool,
    /// By default the digest is read as one big-endian number.
    pub digest_little_endian: bool,
}
