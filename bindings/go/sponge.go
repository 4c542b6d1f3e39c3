package verglas

// #include "bridge.h"
import "C"

// A Permutation acts on states of elements of the prime field F.
type Permutation[F any] object

func newPermutation[F any](open func(c *call, id *C.verglas_handle) C.verglas_status) (*Permutation[F], error) {
	p, err := create(0, open)
	if err != nil {
		return nil, err
	}
	var width C.uint32_t
	err = do(func(c *call) C.verglas_status {
		return C.verglas_permutation_width(c.object("the permutation", p), &width)
	})
	if err != nil {
		p.close()
		return nil, err
	}
	p.size = int(width)
	return (*Permutation[F])(p), nil
}

func (p *Permutation[F]) in(c *call) C.verglas_permutation {
	return c.object("the permutation", (*object)(p))
}

// Width is the number of elements in a state.
func (p *Permutation[F]) Width() int { return (*object)(p).get().size }

// Close releases the permutation.
func (p *Permutation[F]) Close() error { return (*object)(p).close() }

// Permute permutes each vector of a batch. The two are the same array in the same layout, or do not overlap.
func (p *Permutation[F]) Permute(ctx *Context, out, in Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_permute(c.context(ctx), p.in(c), c.array("the input", in), c.array("the output", out))
	})
}

// A PermutationPuzzle asks for zero bits in one element of a permuted state.
type PermutationPuzzle struct {
	Bits          int
	Trailing      bool // Otherwise the leading bits must be zero.
	NonceIndex    int  // The element that the nonce overwrites.
	ResponseIndex int  // The element that must have the zeros.
}

// Grind returns the least nonce that solves a puzzle.
func (p *Permutation[F]) Grind(ctx *Context, state []F, puzzle PermutationPuzzle) (uint64, error) {
	var nonce C.uint64_t
	err := do(func(c *call) C.verglas_status {
		chosen := C.verglas_puzzle{
			size:           C.sizeof_verglas_puzzle,
			bits:           c.small("Bits", puzzle.Bits),
			trailing:       flag(puzzle.Trailing),
			nonce_index:    c.small("NonceIndex", puzzle.NonceIndex),
			response_index: c.small("ResponseIndex", puzzle.ResponseIndex),
		}
		return C.verglas_permutation_grind(c.context(ctx), p.in(c), c.array("the state", state), &chosen, &nonce)
	})
	return uint64(nonce), err
}

// A SpongePadding is what follows a message. Only the first two keep messages of different lengths apart.
type SpongePadding uint32

const (
	PadOneZeros    SpongePadding = C.VERGLAS_PAD_ONE_ZEROS
	PadOneZerosOne SpongePadding = C.VERGLAS_PAD_ONE_ZEROS_ONE
	PadZeros       SpongePadding = C.VERGLAS_PAD_ZEROS
	PadNone        SpongePadding = C.VERGLAS_PAD_NONE  // A short last block leaves the rest of the state alone.
	PadExact       SpongePadding = C.VERGLAS_PAD_EXACT // Every message must be one whole block.
)

// SpongeOptions make a hash of a permutation. Sizes and offsets count elements of the state.
type SpongeOptions[F any] struct {
	Rate            int // It has no default.
	RateOffset      int
	DigestSize      int // 0 for 1.
	DigestOffset    int
	Add             bool // Otherwise a message overwrites the state.
	Padding         SpongePadding
	Tag             F    // Starts in the first element outside the rate.
	KeepShortLeaves bool // In a tree, a leaf that fits a digest is its own digest.
}

// NewSpongeHasher makes a hash of a permutation.
func NewSpongeHasher[F any](ctx *Context, permutation *Permutation[F], options SpongeOptions[F]) (*Hasher[F, F], error) {
	return newHasher[F, F](func(c *call, id *C.verglas_handle) C.verglas_status {
		chosen := C.verglas_sponge_options{
			size:              C.sizeof_verglas_sponge_options,
			rate:              c.small("Rate", options.Rate),
			rate_offset:       c.small("RateOffset", options.RateOffset),
			digest_size:       c.small("DigestSize", options.DigestSize),
			digest_offset:     c.small("DigestOffset", options.DigestOffset),
			add:               flag(options.Add),
			padding:           C.uint32_t(options.Padding),
			keep_short_leaves: flag(options.KeepShortLeaves),
		}
		return C.verglas_sponge_hasher_create(c.context(ctx), permutation.in(c), &chosen, element(c, &options.Tag), id)
	})
}

// Sponges are states on a device that absorb and squeeze in step, a vector of a batch each.
type Sponges object

// NewSponges starts count sponges.
func NewSponges[F any](ctx *Context, hasher *Hasher[F, F], count int) (*Sponges, error) {
	sponges, err := create(0, func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_sponges_create(c.context(ctx), hasher.in(c), c.count("the count", count), id)
	})
	return (*Sponges)(sponges), err
}

func (s *Sponges) in(c *call) C.verglas_sponges { return c.object("the set of sponges", (*object)(s)) }

// Absorb takes more of each message. How they are cut into calls makes no difference.
func (s *Sponges) Absorb(ctx *Context, messages Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_sponges_absorb(c.context(ctx), s.in(c), c.array("the messages", messages))
	})
}

// Squeeze writes outputs of any length, which begin with the digests.
func (s *Sponges) Squeeze(ctx *Context, outputs Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_sponges_squeeze(c.context(ctx), s.in(c), c.array("the outputs", outputs))
	})
}

// Close releases the states.
func (s *Sponges) Close() error { return (*object)(s).close() }
