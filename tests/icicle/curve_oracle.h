/* The group law of y^2 = x^3 + b on GMP's integers, for points as ICICLE stores them. */
#ifndef VERGLAS_TESTS_ICICLE_CURVE_ORACLE_H
#define VERGLAS_TESTS_ICICLE_CURVE_ORACLE_H

#ifdef __cplusplus
extern "C" {
#endif

/** Coordinates lie in a prime field, or at degree 2 in its extension by u^2 = non_residue. */
struct Curve {
  const char* modulus; /**< In hexadecimal. */
  unsigned limbs;      /**< Of the modulus. */
  unsigned degree;
  int non_residue;
};

/** sum += scalar point, for affine points and a scalar of so many limbs. */
void oracle_accumulate(const struct Curve* curve, void* sum, const void* scalar, unsigned limbs,
                       const void* point);
/** Whether a projective point is an affine one. */
int oracle_same(const struct Curve* curve, const void* projective, const void* affine);

#ifdef __cplusplus
}
#endif

#endif
