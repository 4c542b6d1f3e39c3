package verglas

// #include "bridge.h"
import "C"

// A Hasher takes messages of I to digests of D. I is byte or a prime field, whose extensions are read as their
// coefficients. D is byte, or I. It serves contexts on the device that it was built for, and always the CPU.
type Hasher[I, D any] object

// HashPresets lists the names that [NewHasher] takes for messages of I.
func HashPresets[I any]() ([]string, error) {
	var names []string
	for {
		var name *C.char
		err := do(func(c *call) C.verglas_status {
			return C.verglas_hash_preset(nativeType[I](c, "the input"), C.uint32_t(len(names)), &name)
		})
		if name == nil {
			return names, err
		}
		names = append(names, C.GoString(name))
	}
}

// HasherOptions are the options of [NewHasher].
type HasherOptions struct {
	Inputs int // Picks among the widths of a preset that has several; 0 for its usual one.
}

// NewHasher builds a named hash, such as "keccak256" or "poseidon-circom".
func NewHasher[I, D any](ctx *Context, preset string, options *HasherOptions) (*Hasher[I, D], error) {
	return newHasher[I, D](func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_hasher_create(c.context(ctx), nativeType[I](c, "the input"), c.text("the preset", preset),
			C.uint32_t(c.small("Inputs", orDefaults(options).Inputs)), id)
	})
}

func newHasher[I, D any](open func(c *call, id *C.verglas_handle) C.verglas_status) (*Hasher[I, D], error) {
	hasher, err := create(0, open)
	if err != nil {
		return nil, err
	}
	info := C.verglas_hasher_info{size: C.sizeof_verglas_hasher_info}
	err = do(func(c *call) C.verglas_status {
		c.check(errorOf(C.verglas_hasher_describe(c.object("the hasher", hasher), &info)))
		if nativeType[D](c, "the digest") != info.digest {
			digest, err := describe(info.digest)
			c.check(err)
			c.refuse("this hash's digests are of %s, not %s", digest.name, typeIn[D](c).name)
		}
		return nil
	})
	if err != nil {
		hasher.close()
		return nil, err
	}
	hasher.size = int(info.digest_size)
	return (*Hasher[I, D])(hasher), nil
}

// A ByteHash is an algorithm over bytes.
type ByteHash uint32

const (
	Keccak256         ByteHash = C.VERGLAS_KECCAK256
	Keccak512         ByteHash = C.VERGLAS_KECCAK512
	SHA3_256          ByteHash = C.VERGLAS_SHA3_256
	SHA3_512          ByteHash = C.VERGLAS_SHA3_512
	SHA256            ByteHash = C.VERGLAS_SHA256
	BLAKE2s           ByteHash = C.VERGLAS_BLAKE2S
	BLAKE3            ByteHash = C.VERGLAS_BLAKE3
	KeccakPaddingFree ByteHash = C.VERGLAS_KECCAK_PADDING_FREE // Plonky3's sponge over 64-bit words.
)

// An Encoding is how a byte hash reads a field's element.
type Encoding uint32

const (
	LittleEndian Encoding = C.VERGLAS_LITTLE_ENDIAN // The value, as in Plonky2 and arkworks.
	BigEndian    Encoding = C.VERGLAS_BIG_ENDIAN    // The value, as in gnark and Ethereum.
	AsStored     Encoding = C.VERGLAS_AS_STORED     // The reduced words in memory, as in Plonky3.
)

// ByteHashOptions are the options of [NewByteHasher].
type ByteHashOptions struct {
	DigestSize      int // Keeps so many of the digest's first bytes; 0 for all.
	Encoding        Encoding
	Prefix          []byte // Hashed before every message.
	KeepShortLeaves bool   // In a tree, a leaf that fits a digest is its own digest.
}

// NewByteHasher builds a hash with bytes for digests.
func NewByteHasher[I any](ctx *Context, algorithm ByteHash, options *ByteHashOptions) (*Hasher[I, byte], error) {
	options = orDefaults(options)
	return newHasher[I, byte](func(c *call, id *C.verglas_handle) C.verglas_status {
		chosen := C.verglas_byte_hash_options{
			size:              C.sizeof_verglas_byte_hash_options,
			digest_size:       c.small("DigestSize", options.DigestSize),
			encoding:          C.uint32_t(options.Encoding),
			keep_short_leaves: flag(options.KeepShortLeaves),
		}
		return C.verglas_byte_hasher_create(c.context(ctx), nativeType[I](c, "the input"), C.uint32_t(algorithm),
			firstByte(options.Prefix), C.uint64_t(len(options.Prefix)), &chosen, id)
	})
}

func (h *Hasher[I, D]) in(c *call) C.verglas_hasher { return c.object("the hasher", (*object)(h)) }

// DigestSize is in elements of D.
func (h *Hasher[I, D]) DigestSize() int { return (*object)(h).get().size }

// Close releases the hasher.
func (h *Hasher[I, D]) Close() error { return (*object)(h).close() }

// Hash writes a digest for each vector of a batch. With several batches, message i is their vectors i end to end.
func (h *Hasher[I, D]) Hash(ctx *Context, digests Array, messages ...Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_hash(c.context(ctx), h.in(c), c.arrays("the messages", messages), C.uint64_t(len(messages)),
			c.array("the digests", digests))
	})
}

// Sum returns the digest of one message.
func (h *Hasher[I, D]) Sum(ctx *Context, message []I) ([]D, error) {
	digest := make([]D, h.DigestSize())
	if err := h.Hash(ctx, digest, message); err != nil {
		return nil, err
	}
	return digest, nil
}

// Compress writes the parent of each vector of digests in a batch.
func (h *Hasher[I, D]) Compress(ctx *Context, parents, children Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_compress(c.context(ctx), h.in(c), c.array("the children", children), c.array("the parents", parents))
	})
}

// Permutation returns the one under a sponge. A byte hash has none.
func (h *Hasher[I, D]) Permutation() (*Permutation[I], error) {
	return newPermutation[I](func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_hasher_permutation(h.in(c), id)
	})
}

// A BytePuzzle asks for zero bits in the digest of a challenge and a nonce, read as one number.
type BytePuzzle struct {
	Bits               int
	Trailing           bool // Otherwise the leading bits must be zero.
	NonceBigEndian     bool
	DigestLittleEndian bool
}

// Grind returns the least nonce that solves a puzzle, for a hash with bytes for digests.
func (h *Hasher[I, D]) Grind(ctx *Context, challenge []byte, puzzle BytePuzzle) (uint64, error) {
	var nonce C.uint64_t
	err := do(func(c *call) C.verglas_status {
		chosen := C.verglas_puzzle{
			size:                 C.sizeof_verglas_puzzle,
			bits:                 c.small("Bits", puzzle.Bits),
			trailing:             flag(puzzle.Trailing),
			nonce_big_endian:     flag(puzzle.NonceBigEndian),
			digest_little_endian: flag(puzzle.DigestLittleEndian),
		}
		return C.verglas_hasher_grind(c.context(ctx), h.in(c), c.array("the challenge", challenge), &chosen, &nonce)
	})
	return uint64(nonce), err
}
