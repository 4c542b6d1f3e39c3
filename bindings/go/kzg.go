package verglas

// #include "bridge.h"
import "C"

// PairingCheck reports whether the product of the pairings of g1[i] and g2[i] is 1. A point outside its group is an
// error.
func PairingCheck[G1, G2 any](g1 []G1, g2 []G2) (bool, error) {
	return verdict(func(c *call, holds *C.uint32_t) C.verglas_status {
		return C.verglas_pairing_check(c.array("the points in G1", g1), c.array("the points in G2", g2), holds)
	})
}

func verdict(check func(c *call, holds *C.uint32_t) C.verglas_status) (bool, error) {
	var holds C.uint32_t
	err := do(func(c *call) C.verglas_status { return check(c, &holds) })
	return holds != 0, err
}

// Keep says which bases a [KZGSetup] holds. One that was not given is computed from the other.
type Keep uint32

const (
	KeepGiven    Keep = C.VERGLAS_KEEP_GIVEN
	KeepMonomial Keep = C.VERGLAS_KEEP_MONOMIAL
	KeepLagrange Keep = C.VERGLAS_KEEP_LAGRANGE
	KeepBoth     Keep = C.VERGLAS_KEEP_BOTH
)

// A Form is how a polynomial is given.
type Form uint32

const (
	Coefficients Form = C.VERGLAS_COEFFICIENTS
	Evaluations  Form = C.VERGLAS_EVALUATIONS
)

// KZGOptions are the options of a [KZGSetup].
type KZGOptions[F any] struct {
	Keep           Keep
	DomainSize     int    // 0 for the number of Lagrange points, or else the most that the powers cover.
	Root           *F     // Nil for the standard one.
	BitReversed    bool   // The order of the Lagrange basis, and of all evaluations.
	SkipValidation bool   // Trusts that the points are what they are given as.
	MaxBytes       uint64 // As in [BasesOptions].
}

func (o *KZGOptions[F]) in(c *call) *C.verglas_kzg_options {
	return &C.verglas_kzg_options{
		size: C.sizeof_verglas_kzg_options, keep: C.uint32_t(o.Keep), domain_size: c.count("DomainSize", o.DomainSize),
		bit_reversed: flag(o.BitReversed), skip_validation: flag(o.SkipValidation),
		has_max_bytes: flag(o.MaxBytes != 0), max_bytes: C.uint64_t(o.MaxBytes),
	}
}

// A KZGSetup holds a ceremony's points on a device. F is the curve's scalar field. Its methods take a batch of
// polynomials in either form, whichever bases it holds.
type KZGSetup[F any] object

// NewKZGSetup copies affine points. Either basis may be nil. g2 is the generator and tau times it.
func NewKZGSetup[F any](ctx *Context, monomial, lagrange, g2 Array, options *KZGOptions[F]) (*KZGSetup[F], error) {
	options = orDefaults(options)
	setup, err := create(0, func(c *call, id *C.verglas_handle) C.verglas_status {
		basis := func(name string, points Array) C.array {
			if points == nil {
				return C.array{}
			}
			return c.array(name, points)
		}
		if pair := c.view("the points in G2", g2); pair.element.info.scalar != typeIn[F](c).id {
			c.refuse("%v does not have %v for its scalars", pair.element.goType, typeIn[F](c).goType)
		}
		return C.verglas_kzg_setup_create(c.context(ctx), basis("the monomial points", monomial),
			basis("the Lagrange points", lagrange), c.array("the points in G2", g2), element(c, options.Root), options.in(c), id)
	})
	return (*KZGSetup[F])(setup), err
}

// LoadPtau takes the first powers of one of snarkjs's .ptau files.
func LoadPtau[F any](ctx *Context, path string, powers int, options *KZGOptions[F]) (*KZGSetup[F], error) {
	options = orDefaults(options)
	setup, err := create(0, func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_kzg_setup_load_ptau(c.context(ctx), c.text("the path", path), typeIn[F](c).id,
			c.count("the number of powers", powers), element(c, options.Root), options.in(c), id)
	})
	return (*KZGSetup[F])(setup), err
}

// Close releases the points.
func (s *KZGSetup[F]) Close() error { return (*object)(s).close() }

func (s *KZGSetup[F]) in(c *call) C.verglas_handle { return c.object("the setup", (*object)(s)) }

// A KZGList is one of a setup's lists of points.
type KZGList uint32

const (
	KZGMonomial KZGList = C.VERGLAS_KZG_MONOMIAL
	KZGLagrange KZGList = C.VERGLAS_KZG_LAGRANGE
	KZGG1       KZGList = C.VERGLAS_KZG_G1 // The one point that a verifier needs in G1.
	KZGG2       KZGList = C.VERGLAS_KZG_G2 // The two that it needs in G2.
)

// Lengths returns the number of points in each basis, which is 0 for one that it lacks.
func (s *KZGSetup[F]) Lengths() (monomial, lagrange int, err error) {
	info := C.verglas_kzg_info{size: C.sizeof_verglas_kzg_info}
	err = do(func(c *call) C.verglas_status { return C.verglas_kzg_setup_describe(s.in(c), &info) })
	return int(info.monomial), int(info.lagrange), err
}

// Points copies one of its lists.
func (s *KZGSetup[F]) Points(ctx *Context, points Array, list KZGList) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_kzg_setup_points(c.context(ctx), s.in(c), C.uint32_t(list), c.array("the points", points))
	})
}

// Commit writes one commitment for each polynomial.
func (s *KZGSetup[F]) Commit(ctx *Context, commitments, polynomials Array, form Form) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_kzg_commit(c.context(ctx), s.in(c), c.array("the polynomials", polynomials), C.uint32_t(form),
			c.array("the commitments", commitments))
	})
}

// Open opens each polynomial at its point, which may lie in the domain. One polynomial, or a point in [Repeat], stands
// at every index.
func (s *KZGSetup[F]) Open(ctx *Context, values, proofs, polynomials Array, form Form, points Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_kzg_open(c.context(ctx), s.in(c), c.array("the polynomials", polynomials), C.uint32_t(form),
			c.array("the points", points), c.array("the values", values), c.array("the proofs", proofs))
	})
}

// Evaluate writes the values of Open, with no proofs.
func (s *KZGSetup[F]) Evaluate(ctx *Context, values, polynomials Array, form Form, points Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_kzg_evaluate(c.context(ctx), s.in(c), c.array("the polynomials", polynomials), C.uint32_t(form),
			c.array("the points", points), c.array("the values", values))
	})
}

// OpenFolded writes one proof for all the polynomials at a point. Draw the challenge after their commitments and values
// are fixed.
func (s *KZGSetup[F]) OpenFolded(ctx *Context, proof, polynomials Array, form Form, point, challenge F) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_kzg_open_folded(c.context(ctx), s.in(c), c.array("the polynomials", polynomials), C.uint32_t(form),
			element(c, &point), element(c, &challenge), c.array("the proof", proof))
	})
}

// A KZGVerifier checks openings. A point outside G1, or an element that is not below the modulus, is an error.
type KZGVerifier[F, G1 any] object

// NewKZGVerifier takes a setup's lists [KZGG1] and [KZGG2].
func NewKZGVerifier[F, G1, G2 any](g1 G1, g2 [2]G2) (*KZGVerifier[F, G1], error) {
	verifier, err := create(0, func(c *call, id *C.verglas_handle) C.verglas_status {
		if typeIn[G1](c).info.scalar != typeIn[F](c).id {
			c.refuse("%v does not have %v for its scalars", typeIn[G1](c).goType, typeIn[F](c).goType)
		}
		return C.verglas_kzg_verifier_create(c.array("the point in G1", &g1), c.array("the points in G2", g2[:]), id)
	})
	return (*KZGVerifier[F, G1])(verifier), err
}

// Close releases the verifier.
func (v *KZGVerifier[F, G1]) Close() error { return (*object)(v).close() }

// Verify reports whether every opening holds, for two pairings in all.
func (v *KZGVerifier[F, G1]) Verify(ctx *Context, commitments, points, values, proofs Array) (bool, error) {
	return verdict(func(c *call, holds *C.uint32_t) C.verglas_status {
		return C.verglas_kzg_verify(c.context(ctx), c.object("the verifier", (*object)(v)), c.array("the commitments", commitments),
			c.array("the points", points), c.array("the values", values), c.array("the proofs", proofs), holds)
	})
}

// VerifyFolded checks a proof of [KZGSetup.OpenFolded].
func (v *KZGVerifier[F, G1]) VerifyFolded(ctx *Context, commitments Array, point F, values Array, challenge F, proof G1) (bool, error) {
	return verdict(func(c *call, holds *C.uint32_t) C.verglas_status {
		return C.verglas_kzg_verify_folded(c.context(ctx), c.object("the verifier", (*object)(v)),
			c.array("the commitments", commitments), element(c, &point), c.array("the values", values),
			element(c, &challenge), element(c, &proof), holds)
	})
}
