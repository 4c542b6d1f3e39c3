/* Pairings and KZG commitments. A curve is named by the type of its scalars, and every point is affine. */
#ifndef VERGLAS_CAPI_KZG_H
#define VERGLAS_CAPI_KZG_H

#include "verglas/capi/core.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Whether the product of e(g1[i], g2[i]) is 1. Both arrays are contiguous and on the host. It fails for a
 * point outside its group. */
verglas_status verglas_pairing_check(verglas_array g1, verglas_array g2, uint32_t* is_one);

typedef verglas_handle verglas_kzg_setup;
typedef verglas_handle verglas_kzg_verifier;

/** Which bases a setup holds. One that was not given is computed from the other. */
enum { VERGLAS_KEEP_GIVEN = 0, VERGLAS_KEEP_MONOMIAL = 1, VERGLAS_KEEP_LAGRANGE = 2, VERGLAS_KEEP_BOTH = 3 };

typedef struct verglas_kzg_options {
  uint32_t size;
  uint32_t keep;
  uint64_t domain_size; /**< 0 for the number of Lagrange points, or else the most that the powers cover. */
  uint32_t root_preset; /**< A VERGLAS_ROOT_ constant. */
  uint32_t bit_reversed;
  uint32_t skip_validation;
  uint32_t has_max_bytes;
  uint64_t max_bytes;
} verglas_kzg_options;

/** Either basis may be a zeroed array. `g2` is the generator and tau times it, on the host. A `root` that is
 * not null overrides the preset. */
verglas_status verglas_kzg_setup_create(verglas_context ctx, verglas_array monomial, verglas_array lagrange,
                                        verglas_array g2, const void* root,
                                        const verglas_kzg_options* options, verglas_kzg_setup* setup);

typedef struct verglas_ptau_info {
  uint32_t size;
  verglas_type curve;
  uint64_t powers;
  uint64_t prepared;
} verglas_ptau_info;

verglas_status verglas_ptau_describe(const char* path, verglas_ptau_info* info);
/** The first `powers` of one of snarkjs's .ptau files. */
verglas_status verglas_kzg_setup_load_ptau(verglas_context ctx, const char* path, verglas_type curve,
                                           uint64_t powers, const void* root,
                                           const verglas_kzg_options* options, verglas_kzg_setup* setup);

typedef struct verglas_kzg_info {
  uint32_t size;
  verglas_type curve;
  uint64_t domain_size;
  uint64_t monomial; /**< The points of each basis; 0 if it lacks that. */
  uint64_t lagrange;
  uint64_t memory_bytes;
} verglas_kzg_info;

verglas_status verglas_kzg_setup_describe(verglas_kzg_setup setup, verglas_kzg_info* info);

enum {
  VERGLAS_KZG_MONOMIAL = 0,
  VERGLAS_KZG_LAGRANGE = 1,
  VERGLAS_KZG_G1 = 2, /**< The one point that a verifier needs in G1. */
  VERGLAS_KZG_G2 = 3  /**< The two that it needs in G2. */
};

/** Copies one of those lists. */
verglas_status verglas_kzg_setup_points(verglas_context ctx, verglas_kzg_setup setup, uint32_t list,
                                        verglas_array points);
verglas_status verglas_kzg_verifier_create(verglas_array g1, verglas_array g2,
                                           verglas_kzg_verifier* verifier);

enum { VERGLAS_COEFFICIENTS = 0, VERGLAS_EVALUATIONS = 1 };

/** In these four, `polynomials` is a batch in the given form, and `points` may be VERGLAS_REPEATED. */
verglas_status verglas_kzg_commit(verglas_context ctx, verglas_kzg_setup setup, verglas_array polynomials,
                                  uint32_t form, verglas_array commitments);
verglas_status verglas_kzg_evaluate(verglas_context ctx, verglas_kzg_setup setup, verglas_array polynomials,
                                    uint32_t form, verglas_array points, verglas_array values);
verglas_status verglas_kzg_open(verglas_context ctx, verglas_kzg_setup setup, verglas_array polynomials,
                                uint32_t form, verglas_array points, verglas_array values,
                                verglas_array proofs);
verglas_status verglas_kzg_open_folded(verglas_context ctx, verglas_kzg_setup setup,
                                       verglas_array polynomials, uint32_t form, const void* point,
                                       const void* challenge, verglas_array proof);

/** Whether every opening holds. These two fail for a point outside G1, or an element that is not below r. */
verglas_status verglas_kzg_verify(verglas_context ctx, verglas_kzg_verifier verifier,
                                  verglas_array commitments, verglas_array points, verglas_array values,
                                  verglas_array proofs, uint32_t* valid);
verglas_status verglas_kzg_verify_folded(verglas_context ctx, verglas_kzg_verifier verifier,
                                         verglas_array commitments, const void* point, verglas_array values,
                                         const void* challenge, const void* proof, uint32_t* valid);

#ifdef __cplusplus
}
#endif

#endif
