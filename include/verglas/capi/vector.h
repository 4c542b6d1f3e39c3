/* Operations on arrays of field elements, in the field of `out`. See verglas/vector.hpp for their overlaps.
 */
#ifndef VERGLAS_CAPI_VECTOR_H
#define VERGLAS_CAPI_VECTOR_H

#include "verglas/capi/core.h"

#ifdef __cplusplus
extern "C" {
#endif

/** `a` and `b` may be VERGLAS_REPEATED, and over the prime field under `out`. Division by zero gives zero. */
verglas_status verglas_vec_add(verglas_context ctx, verglas_array a, verglas_array b, verglas_array out);
verglas_status verglas_vec_subtract(verglas_context ctx, verglas_array a, verglas_array b, verglas_array out);
verglas_status verglas_vec_multiply(verglas_context ctx, verglas_array a, verglas_array b, verglas_array out);
verglas_status verglas_vec_divide(verglas_context ctx, verglas_array a, verglas_array b, verglas_array out);

verglas_status verglas_vec_negate(verglas_context ctx, verglas_array a, verglas_array out);
/** Zero gives zero. */
verglas_status verglas_vec_invert(verglas_context ctx, verglas_array a, verglas_array out);
/** The exponent is little-endian, and has no more 64-bit words, zeros aside, than the field's order. */
verglas_status verglas_vec_power(verglas_context ctx, verglas_array a, const uint8_t* exponent,
                                 uint64_t exponent_bytes, verglas_array out);
/** out[i] = first base^i. A null `first` is 1. */
verglas_status verglas_vec_powers(verglas_context ctx, const void* base, const void* first,
                                  verglas_array out);

/** One result for each vector of the batch `a`. */
verglas_status verglas_vec_sum(verglas_context ctx, verglas_array a, verglas_array out);
verglas_status verglas_vec_product(verglas_context ctx, verglas_array a, verglas_array out);
/** Likewise, so it is also matrix times vector. One of `a` and `b` may be over the prime field under `out`.
 */
verglas_status verglas_vec_inner_product(verglas_context ctx, verglas_array a, verglas_array b,
                                         verglas_array out);
/** If `exclusive`, out[i] leaves a[i] out. */
verglas_status verglas_vec_prefix_sum(verglas_context ctx, verglas_array a, uint32_t exclusive,
                                      verglas_array out);
verglas_status verglas_vec_prefix_product(verglas_context ctx, verglas_array a, uint32_t exclusive,
                                          verglas_array out);

/** Of each vector of a batch. */
verglas_status verglas_vec_bit_reverse(verglas_context ctx, verglas_array a, verglas_array out);
/** Of a row-major matrix with so many rows. */
verglas_status verglas_vec_transpose(verglas_context ctx, verglas_array a, uint64_t rows, verglas_array out);
/** out[i] = a[indices[i]], for indices of type "u64". It waits for the device. */
verglas_status verglas_vec_gather(verglas_context ctx, verglas_array a, verglas_array indices,
                                  verglas_array out);

typedef verglas_handle verglas_sparse_matrix;

/** Compressed sparse rows. `row_starts` and `columns` are contiguous "u64" arrays on the host. */
verglas_status verglas_sparse_matrix_create(verglas_context ctx, uint64_t column_count,
                                            verglas_array row_starts, verglas_array columns,
                                            verglas_array values, verglas_sparse_matrix* matrix);
verglas_status verglas_sparse_matrix_multiply(verglas_context ctx, verglas_sparse_matrix matrix,
                                              verglas_array x, verglas_array out);

#ifdef __cplusplus
}
#endif

#endif
