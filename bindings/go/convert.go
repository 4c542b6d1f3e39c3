package verglas

// #include "bridge.h"
import "C"

import (
	"math/big"
	"unsafe"
)

// Convert writes the same values as another type. It goes either way between:
//   - a type and its [Plain] twin;
//   - two kinds of point of one group;
//   - gnark-crypto's Goldilocks elements, or its extensions, and this package's.
//
// Types of one size may share their memory: see [As].
func Convert(ctx *Context, to, from Array) error {
	return do(func(c *call) C.verglas_status {
		context, source, target := c.context(ctx), c.view("the source", from), c.view("the target", to)
		if source.element.id != target.element.id {
			return C.verglas_convert(context, c.array("the source", source), c.array("the target", target))
		}
		in, out := c.raw("the source", source), c.raw("the target", target)
		t, before, after := source.element, source.element.form, target.element.form
		switch {
		case before == after && in == out:
			return nil
		case before == after:
			return C.verglas_copy(context, in, out)
		case in.length != out.length:
			c.refuse("the source has %d elements, but the target has %d", in.length, out.length)
		}
		// Batches convert as their elements lie.
		in.vectors, out.vectors = 1, 1
		if before == scaled || after == scaled {
			ratio := new(big.Int).ModInverse(t.factor(before), t.modulus)
			return rescale(context, t, ratio.Mul(ratio, t.factor(after)).Mod(ratio, t.modulus).Uint64(), in, out)
		}
		return reorder(c, context, t, in, out)
	})
}

// rescale multiplies by a number in a field of one plain word.
func rescale(ctx C.verglas_context, t *elementType, factor uint64, in, out C.array) C.verglas_status {
	repeated := C.array{data: (*C.uint8_t)(unsafe.Pointer(&factor)), length: 1, _type: t.info.scalar, layout: C.VERGLAS_REPEATED}
	return C.verglas_vec_multiply(ctx, in, repeated, out)
}

// reorder swaps the middle coefficients of a quartic extension. It goes through a buffer, so the arrays may overlap.
func reorder(c *call, ctx C.verglas_context, t *elementType, in, out C.array) C.verglas_status {
	swapped := C.array{length: in.length, _type: t.id}
	c.check(errorOf(C.verglas_buffer_create(ctx, in.length*C.uint64_t(t.info.bytes), C.VERGLAS_DEVICE, &swapped.owner)))
	defer release(swapped.owner)
	coefficients := func(a C.array, i int) C.array {
		if a.length != 0 {
			a.offset += C.uint64_t(i) * C.uint64_t(t.info.word_bytes)
		}
		a._type, a.stride = t.info.scalar, 4*max(a.stride, 1)
		return a
	}
	for i, j := range [...]int{0, 2, 1, 3} {
		c.check(errorOf(C.verglas_copy(ctx, coefficients(in, i), coefficients(swapped, j))))
	}
	return C.verglas_copy(ctx, swapped, out)
}
