package gnark_test

import (
	"math/big"
	"slices"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	bls377 "github.com/consensys/gnark-crypto/ecc/bls12-377"
	kzg377 "github.com/consensys/gnark-crypto/ecc/bls12-377/kzg"
	bls381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	kzg381 "github.com/consensys/gnark-crypto/ecc/bls12-381/kzg"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	kzg254 "github.com/consensys/gnark-crypto/ecc/bn254/kzg"
	bw6 "github.com/consensys/gnark-crypto/ecc/bw6-761"
	kzg761 "github.com/consensys/gnark-crypto/ecc/bw6-761/kzg"
	"github.com/consensys/gnark-crypto/ecc/grumpkin"
	vg "verglas.invalid/verglas"
	. "verglas.invalid/verglas/internal/check"
)

type affine[A, J, F any] interface {
	*A
	MultiExp([]A, []F, ecc.MultiExpConfig) (*A, error)
	ScalarMultiplication(*A, *big.Int) *A
	FromJacobian(*J) *A
	Neg(*A) *A
	SetBytes([]byte) (int, error)
}

type jacobian[A, J any] interface {
	*J
	FromAffine(*A) *J
	DoubleAssign() *J
}

// group takes a method expression only so that the types are inferred. toLagrange may be nil.
func group[A, J, F any, PA affine[A, J, F], PJ jacobian[A, J], PF field[F]](
	generator A, _ func(*J, []A, []F, ecc.MultiExpConfig) (*J, error), toLagrange func([]A) ([]A, error),
) func(*testing.T, *vg.Context) {
	return func(t *testing.T, ctx *vg.Context) {
		Equal(t, "Generator", Must(vg.Generator[A]()), generator)

		const n = 100
		scalars, points := elements[F, PF](n, 1), Random[A](ctx, n, 2)
		points[3], points[5] = *new(A), points[4]
		PA(&points[7]).Neg(&points[6])
		scalars[5], scalars[7] = scalars[4], scalars[6]
		var want A
		Must(PA(&want).MultiExp(points, scalars, ecc.MultiExpConfig{}))
		for _, p := range []vg.Array{points, Must(vg.Upload(ctx, points)), Must(vg.NewBases(ctx, points, nil))} {
			var sum A
			OK(vg.MSM(ctx, &sum, scalars, p, nil))
			Equal(t, "MSM", sum, want)
		}

		const few = 8
		scalars, points = scalars[:few], points[:few]
		products := Filled(few, func(out []J) error { return vg.MultiplyPoints(ctx, out, scalars, points) })
		table := Must(vg.NewFixedBase(ctx, generator, &vg.FixedBaseOptions{ExpectedScalars: few}))
		multiples := Filled(few, func(out []A) error { return table.Multiply(ctx, out, scalars) })
		size := Must(vg.CompressedSize[A](vg.GnarkPoints))
		bytes := Filled(few*size, func(out []byte) error { return vg.CompressPoints(ctx, out, points, vg.GnarkPoints) })
		for i := range few {
			k := PF(&scalars[i]).BigInt(new(big.Int))
			Equal(t, "MultiplyPoints", PA(new(A)).FromJacobian(&products[i]), PA(new(A)).ScalarMultiplication(&points[i], k))
			Equal(t, "FixedBase", &multiples[i], PA(new(A)).ScalarMultiplication(&generator, k))

			var doubled J
			var normal, decoded A
			PJ(PJ(&doubled).FromAffine(&points[i])).DoubleAssign()
			OK(vg.Convert(ctx, &normal, &doubled))
			Equal(t, "Convert", &normal, PA(new(A)).FromJacobian(&doubled))

			Must(PA(&decoded).SetBytes(bytes[i*size:][:size]))
			Equal(t, "CompressPoints", decoded, points[i])
		}

		if toLagrange != nil {
			domain := Must(vg.NewDomain[F](ctx, few, nil))
			Equal(t, "InverseECNTT", Filled(few, func(out []A) error { return domain.InverseECNTT(ctx, out, points, nil) }),
				Must(toLagrange(slices.Clone(points))))
		}
	}
}

func TestCurves(t *testing.T) {
	run := func(name string, test func(*testing.T, *vg.Context)) {
		t.Run(name, func(t *testing.T) { OnBackends(t, test) })
	}
	_, _, g1bn, g2bn := bn254.Generators()
	run("bn254-g1", group(g1bn, (*bn254.G1Jac).MultiExp, kzg254.ToLagrangeG1))
	run("bn254-g2", group(g2bn, (*bn254.G2Jac).MultiExp, nil))
	_, _, g1381, g2381 := bls381.Generators()
	run("bls12-381-g1", group(g1381, (*bls381.G1Jac).MultiExp, kzg381.ToLagrangeG1))
	run("bls12-381-g2", group(g2381, (*bls381.G2Jac).MultiExp, nil))
	_, _, g1377, g2377 := bls377.Generators()
	run("bls12-377-g1", group(g1377, (*bls377.G1Jac).MultiExp, kzg377.ToLagrangeG1))
	run("bls12-377-g2", group(g2377, (*bls377.G2Jac).MultiExp, nil))
	_, _, g1bw, g2bw := bw6.Generators()
	run("bw6-761-g1", group(g1bw, (*bw6.G1Jac).MultiExp, kzg761.ToLagrangeG1))
	run("bw6-761-g2", group(g2bw, (*bw6.G2Jac).MultiExp, nil))
	_, g1grumpkin := grumpkin.Generators()
	run("grumpkin-g1", group(g1grumpkin, (*grumpkin.G1Jac).MultiExp, nil))
}
