package verglas

// #include "bridge.h"
import "C"

// MSMOptions are the options of [MSM].
type MSMOptions struct {
	MaxScalarBits int // A promise about every scalar; 0 for none.
}

// MSM writes one affine sum of scalars[i] points[i] for each vector of the batch scalars. The affine points are
// sets, each as long as a vector, that the vectors take in turn. The sums are right only for points of the group: see
// [FirstFlaw].
func MSM(ctx *Context, sums, scalars, points Array, options *MSMOptions) error {
	return do(func(c *call) C.verglas_status {
		chosen := C.verglas_msm_options{
			size:            C.sizeof_verglas_msm_options,
			max_scalar_bits: c.small("MaxScalarBits", orDefaults(options).MaxScalarBits),
		}
		return C.verglas_msm(c.context(ctx), c.array("the scalars", scalars), c.array("the points", points),
			c.array("the sums", sums), &chosen)
	})
}

// Bases are points on a device, with multiples of them that make an [MSM] faster. They, or a [Slice] of them, take
// the place of its points.
type Bases struct{ points View }

// BasesOptions are the options of [NewBases].
type BasesOptions struct {
	// MaxBytes limits the points and their multiples. 0 lets the library choose, and a limit that is too small
	// keeps the points alone.
	MaxBytes uint64
}

// NewBases copies affine points to the device, and waits until their multiples are ready.
func NewBases(ctx *Context, points Array, options *BasesOptions) (*Bases, error) {
	limit, view := orDefaults(options).MaxBytes, viewOf("the points", points)
	bases, err := create(view.Len(), func(c *call, id *C.verglas_handle) C.verglas_status {
		chosen := C.verglas_bases_options{
			size: C.sizeof_verglas_bases_options, has_max_bytes: flag(limit != 0), max_bytes: C.uint64_t(limit),
		}
		return C.verglas_bases_create(c.context(ctx), c.array("the points", view), &chosen, id)
	})
	if err != nil {
		return nil, err
	}
	return &Bases{ownedView(bases.handle, view.element, view.Len())}, nil
}

func (b *Bases) view() View {
	if b == nil {
		return View{}
	}
	return b.points
}

// Len is the number of points.
func (b *Bases) Len() int { return b.view().Len() }

// MemoryBytes is what the points and their multiples take.
func (b *Bases) MemoryBytes() (uint64, error) {
	var bytes C.uint64_t
	err := do(func(c *call) C.verglas_status {
		return C.verglas_bases_memory(c.handle("the set of bases", b.view().owner), &bytes)
	})
	return uint64(bytes), err
}

// Close releases the points.
func (b *Bases) Close() error { return b.view().owner.close() }
