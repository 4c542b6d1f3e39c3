/* Transforms. A domain and a coset lie in a prime field; arrays may lie in an extension of it. */
#ifndef VERGLAS_CAPI_NTT_H
#define VERGLAS_CAPI_NTT_H

#include "verglas/capi/core.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
  VERGLAS_ROOT_STANDARD = 0,
  VERGLAS_ROOT_SNARKJS = 1,
  VERGLAS_ROOT_HALO2 = 2,
  VERGLAS_ROOT_PLONKY2 = 3
};

/** Writes a preset's root of order `size`, as one element of the prime field. */
verglas_status verglas_root_of_unity(verglas_type field, uint64_t size, uint32_t preset, void* root);

typedef verglas_handle verglas_domain;

/** Serves every power-of-two length up to `size`. `root` has that order; null is the standard one. */
verglas_status verglas_domain_create(verglas_context ctx, verglas_type field, uint64_t size, const void* root,
                                     verglas_domain* domain);

/** Flags: which sides are in bit-reversed order. */
enum {
  VERGLAS_NATURAL = 0,
  VERGLAS_TO_BIT_REVERSED = 1,
  VERGLAS_FROM_BIT_REVERSED = 2,
  VERGLAS_BIT_REVERSED = 3
};

typedef struct verglas_ntt_options {
  uint32_t size;
  uint32_t order;
  uint32_t inverse;
} verglas_ntt_options;

/** output[k] = sum of input[i] (coset root^k)^i, or the inverse, for each vector of two batches. They are the
 * same array in the same layout, or do not overlap. A null coset is 1. */
verglas_status verglas_ntt(verglas_context ctx, verglas_domain domain, verglas_array input,
                           verglas_array output, const void* coset, const verglas_ntt_options* options);
/** The same for points, of any kind on each side. */
verglas_status verglas_ecntt(verglas_context ctx, verglas_domain domain, verglas_array input,
                             verglas_array output, const void* coset, const verglas_ntt_options* options);

typedef struct verglas_lde_options {
  uint32_t size;
  uint32_t input_bit_reversed;
  uint32_t output_natural; /**< By default it is bit-reversed, as Plonky2's and Plonky3's trees read it. */
  uint32_t
      from_evaluations; /**< At the roots of unity of the input's length. By default, from coefficients. */
} verglas_lde_options;

/** Evaluates each polynomial of a batch on a coset as long as the output's vectors. A null coset is the
 * field's generator. */
verglas_status verglas_lde(verglas_context ctx, verglas_domain domain, verglas_array input,
                           verglas_array output, const void* coset, const verglas_lde_options* options);

/** product = a b mod (x^n - 1), where n is the product's length, a power of two. */
verglas_status verglas_convolve(verglas_context ctx, verglas_domain domain, verglas_array a, verglas_array b,
                                verglas_array product);

#ifdef __cplusplus
}
#endif

#endif
