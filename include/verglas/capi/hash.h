/* Permutations, hashes and proofs of work. verglas/hash/options.hpp explains the options.
 *
 * Messages are the vectors of a batch, of "u8" or of a prime field, or of an extension read as its
 * coefficients. With several batches, message i is their vectors i end to end. */
#ifndef VERGLAS_CAPI_HASH_H
#define VERGLAS_CAPI_HASH_H

#include "verglas/capi/core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef verglas_handle verglas_permutation;
typedef verglas_handle verglas_hasher;

/** The index-th name that verglas_hasher_create takes for a type, as static text; null past the last. */
verglas_status verglas_hash_preset(verglas_type input, uint32_t index, const char** name);
/** A named hash. `inputs` picks among the widths of a preset that has several; 0 picks its usual one. */
verglas_status verglas_hasher_create(verglas_context ctx, verglas_type input, const char* preset,
                                     uint32_t inputs, verglas_hasher* hasher);

enum {
  VERGLAS_KECCAK256 = 0,
  VERGLAS_KECCAK512 = 1,
  VERGLAS_SHA3_256 = 2,
  VERGLAS_SHA3_512 = 3,
  VERGLAS_SHA256 = 4,
  VERGLAS_BLAKE2S = 5,
  VERGLAS_BLAKE3 = 6,
  VERGLAS_KECCAK_PADDING_FREE = 7
};
enum { VERGLAS_LITTLE_ENDIAN = 0, VERGLAS_BIG_ENDIAN = 1, VERGLAS_AS_STORED = 2 };

typedef struct verglas_byte_hash_options {
  uint32_t size;
  int32_t digest_size; /**< 0 for all. */
  uint32_t encoding;   /**< Of field elements. */
  uint32_t keep_short_leaves;
} verglas_byte_hash_options;

/** `prefix`, which may be empty, is hashed before every message. */
verglas_status verglas_byte_hasher_create(verglas_context ctx, verglas_type input, uint32_t algorithm,
                                          const uint8_t* prefix, uint64_t prefix_bytes,
                                          const verglas_byte_hash_options* options, verglas_hasher* hasher);

enum {
  VERGLAS_PAD_ONE_ZEROS = 0,
  VERGLAS_PAD_ONE_ZEROS_ONE = 1,
  VERGLAS_PAD_ZEROS = 2,
  VERGLAS_PAD_NONE = 3,
  VERGLAS_PAD_EXACT = 4
};

typedef struct verglas_sponge_options {
  uint32_t size;
  int32_t rate; /**< It has no default. */
  int32_t rate_offset;
  int32_t digest_size; /**< 0 for 1. */
  int32_t digest_offset;
  uint32_t add; /**< Otherwise a message overwrites the state. */
  uint32_t padding;
  uint32_t keep_short_leaves;
} verglas_sponge_options;

/** A null `tag` is zero. */
verglas_status verglas_sponge_hasher_create(verglas_context ctx, verglas_permutation permutation,
                                            const verglas_sponge_options* options, const void* tag,
                                            verglas_hasher* hasher);

typedef struct verglas_hasher_info {
  uint32_t size;
  verglas_type input;
  verglas_type digest;
  uint32_t digest_size; /**< In elements of that type. */
} verglas_hasher_info;

verglas_status verglas_hasher_describe(verglas_hasher hasher, verglas_hasher_info* info);

/** Each writes one digest after another. Any CPU context may use a hasher or a permutation of any device. */
verglas_status verglas_hash(verglas_context ctx, verglas_hasher hasher, const verglas_array* messages,
                            uint64_t batches, verglas_array digests);
/** The parent of each vector of digests in a batch. */
verglas_status verglas_compress(verglas_context ctx, verglas_hasher hasher, verglas_array children,
                                verglas_array parents);

typedef struct verglas_poseidon_shape {
  int32_t width;
  int32_t exponent;
  int32_t full_rounds;
  int32_t partial_rounds;
} verglas_poseidon_shape;

/** Constants are contiguous arrays of one prime field on the host, laid out as in verglas/hash/poseidon.hpp
 * and poseidon2.hpp. */
verglas_status verglas_poseidon_create(verglas_context ctx, verglas_poseidon_shape shape,
                                       verglas_array round_constants, verglas_array mds,
                                       verglas_permutation* permutation);
/** Skips the check of the exponent, so the map may not be a permutation. */
verglas_status verglas_unchecked_poseidon_from_optimised(verglas_context ctx, verglas_poseidon_shape shape,
                                                         verglas_array round_constants, verglas_array mds,
                                                         verglas_array pre_sparse_matrix,
                                                         verglas_array sparse_matrices,
                                                         verglas_permutation* permutation);

enum { VERGLAS_POSEIDON2_AUTHORS = 0, VERGLAS_POSEIDON2_PLONKY3 = 1 };

verglas_status verglas_poseidon2_create(verglas_context ctx, verglas_poseidon_shape shape, uint32_t block,
                                        verglas_array round_constants, verglas_array diagonal,
                                        verglas_permutation* permutation);

enum { VERGLAS_GRAIN_AUTHORS = 0, VERGLAS_GRAIN_FILECOIN = 1 };

/** Fill host arrays of the right lengths from the Grain generator. `field_bits` is 0 for the modulus's. */
verglas_status verglas_poseidon_grain(verglas_poseidon_shape shape, uint32_t flavour, int32_t field_bits,
                                      verglas_array round_constants, verglas_array mds);
verglas_status verglas_poseidon2_grain(verglas_poseidon_shape shape, verglas_array round_constants);

/** The permutation under a sponge. */
verglas_status verglas_hasher_permutation(verglas_hasher hasher, verglas_permutation* permutation);
verglas_status verglas_permutation_width(verglas_permutation permutation, uint32_t* width);
/** Permutes each vector of a batch. The two are the same array in the same layout, or do not overlap. */
verglas_status verglas_permute(verglas_context ctx, verglas_permutation permutation, verglas_array input,
                               verglas_array output);

typedef verglas_handle verglas_sponges;

/** `count` sponges that absorb and squeeze in step, a vector of a batch each. */
verglas_status verglas_sponges_create(verglas_context ctx, verglas_hasher hasher, uint64_t count,
                                      verglas_sponges* sponges);
verglas_status verglas_sponges_absorb(verglas_context ctx, verglas_sponges sponges, verglas_array messages);
verglas_status verglas_sponges_squeeze(verglas_context ctx, verglas_sponges sponges, verglas_array outputs);

typedef struct verglas_puzzle {
  uint32_t size;
  int32_t bits;
  uint32_t trailing;             /**< Otherwise the leading bits must be zero. */
  int32_t nonce_index;           /**< For a permutation: the element that the nonce overwrites. */
  int32_t response_index;        /**< For a permutation: the element that must have the zeros. */
  uint32_t nonce_big_endian;     /**< For a byte hash. */
  uint32_t digest_little_endian; /**< For a byte hash. */
} verglas_puzzle;

/** The least nonce that solves a puzzle, in a state or after a "u8" challenge. They wait for the device. */
verglas_status verglas_permutation_grind(verglas_context ctx, verglas_permutation permutation,
                                         verglas_array state, const verglas_puzzle* puzzle, uint64_t* nonce);
verglas_status verglas_hasher_grind(verglas_context ctx, verglas_hasher hasher, verglas_array challenge,
                                    const verglas_puzzle* puzzle, uint64_t* nonce);

#ifdef __cplusplus
}
#endif

#endif
