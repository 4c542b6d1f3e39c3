/* Immutable polynomials on a device. Work runs on the context that the first operand was made with. */
#ifndef VERGLAS_CAPI_POLYNOMIAL_H
#define VERGLAS_CAPI_POLYNOMIAL_H

#include "verglas/capi/ntt.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef verglas_handle verglas_polynomial;

/** Copies coefficients, from the constant up. `domain` may be 0; products build one if they need it. */
verglas_status verglas_polynomial_from_coefficients(verglas_context ctx, verglas_domain domain,
                                                    verglas_array coefficients, verglas_polynomial* out);
/** Copies its values at coset root^i, for a power-of-two length within the domain. A null coset is 1. */
verglas_status verglas_polynomial_from_evaluations(verglas_context ctx, verglas_domain domain,
                                                   verglas_array evaluations, const void* coset,
                                                   uint32_t bit_reversed, verglas_polynomial* out);
/** A polynomial over a prime field, as one over an extension of it. */
verglas_status verglas_polynomial_embed(verglas_polynomial p, verglas_type extension,
                                        verglas_polynomial* out);

typedef struct verglas_polynomial_info {
  uint32_t size;
  verglas_type type;
  uint64_t length; /**< Of its elements. The degree is lower. */
  uint64_t as_evaluations;
} verglas_polynomial_info;

verglas_status verglas_polynomial_describe(verglas_polynomial p, verglas_polynomial_info* info);
/** Its coefficients or evaluations, where they lie. The owner is a new read-only buffer, which the caller
 * closes. */
verglas_status verglas_polynomial_elements(verglas_polynomial p, verglas_array* elements);
verglas_status verglas_polynomial_to_coefficients(verglas_polynomial p, verglas_polynomial* out);
/** -1 for zero. It waits for the device. */
verglas_status verglas_polynomial_degree(verglas_polynomial p, int64_t* degree);
/** `count` of its coefficients, from `first` in steps of `step`. Steps of 2 give the even and odd parts. */
verglas_status verglas_polynomial_slice(verglas_polynomial p, uint64_t first, uint64_t count, uint64_t step,
                                        verglas_polynomial* out);

verglas_status verglas_polynomial_add(verglas_polynomial a, verglas_polynomial b, verglas_polynomial* out);
verglas_status verglas_polynomial_subtract(verglas_polynomial a, verglas_polynomial b,
                                           verglas_polynomial* out);
verglas_status verglas_polynomial_multiply(verglas_polynomial a, verglas_polynomial b,
                                           verglas_polynomial* out);
verglas_status verglas_polynomial_add_element(verglas_polynomial p, const void* element,
                                              verglas_polynomial* out);
verglas_status verglas_polynomial_multiply_element(verglas_polynomial p, const void* element,
                                                   verglas_polynomial* out);

/** It waits for the device. */
verglas_status verglas_polynomial_divide(verglas_polynomial a, verglas_polynomial b,
                                         verglas_polynomial* quotient, verglas_polynomial* remainder);
/** By x - z, for z in the polynomial's field. */
verglas_status verglas_polynomial_divide_by_linear(verglas_polynomial p, const void* z,
                                                   verglas_polynomial* quotient,
                                                   verglas_polynomial* remainder);
/** By x^n - coset^n, for a coset in the prime field; null is 1. */
verglas_status verglas_polynomial_divide_by_vanishing(verglas_polynomial p, uint64_t n, const void* coset,
                                                      verglas_polynomial* quotient,
                                                      verglas_polynomial* remainder);

/** At each of `points`. `values` lie in the polynomial's field or an extension of it, and `points` in that or
 * its prime field. One VERGLAS_REPEATED point on the host takes linear time from either form. */
verglas_status verglas_polynomial_evaluate(verglas_polynomial p, verglas_array points, verglas_array values);
/** At coset root^i, for as many points as `values` has: a power of two within the domain. */
verglas_status verglas_polynomial_evaluate_on(verglas_polynomial p, verglas_domain domain, const void* coset,
                                              uint32_t bit_reversed, verglas_array values);

#ifdef __cplusplus
}
#endif

#endif
