package verglas

// #include "bridge.h"
import "C"

import (
	"math/big"
	"slices"
)

// Add sets out[i] to a[i] + b[i]. Here and in [Subtract], [Multiply] and [Divide], a and b may [Repeat] an element,
// may lie in the prime field under out's, and may be out itself.
func Add(ctx *Context, out, a, b Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_vec_add(c.context(ctx), c.linear("a", a), c.linear("b", b), c.linear("the output", out))
	})
}

// Subtract sets out[i] to a[i] - b[i].
func Subtract(ctx *Context, out, a, b Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_vec_subtract(c.context(ctx), c.linear("a", a), c.linear("b", b), c.linear("the output", out))
	})
}

// Multiply sets out[i] to a[i] b[i].
func Multiply(ctx *Context, out, a, b Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_vec_multiply(c.context(ctx), c.array("a", a), c.array("b", b), c.array("the output", out))
	})
}

// Divide sets out[i] to a[i] / b[i], or to zero where b[i] is.
func Divide(ctx *Context, out, a, b Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_vec_divide(c.context(ctx), c.array("a", a), c.array("b", b), c.array("the output", out))
	})
}

// Negate sets out[i] to -a[i].
func Negate(ctx *Context, out, a Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_vec_negate(c.context(ctx), c.linear("a", a), c.linear("the output", out))
	})
}

// Invert sets out[i] to 1 / a[i], or to zero where a[i] is.
func Invert(ctx *Context, out, a Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_vec_invert(c.context(ctx), c.array("a", a), c.array("the output", out))
	})
}

// Power sets out[i] to a[i]^exponent. The exponent is not negative, and has no more words than the field's order.
func Power(ctx *Context, out, a Array, exponent *big.Int) error {
	if exponent == nil || exponent.Sign() < 0 {
		return invalid("the exponent is %v, and not a natural number", exponent)
	}
	bytes := exponent.Bytes()
	slices.Reverse(bytes)
	return do(func(c *call) C.verglas_status {
		return C.verglas_vec_power(c.context(ctx), c.array("a", a), firstByte(bytes), C.uint64_t(len(bytes)),
			c.array("the output", out))
	})
}

// Powers sets out[i] to first base^i. A nil first is 1.
func Powers[F any](ctx *Context, out Array, base F, first *F) error {
	return do(func(c *call) C.verglas_status {
		target := c.view("the output", out)
		if t := typeIn[F](c); t.id != target.element.id {
			c.refuse("the base is of %s, but the output is of %s", t.name, target.element.name)
		}
		return C.verglas_vec_powers(c.context(ctx), element(c, &base), element(c, first), c.array("the output", target))
	})
}

// Sum writes one sum for each vector of the batch a.
func Sum(ctx *Context, out, a Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_vec_sum(c.context(ctx), c.linear("a", a), c.linear("the output", out))
	})
}

// Product writes one product for each vector of the batch a.
func Product(ctx *Context, out, a Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_vec_product(c.context(ctx), c.array("a", a), c.array("the output", out))
	})
}

// InnerProduct writes that of b with each vector of the batch a, and so is also matrix times vector. One of the two
// may lie in the prime field under out's.
func InnerProduct(ctx *Context, out, a, b Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_vec_inner_product(c.context(ctx), c.array("a", a), c.array("b", b), c.array("the output", out))
	})
}

// A Prefix says whether out[i] takes a[i] in.
type Prefix bool

const (
	Inclusive Prefix = false
	Exclusive Prefix = true
)

// PrefixSum sets out[i] to the sum of a's elements up to i.
func PrefixSum(ctx *Context, out, a Array, kind Prefix) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_vec_prefix_sum(c.context(ctx), c.linear("a", a), flag(kind == Exclusive), c.linear("the output", out))
	})
}

// PrefixProduct sets out[i] to the product of a's elements up to i.
func PrefixProduct(ctx *Context, out, a Array, kind Prefix) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_vec_prefix_product(c.context(ctx), c.array("a", a), flag(kind == Exclusive), c.array("the output", out))
	})
}

// BitReverse permutes each vector of a batch.
func BitReverse(ctx *Context, out, a Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_vec_bit_reverse(c.context(ctx), c.linear("a", a), c.linear("the output", out))
	})
}

// Transpose transposes a row-major matrix with so many rows.
func Transpose(ctx *Context, out, a Array, rows int) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_vec_transpose(c.context(ctx), c.linear("a", a), c.count("the number of rows", rows),
			c.linear("the output", out))
	})
}

// Gather sets out[i] to a[indices[i]], for indices of int or uint64. It waits for the device.
func Gather(ctx *Context, out, a, indices Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_vec_gather(c.context(ctx), c.linear("a", a), c.array("the indices", indices),
			c.linear("the output", out))
	})
}

// A SparseMatrix lies on a device.
type SparseMatrix object

// NewSparseMatrix copies compressed sparse rows. Row r has the entries from rowStarts[r] up to rowStarts[r+1].
func NewSparseMatrix(ctx *Context, columnCount int, rowStarts, columns []int, values Array) (*SparseMatrix, error) {
	matrix, err := create(0, func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_sparse_matrix_create(c.context(ctx), c.count("the number of columns", columnCount),
			c.array("the row starts", rowStarts), c.array("the columns", columns), c.array("the values", values), id)
	})
	return (*SparseMatrix)(matrix), err
}

// Multiply sets out to the matrix times x.
func (m *SparseMatrix) Multiply(ctx *Context, out, x Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_sparse_matrix_multiply(c.context(ctx), c.object("the matrix", (*object)(m)), c.array("x", x),
			c.array("the output", out))
	})
}

// Close releases the matrix.
func (m *SparseMatrix) Close() error { return (*object)(m).close() }
