package verglas

// #include "bridge.h"
import "C"

import "unsafe"

// A RootPreset is an ecosystem's choice of roots of unity.
type RootPreset uint32

const (
	StandardRoots RootPreset = C.VERGLAS_ROOT_STANDARD // Those of gnark-crypto, arkworks and Plonky3.
	SnarkjsRoots  RootPreset = C.VERGLAS_ROOT_SNARKJS
	Halo2Roots    RootPreset = C.VERGLAS_ROOT_HALO2
	Plonky2Roots  RootPreset = C.VERGLAS_ROOT_PLONKY2
)

// RootOfUnity returns a preset's root of an order that is a power of two, in the prime field F.
func RootOfUnity[F any](order int, preset RootPreset) (F, error) {
	root := new(F)
	err := do(func(c *call) C.verglas_status {
		t := typeIn[F](c)
		c.check(errorOf(C.verglas_root_of_unity(t.id, c.count("the order", order), C.uint32_t(preset), unsafe.Pointer(root))))
		t.reform(bytesOf(root), native, t.form)
		return nil
	})
	return *root, err
}

// A Domain serves transforms of every power-of-two length up to its size. F is a prime field, and the arrays may
// lie in an extension of it.
type Domain[F any] object

// NewDomain builds a domain on a root of order size. A nil root is the standard one.
func NewDomain[F any](ctx *Context, size int, root *F) (*Domain[F], error) {
	domain, err := create(size, func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_domain_create(c.context(ctx), typeIn[F](c).id, c.count("the size", size), element(c, root), id)
	})
	return (*Domain[F])(domain), err
}

// Size is the greatest length that it serves.
func (d *Domain[F]) Size() int { return (*object)(d).get().size }

// Close releases the domain's tables.
func (d *Domain[F]) Close() error { return (*object)(d).close() }

func (d *Domain[F]) in(c *call) C.verglas_domain { return c.object("the domain", (*object)(d)) }

// An Order says which sides of a transform are in bit-reversed order.
type Order uint32

const (
	Natural         Order = C.VERGLAS_NATURAL
	ToBitReversed   Order = C.VERGLAS_TO_BIT_REVERSED   // As gnark-crypto's fft.DIF.
	FromBitReversed Order = C.VERGLAS_FROM_BIT_REVERSED // As gnark-crypto's fft.DIT.
	BitReversed     Order = C.VERGLAS_BIT_REVERSED
)

// NTTOptions are the options of a transform.
type NTTOptions[F any] struct {
	Order Order
	Coset *F // Nil for 1.
}

// NTT sets out[k] to the sum of in[i] (coset root^k)^i, for each vector of two batches. They are the same array in
// the same layout, or do not overlap.
func (d *Domain[F]) NTT(ctx *Context, out, in Array, options *NTTOptions[F]) error {
	return d.transform(ctx, out, in, options, ofFields, false)
}

// InverseNTT undoes [Domain.NTT].
func (d *Domain[F]) InverseNTT(ctx *Context, out, in Array, options *NTTOptions[F]) error {
	return d.transform(ctx, out, in, options, ofFields, true)
}

// ECNTT is [Domain.NTT] for points, of any kind on each side.
func (d *Domain[F]) ECNTT(ctx *Context, out, in Array, options *NTTOptions[F]) error {
	return d.transform(ctx, out, in, options, ofPoints, false)
}

// InverseECNTT undoes [Domain.ECNTT].
func (d *Domain[F]) InverseECNTT(ctx *Context, out, in Array, options *NTTOptions[F]) error {
	return d.transform(ctx, out, in, options, ofPoints, true)
}

type transformKind int

const (
	ofFields transformKind = iota
	ofPoints
)

func (d *Domain[F]) transform(ctx *Context, out, in Array, options *NTTOptions[F], kind transformKind, inverse bool) error {
	options = orDefaults(options)
	chosen := C.verglas_ntt_options{size: C.sizeof_verglas_ntt_options, order: C.uint32_t(options.Order), inverse: flag(inverse)}
	return do(func(c *call) C.verglas_status {
		from, to, coset := c.linear("the input", in), c.linear("the output", out), element(c, options.Coset)
		if kind == ofPoints {
			return C.verglas_ecntt(c.context(ctx), d.in(c), from, to, coset, &chosen)
		}
		return C.verglas_ntt(c.context(ctx), d.in(c), from, to, coset, &chosen)
	})
}

// LDEOptions are the options of [Domain.LDE].
type LDEOptions[F any] struct {
	Coset            *F   // Nil for the field's generator.
	FromEvaluations  bool // The input holds values at the roots of unity of its length, and not coefficients.
	InputBitReversed bool
	OutputNatural    bool // By default it is bit-reversed, as Plonky2's and Plonky3's trees read it.
}

// LDE evaluates each polynomial of a batch on a coset as long as the output's vectors.
func (d *Domain[F]) LDE(ctx *Context, out, in Array, options *LDEOptions[F]) error {
	options = orDefaults(options)
	chosen := C.verglas_lde_options{
		size:               C.sizeof_verglas_lde_options,
		input_bit_reversed: flag(options.InputBitReversed),
		output_natural:     flag(options.OutputNatural),
		from_evaluations:   flag(options.FromEvaluations),
	}
	return do(func(c *call) C.verglas_status {
		return C.verglas_lde(c.context(ctx), d.in(c), c.linear("the input", in), c.linear("the output", out),
			element(c, options.Coset), &chosen)
	})
}

// Convolve sets product to a b mod (x^n - 1), where n is the product's length, a power of two.
func (d *Domain[F]) Convolve(ctx *Context, product, a, b Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_convolve(c.context(ctx), d.in(c), c.array("a", a), c.array("b", b), c.array("the product", product))
	})
}
