/* EIP-4844 and EIP-7594, in a build with BLS12-381. verglas/ethereum.hpp has the contracts.
 *
 * Cell indices are "u64" on the host. Every other array is "u8": its items end to end. */
#ifndef VERGLAS_CAPI_ETHEREUM_H
#define VERGLAS_CAPI_ETHEREUM_H

#include "verglas/capi/core.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
  VERGLAS_BYTES_PER_ELEMENT = 32,
  VERGLAS_BYTES_PER_POINT = 48,
  VERGLAS_BYTES_PER_CELL = 2048,
  VERGLAS_BYTES_PER_BLOB = 131072,
  VERGLAS_CELLS_PER_BLOB = 128
};

typedef verglas_handle verglas_ethereum_setup;

typedef struct verglas_ethereum_options {
  uint32_t size;
  uint32_t skip_cell_proofs;
  uint64_t has_max_bytes;
  uint64_t max_bytes;
} verglas_ethereum_options;

/** From trusted_setup.txt, or from its contents on the host. */
verglas_status verglas_ethereum_setup_load(verglas_context ctx, const char* path,
                                           const verglas_ethereum_options* options,
                                           verglas_ethereum_setup* setup);
verglas_status verglas_ethereum_setup_parse(verglas_context ctx, verglas_array text,
                                            const verglas_ethereum_options* options,
                                            verglas_ethereum_setup* setup);

verglas_status verglas_blob_to_kzg_commitment(verglas_context ctx, verglas_ethereum_setup setup,
                                              verglas_array blobs, verglas_array commitments);
verglas_status verglas_compute_kzg_proof(verglas_context ctx, verglas_ethereum_setup setup,
                                         verglas_array blobs, verglas_array zs, verglas_array proofs,
                                         verglas_array ys);
verglas_status verglas_compute_blob_kzg_proof(verglas_context ctx, verglas_ethereum_setup setup,
                                              verglas_array blobs, verglas_array commitments,
                                              verglas_array proofs);
verglas_status verglas_verify_kzg_proof(verglas_ethereum_setup setup, verglas_array commitment,
                                        verglas_array z, verglas_array y, verglas_array proof,
                                        uint32_t* valid);
/** For any number of blobs, one included. */
verglas_status verglas_verify_blob_kzg_proof_batch(verglas_context ctx, verglas_ethereum_setup setup,
                                                   verglas_array blobs, verglas_array commitments,
                                                   verglas_array proofs, uint32_t* valid);

verglas_status verglas_compute_cells(verglas_context ctx, verglas_ethereum_setup setup, verglas_array blobs,
                                     verglas_array cells);
verglas_status verglas_compute_cells_and_kzg_proofs(verglas_context ctx, verglas_ethereum_setup setup,
                                                    verglas_array blobs, verglas_array cells,
                                                    verglas_array proofs);
verglas_status verglas_recover_cells_and_kzg_proofs(verglas_context ctx, verglas_ethereum_setup setup,
                                                    verglas_array cell_indices, verglas_array known_cells,
                                                    verglas_array cells, verglas_array proofs);
verglas_status verglas_verify_cell_kzg_proof_batch(verglas_context ctx, verglas_ethereum_setup setup,
                                                   verglas_array commitments, verglas_array cell_indices,
                                                   verglas_array cells, verglas_array proofs,
                                                   uint32_t* valid);

#ifdef __cplusplus
}
#endif

#endif
