package verglas_test

import (
	"testing"

	vg "verglas.invalid/verglas"
	. "verglas.invalid/verglas/internal/check"
)

var groups = []suite{
	group[vg.BN254G1, vg.BN254Fr](), group[vg.BN254G2, vg.BN254Fr](),
	group[vg.BLS12381G1, vg.BLS12381Fr](), group[vg.BLS12381G2, vg.BLS12381Fr](),
	group[vg.BLS12377G1, vg.BLS12377Fr](), group[vg.BLS12377G2, vg.BLS12377Fr](),
	group[vg.BW6761G1, vg.BW6761Fr](), group[vg.BW6761G2, vg.BW6761Fr](),
	group[vg.GrumpkinG1, vg.GrumpkinFr](), group[vg.PallasG1, vg.PallasFr](), group[vg.VestaG1, vg.VestaFr](),
}

func TestGroups(t *testing.T) { runAll(t, groups) }

func group[G vg.Group, F vg.Element]() suite {
	return suite{vg.Affine[G]{}.VerglasType(), checkGroup[G, F]}
}

// checkGroup works on known multiples of the generator, so that the field predicts each result.
func checkGroup[G vg.Group, F vg.Element](t *testing.T, ctx *vg.Context) {
	const n = 16
	table := Must(vg.NewFixedBase(ctx, Must(vg.Generator[vg.Affine[G]]()), &vg.FixedBaseOptions{ExpectedScalars: n}))
	multiples := func(count int, fill func(logs []F) error) []vg.Affine[G] {
		return Filled(count, func(out []vg.Affine[G]) error { return table.Multiply(ctx, out, Filled(count, fill)) })
	}
	logs, scalars := Random[F](ctx, n, 1), Random[F](ctx, 2*n, 2)
	points := multiples(n, func(out []F) error { return vg.Copy(ctx, out, logs) })

	bases := Must(vg.NewBases(ctx, points, nil))
	plain := Filled(2*n, func(out []vg.Plain[F]) error { return vg.Convert(ctx, out, scalars) })
	want := multiples(2, func(out []F) error { return vg.InnerProduct(ctx, out, vg.Rows(scalars, 2), logs) })
	for _, p := range []vg.Array{points, Must(vg.Upload(ctx, points)), bases} {
		for _, s := range []vg.Array{scalars, Must(vg.Upload(ctx, plain))} {
			Equal(t, "MSM", Filled(2, func(out []vg.Affine[G]) error { return vg.MSM(ctx, out, vg.Rows(s, 2), p, nil) }), want)
		}
	}
	Equal(t, "MSM on some bases",
		Filled(1, func(out []vg.Affine[G]) error { return vg.MSM(ctx, out, scalars[:5], vg.Slice(bases, 3, 8), nil) }),
		multiples(1, func(out []F) error { return vg.InnerProduct(ctx, out, scalars[:5], logs[3:8]) }))

	jacobian := Filled(n, func(out []vg.Jacobian[G]) error { return vg.MultiplyPoints(ctx, out, scalars[:n], points) })
	xyzz := Filled(n, func(out []vg.XYZZ[G]) error { return vg.Convert(ctx, out, jacobian) })
	homogeneous := Filled(n, func(out []vg.Homogeneous[G]) error { return vg.Convert(ctx, out, xyzz) })
	Equal(t, "MultiplyPoints", Filled(n, func(out []vg.Affine[G]) error { return vg.Convert(ctx, out, homogeneous) }),
		multiples(n, func(out []F) error { return vg.Multiply(ctx, out, scalars[:n], logs) }))

	size := min(4, domainSize[F]())
	domain := Must(vg.NewDomain[F](ctx, size, nil))
	options := &vg.NTTOptions[F]{Coset: &scalars[0]}
	transformed := Filled(size, func(out []vg.Affine[G]) error { return domain.ECNTT(ctx, out, points[:size], options) })
	Equal(t, "ECNTT", transformed, multiples(size, func(out []F) error { return domain.NTT(ctx, out, logs[:size], options) }))
	OK(domain.InverseECNTT(ctx, transformed, transformed, options))
	Equal(t, "InverseECNTT", transformed, points[:size])

	bytes := Filled(n*Must(vg.CompressedSize[vg.Affine[G]](vg.ArkworksPoints)),
		func(out []byte) error { return vg.CompressPoints(ctx, out, points, vg.ArkworksPoints) })
	Equal(t, "DecompressPoints", Filled(n, func(out []vg.Affine[G]) error {
		return vg.DecompressPoints(ctx, out, bytes, vg.ArkworksPoints, vg.InSubgroup)
	}), points)

	index, flaw, err := vg.FirstFlaw(ctx, points, vg.InSubgroup)
	Equal(t, "no flaw", []any{index, flaw, err}, []any{-1, vg.NoFlaw, nil})
	points[2].Y = points[3].Y
	index, flaw, err = vg.FirstFlaw(ctx, points, vg.OnCurve)
	Equal(t, "FirstFlaw", []any{index, flaw, err}, []any{2, vg.FlawOffCurve, nil})
	Equal(t, "CheckPoints", Filled(3, func(out []vg.Flaw) error { return vg.CheckPoints(ctx, out, points[:3], vg.OnCurve) }),
		[]vg.Flaw{vg.NoFlaw, vg.NoFlaw, vg.FlawOffCurve})
}

func TestBasesKeepTheirLimit(t *testing.T) {
	OnBackends(t, func(t *testing.T, ctx *vg.Context) {
		bases := Must(vg.NewBases(ctx, Random[point](ctx, 100, 1), &vg.BasesOptions{MaxBytes: 1}))
		Equal(t, "Len", bases.Len(), 100)
		Equal(t, "MemoryBytes", Must(bases.MemoryBytes()), uint64(100*64))
	})
}

// benchmarkMSM is verglas-bench's msm/bn254/g1: the inputs stay on the device, and the sum comes to the host.
func benchmarkMSM(b *testing.B, length int) {
	for _, device := range []string{"cpu", "cuda"} {
		b.Run(device, func(b *testing.B) {
			ctx := Context(b, device)
			logs, scalars := Must(vg.Upload(ctx, Random[scalar](ctx, length, 1))), Must(vg.Upload(ctx, Random[scalar](ctx, length, 2)))
			points := Must(vg.NewBuffer[point](ctx, length))
			table := Must(vg.NewFixedBase(ctx, Must(vg.Generator[point]()), nil))
			OK(table.Multiply(ctx, points, logs))
			var sum, want point
			var log scalar
			OK(vg.InnerProduct(ctx, &log, scalars, logs))
			OK(table.Multiply(ctx, &want, &log))
			OK(vg.MSM(ctx, &sum, scalars, points, nil))
			for b.Loop() {
				OK(vg.MSM(ctx, &sum, scalars, points, nil))
			}
			Equal(b, "the sum", sum, want)
		})
	}
}

func BenchmarkResidentMSM20(b *testing.B) { benchmarkMSM(b, 1<<20) }

// BenchmarkEmptyMSM bounds what the binding adds to a call.
func BenchmarkEmptyMSM(b *testing.B) { benchmarkMSM(b, 0) }
