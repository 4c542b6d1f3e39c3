package verglas

// #include "bridge.h"
import "C"

// A PoseidonShape is that of a Poseidon or a Poseidon2 permutation.
type PoseidonShape struct{ Width, Exponent, FullRounds, PartialRounds int }

func (s PoseidonShape) in(c *call) C.verglas_poseidon_shape {
	return C.verglas_poseidon_shape{
		width:          c.small("Width", s.Width),
		exponent:       c.small("Exponent", s.Exponent),
		full_rounds:    c.small("FullRounds", s.FullRounds),
		partial_rounds: c.small("PartialRounds", s.PartialRounds),
	}
}

// PoseidonParameters define a Poseidon permutation.
type PoseidonParameters[F any] struct {
	Shape          PoseidonShape
	RoundConstants []F // Width of them for every round, the partial ones too.
	MDS            []F // Row-major, and invertible. The state is a column on its right.
}

// NewPoseidon builds a permutation.
func NewPoseidon[F any](ctx *Context, parameters PoseidonParameters[F]) (*Permutation[F], error) {
	return newPermutation[F](func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_poseidon_create(c.context(ctx), parameters.Shape.in(c),
			c.array("the round constants", parameters.RoundConstants), c.array("the matrix", parameters.MDS), id)
	})
}

// OptimizedPoseidonParameters are in the form of Filecoin's Neptune and of ICICLE 2. The matrices are row-major, and
// the state is a row on their left.
type OptimizedPoseidonParameters[F any] struct {
	Shape           PoseidonShape
	RoundConstants  []F // Width that are added first, then one after each S-box, but for those of the last round.
	MDS             []F
	PreSparseMatrix []F // Replaces MDS in the last full round before the partial ones.
	SparseMatrices  []F // For each partial round, the first column and then the rest of the first row.
}

// NewUncheckedPoseidon skips the check of the exponent, so the map may not be a permutation.
func NewUncheckedPoseidon[F any](ctx *Context, parameters OptimizedPoseidonParameters[F]) (*Permutation[F], error) {
	return newPermutation[F](func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_unchecked_poseidon_from_optimised(c.context(ctx), parameters.Shape.in(c),
			c.array("the round constants", parameters.RoundConstants), c.array("the matrix", parameters.MDS),
			c.array("the pre-sparse matrix", parameters.PreSparseMatrix),
			c.array("the sparse matrices", parameters.SparseMatrices), id)
	})
}

// A Poseidon2Block is the 4 by 4 matrix that the external layer is made of.
type Poseidon2Block uint32

const (
	AuthorsBlock Poseidon2Block = C.VERGLAS_POSEIDON2_AUTHORS
	Plonky3Block Poseidon2Block = C.VERGLAS_POSEIDON2_PLONKY3
)

// Poseidon2Parameters define a Poseidon2 permutation.
type Poseidon2Parameters[F any] struct {
	Shape          PoseidonShape
	Block          Poseidon2Block
	RoundConstants []F // In the order of the rounds: Width for a full one, and one for a partial one.
	Diagonal       []F // The internal layer takes x[i] to Diagonal[i] x[i] + the sum of x.
}

// NewPoseidon2 builds a permutation, for a width of 2, 3, 4, 8, 12, 16, 20 or 24.
func NewPoseidon2[F any](ctx *Context, parameters Poseidon2Parameters[F]) (*Permutation[F], error) {
	return newPermutation[F](func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_poseidon2_create(c.context(ctx), parameters.Shape.in(c), C.uint32_t(parameters.Block),
			c.array("the round constants", parameters.RoundConstants), c.array("the diagonal", parameters.Diagonal), id)
	})
}

// A GrainFlavor is a way to draw constants from the Grain generator.
type GrainFlavor uint32

const (
	AuthorsGrain  GrainFlavor = C.VERGLAS_GRAIN_AUTHORS
	FilecoinGrain GrainFlavor = C.VERGLAS_GRAIN_FILECOIN
)

// GrainOptions are the options of [GrainPoseidon].
type GrainOptions struct {
	Flavor    GrainFlavor
	FieldBits int // 0 for the modulus's.
}

// requireModest refuses a shape before memory is allocated for it. The library's own limits are lower.
func (s PoseidonShape) requireModest(c *call) {
	const most = 1 << 10
	if min(s.Width, s.FullRounds, s.PartialRounds) < 0 || max(s.Width, s.FullRounds, s.PartialRounds) > most {
		c.refuse("the shape %+v is out of range", s)
	}
}

// GrainPoseidon draws a permutation's constants from the Grain generator.
func GrainPoseidon[F any](shape PoseidonShape, options *GrainOptions) (PoseidonParameters[F], error) {
	options = orDefaults(options)
	drawn := PoseidonParameters[F]{Shape: shape}
	err := do(func(c *call) C.verglas_status {
		shape.requireModest(c)
		drawn.RoundConstants = make([]F, shape.Width*(shape.FullRounds+shape.PartialRounds))
		drawn.MDS = make([]F, shape.Width*shape.Width)
		return C.verglas_poseidon_grain(shape.in(c), C.uint32_t(options.Flavor), c.small("FieldBits", options.FieldBits),
			c.array("the round constants", drawn.RoundConstants), c.array("the matrix", drawn.MDS))
	})
	if err != nil {
		return PoseidonParameters[F]{}, err
	}
	return drawn, nil
}

// GrainPoseidon2Constants draws round constants as the authors' script does.
func GrainPoseidon2Constants[F any](shape PoseidonShape) ([]F, error) {
	var constants []F
	err := do(func(c *call) C.verglas_status {
		shape.requireModest(c)
		constants = make([]F, shape.Width*shape.FullRounds+shape.PartialRounds)
		return C.verglas_poseidon2_grain(shape.in(c), c.array("the round constants", constants))
	})
	if err != nil {
		return nil, err
	}
	return constants, nil
}
