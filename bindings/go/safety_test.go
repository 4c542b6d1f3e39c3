package verglas_test

import (
	"errors"
	"io"
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	vg "verglas.invalid/verglas"
	. "verglas.invalid/verglas/internal/check"
)

type (
	scalar = vg.BN254Fr
	point  = vg.Affine[vg.BN254G1]
)

type (
	own        struct{ Limbs [4]uint64 }
	tooShort   [3]uint64
	misaligned [32]byte
	pointers   [4]*uint64
	unknown    [4]uint64
)

func (*own) VerglasType() string       { return "bn254" }
func (tooShort) VerglasType() string   { return "bn254" }
func (misaligned) VerglasType() string { return "bn254" }
func (pointers) VerglasType() string   { return "bn254" }
func (unknown) VerglasType() string    { return "secp256k1" }

func failure[T any](_ T, err error) error { return err }

func TestBadArguments(t *testing.T) {
	OnBackends(t, func(t *testing.T, ctx *vg.Context) {
		scalars, points := Random[scalar](ctx, 4, 1), Random[point](ctx, 4, 2)
		sum := points[0]
		msm := func(scalars, points vg.Array) error { return vg.MSM(ctx, &sum, scalars, points, nil) }
		domain := Must(vg.NewDomain[scalar](ctx, 4, nil))
		polynomial := Must(vg.FromCoefficients[scalar](ctx, scalars))
		for _, refusal := range []struct {
			err   error
			cause string
		}{
			{msm(scalars[:3], points), "3"},
			{msm(nil, points), "the scalars is nil"},
			{msm((*scalar)(nil), points), "is nil"},
			{msm((*vg.Buffer[scalar])(nil), points), "is nil"},
			{msm(new(vg.Buffer[scalar]), points), "is nil"},
			{msm(scalars, (*vg.Bases)(nil)), "is nil"},
			{msm(vg.View{}, points), "is nil"},
			{msm(scalars[0], points), "not a slice"},
			{msm(make([]vg.PallasFr, 4), points), "pallas"},
			{msm(make([][4]uint64, 4), points), "not an element"},
			{msm(make([]tooShort, 4), points), "24 bytes"},
			{msm(make([]misaligned, 4), points), "aligned to 1"},
			{msm(make([]pointers, 4), points), "more than integers"},
			{msm(make([]unknown, 4), points), "not a type in this build"},
			{msm(vg.Slice(scalars, 2, 5), points), "[2:5]"},
			{msm(vg.Slice(scalars, -1, 2), points), "[-1:2]"},
			{msm(vg.Strided(scalars, 0), points), "step"},
			{msm(vg.Rows(scalars, 3), points), "do not divide"},
			{msm(vg.Columns(scalars, 0), points), "do not divide"},
			{msm(vg.Slice(vg.Rows(scalars, 2), 0, 2), points), "already a batch"},
			{msm(vg.Repeat(scalars), points), "repeated"},
			{msm(vg.As[point](scalars), points), "differ in size"},
			{msm(vg.DeviceView[scalar](0, nil, 4), points), "null"},
			{msm(vg.DeviceView[scalar](0, nil, -1), points), "-1 elements"},
			{vg.MSM(nil, &sum, scalars, points, nil), "the context is nil"},
			{vg.MSM(new(vg.Context), &sum, scalars, points, nil), "the context is nil"},
			{vg.MSM(ctx, &sum, scalars, points, &vg.MSMOptions{MaxScalarBits: 1 << 32}), "MaxScalarBits"},
			{domain.NTT(ctx, scalars[:3], scalars[:3], nil), "3"},
			{domain.NTT(ctx, scalars, scalars, &vg.NTTOptions[scalar]{Order: 4}), "order"},
			{(*vg.Domain[scalar])(nil).NTT(ctx, scalars, scalars, nil), "the domain is nil"},
			{vg.Copy(ctx, Must(polynomial.Elements()), scalars), "read-only"},
			{vg.Power(ctx, scalars, scalars, big.NewInt(-1)), "exponent"},
			{vg.Power(ctx, scalars, scalars, nil), "exponent"},
			{vg.Powers(ctx, scalars, vg.BabyBear{}, nil), "babybear"},
			{vg.Gather(ctx, scalars[:1], scalars[1:], []int{-1}), "18446744073709551615"},
			{failure(polynomial.Add(nil)), "the polynomial is nil"},
			{failure(vg.DivideByCosetVanishing(polynomial, 2, vg.BabyBear{})), "babybear"},
			{failure(vg.FromCoefficients[vg.PallasFr](ctx, scalars)), "not pallas"},
			{failure(vg.NewBuffer[scalar](ctx, -1)), "negative"},
			{failure(vg.NewBuffer[scalar](ctx, math.MaxInt)), "addressed"},
			{failure(vg.NewContext("cpu\x00", nil)), "null character"},
			{failure(vg.NewContext("abacus", nil)), "abacus"},
			{failure(vg.NewHasher[scalar, scalar](ctx, "sha256", nil)), "digests are of u8"},
			{failure(vg.GrainPoseidon[scalar](vg.PoseidonShape{Width: 1 << 30}, nil)), "out of range"},
			{failure(vg.FromIntegers[point](big.NewInt(1))), "2 integers"},
			{failure(vg.FromIntegers[vg.Plain[scalar]](big.NewInt(-1))), "does not fit"},
			{failure(vg.Generator[vg.BabyBearExt4]()), "no generator"},
			{failure(vg.Modulus[byte]()), "neither"},
		} {
			Refused(t, refusal.err, refusal.cause)
		}
		Equal(t, "the output", sum, points[0])
	})
}

func TestOwnType(t *testing.T) {
	ctx := Context(t, "cpu")
	Equal(t, "limbs", scalar(Random[own](ctx, 1, 1)[0].Limbs), Random[scalar](ctx, 1, 1)[0])
}

func TestDevices(t *testing.T) {
	devices := Must(vg.Devices())
	Equal(t, "the first device", devices[0].Card, -1)
	Equal(t, "a missing card", errors.Is(failure(vg.NewContext("cuda:99", nil)), vg.ErrDeviceUnavailable), true)
	Equal(t, "RequireCUDA fails", errors.Is(vg.RequireCUDA(), vg.ErrDeviceUnavailable), len(devices) == 1)
}

func TestMemoryOfAnotherDevice(t *testing.T) {
	cpu := Context(t, "cpu")
	t.Run("pointer", func(t *testing.T) {
		buffer := Must(vg.NewBuffer[scalar](cpu, 4))
		defer buffer.Close()
		data, _, err := buffer.UnsafePointer()
		OK(err)
		Refused(t, vg.Negate(cpu, make([]scalar, 4), vg.DeviceView[scalar](0, data, 4)), "cuda:0")
	})
	t.Run("buffer", func(t *testing.T) {
		Refused(t, vg.Negate(cpu, make([]scalar, 4), Must(vg.NewBuffer[scalar](Context(t, "cuda"), 4))), "cuda:0")
	})
}

func TestBudget(t *testing.T) {
	ctx := Must(vg.NewContext("cpu", &vg.ContextOptions{MemoryBudget: 1 << 20, MaxThreads: 1}))
	Equal(t, "out of memory", errors.Is(failure(vg.NewBuffer[byte](ctx, 2<<20)), vg.ErrOutOfMemory), true)
	OK(Must(vg.NewBuffer[byte](ctx, 1<<10)).Close())
	info := Must(ctx.Info())
	Equal(t, "Info", []any{info.Card, info.MaxThreads, info.MemoryBudget}, []any{-1, 1, uint64(1 << 20)})
}

// cgo's check looks at the whole allocation around a void pointer, and would refuse these.
func TestArraysBesidePointers(t *testing.T) {
	OnBackends(t, func(t *testing.T, ctx *vg.Context) {
		proof := &struct {
			Points  [2]point
			Scalars [2]scalar
			Sum     point
			More    []byte
		}{[2]point(Random[point](ctx, 2, 1)), [2]scalar(Random[scalar](ctx, 2, 2)), point{}, make([]byte, 100)}
		OK(vg.MSM(ctx, &proof.Sum, proof.Scalars[:], proof.Points[:], nil))
		Equal(t, "the sum", []point{proof.Sum}, Filled(1, func(out []point) error {
			return vg.MSM(ctx, out, slices.Clone(proof.Scalars[:]), slices.Clone(proof.Points[:]), nil)
		}))
		hasher := Must(vg.NewHasher[scalar, byte](ctx, "sha256", nil))
		Equal(t, "the digest", Must(hasher.Sum(ctx, proof.Scalars[:])), Must(hasher.Sum(ctx, slices.Clone(proof.Scalars[:]))))
		OK(Must(vg.NewDomain[scalar](ctx, 2, nil)).ECNTT(ctx, proof.Points[:], proof.Points[:],
			&vg.NTTOptions[scalar]{Coset: &proof.Scalars[0]}))
	})
}

func TestClosingInAnyOrder(t *testing.T) {
	OnBackends(t, func(t *testing.T, other *vg.Context) {
		scalars, points := Random[scalar](other, 4, 1), Random[point](other, 4, 2)
		for seed := range uint64(20) {
			ctx := Must(other.Fork())
			buffer, bases := Must(vg.Upload(ctx, scalars)), Must(vg.NewBases(ctx, points, nil))
			domain := Must(vg.NewDomain[scalar](ctx, 8, nil))
			polynomial := Must(vg.FromCoefficientsIn[scalar](ctx, domain, buffer))
			hasher := Must(vg.NewHasher[scalar, byte](ctx, "sha256", nil))
			tree := Must(vg.NewTree(ctx, hasher, hasher, nil, vg.Rows(buffer, 4)))
			elements, level := Must(polynomial.Elements()), Must(tree.Level(0))
			OK(other.WaitFor(ctx))
			uses := map[io.Closer]func() error{
				ctx:        ctx.Synchronize,
				buffer:     func() error { return failure(buffer.Download(other)) },
				bases:      func() error { return vg.MSM(other, new(point), scalars, bases, nil) },
				domain:     func() error { return domain.NTT(other, make([]scalar, 4), scalars, nil) },
				polynomial: func() error { return failure(polynomial.Multiply(polynomial)) },
				hasher:     func() error { return failure(hasher.Sum(other, scalars)) },
				tree:       func() error { return failure(tree.Cap(other)) },
				elements:   func() error { return failure(elements.Download(other)) },
				level:      func() error { return failure(level.Download(other)) },
			}
			order := []io.Closer{ctx, buffer, bases, domain, polynomial, hasher, tree, elements, level}
			rand.New(rand.NewPCG(seed, 0)).Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
			for i, closing := range order {
				OK(closing.Close())
				OK(closing.Close())
				Refused(t, uses[closing](), "has been closed")
				for _, open := range order[i+1:] {
					OK(uses[open]())
				}
			}
		}
	})
}

func TestClosingNil(t *testing.T) {
	for _, closer := range []io.Closer{
		(*vg.Context)(nil), (*vg.Buffer[byte])(nil), (*vg.Bases)(nil), (*vg.FixedBase)(nil), (*vg.Domain[scalar])(nil),
		(*vg.SparseMatrix)(nil), (*vg.Polynomial[scalar])(nil), vg.Division[scalar]{}, (*vg.Hasher[byte, byte])(nil),
		(*vg.Permutation[scalar])(nil), (*vg.Sponges)(nil), (*vg.Tree[byte, byte])(nil), (*vg.Verifier[byte, byte])(nil),
	} {
		Equal(t, "Close", closer.Close(), nil)
	}
}

func TestCleanups(t *testing.T) {
	OnBackends(t, func(t *testing.T, ctx *vg.Context) {
		scalars := Random[scalar](ctx, 1<<10, 1)
		view := vg.Slice(Must(vg.Upload(ctx, scalars)), 0, 4)
		OK(ctx.Synchronize())
		kept := Must(ctx.Info()).MemoryInUse
		for range 100 {
			Must(vg.Upload(ctx, scalars))
		}
		for deadline := time.Now().Add(time.Minute); Must(ctx.Info()).MemoryInUse > kept; time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("unreachable buffers were not released")
			}
			runtime.GC()
			OK(ctx.Synchronize())
		}
		Equal(t, "a view's elements", Filled(4, func(out []scalar) error { return vg.Copy(ctx, out, view) }), scalars[:4])
	})
}

func TestBorrowOutlastsClose(t *testing.T) {
	OnBackends(t, func(t *testing.T, ctx *vg.Context) {
		scalars := Random[scalar](ctx, 1<<16, 1)
		pinned := Must(vg.NewPinnedBuffer[scalar](ctx, len(scalars)))
		OK(vg.Copy(ctx, pinned, scalars))
		OK(pinned.Borrow(ctx, func(elements []scalar) error {
			OK(pinned.Close())
			OK(vg.FillZero(ctx, Must(vg.NewPinnedBuffer[scalar](ctx, len(scalars)))))
			OK(ctx.Synchronize())
			Equal(t, "the elements", elements, scalars)
			return nil
		}))
		Refused(t, pinned.Borrow(ctx, func([]scalar) error { return nil }), "has been closed")
	})
}

// The goroutines share a context and its objects, change threads between calls, and race with Close and the collector.
func TestGoroutines(t *testing.T) {
	OnBackends(t, func(t *testing.T, ctx *vg.Context) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
		const n = 32
		scalars, points := Random[scalar](ctx, n, 1), Random[point](ctx, n, 2)
		bases, doomed := Must(vg.NewBases(ctx, points, nil)), Must(vg.Upload(ctx, points))
		domain := Must(vg.NewDomain[scalar](ctx, n, nil))
		var want point
		OK(vg.MSM(ctx, &want, scalars, points, nil))
		var all sync.WaitGroup
		for i := range 64 {
			all.Add(1)
			go func() {
				defer all.Done()
				ctx := ctx
				if i%2 == 0 {
					ctx = Must(ctx.Fork())
				}
				for round := range 4 {
					buffer := Must(vg.Upload(ctx, scalars))
					OK(domain.NTT(ctx, buffer, buffer, nil))
					runtime.Gosched()
					OK(domain.InverseNTT(ctx, buffer, buffer, nil))
					var sum point
					OK(vg.MSM(ctx, &sum, buffer, bases, nil))
					Equal(t, "the sum", sum, want)
					if err := vg.MSM(ctx, &sum, buffer, doomed, nil); err != nil {
						Refused(t, err, "has been closed")
					}
					Equal(t, "the sum beside Close", sum, want)
					if round == 2 && i%8 == 0 {
						OK(doomed.Close())
						runtime.GC()
					}
				}
			}()
		}
		all.Wait()
	})
}
