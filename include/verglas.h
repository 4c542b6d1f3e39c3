/* All of Verglas's C interface. verglas/capi/core.h states the conventions. */
#ifndef VERGLAS_H
#define VERGLAS_H

#include "verglas/capi/core.h"
#include "verglas/capi/curve.h"
#include "verglas/capi/ethereum.h"
#include "verglas/capi/groth16.h"
#include "verglas/capi/hash.h"
#include "verglas/capi/kzg.h"
#include "verglas/capi/merkle.h"
#include "verglas/capi/ntt.h"
#include "verglas/capi/plonky2.h"
#include "verglas/capi/polynomial.h"
#include "verglas/capi/runtime.h"
#include "verglas/capi/vector.h"

#endif
