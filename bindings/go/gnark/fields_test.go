package gnark_test

import (
	"crypto/sha256"
	"math/big"
	"math/rand"
	"slices"
	"testing"

	fp377 "github.com/consensys/gnark-crypto/ecc/bls12-377/fp"
	fr377 "github.com/consensys/gnark-crypto/ecc/bls12-377/fr"
	fft377 "github.com/consensys/gnark-crypto/ecc/bls12-377/fr/fft"
	fp381 "github.com/consensys/gnark-crypto/ecc/bls12-381/fp"
	fr381 "github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	fft381 "github.com/consensys/gnark-crypto/ecc/bls12-381/fr/fft"
	fp254 "github.com/consensys/gnark-crypto/ecc/bn254/fp"
	fr254 "github.com/consensys/gnark-crypto/ecc/bn254/fr"
	fft254 "github.com/consensys/gnark-crypto/ecc/bn254/fr/fft"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr/poseidon2"
	fr761 "github.com/consensys/gnark-crypto/ecc/bw6-761/fr"
	fft761 "github.com/consensys/gnark-crypto/ecc/bw6-761/fr/fft"
	fpgrumpkin "github.com/consensys/gnark-crypto/ecc/grumpkin/fp"
	frgrumpkin "github.com/consensys/gnark-crypto/ecc/grumpkin/fr"
	fpstark "github.com/consensys/gnark-crypto/ecc/stark-curve/fp"
	"github.com/consensys/gnark-crypto/field/babybear"
	extbaby "github.com/consensys/gnark-crypto/field/babybear/extensions"
	fftbaby "github.com/consensys/gnark-crypto/field/babybear/fft"
	"github.com/consensys/gnark-crypto/field/goldilocks"
	extgold "github.com/consensys/gnark-crypto/field/goldilocks/extensions"
	fftgold "github.com/consensys/gnark-crypto/field/goldilocks/fft"
	"github.com/consensys/gnark-crypto/field/koalabear"
	extkoala "github.com/consensys/gnark-crypto/field/koalabear/extensions"
	fftkoala "github.com/consensys/gnark-crypto/field/koalabear/fft"
	vg "verglas.invalid/verglas"
	. "verglas.invalid/verglas/internal/check"
)

type ring[F any] interface {
	*F
	Add(*F, *F) *F
	Mul(*F, *F) *F
}

type field[F any] interface {
	ring[F]
	Inverse(*F) *F
	SetBigInt(*big.Int) *F
	BigInt(*big.Int) *big.Int
	Marshal() []byte
}

// elements are made by gnark-crypto, and start with 0, 1 and -1.
func elements[F any, PF field[F]](count int, seed int64) []F {
	source, limit := rand.New(rand.NewSource(seed)), new(big.Int).Lsh(big.NewInt(1), 400)
	made := make([]F, count)
	for i := 1; i < count; i++ {
		PF(&made[i]).SetBigInt(new(big.Int).Rand(source, limit))
	}
	PF(&made[1]).SetBigInt(big.NewInt(1))
	PF(&made[2]).SetBigInt(big.NewInt(-1))
	return made
}

func pairwise[F any](a, b []F, operation func(z, x, y *F) *F) []F {
	out := make([]F, len(a))
	for i := range out {
		operation(&out[i], &a[i], &b[i])
	}
	return out
}

// checkNative is for a field that gnark-crypto stores as Verglas does.
func checkNative[F any, PF field[F]](t *testing.T, ctx *vg.Context) {
	const n = 33
	a, b := elements[F, PF](n, 1), elements[F, PF](n, 2)
	slices.Reverse(b)
	Equal(t, "Integers", Must(vg.Integers(a[3]))[0].String(), PF(&a[3]).BigInt(new(big.Int)).String())
	Equal(t, "Add", Filled(n, func(out []F) error { return vg.Add(ctx, out, a, b) }),
		pairwise(a, b, func(z, x, y *F) *F { return PF(z).Add(x, y) }))
	Equal(t, "Divide", Filled(n, func(out []F) error { return vg.Divide(ctx, out, a, b) }),
		pairwise(a, b, func(z, x, y *F) *F { return PF(z).Mul(x, PF(z).Inverse(y)) }))

	var value F
	for i := n - 1; i >= 0; i-- {
		PF(&value).Add(PF(&value).Mul(&value, &b[0]), &a[i])
	}
	Equal(t, "At", Must(Must(vg.FromCoefficients[F](ctx, a)).At(b[0])), value)

	hasher := Must(vg.NewByteHasher[F](ctx, vg.SHA256, &vg.ByteHashOptions{Encoding: vg.BigEndian}))
	digest := sha256.Sum256(PF(&a[3]).Marshal())
	Equal(t, "a digest", Must(hasher.Sum(ctx, a[3:4])), digest[:])
}

func TestFields(t *testing.T) {
	for name, test := range map[string]func(*testing.T, *vg.Context){
		"bn254/fr": checkNative[fr254.Element], "bn254/fp": checkNative[fp254.Element],
		"bls12-381/fr": checkNative[fr381.Element], "bw6-761/fr": checkNative[fr761.Element],
		"bls12-377/fr": checkNative[fr377.Element], "bls12-377/fp": checkNative[fp377.Element],
		"grumpkin/fr": checkNative[frgrumpkin.Element], "grumpkin/fp": checkNative[fpgrumpkin.Element],
		"stark-curve/fp": checkNative[fpstark.Element],
		"babybear":       checkNative[babybear.Element], "koalabear": checkNative[koalabear.Element],
	} {
		t.Run(name, func(t *testing.T) { OnBackends(t, test) })
	}
	Refused(t, vg.FillZero(Context(t, "cpu"), new(fp381.Element)), "not an element that Verglas knows")
}

const size = 1 << 10

type gnarkDomain[F, Decimation, Option any] interface {
	FFT([]F, Decimation, ...Option)
	FFTInverse([]F, Decimation, ...Option)
}

func transforms[F any, PF field[F], Decimation, Option any](
	theirs gnarkDomain[F, Decimation, Option], dif, dit Decimation, onCoset Option,
) func(*testing.T, *vg.Context) {
	return func(t *testing.T, ctx *vg.Context) {
		a, generator := elements[F, PF](size, 3), Must(vg.Generator[F]())
		root := Must(vg.RootOfUnity[F](size, vg.StandardRoots))
		through := func(in []F, transform func([]F, Decimation, ...Option), decimation Decimation, options ...Option) []F {
			out := append(slices.Clone(in), make([]F, size-len(in))...)
			transform(out, decimation, options...)
			return out
		}
		for _, domain := range []*vg.Domain[F]{Must(vg.NewDomain[F](ctx, 2*size, nil)), Must(vg.NewDomain(ctx, size, &root))} {
			ours := func(transform func(*vg.Context, vg.Array, vg.Array, *vg.NTTOptions[F]) error, order vg.Order, coset *F) []F {
				return Filled(size, func(out []F) error { return transform(ctx, out, a, &vg.NTTOptions[F]{Order: order, Coset: coset}) })
			}
			Equal(t, "DIF", ours(domain.NTT, vg.ToBitReversed, nil), through(a, theirs.FFT, dif))
			Equal(t, "DIT on the coset", ours(domain.NTT, vg.FromBitReversed, &generator), through(a, theirs.FFT, dit, onCoset))
			Equal(t, "inverse DIT", ours(domain.InverseNTT, vg.FromBitReversed, nil), through(a, theirs.FFTInverse, dit))
			Equal(t, "inverse DIF on the coset", ours(domain.InverseNTT, vg.ToBitReversed, &generator),
				through(a, theirs.FFTInverse, dif, onCoset))
			Equal(t, "LDE", Filled(size, func(out []F) error { return domain.LDE(ctx, out, a[:size/4], nil) }),
				through(a[:size/4], theirs.FFT, dif, onCoset))
		}
	}
}

func TestTransforms(t *testing.T) {
	for name, test := range map[string]func(*testing.T, *vg.Context){
		"bn254":      transforms(fft254.NewDomain(size), fft254.DIF, fft254.DIT, fft254.OnCoset()),
		"bls12-381":  transforms(fft381.NewDomain(size), fft381.DIF, fft381.DIT, fft381.OnCoset()),
		"bls12-377":  transforms(fft377.NewDomain(size), fft377.DIF, fft377.DIT, fft377.OnCoset()),
		"bw6-761":    transforms(fft761.NewDomain(size), fft761.DIF, fft761.DIT, fft761.OnCoset()),
		"goldilocks": transforms(fftgold.NewDomain(size), fftgold.DIF, fftgold.DIT, fftgold.OnCoset()),
		"babybear":   transforms(fftbaby.NewDomain(size), fftbaby.DIF, fftbaby.DIT, fftbaby.OnCoset()),
		"koalabear":  transforms(fftkoala.NewDomain(size), fftkoala.DIF, fftkoala.DIT, fftkoala.OnCoset()),
	} {
		t.Run(name, func(t *testing.T) { OnBackends(t, test) })
	}
}

// checkForeign is for a field F over P that gnark-crypto stores otherwise than Verglas stores Ours.
func checkForeign[F, Ours, P any, PF ring[F]](t *testing.T, ctx *vg.Context) {
	const n = 16
	ours := Random[Ours](ctx, 2*n, 4)
	theirs := Filled(2*n, func(out []F) error { return vg.Convert(ctx, out, ours) })
	a, b := theirs[:n], theirs[n:]
	Equal(t, "FromIntegers", Must(vg.FromIntegers[F](Must(vg.Integers(ours[0]))...)), a[0])

	Equal(t, "Add", Filled(n, func(out []F) error { return vg.Add(ctx, out, a, b) }),
		pairwise(a, b, func(z, x, y *F) *F { return PF(z).Add(x, y) }))
	Refused(t, vg.Multiply(ctx, a, a, b), "only linear operations")
	Refused(t, vg.Add(ctx, a, a, ours[:n]), "different forms")
	Refused(t, vg.Convert(ctx, a, ours), "32 elements")
	_, err := vg.FromCoefficients[F](ctx, a)
	Refused(t, err, "only linear operations")

	buffer := Must(vg.Upload(ctx, theirs))
	converted := vg.As[Ours](buffer)
	OK(vg.Convert(ctx, converted, buffer))
	OK(vg.Multiply(ctx, vg.Slice(converted, 0, n), vg.Slice(converted, 0, n), vg.Slice(converted, n, 2*n)))
	OK(vg.Convert(ctx, buffer, converted))
	Equal(t, "Multiply", Must(buffer.Download(ctx))[:n], pairwise(a, b, func(z, x, y *F) *F { return PF(z).Mul(x, y) }))

	domain, shift := Must(vg.NewDomain[P](ctx, n, nil)), Must(vg.FromIntegers[P](big.NewInt(12345)))
	OK(domain.NTT(ctx, a, a, &vg.NTTOptions[P]{Coset: &shift}))
	OK(domain.NTT(ctx, ours[:n], ours[:n], &vg.NTTOptions[P]{Coset: &shift}))
	Equal(t, "NTT", Filled(n, func(out []Ours) error { return vg.Convert(ctx, out, a) }), ours[:n])
	Equal(t, "a strided Convert", Filled(2, func(out []Ours) error { return vg.Convert(ctx, out, vg.Strided(a[1:], 8)) }),
		[]Ours{ours[1], ours[9]})
	OK(vg.Convert(ctx, a[:0], ours[:0]))
}

func TestOtherForms(t *testing.T) {
	for name, test := range map[string]func(*testing.T, *vg.Context){
		"goldilocks":    checkForeign[goldilocks.Element, vg.Goldilocks, goldilocks.Element],
		"goldilocks/E2": checkForeign[extgold.E2, vg.GoldilocksExt2, goldilocks.Element],
		"babybear/E4":   checkForeign[extbaby.E4, vg.BabyBearExt4, babybear.Element],
		"koalabear/E4":  checkForeign[extkoala.E4, vg.KoalaBearExt4, koalabear.Element],
	} {
		t.Run(name, func(t *testing.T) { OnBackends(t, test) })
	}
}

func TestPoseidon2(t *testing.T) {
	OnBackends(t, func(t *testing.T, ctx *vg.Context) {
		permutation := Must(vg.NewPoseidon2(ctx, vg.Poseidon2Parameters[fr254.Element]{
			Shape:          vg.PoseidonShape{Width: 2, Exponent: 5, FullRounds: 6, PartialRounds: 50},
			RoundConstants: slices.Concat(poseidon2.NewParameters(2, 6, 50).RoundKeys...),
			Diagonal:       fr254.Vector{fr254.NewElement(1), fr254.NewElement(2)},
		}))
		want := elements[fr254.Element](6, 5)
		states := fr254.Vector(slices.Clone(want))
		OK(permutation.Permute(ctx, vg.Rows(states, 3), vg.Rows(states, 3)))
		for state := range slices.Chunk(want, 2) {
			OK(poseidon2.NewPermutation(2, 6, 50).Permutation(state))
		}
		Equal(t, "the states", []fr254.Element(states), want)
	})
}
