package verglas

// #include "bridge.h"
import "C"

import (
	"slices"
	"unsafe"
)

// A TreePadding is what stands in for missing nodes.
type TreePadding uint32

const (
	ZeroDigests  TreePadding = C.VERGLAS_ZERO_DIGESTS  // Each level is filled with digests of zeros, as in Plonky3.
	ZeroSubtrees TreePadding = C.VERGLAS_ZERO_SUBTREES // The leaves' digests go on with zeros, as in SSZ.
	ZeroLeaves   TreePadding = C.VERGLAS_ZERO_LEAVES   // The leaves go on with rows of zeros.
)

// TreeOptions are those of a [Tree], and of its [Verifier].
type TreeOptions struct {
	Arity      int // 0 for 2.
	CapHeight  int // The commitment is the level this far below the root.
	Padding    TreePadding
	KeptLevels int // From the cap down; 0 for all.
}

func (o *TreeOptions) in(c *call) *C.verglas_merkle_options {
	o = orDefaults(o)
	return &C.verglas_merkle_options{
		size:        C.sizeof_verglas_merkle_options,
		arity:       c.small("Arity", o.Arity),
		cap_height:  c.small("CapHeight", o.CapHeight),
		padding:     C.uint32_t(o.Padding),
		kept_levels: c.small("KeptLevels", o.KeptLevels),
	}
}

// A Tree is a Merkle tree over leaves of I, with digests of D. It lies on a device, and keeps no leaves.
type Tree[I, D any] object

// NewTree commits to batches, of which each vector is a leaf. Those of one height are hashed side by side, and
// shorter ones enter higher up, as in Plonky3. The two hashers are often one.
func NewTree[I, N, D any](ctx *Context, leafHasher *Hasher[I, D], nodeHasher *Hasher[N, D], options *TreeOptions,
	leaves ...Array,
) (*Tree[I, D], error) {
	tree, err := create(0, func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_tree_create(c.context(ctx), leafHasher.in(c), nodeHasher.in(c), c.arrays("the leaves", leaves),
			C.uint64_t(len(leaves)), options.in(c), id)
	})
	return (*Tree[I, D])(tree), err
}

func (t *Tree[I, D]) in(c *call) C.verglas_tree { return c.object("the tree", (*object)(t)) }

// Close releases the tree.
func (t *Tree[I, D]) Close() error { return (*object)(t).close() }

// TreeInfo is a tree's size.
type TreeInfo struct {
	LeafCount  int
	PathLength int // The levels from the leaves' digests up to the cap.
}

// Info returns the tree's size.
func (t *Tree[I, D]) Info() (TreeInfo, error) {
	info := C.verglas_tree_info{size: C.sizeof_verglas_tree_info}
	err := do(func(c *call) C.verglas_status { return C.verglas_tree_describe(t.in(c), &info) })
	return TreeInfo{int(info.leaf_count), int(info.path_length)}, err
}

// cloned copies an array that the library returned on the host.
func cloned[T any](array C.array) []T {
	return slices.Clone(unsafe.Slice((*T)(unsafe.Pointer(array.data)), array.length))
}

// Cap returns the commitment, which is the root unless the options say otherwise.
func (t *Tree[I, D]) Cap(ctx *Context) ([]D, error) {
	var digests C.array
	if err := do(func(c *call) C.verglas_status { return C.verglas_tree_cap(c.context(ctx), t.in(c), &digests) }); err != nil {
		return nil, err
	}
	defer release(digests.owner)
	return cloned[D](digests), nil
}

// Level returns a kept level where it lies, without its padding, as a new read-only buffer. Level 0 is the leaves'
// digests.
func (t *Tree[I, D]) Level(level int) (*Buffer[D], error) {
	return adopt[D](func(c *call, digests *C.array) C.verglas_status {
		return C.verglas_tree_level(t.in(c), c.small("the level", level), digests)
	})
}

// An Opening shows that rows are in a tree.
type Opening[I, D any] struct {
	Index    int
	Rows     [][]I // One of each batch.
	Siblings []D   // From the leaves up.
}

// Open returns an opening for each index. The leaves hold what the tree was built from. A tree that kept all its
// levels also takes none, and then gives the siblings alone.
func (t *Tree[I, D]) Open(ctx *Context, indices []int, leaves ...Array) ([]Opening[I, D], error) {
	batches := len(leaves)
	parts := make([]C.array, len(indices)*(batches+1))
	var storage C.verglas_handle
	err := do(func(c *call) C.verglas_status {
		for _, index := range indices {
			c.count("an index", index)
		}
		return C.verglas_tree_open(c.context(ctx), t.in(c), c.arrays("the leaves", leaves), C.uint64_t(batches),
			c.array("the indices", indices), unsafe.SliceData(parts), &storage)
	})
	if err != nil {
		return nil, err
	}
	defer release(storage)
	openings := make([]Opening[I, D], len(indices))
	for i, index := range indices {
		own := parts[i*(batches+1):]
		openings[i] = Opening[I, D]{Index: index, Siblings: cloned[D](own[batches])}
		for _, row := range own[:batches] {
			openings[i].Rows = append(openings[i].Rows, cloned[I](row))
		}
	}
	return openings, nil
}

// A Verifier checks openings on the host.
type Verifier[I, D any] object

// Verifier returns one for the tree's shape.
func (t *Tree[I, D]) Verifier() (*Verifier[I, D], error) {
	verifier, err := create(0, func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_tree_verifier(t.in(c), id)
	})
	return (*Verifier[I, D])(verifier), err
}

// A MatrixShape is that of a batch of leaves. The width is in elements of the hasher's input.
type MatrixShape struct{ Height, Width int }

// NewVerifier returns a verifier for the trees that [NewTree] builds from batches of these shapes.
func NewVerifier[I, N, D any](leafHasher *Hasher[I, D], nodeHasher *Hasher[N, D], options *TreeOptions,
	shapes ...MatrixShape,
) (*Verifier[I, D], error) {
	verifier, err := create(0, func(c *call, id *C.verglas_handle) C.verglas_status {
		passed := make([]C.verglas_matrix_shape, len(shapes))
		for i, shape := range shapes {
			passed[i] = C.verglas_matrix_shape{height: c.count("Height", shape.Height), width: c.count("Width", shape.Width)}
		}
		return C.verglas_verifier_create(leafHasher.in(c), nodeHasher.in(c), unsafe.SliceData(passed),
			C.uint64_t(len(passed)), options.in(c), id)
	})
	return (*Verifier[I, D])(verifier), err
}

// Verify reports whether an opening leads to a tree's cap. One whose index or lengths do not fit the shape does not.
func (v *Verifier[I, D]) Verify(commitment []D, opening Opening[I, D]) (bool, error) {
	rows := make([]Array, len(opening.Rows))
	for i, row := range opening.Rows {
		rows[i] = row
	}
	var valid C.uint32_t
	err := do(func(c *call) C.verglas_status {
		return C.verglas_verify_opening(c.object("the verifier", (*object)(v)), c.array("the cap", commitment),
			C.uint64_t(opening.Index), c.arrays("a row", rows), C.uint64_t(len(rows)),
			c.array("the siblings", opening.Siblings), &valid)
	})
	return valid != 0, err
}

// Close releases the verifier.
func (v *Verifier[I, D]) Close() error { return (*object)(v).close() }
