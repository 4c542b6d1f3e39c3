package verglas_test

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	vg "verglas.invalid/verglas"
	. "verglas.invalid/verglas/internal/check"
)

type suite struct {
	name string
	run  func(*testing.T, *vg.Context)
}

func prime[F vg.Element]() suite {
	return suite{(*new(F)).VerglasType(), func(t *testing.T, ctx *vg.Context) {
		checkAgainstIntegers[F](t, ctx)
		checkField[F, F](t, ctx)
		checkTrees[F](t, ctx)
	}}
}

func extension[F, P vg.Element]() suite {
	return suite{(*new(F)).VerglasType(), func(t *testing.T, ctx *vg.Context) {
		checkField[F, P](t, ctx)
		checkMixed[F, P](t, ctx)
	}}
}

var fields = []suite{
	prime[vg.BN254Fr](), prime[vg.BLS12381Fr](), prime[vg.BLS12377Fr](), prime[vg.BW6761Fr](), prime[vg.GrumpkinFr](),
	prime[vg.PallasFr](), prime[vg.VestaFr](), prime[vg.Stark252](),
	prime[vg.Goldilocks](), extension[vg.GoldilocksExt2, vg.Goldilocks](),
	prime[vg.BabyBear](), extension[vg.BabyBearExt4, vg.BabyBear](),
	prime[vg.KoalaBear](), extension[vg.KoalaBearExt4, vg.KoalaBear](),
	prime[vg.Mersenne31](), extension[vg.Mersenne31Ext2, vg.Mersenne31](), extension[vg.Mersenne31Ext4, vg.Mersenne31](),
}

func runAll(t *testing.T, suites []suite) {
	for _, s := range suites {
		t.Run(s.name, func(t *testing.T) { OnBackends(t, s.run) })
	}
}

func TestFields(t *testing.T) { runAll(t, fields) }

func TestEveryTypeOfTheLibraryIsCovered(t *testing.T) {
	covered := []string{"u8", "u64"}
	for _, s := range slices.Concat(fields, groups) {
		covered = append(covered, s.name)
	}
	Equal(t, "types", covered, slices.DeleteFunc(vg.TypeNames(), func(name string) bool { return strings.Contains(name, "/") }))
}

// domainSize is 16 where the field allows.
func domainSize[P any]() int {
	p := Must(vg.Modulus[P]())
	return 1 << min(4, p.Sub(p, big.NewInt(1)).TrailingZeroBits())
}

func number[F any](x F) *big.Int { return Must(vg.Integers(x))[0] }

func checkAgainstIntegers[F vg.Element](t *testing.T, ctx *vg.Context) {
	n, p := domainSize[F](), Must(vg.Modulus[F]())
	a, b := Random[F](ctx, n, 1), Random[F](ctx, n, 2)
	each := func(what string, fill func(out []F) error, want func(i int, x, y *big.Int) *big.Int) {
		for i, got := range Filled(n, fill) {
			Equal(t, what, got, Must(vg.FromIntegers[F](want(i, number(a[i]), number(b[i])))))
		}
	}
	each("Add", func(out []F) error { return vg.Add(ctx, out, a, b) }, func(_ int, x, y *big.Int) *big.Int { return x.Add(x, y) })
	each("Subtract", func(out []F) error { return vg.Subtract(ctx, out, a, b) },
		func(_ int, x, y *big.Int) *big.Int { return x.Sub(x, y) })
	each("Multiply", func(out []F) error { return vg.Multiply(ctx, out, a, vg.Repeat(&b[0])) },
		func(_ int, x, _ *big.Int) *big.Int { return x.Mul(x, number(b[0])) })
	each("Divide", func(out []F) error { return vg.Divide(ctx, out, a, b) },
		func(_ int, x, y *big.Int) *big.Int { return x.Mul(x, y.ModInverse(y, p)) })
	each("Negate", func(out []F) error { return vg.Negate(ctx, out, a) }, func(_ int, x, _ *big.Int) *big.Int { return x.Neg(x) })
	each("Invert", func(out []F) error { return vg.Invert(ctx, out, a) },
		func(_ int, x, _ *big.Int) *big.Int { return x.ModInverse(x, p) })
	each("Power", func(out []F) error { return vg.Power(ctx, out, a, number(b[0])) },
		func(_ int, x, _ *big.Int) *big.Int { return x.Exp(x, number(b[0]), p) })
	each("Powers", func(out []F) error { return vg.Powers(ctx, out, a[0], &b[0]) }, func(i int, x, _ *big.Int) *big.Int {
		return x.Mul(x.Exp(number(a[0]), big.NewInt(int64(i)), p), number(b[0]))
	})
	fold := func(count int, start int64, step func(z, x, y *big.Int) *big.Int) *big.Int {
		total := big.NewInt(start)
		for _, x := range a[:count] {
			step(total, total, number(x))
		}
		return total
	}
	each("PrefixSum", func(out []F) error { return vg.PrefixSum(ctx, out, a, vg.Inclusive) },
		func(i int, _, _ *big.Int) *big.Int { return fold(i+1, 0, (*big.Int).Add) })
	each("PrefixProduct", func(out []F) error { return vg.PrefixProduct(ctx, out, a, vg.Exclusive) },
		func(i int, _, _ *big.Int) *big.Int { return fold(i, 1, (*big.Int).Mul) })
	var total F
	OK(vg.Sum(ctx, &total, a))
	Equal(t, "Sum", total, Must(vg.FromIntegers[F](fold(n, 0, (*big.Int).Add))))
	OK(vg.Product(ctx, &total, a))
	Equal(t, "Product", total, Must(vg.FromIntegers[F](fold(n, 1, (*big.Int).Mul))))

	domain := Must(vg.NewDomain[F](ctx, n, nil))
	root := new(big.Int).Exp(number(Must(vg.Generator[F]())), new(big.Int).Div(p, big.NewInt(int64(n))), p)
	Equal(t, "RootOfUnity", number(Must(vg.RootOfUnity[F](n, vg.StandardRoots))).String(), root.String())
	each("NTT", func(out []F) error { return domain.NTT(ctx, out, a, &vg.NTTOptions[F]{Coset: &b[0]}) },
		func(k int, x, _ *big.Int) *big.Int {
			x.Mul(x.Exp(root, big.NewInt(int64(k)), p), number(b[0]))
			value := new(big.Int)
			for _, coefficient := range slices.Backward(a) {
				value.Add(value.Mul(value, x), number(coefficient))
			}
			return value
		})
}

// checkField holds for a field F over the prime field P.
func checkField[F, P vg.Element](t *testing.T, ctx *vg.Context) {
	n := domainSize[P]()
	a, b, shift := Random[F](ctx, n, 3), Random[F](ctx, n, 4), Random[P](ctx, 1, 5)[0]
	domain := Must(vg.NewDomain[P](ctx, n, nil))
	Equal(t, "Size", domain.Size(), n)

	plain := Filled(n, func(out []vg.Plain[F]) error { return vg.Convert(ctx, out, a) })
	Equal(t, "Plain", plain[1], Must(vg.FromIntegers[vg.Plain[F]](Must(vg.Integers(a[1]))...)))

	options := &vg.NTTOptions[P]{Order: vg.ToBitReversed, Coset: &shift}
	buffer := Must(vg.Upload(ctx, a))
	OK(domain.NTT(ctx, buffer, buffer, options))
	reversed := Must(buffer.Download(ctx))
	OK(domain.InverseNTT(ctx, buffer, buffer, &vg.NTTOptions[P]{Order: vg.FromBitReversed, Coset: &shift}))
	Equal(t, "InverseNTT", Must(buffer.Download(ctx)), a)

	p, q := Must(vg.FromCoefficientsIn[F](ctx, domain, a)), Must(vg.FromCoefficients[F](ctx, b))
	coset := &vg.Coset[P]{Shift: &shift, BitReversed: true}
	Equal(t, "EvaluateOn", Filled(n, func(out []F) error { return vg.EvaluateOn(out, p, domain, coset) }), reversed)
	interpolated := Must(vg.FromEvaluations[F](ctx, domain, reversed, coset))
	Equal(t, "Info", Must(interpolated.Info()), vg.PolynomialInfo{Len: n, AsEvaluations: true})
	Equal(t, "FromEvaluations", Must(interpolated.Coefficients(ctx)), a)

	padded := append(slices.Clone(a[:n/2]), make([]F, n/2)...)
	Equal(t, "LDE", Filled(n, func(out []F) error { return domain.LDE(ctx, out, a[:n/2], &vg.LDEOptions[P]{Coset: &shift}) }),
		Filled(n, func(out []F) error { return domain.NTT(ctx, out, padded, options) }))

	z := b[0]
	value := Must(p.At(z))
	powers := Filled(n, func(out []F) error { return vg.Powers(ctx, out, z, nil) })
	Equal(t, "At", []F{value}, Filled(1, func(out []F) error { return vg.InnerProduct(ctx, out, a, powers) }))
	Equal(t, "DivideByLinear", Must(Must(p.DivideByLinear(z)).Remainder.Coefficients(ctx)), []F{value})
	combined := func(what string, r *vg.Polynomial[F], operation func(*vg.Context, vg.Array, vg.Array, vg.Array) error, y F) {
		Equal(t, what, []F{Must(r.At(z))}, Filled(1, func(out []F) error { return operation(ctx, out, &value, &y) }))
	}
	combined("p + q", Must(p.Add(q)), vg.Add, Must(q.At(z)))
	combined("p - q", Must(p.Subtract(q)), vg.Subtract, Must(q.At(z)))
	combined("p + x", Must(p.AddElement(b[1])), vg.Add, b[1])
	combined("p x", Must(p.MultiplyElement(b[1])), vg.Multiply, b[1])
	product := Must(p.Multiply(q))
	combined("p q", product, vg.Multiply, Must(q.At(z)))

	division := Must(product.Divide(q))
	Equal(t, "the quotient", Must(division.Quotient.Coefficients(ctx)), a)
	Equal(t, "the remainder's degree", Must(division.Remainder.Degree()), -1)
	OK(division.Close())
	Equal(t, "Convolve", Filled(n, func(out []F) error { return domain.Convolve(ctx, out, a, b) }),
		Must(Must(product.DivideByVanishing(n)).Remainder.Coefficients(ctx)))
	remainder := Must(vg.DivideByCosetVanishing(product, n, shift)).Remainder
	Equal(t, "DivideByCosetVanishing", Filled(n, func(out []F) error { return vg.EvaluateOn(out, remainder, domain, coset) }),
		Filled(n, func(out []F) error { return vg.EvaluateOn(out, product, domain, coset) }))
	Equal(t, "the odd part", Must(Must(p.Slice(1, n/2, 2)).Coefficients(ctx)),
		Filled(n/2, func(out []F) error { return vg.Copy(ctx, out, vg.Strided(a[1:], 2)) }))
}

func checkMixed[F, P vg.Element](t *testing.T, ctx *vg.Context) {
	coefficients, z := Random[P](ctx, 5, 6), Random[F](ctx, 1, 7)[0]
	p := Must(vg.FromCoefficients[P](ctx, coefficients))
	powers := Filled(5, func(out []F) error { return vg.Powers(ctx, out, z, nil) })
	want := Filled(1, func(out []F) error { return vg.InnerProduct(ctx, out, coefficients, powers) })
	Equal(t, "Evaluate", Filled(1, func(out []F) error { return p.Evaluate(out, &z) }), want)
	Equal(t, "Embed", Must(Must(vg.Embed[F](p)).At(z)), want[0])
}

func small(values ...uint64) (elements []vg.Goldilocks) {
	for _, value := range values {
		elements = append(elements, vg.Goldilocks{value})
	}
	return elements
}

func TestArrangements(t *testing.T) {
	OnBackends(t, func(t *testing.T, ctx *vg.Context) {
		host := small(1, 2, 3, 4, 5, 6, 7, 8)
		for _, a := range []vg.Array{host, Must(vg.Upload(ctx, host))} {
			gives := func(what string, fill func(out []vg.Goldilocks) error, want ...uint64) {
				Equal(t, what, Filled(len(want), fill), small(want...))
			}
			gives("Rows", func(out []vg.Goldilocks) error { return vg.Sum(ctx, out, vg.Rows(a, 2)) }, 10, 26)
			gives("Columns", func(out []vg.Goldilocks) error { return vg.Sum(ctx, out, vg.Columns(a, 2)) }, 16, 20)
			gives("Slice", func(out []vg.Goldilocks) error {
				return vg.Copy(ctx, out, vg.Slice(vg.Strided(vg.Slice(a, 1, 8), 3), 1, 3))
			}, 5, 8)
			gives("Strided", func(out []vg.Goldilocks) error { return vg.Copy(ctx, out, vg.Strided(a, 1<<62)) }, 1)
			gives("Repeat", func(out []vg.Goldilocks) error {
				return vg.Add(ctx, out, vg.Slice(a, 0, 2), vg.Repeat(vg.Slice(a, 7, 8)))
			}, 9, 10)
			gives("BitReverse", func(out []vg.Goldilocks) error { return vg.BitReverse(ctx, out, a) }, 1, 5, 3, 7, 2, 6, 4, 8)
			gives("Transpose", func(out []vg.Goldilocks) error { return vg.Transpose(ctx, out, a, 2) }, 1, 5, 2, 6, 3, 7, 4, 8)
			gives("Gather", func(out []vg.Goldilocks) error { return vg.Gather(ctx, out, a, []int{7, 0, 7}) }, 8, 1, 8)
			matrix := Must(vg.NewSparseMatrix(ctx, 8, []int{0, 2, 3}, []int{0, 7, 2}, small(10, 100, 3)))
			gives("SparseMatrix", func(out []vg.Goldilocks) error { return matrix.Multiply(ctx, out, a) }, 810, 9)
			gives("no elements", func(out []vg.Goldilocks) error { return vg.Sum(ctx, out, vg.Slice(a, 8, 8)) }, 0)
			OK(vg.FillZero(ctx, vg.Slice(a, 1, 7)))
			gives("FillZero", func(out []vg.Goldilocks) error { return vg.Sum(ctx, out, a) }, 9)
		}
	})
}

func TestLDEOptions(t *testing.T) {
	OnBackends(t, func(t *testing.T, ctx *vg.Context) {
		type F = vg.Goldilocks
		domain := Must(vg.NewDomain[F](ctx, 16, nil))
		a, generator := Random[F](ctx, 8, 1), Must(vg.Generator[F]())
		values := Filled(8, func(out []F) error { return domain.NTT(ctx, out, a, &vg.NTTOptions[F]{Order: vg.ToBitReversed}) })
		options := &vg.LDEOptions[F]{FromEvaluations: true, InputBitReversed: true, OutputNatural: true}
		Equal(t, "LDE", Filled(16, func(out []F) error { return domain.LDE(ctx, out, values, options) }),
			Filled(16, func(out []F) error {
				return domain.NTT(ctx, out, append(a, make([]F, 8)...), &vg.NTTOptions[F]{Coset: &generator})
			}))
	})
}
