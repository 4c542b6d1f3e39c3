package verglas_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	vg "verglas.invalid/verglas"
	. "verglas.invalid/verglas/internal/check"
)

// vector skips the test if the vectors are absent, or fails it if VERGLAS_REQUIRE_VECTORS=1.
func vector(t *testing.T, name string) string {
	path := filepath.Join(cmp.Or(os.Getenv("VERGLAS_VECTORS"), "../../../shared/vectors"), name)
	if _, err := os.Stat(path); err != nil && os.Getenv("VERGLAS_REQUIRE_VECTORS") != "1" {
		t.Skip(err)
	}
	return path
}

func TestKZG(t *testing.T) {
	type (
		F  = vg.BN254Fr
		G1 = vg.Affine[vg.BN254G1]
		G2 = vg.Affine[vg.BN254G2]
	)
	OnBackends(t, func(t *testing.T, ctx *vg.Context) {
		setup := Must(vg.LoadPtau[F](ctx, vector(t, "groth16/ptau/bn128_08.ptau"), 8, nil))
		powers := Filled(8, func(out []G1) error { return setup.Points(ctx, out, vg.KZGMonomial) })
		g2 := Filled(2, func(out []G2) error { return setup.Points(ctx, out, vg.KZGG2) })
		Equal(t, "a pairing of generators", Must(vg.PairingCheck(powers[:1], g2[:1])), false)
		Equal(t, "a pairing with infinity", Must(vg.PairingCheck([]G1{{}}, g2[:1])), true)
		lagrange := Must(vg.NewKZGSetup(ctx, powers, nil, g2, &vg.KZGOptions[F]{Keep: vg.KeepLagrange}))
		monomialCount, lagrangeCount, err := lagrange.Lengths()
		Equal(t, "the lengths", []any{monomialCount, lagrangeCount, err}, []any{0, 8, nil})

		f, zs := vg.Rows(Random[F](ctx, 16, 1), 2), Random[F](ctx, 2, 2)
		commitments := Filled(2, func(out []G1) error { return setup.Commit(ctx, out, f, vg.Evaluations) })
		values, proofs := make([]F, 2), make([]G1, 2)
		OK(lagrange.Open(ctx, values, proofs, f, vg.Evaluations, zs))
		verifier := Must(vg.NewKZGVerifier[F](powers[0], [2]G2(g2)))
		Equal(t, "true openings", Must(verifier.Verify(ctx, commitments, zs, values, proofs)), true)
		Equal(t, "false openings", Must(verifier.Verify(ctx, commitments, zs, zs, proofs)), false)
		OK(setup.Evaluate(ctx, values, f, vg.Evaluations, vg.Repeat(&zs[0])))
		OK(setup.OpenFolded(ctx, &proofs[0], f, vg.Evaluations, zs[0], zs[1]))
		Equal(t, "a folded opening", Must(verifier.VerifyFolded(ctx, commitments, zs[0], values, zs[1], proofs[0])), true)
		_, err = vg.NewKZGSetup[vg.BW6761Fr](ctx, powers, nil, g2, nil)
		Refused(t, err, "for its scalars")
	})
}

func TestBlobs(t *testing.T) {
	OnBackends(t, func(t *testing.T, ctx *vg.Context) {
		setup := Must(vg.LoadTrustedSetup(ctx, vector(t, "kzg/trusted_setup.txt"), &vg.TrustedSetupOptions{MaxBytes: 1}))
		blob := make([]byte, vg.BytesPerBlob)
		for i := range blob {
			blob[i] = byte(i * i % 113)
		}
		commitment := Must(setup.BlobToKZGCommitment(ctx, blob))
		proof := Must(setup.ComputeBlobKZGProof(ctx, blob, commitment))
		Equal(t, "the blob's proof", Must(setup.VerifyBlobKZGProofBatch(ctx, blob, commitment, proof)), true)
		opening, y, err := setup.ComputeKZGProof(ctx, blob, blob[:32])
		Equal(t, "an opening", Must(setup.VerifyKZGProof(commitment, blob[:32], Must(y, err), opening)), true)
		Equal(t, "another proof", Must(setup.VerifyKZGProof(commitment, blob[:32], y, proof)), false)

		cells, proofs, err := setup.ComputeCellsAndKZGProofs(ctx, blob)
		Equal(t, "the cells", Must(cells, err), Must(setup.ComputeCells(ctx, blob)))
		Equal(t, "a cell's proof", Must(setup.VerifyCellKZGProofBatch(ctx, commitment, []uint64{1}, cells[2048:4096], proofs[48:96])), true)
		var indices []uint64
		for i := uint64(64); i < vg.CellsPerBlob; i++ {
			indices = append(indices, i)
		}
		recovered, recoveredProofs, err := setup.RecoverCellsAndKZGProofs(ctx, indices, cells[vg.BytesPerBlob:])
		Equal(t, "recovery", []any{recovered, recoveredProofs, err}, []any{cells, proofs, nil})
		_, err = setup.BlobToKZGCommitment(ctx, blob[1:])
		Refused(t, err, "131072 bytes each")
		_, err = vg.ParseTrustedSetup(ctx, []byte("4096 65"), nil)
		Refused(t, err, "truncated")
	})
}

func TestGroth16(t *testing.T) {
	OnBackends(t, func(t *testing.T, ctx *vg.Context) {
		checkGroth16[vg.BN254Fr, vg.Affine[vg.BN254G1], vg.Affine[vg.BN254G2]](t, ctx, "bn128_poseidon")
		checkGroth16[vg.BLS12381Fr, vg.Affine[vg.BLS12381G1], vg.Affine[vg.BLS12381G2]](t, ctx, "bls12381_multiplier")
	})
}

func parsed[T any](data []byte) (value T) {
	OK(json.Unmarshal(data, &value))
	return value
}

func checkGroth16[F, G1, G2 any](t *testing.T, ctx *vg.Context, circuit string) {
	folder := vector(t, "groth16/"+circuit)
	file := func(name string) []byte { return Must(os.ReadFile(filepath.Join(folder, name))) }
	prover := Must(vg.LoadGroth16Prover[F, G1, G2](ctx, filepath.Join(folder, "circuit.zkey"), nil))
	key := parsed[*vg.Groth16Key[G1, G2]](file("verification_key.json"))
	Equal(t, "the key", Must(prover.VerificationKey()), key)

	ours, inputs, err := prover.Prove(ctx, Must(prover.ReadWitness(file("witness.wtns"))))
	Equal(t, "the inputs", Must(inputs, err), parsed[vg.PublicInputs[F]](file("public.json")))
	theirs, verifier := parsed[*vg.Groth16Proof[G1, G2]](file("proof.json")), Must(vg.NewGroth16Verifier(key))
	Equal(t, "public.json", parsed[any](Must(json.Marshal(inputs))), parsed[any](file("public.json")))
	Equal(t, "proof.json", parsed[any](Must(json.Marshal(theirs))), parsed[any](file("proof.json")))
	Equal(t, "both proofs", Must(verifier.Verify(inputs, ours)) && Must(verifier.Verify(inputs, theirs)), true)
	ours.A = theirs.A
	Equal(t, "a mixed proof", Must(verifier.Verify(inputs, ours)), false)
	Refused(t, json.Unmarshal([]byte(`["`+strings.Repeat("9", 78)+`"]`), &inputs), "below the modulus")
	Refused(t, json.Unmarshal([]byte(`{"curve": "pallas"}`), ours), `the curve is "pallas"`)

	witness := Random[F](ctx, prover.Signals(), 1)
	witness[0] = Must(vg.RootOfUnity[F](1, vg.StandardRoots))
	_, _, err = prover.Prove(ctx, witness)
	Equal(t, "a random witness", errors.Is(err, vg.ErrUnsatisfied), true)
}
