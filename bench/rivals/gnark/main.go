// Command gnark-runner times gnark-crypto. ../README.md gives its arguments and output.
package main

import (
	"log"
	"os"

	"github.com/consensys/gnark-crypto/ecc"
	bls "github.com/consensys/gnark-crypto/ecc/bls12-381"
	blsfr "github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	blsfft "github.com/consensys/gnark-crypto/ecc/bls12-381/fr/fft"
	bn "github.com/consensys/gnark-crypto/ecc/bn254"
	bnfr "github.com/consensys/gnark-crypto/ecc/bn254/fr"
	bnfft "github.com/consensys/gnark-crypto/ecc/bn254/fr/fft"
	"github.com/consensys/gnark-crypto/utils"
)

var works = map[string]map[string]func(job){
	"bn254": {
		"g1":      msm((*bn.G1Affine).MultiExp),
		"g2":      msm((*bn.G2Affine).MultiExp),
		"ntt":     ntt(bnTransform),
		"natural": ntt(bnTransform),
	},
	"bls12-381": {
		"g1":      msm((*bls.G1Affine).MultiExp),
		"g2":      msm((*bls.G2Affine).MultiExp),
		"ntt":     ntt(blsTransform),
		"natural": ntt(blsTransform),
	},
}

func bnTransform(size uint64) func([]bnfr.Element) {
	domain := bnfft.NewDomain(size)
	return func(values []bnfr.Element) { domain.FFT(values, bnfft.DIF) }
}

func blsTransform(size uint64) func([]blsfr.Element) {
	domain := blsfft.NewDomain(size)
	return func(values []blsfr.Element) { domain.FFT(values, blsfft.DIF) }
}

func msm[Point, Scalar any](
	multiExp func(*Point, []Point, []Scalar, ecc.MultiExpConfig) (*Point, error),
) func(job) {
	return func(j job) {
		points, scalars := read[Point](j, j.work), read[Scalar](j, "scalars")
		var sum Point
		measure(func() {
			_, err := multiExp(&sum, points, scalars, ecc.MultiExpConfig{})
			check(err)
		})
		write(j, []Point{sum})
	}
}

// ntt takes a function that prepares the transform from natural to bit-reversed order.
func ntt[Scalar any](prepare func(size uint64) func([]Scalar)) func(job) {
	return func(j job) {
		toBitReversed := prepare(j.size)
		transform := func(values []Scalar) {
			toBitReversed(values)
			if j.work == "natural" {
				utils.BitReverse(values)
			}
		}
		values, scratch := read[Scalar](j, "scalars"), read[Scalar](j, "scalars")
		measure(func() { transform(scratch) })
		transform(values)
		write(j, values)
	}
}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 5 {
		log.Fatal("usage: gnark-runner CURVE INPUTS OUTPUTS JOB...")
	}
	curve, inputs, outputs := os.Args[1], os.Args[2], os.Args[3]
	for _, name := range os.Args[4:] {
		j := newJob(name, inputs, outputs)
		run, found := works[curve][j.work]
		if !found {
			log.Fatalf("cannot run %s on %s", j.work, curve)
		}
		run(j)
	}
}
