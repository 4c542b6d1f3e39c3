// Blob commits to a blob, proves it and verifies it.
//
// Usage: blob trusted_setup.txt
package main

import (
	"fmt"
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
	if len(os.Args) != 2 {
		log.Fatal("usage: blob trusted_setup.txt")
	}
	ctx := must(vg.NewContext("", nil))
	setup := must(vg.LoadTrustedSetup(ctx, os.Args[1], &vg.TrustedSetupOptions{SkipCellProofs: true}))
	blob := make([]byte, vg.BytesPerBlob)
	copy(blob[1:], "hello") // Each 32 bytes must be below the modulus.
	commitment := must(setup.BlobToKZGCommitment(ctx, blob))
	proof := must(setup.ComputeBlobKZGProof(ctx, blob, commitment))
	fmt.Printf("%#x %v\n", commitment, must(setup.VerifyBlobKZGProofBatch(ctx, blob, commitment, proof)))
}
