package verglas

// #include "bridge.h"
import "C"

import (
	"slices"
	"unsafe"
)

// A Groth16Proof is snarkjs's pi_a, pi_b and pi_c, as affine points. It marshals to and from a proof.json.
type Groth16Proof[G1, G2 any] struct {
	A G1
	B G2
	C G1
}

// A Groth16Key is a verification key. It unmarshals from a verification_key.json.
type Groth16Key[G1, G2 any] struct {
	Alpha              G1
	Beta, Gamma, Delta G2
	IC                 []G1 // One for the constant 1, and one for each public input.
}

// PublicInputs marshal to and from a public.json.
type PublicInputs[F any] []F

// Groth16Options are the options of a [Groth16Prover].
type Groth16Options struct {
	MaxBytes         uint64 // As in [BasesOptions]. 1 suits a few proofs.
	SkipValidation   bool   // Trusts that the key's points lie in their groups.
	SkipVerification bool   // Returns each proof unverified. Otherwise a bad one is [ErrUnsatisfied].
}

// A Groth16Prover holds a proving key on a device. F, G1 and G2 are its curve's scalars and affine points.
type Groth16Prover[F, G1, G2 any] struct {
	key              *object
	inputs           int
	skipVerification bool
}

// LoadGroth16Prover maps one of snarkjs's .zkey files, and waits until the key is ready.
func LoadGroth16Prover[F, G1, G2 any](ctx *Context, path string, options *Groth16Options) (*Groth16Prover[F, G1, G2], error) {
	options = orDefaults(options)
	key, err := create(0, func(c *call, id *C.verglas_handle) C.verglas_status {
		chosen := C.verglas_groth16_options{
			size: C.sizeof_verglas_groth16_options, skip_validation: flag(options.SkipValidation),
			has_max_bytes: C.uint64_t(flag(options.MaxBytes != 0)), max_bytes: C.uint64_t(options.MaxBytes),
		}
		return C.verglas_groth16_prover_load(c.context(ctx), c.text("the path", path), typeIn[F](c).id, &chosen, id)
	})
	if err != nil {
		return nil, err
	}
	info := C.verglas_groth16_info{size: C.sizeof_verglas_groth16_info}
	err = do(func(c *call) C.verglas_status {
		return C.verglas_groth16_prover_describe(c.object("the prover", key), &info)
	})
	key.size = int(info.signals)
	return &Groth16Prover[F, G1, G2]{key, int(info.public_inputs), options.SkipVerification}, err
}

// Signals is the length of a witness, which starts with the constant 1.
func (p *Groth16Prover[F, G1, G2]) Signals() int { return orDefaults(p).key.get().size }

// Close releases the key.
func (p *Groth16Prover[F, G1, G2]) Close() error { return orDefaults(p).key.close() }

// ReadWitness takes the contents of a .wtns file for this circuit. The result holds plain integers.
func (p *Groth16Prover[F, G1, G2]) ReadWitness(wtns []byte) (View, error) {
	var witness View
	err := do(func(c *call) C.verglas_status {
		plain, err := bind(typeIn[F](c).goType, typeIn[F](c).name+"/plain")
		c.check(err)
		values := make([]F, p.Signals())
		witness = View{element: plain, array: C.array{
			data: (*C.uint8_t)(unsafe.Pointer(unsafe.SliceData(values))), length: C.uint64_t(len(values)), stride: 1,
		}}
		return C.verglas_groth16_witness_read(c.array("the file", wtns), c.array("the witness", witness))
	})
	if err != nil {
		return View{err: err}, err
	}
	return witness, nil
}

// Prove returns a proof, blinded by the operating system's generator, and its public inputs.
func (p *Groth16Prover[F, G1, G2]) Prove(ctx *Context, witness Array) (*Groth16Proof[G1, G2], PublicInputs[F], error) {
	p = orDefaults(p)
	g1, g2, inputs := make([]G1, 2), make([]G2, 1), make([]F, p.inputs)
	err := do(func(c *call) C.verglas_status {
		chosen := C.verglas_groth16_prove_options{size: C.sizeof_verglas_groth16_prove_options, skip_verification: flag(p.skipVerification)}
		return C.verglas_groth16_prove(c.context(ctx), c.object("the prover", p.key), c.array("the witness", witness), &chosen,
			c.array("the proof", g1), c.array("the proof", g2), c.array("the public inputs", inputs))
	})
	if err != nil {
		return nil, nil, err
	}
	return &Groth16Proof[G1, G2]{g1[0], g2[0], g1[1]}, inputs, nil
}

// VerificationKey returns what a [Groth16Verifier] needs.
func (p *Groth16Prover[F, G1, G2]) VerificationKey() (*Groth16Key[G1, G2], error) {
	p = orDefaults(p)
	g1, g2 := make([]G1, p.inputs+2), make([]G2, 3)
	if err := do(func(c *call) C.verglas_status {
		return C.verglas_groth16_verification_key(c.object("the prover", p.key), c.array("the key", g1), c.array("the key", g2))
	}); err != nil {
		return nil, err
	}
	return &Groth16Key[G1, G2]{g1[0], g2[0], g2[1], g2[2], g1[1:]}, nil
}

// A Groth16Verifier checks proofs on the calling goroutine.
type Groth16Verifier[G1, G2 any] object

// NewGroth16Verifier fails if a point of the key is outside its group.
func NewGroth16Verifier[G1, G2 any](key *Groth16Key[G1, G2]) (*Groth16Verifier[G1, G2], error) {
	key = orDefaults(key)
	verifier, err := create(0, func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_groth16_verifier_create(c.array("the key in G1", slices.Concat([]G1{key.Alpha}, key.IC)),
			c.array("the key in G2", []G2{key.Beta, key.Gamma, key.Delta}), id)
	})
	return (*Groth16Verifier[G1, G2])(verifier), err
}

// Close releases the verifier.
func (v *Groth16Verifier[G1, G2]) Close() error { return (*object)(v).close() }

// Verify fails for the wrong number of inputs, one that is not below the modulus, or a point outside its group.
func (v *Groth16Verifier[G1, G2]) Verify(publicInputs Array, proof *Groth16Proof[G1, G2]) (bool, error) {
	proof = orDefaults(proof)
	return verdict(func(c *call, holds *C.uint32_t) C.verglas_status {
		return C.verglas_groth16_verify(c.object("the verifier", (*object)(v)), c.array("the public inputs", publicInputs),
			c.array("the proof", []G1{proof.A, proof.C}), c.array("the proof", []G2{proof.B}), holds)
	})
}
