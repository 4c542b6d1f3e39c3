/* Groth16 proofs from the keys of snarkjs. A curve is named by the type of its scalars.
 *
 * A proof is two arrays of affine points: a and c in G1, and b in G2. Every array but the witness is
 * contiguous and on the host. */
#ifndef VERGLAS_CAPI_GROTH16_H
#define VERGLAS_CAPI_GROTH16_H

#include "verglas/capi/core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef verglas_handle verglas_groth16_prover;
typedef verglas_handle verglas_groth16_verifier;

typedef struct verglas_groth16_info {
  uint32_t size;
  verglas_type curve;
  uint64_t signals;
  uint64_t public_inputs;
  uint64_t domain_size;
} verglas_groth16_info;

verglas_status verglas_zkey_describe(const char* path, verglas_groth16_info* info);

typedef struct verglas_groth16_options {
  uint32_t size;
  uint32_t skip_validation;
  uint64_t has_max_bytes;
  uint64_t max_bytes;
} verglas_groth16_options;

/** From a .zkey file, or from its contents as "u8". Each waits until the key is on the device. */
verglas_status verglas_groth16_prover_load(verglas_context ctx, const char* path, verglas_type curve,
                                           const verglas_groth16_options* options,
                                           verglas_groth16_prover* prover);
verglas_status verglas_groth16_prover_read(verglas_context ctx, verglas_array zkey, verglas_type curve,
                                           const verglas_groth16_options* options,
                                           verglas_groth16_prover* prover);
verglas_status verglas_groth16_prover_describe(verglas_groth16_prover prover, verglas_groth16_info* info);

/** From the contents of a .wtns file, as "u8", to the plain scalars of its curve. */
verglas_status verglas_groth16_witness_read(verglas_array wtns, verglas_array witness);

typedef struct verglas_groth16_prove_options {
  uint32_t size;
  uint32_t skip_verification; /**< Otherwise a proof that does not verify is VERGLAS_UNSATISFIED. */
} verglas_groth16_prove_options;

/** The witness is scalars, plain or not, on the host or on the device. It waits for the device. */
verglas_status verglas_groth16_prove(verglas_context ctx, verglas_groth16_prover prover,
                                     verglas_array witness, const verglas_groth16_prove_options* options,
                                     verglas_array proof_g1, verglas_array proof_g2,
                                     verglas_array public_inputs);

/** A verification key is alpha and then the points IC in G1, and beta, gamma and delta in G2. The first of
 * these writes a prover's. */
verglas_status verglas_groth16_verification_key(verglas_groth16_prover prover, verglas_array g1,
                                                verglas_array g2);
verglas_status verglas_groth16_verifier_create(verglas_array g1, verglas_array g2,
                                               verglas_groth16_verifier* verifier);

/** It fails for an input that is not below r, or a point outside its group. */
verglas_status verglas_groth16_verify(verglas_groth16_verifier verifier, verglas_array public_inputs,
                                      verglas_array proof_g1, verglas_array proof_g2, uint32_t* valid);

#ifdef __cplusplus
}
#endif

#endif
