/* Multi-scalar multiplication, and points in bulk.
 *
 * Scalars have a type such as "bn254", or "bn254/plain" for integers of any value. Products and sums are
 * right only for points of the group: see verglas_points_first_flaw. */
#ifndef VERGLAS_CAPI_CURVE_H
#define VERGLAS_CAPI_CURVE_H

#include "verglas/capi/core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef verglas_handle verglas_bases;

typedef struct verglas_bases_options {
  uint32_t size;
  uint32_t has_max_bytes; /**< Otherwise the library chooses. */
  uint64_t max_bytes;     /**< For the points and their multiples. 0 keeps the points alone. */
} verglas_bases_options;

/** Copies affine points to the device, and precomputes multiples of them. It waits until they are ready. */
verglas_status verglas_bases_create(verglas_context ctx, verglas_array points,
                                    const verglas_bases_options* options, verglas_bases* bases);
verglas_status verglas_bases_memory(verglas_bases bases, uint64_t* bytes);

typedef struct verglas_msm_options {
  uint32_t size;
  int32_t max_scalar_bits; /**< A promise about every scalar; 0 for none. */
} verglas_msm_options;

/** One affine sum for each vector of the batch `scalars`. The affine `points` are sets, each as long as a
 * vector, that the vectors take in turn. Their owner may be a verglas_bases, which is then read like a buffer
 * of its points. */
verglas_status verglas_msm(verglas_context ctx, verglas_array scalars, verglas_array points,
                           verglas_array sums, const verglas_msm_options* options);

/** out[i] = scalars[i] points[i], for points of any kind on each side. `scalars` may be VERGLAS_REPEATED, on
 * the host. */
verglas_status verglas_points_multiply(verglas_context ctx, verglas_array scalars, verglas_array points,
                                       verglas_array out);

typedef verglas_handle verglas_fixed_base;

typedef struct verglas_fixed_base_options {
  uint32_t size;
  uint32_t has_max_bytes;
  uint64_t max_bytes;
  uint64_t expected_scalars; /**< 0 for 2^20. */
} verglas_fixed_base_options;

/** A table of the multiples of one affine point of the type `group`. It waits until that is ready. */
verglas_status verglas_fixed_base_create(verglas_context ctx, verglas_type group, const void* base,
                                         const verglas_fixed_base_options* options,
                                         verglas_fixed_base* table);
verglas_status verglas_fixed_base_multiply(verglas_context ctx, verglas_array scalars,
                                           verglas_fixed_base table, verglas_array out);

enum { VERGLAS_CHECK_SUBGROUP = 0, VERGLAS_CHECK_CURVE = 1 };
enum {
  VERGLAS_FLAW_NONE = 0,
  VERGLAS_FLAW_FLAGS = 1,
  VERGLAS_FLAW_COORDINATE = 2, /**< It is not below the modulus. */
  VERGLAS_FLAW_OFF_CURVE = 3,
  VERGLAS_FLAW_OUTSIDE_SUBGROUP = 4
};

/** Writes what is wrong with each affine point, as "u8". */
verglas_status verglas_points_check(verglas_context ctx, verglas_array points, uint32_t check,
                                    verglas_array flaws);
/** The first such flaw and its index; with none, the length. It waits for the device. */
verglas_status verglas_points_first_flaw(verglas_context ctx, verglas_array points, uint32_t check,
                                         uint32_t* flaw, uint64_t* index);

enum { VERGLAS_POINTS_ZCASH = 0, VERGLAS_POINTS_ARKWORKS = 1, VERGLAS_POINTS_GNARK = 2 };

/** The bytes of one point. Like the two below, it fails if the encoding is not for that group. */
verglas_status verglas_points_compressed_size(verglas_type group, uint32_t encoding, uint64_t* bytes);
verglas_status verglas_points_compress(verglas_context ctx, verglas_array points, uint32_t encoding,
                                       verglas_array bytes);
/** Fails with the index and the flaw of the first bad point. It waits for the device. */
verglas_status verglas_points_decompress(verglas_context ctx, verglas_array bytes, uint32_t encoding,
                                         uint32_t check, verglas_array points);

#ifdef __cplusplus
}
#endif

#endif
