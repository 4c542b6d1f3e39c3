package verglas

// #include "bridge.h"
import "C"

import "strconv"

// MultiplyPoints sets out[i] to scalars[i] points[i], for points of any kind on each side. The scalars may [Repeat]
// one on the host.
func MultiplyPoints(ctx *Context, out, scalars, points Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_points_multiply(c.context(ctx), c.array("the scalars", scalars), c.array("the points", points),
			c.array("the output", out))
	})
}

// A FixedBase is a table of the multiples of one point.
type FixedBase object

// FixedBaseOptions are the options of [NewFixedBase].
type FixedBaseOptions struct {
	MaxBytes        uint64 // 0 lets the library choose.
	ExpectedScalars int    // 0 for 2^20.
}

// NewFixedBase builds the table of an affine point, and waits until it is ready.
func NewFixedBase[P any](ctx *Context, base P, options *FixedBaseOptions) (*FixedBase, error) {
	options = orDefaults(options)
	table, err := create(0, func(c *call, id *C.verglas_handle) C.verglas_status {
		chosen := C.verglas_fixed_base_options{
			size:             C.sizeof_verglas_fixed_base_options,
			has_max_bytes:    flag(options.MaxBytes != 0),
			max_bytes:        C.uint64_t(options.MaxBytes),
			expected_scalars: c.count("ExpectedScalars", options.ExpectedScalars),
		}
		return C.verglas_fixed_base_create(c.context(ctx), nativeType[P](c, "the base"), element(c, &base), &chosen, id)
	})
	return (*FixedBase)(table), err
}

// Multiply sets out[i], a point of any kind, to scalars[i] times the base.
func (f *FixedBase) Multiply(ctx *Context, out, scalars Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_fixed_base_multiply(c.context(ctx), c.array("the scalars", scalars),
			c.object("the fixed base", (*object)(f)), c.array("the output", out))
	})
}

// Close releases the table.
func (f *FixedBase) Close() error { return (*object)(f).close() }

// A Check is what a point must lie in.
type Check uint32

const (
	InSubgroup Check = C.VERGLAS_CHECK_SUBGROUP
	OnCurve    Check = C.VERGLAS_CHECK_CURVE
)

// A Flaw is what is wrong with a point.
type Flaw uint8

const (
	NoFlaw              Flaw = C.VERGLAS_FLAW_NONE
	FlawFlags           Flaw = C.VERGLAS_FLAW_FLAGS
	FlawCoordinate      Flaw = C.VERGLAS_FLAW_COORDINATE
	FlawOffCurve        Flaw = C.VERGLAS_FLAW_OFF_CURVE
	FlawOutsideSubgroup Flaw = C.VERGLAS_FLAW_OUTSIDE_SUBGROUP
)

func (f Flaw) String() string {
	switch f {
	case NoFlaw:
		return "no flaw"
	case FlawFlags:
		return "invalid flags"
	case FlawCoordinate:
		return "a coordinate that is not below the modulus"
	case FlawOffCurve:
		return "not on the curve"
	case FlawOutsideSubgroup:
		return "not in the subgroup"
	}
	return "flaw " + strconv.Itoa(int(f))
}

// CheckPoints writes the [Flaw] of each affine point.
func CheckPoints(ctx *Context, flaws, points Array, check Check) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_points_check(c.context(ctx), c.array("the points", points), C.uint32_t(check),
			c.array("the flaws", flaws))
	})
}

// FirstFlaw finds the first affine point that fails a check. If none does, it returns -1 and [NoFlaw].
func FirstFlaw(ctx *Context, points Array, check Check) (index int, flaw Flaw, err error) {
	var found C.uint32_t
	var at C.uint64_t
	err = do(func(c *call) C.verglas_status {
		return C.verglas_points_first_flaw(c.context(ctx), c.array("the points", points), C.uint32_t(check), &found, &at)
	})
	if Flaw(found) == NoFlaw {
		return -1, NoFlaw, err
	}
	return int(at), Flaw(found), err
}

// A PointEncoding is an ecosystem's format for compressed points. Not every curve has each.
type PointEncoding uint32

const (
	ZcashPoints    PointEncoding = C.VERGLAS_POINTS_ZCASH
	ArkworksPoints PointEncoding = C.VERGLAS_POINTS_ARKWORKS
	GnarkPoints    PointEncoding = C.VERGLAS_POINTS_GNARK
)

// CompressedSize is the bytes that one point P takes.
func CompressedSize[P any](encoding PointEncoding) (int, error) {
	var bytes C.uint64_t
	err := do(func(c *call) C.verglas_status {
		return C.verglas_points_compressed_size(nativeType[P](c, "the point"), C.uint32_t(encoding), &bytes)
	})
	return int(bytes), err
}

// CompressPoints writes affine points one after another.
func CompressPoints(ctx *Context, bytes, points Array, encoding PointEncoding) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_points_compress(c.context(ctx), c.array("the points", points), C.uint32_t(encoding),
			c.array("the bytes", bytes))
	})
}

// DecompressPoints reads affine points. Its error names the first bad one, and the flaw.
func DecompressPoints(ctx *Context, points, bytes Array, encoding PointEncoding, check Check) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_points_decompress(c.context(ctx), c.array("the bytes", bytes), C.uint32_t(encoding),
			C.uint32_t(check), c.array("the points", points))
	})
}
