/* Verglas's C interface, with one type spelled differently for cgo.
 *
 * Given a void*, cgo's run-time check scans the whole allocation around it, and so refuses legal arguments
 * such as a point in a proof that also holds slices. It knows that a uint8_t* leads to no pointers. */
#ifndef VERGLAS_GO_BRIDGE_H
#define VERGLAS_GO_BRIDGE_H

#include <stddef.h>
#include <stdlib.h>
#include <verglas/capi/core.h>

typedef struct array {
  uint8_t* data;
  verglas_buffer owner;
  uint64_t offset;
  uint64_t length;
  uint64_t stride;
  uint64_t vectors;
  verglas_type type;
  uint32_t layout;
  uint32_t memory;
  int32_t card;
} array;

#define SAME(member) (offsetof(array, member) == offsetof(verglas_array, member))
_Static_assert(sizeof(array) == sizeof(verglas_array) && SAME(data) && SAME(owner) && SAME(offset) &&
                   SAME(length) && SAME(stride) && SAME(vectors) && SAME(type) && SAME(layout) &&
                   SAME(memory) && SAME(card),
               "array must have the layout of verglas_array");

#define verglas_array array
#include <verglas.h>

#endif
