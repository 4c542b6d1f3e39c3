/* Merkle trees. Each vector of a batch is a leaf; verglas/merkle.hpp says how several batches combine. */
#ifndef VERGLAS_CAPI_MERKLE_H
#define VERGLAS_CAPI_MERKLE_H

#include "verglas/capi/hash.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef verglas_handle verglas_tree;
typedef verglas_handle verglas_verifier;

enum { VERGLAS_ZERO_DIGESTS = 0, VERGLAS_ZERO_SUBTREES = 1, VERGLAS_ZERO_LEAVES = 2 };

typedef struct verglas_merkle_options {
  uint32_t size;
  int32_t arity; /**< 0 for 2. */
  int32_t cap_height;
  uint32_t padding;
  int32_t kept_levels; /**< From the cap down; 0 for all. */
} verglas_merkle_options;

/** The digests stay on the context's device. The tree keeps no leaves. */
verglas_status verglas_tree_create(verglas_context ctx, verglas_hasher leaf_hasher,
                                   verglas_hasher node_hasher, const verglas_array* leaves, uint64_t batches,
                                   const verglas_merkle_options* options, verglas_tree* tree);

typedef struct verglas_tree_info {
  uint32_t size;
  uint32_t path_length; /**< The levels from the leaves' digests, which are level 0, up to the cap. */
  uint64_t leaf_count;
} verglas_tree_info;

verglas_status verglas_tree_describe(verglas_tree tree, verglas_tree_info* info);

/** These two return an array whose owner is a new read-only buffer, which the caller closes. The cap is on
 * the host, at `data`, and waits for the device. A level lies where the tree does, and lacks its padding. */
verglas_status verglas_tree_cap(verglas_context ctx, verglas_tree tree, verglas_array* cap);
verglas_status verglas_tree_level(verglas_tree tree, int32_t level, verglas_array* digests);

/** For each "u64" index on the host, writes batches + 1 arrays to `parts`: a row of each batch, then the
 * siblings from the leaves up. They lie on the host until the caller closes `storage`. `leaves` hold what the
 * tree was built from; a tree that kept all its levels also takes none. It waits for the device. */
verglas_status verglas_tree_open(verglas_context ctx, verglas_tree tree, const verglas_array* leaves,
                                 uint64_t batches, verglas_array indices, verglas_array* parts,
                                 verglas_handle* storage);

typedef struct verglas_matrix_shape {
  uint64_t height;
  uint64_t width; /**< In elements of the hasher's input. */
} verglas_matrix_shape;

verglas_status verglas_verifier_create(verglas_hasher leaf_hasher, verglas_hasher node_hasher,
                                       const verglas_matrix_shape* shapes, uint64_t batches,
                                       const verglas_merkle_options* options, verglas_verifier* verifier);
verglas_status verglas_tree_verifier(verglas_tree tree, verglas_verifier* verifier);
/** Takes contiguous arrays on the host. `valid` becomes 0 also if the index or a length does not fit the
 * shape. */
verglas_status verglas_verify_opening(verglas_verifier verifier, verglas_array cap, uint64_t index,
                                      const verglas_array* rows, uint64_t batches, verglas_array siblings,
                                      uint32_t* valid);

#ifdef __cplusplus
}
#endif

#endif
