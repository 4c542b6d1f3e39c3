package verglas_test

import (
	"crypto/sha256"
	"crypto/sha3"
	"encoding/binary"
	"math/big"
	"slices"
	"strings"
	"testing"
	"unsafe"

	vg "verglas.invalid/verglas"
	. "verglas.invalid/verglas/internal/check"
)

func sha(parts ...[]byte) []byte {
	digest := sha256.Sum256(slices.Concat(parts...))
	return digest[:]
}

func TestByteHashes(t *testing.T) {
	OnBackends(t, func(t *testing.T, ctx *vg.Context) {
		sum := sha3.Sum256([]byte("abc"))
		Equal(t, "a preset", Must(Must(vg.NewHasher[byte, byte](ctx, "sha3-256", nil)).Sum(ctx, []byte("abc"))), sum[:])

		hasher := Must(vg.NewByteHasher[byte](ctx, vg.SHA256, &vg.ByteHashOptions{Prefix: []byte(">"), DigestSize: 20}))
		Equal(t, "no message", Must(hasher.Sum(ctx, nil)), sha([]byte(">"))[:20])
		Equal(t, "two batches", Filled(40, func(out []byte) error {
			return hasher.Hash(ctx, out, vg.Rows([]byte("abcd"), 2), vg.Columns(Must(vg.Upload(ctx, []byte("1234"))), 2))
		}), slices.Concat(sha([]byte(">ab13"))[:20], sha([]byte(">cd24"))[:20]))

		hasher = Must(vg.NewByteHasher[byte](ctx, vg.SHA256, nil))
		var least uint64
		for sha([]byte("work"), binary.BigEndian.AppendUint64(nil, least))[31] != 0 {
			least++
		}
		Equal(t, "Grind", Must(hasher.Grind(ctx, []byte("work"), vg.BytePuzzle{Bits: 8, Trailing: true, NonceBigEndian: true})), least)
	})
}

func TestPoseidon(t *testing.T) {
	OnBackends(t, func(t *testing.T, ctx *vg.Context) {
		of := func(n int64) scalar { return Must(vg.FromIntegers[scalar](big.NewInt(n))) }
		message := []scalar{of(1), of(2)}
		circom := Must(vg.NewHasher[scalar, scalar](ctx, "poseidon-circom", &vg.HasherOptions{Inputs: 2}))
		digest := Must(circom.Sum(ctx, message))
		// circomlib's poseidon([1, 2]).
		Equal(t, "the digest", number(digest[0]).Text(16), "115cc0f5e7d690413df64c6b9662e9cf2a3617f2743245519e19607a4417189a")

		shape := vg.PoseidonShape{Width: 3, Exponent: 5, FullRounds: 8, PartialRounds: 57}
		permutation := Must(vg.NewPoseidon(ctx, Must(vg.GrainPoseidon[scalar](shape, nil))))
		Equal(t, "Width", permutation.Width(), 3)
		options := vg.SpongeOptions[scalar]{Rate: 2, RateOffset: 1, Padding: vg.PadExact}
		Equal(t, "from Grain", Must(Must(vg.NewSpongeHasher(ctx, permutation, options)).Sum(ctx, message)), digest)
		options.Tag = of(9)
		state := []scalar{of(9), of(1), of(2)}
		OK(permutation.Permute(ctx, state, state))
		Equal(t, "a tag", Must(Must(vg.NewSpongeHasher(ctx, permutation, options)).Sum(ctx, message)), state[:1])

		nonce := Must(permutation.Grind(ctx, state, vg.PermutationPuzzle{Bits: 6, Trailing: true, NonceIndex: 1, ResponseIndex: 2}))
		state[1] = of(int64(nonce))
		OK(permutation.Permute(ctx, state, state))
		Equal(t, "Grind", number(state[2]).TrailingZeroBits() >= 6, true)

		shape.PartialRounds = 56
		second := Must(vg.NewPoseidon2(ctx, vg.Poseidon2Parameters[scalar]{
			Shape: shape, RoundConstants: Must(vg.GrainPoseidon2Constants[scalar](shape)), Diagonal: []scalar{of(1), of(1), of(2)},
		}))
		preset := Must(Must(vg.NewHasher[scalar, scalar](ctx, "poseidon2-authors-bn254-3", nil)).Permutation())
		Equal(t, "Poseidon2", Filled(3, func(out []scalar) error { return second.Permute(ctx, out, state) }),
			Filled(3, func(out []scalar) error { return preset.Permute(ctx, out, state) }))
	})
}

// With no constants, and identities for matrices, each round only raises elements to the exponent.
func TestUncheckedPoseidon(t *testing.T) {
	OnBackends(t, func(t *testing.T, ctx *vg.Context) {
		permutation := Must(vg.NewUncheckedPoseidon(ctx, vg.OptimizedPoseidonParameters[vg.Goldilocks]{
			Shape:           vg.PoseidonShape{Width: 2, Exponent: 3, FullRounds: 2, PartialRounds: 1},
			RoundConstants:  make([]vg.Goldilocks, 5),
			MDS:             small(1, 0, 0, 1),
			PreSparseMatrix: small(0, 1, 1, 0),
			SparseMatrices:  small(1, 0, 0),
		}))
		state := small(3, 2)
		OK(permutation.Permute(ctx, state, state))
		Equal(t, "the state", state, small(1<<27, 19683))
	})
}

func TestSponges(t *testing.T) {
	OnBackends(t, func(t *testing.T, ctx *vg.Context) {
		type F = vg.Goldilocks
		hasher := Must(vg.NewHasher[F, F](ctx, "poseidon-plonky2", nil))
		first, second := Random[F](ctx, 2*5, 1), Random[F](ctx, 2*9, 2)
		sponges := Must(vg.NewSponges(ctx, hasher, 2))
		OK(sponges.Absorb(ctx, vg.Rows(first, 2)))
		OK(sponges.Absorb(ctx, vg.Columns(second, 2)))
		Equal(t, "the digests", Filled(8, func(out []F) error { return sponges.Squeeze(ctx, vg.Rows(out, 2)) }),
			Filled(8, func(out []F) error { return hasher.Hash(ctx, out, vg.Rows(first, 2), vg.Columns(second, 2)) }))
	})
}

func checkTrees[F vg.Element](t *testing.T, ctx *vg.Context) {
	leaves := Random[F](ctx, 2, 1)
	encoded := func(x F) []byte { return number(x).FillBytes(make([]byte, unsafe.Sizeof(x))) }
	hasher := Must(vg.NewByteHasher[F](ctx, vg.SHA256, &vg.ByteHashOptions{Encoding: vg.BigEndian}))
	tree := Must(vg.NewTree(ctx, hasher, hasher, nil, vg.Rows(leaves, 2)))
	Equal(t, "the root", Must(tree.Cap(ctx)), sha(sha(encoded(leaves[0])), sha(encoded(leaves[1]))))
	checkOpenings(t, ctx, hasher)

	presets := Must(vg.HashPresets[F]())
	Equal(t, "sha256 is a preset", slices.Contains(presets, "sha256"), true)
	if i := slices.IndexFunc(presets, func(name string) bool { return strings.HasPrefix(name, "poseidon2") }); i >= 0 {
		checkOpenings(t, ctx, Must(vg.NewHasher[F, F](ctx, presets[i], nil)))
	}
}

func checkOpenings[F, D any](t *testing.T, ctx *vg.Context, hasher *vg.Hasher[F, D]) {
	tall, short := Random[F](ctx, 16*3, 2), Random[F](ctx, 8*2, 3)
	leaves := []vg.Array{vg.Rows(tall, 16), vg.Columns(Must(vg.Upload(ctx, short)), 8)}
	options := &vg.TreeOptions{CapHeight: 1}
	tree := Must(vg.NewTree(ctx, hasher, hasher, options, leaves...))
	Equal(t, "Info", Must(tree.Info()), vg.TreeInfo{LeafCount: 16, PathLength: 3})
	commitment, size := Must(tree.Cap(ctx)), hasher.DigestSize()
	Equal(t, "Compress", Filled(2*size, func(out []D) error { return hasher.Compress(ctx, out, vg.Rows(Must(tree.Level(2)), 2)) }),
		commitment)

	openings := Must(tree.Open(ctx, []int{0, 13}, leaves...))
	opening := openings[1]
	Equal(t, "the rows", opening.Rows, [][]F{tall[39:42], {short[6], short[14]}})
	Equal(t, "the siblings alone", Must(tree.Open(ctx, []int{13}))[0].Siblings, opening.Siblings)
	Equal(t, "no openings", len(Must(tree.Open(ctx, nil, leaves...))), 0)
	shapes := []vg.MatrixShape{{Height: 16, Width: 3}, {Height: 8, Width: 2}}
	for _, verifier := range []*vg.Verifier[F, D]{Must(tree.Verifier()), Must(vg.NewVerifier(hasher, hasher, options, shapes...))} {
		for index, want := range map[int]bool{13: true, 12: false, -1: false} {
			opening.Index = index
			Equal(t, "Verify", Must(verifier.Verify(commitment, opening)), want)
		}
		Equal(t, "an empty opening", Must(verifier.Verify(commitment, vg.Opening[F, D]{})), false)
	}
}
