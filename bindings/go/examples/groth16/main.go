// Groth16 prints a BN254 proof and its public inputs, as snarkjs would write them.
//
// Usage: groth16 circuit.zkey witness.wtns
package main

import (
	"encoding/json"
	"log"
	"os"

	vg "verglas.invalid/verglas"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: groth16 circuit.zkey witness.wtns")
	}
	ctx := must(vg.NewContext("", nil))
	prover := must(vg.LoadGroth16Prover[vg.BN254Fr, vg.Affine[vg.BN254G1], vg.Affine[vg.BN254G2]](ctx, os.Args[1], nil))
	proof, inputs, err := prover.Prove(ctx, must(prover.ReadWitness(must(os.ReadFile(os.Args[2])))))
	for _, result := range must([]any{proof, inputs}, err) {
		must(os.Stdout.Write(append(must(json.MarshalIndent(result, "", " ")), '\n')))
	}
}
