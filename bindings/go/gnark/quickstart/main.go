package main

import (
	"fmt"
	"log"

	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"verglas.invalid/verglas"
)

func main() {
	ctx, err := verglas.NewContext("", nil) // A card if there is one.
	if err != nil {
		log.Fatal(err)
	}
	defer ctx.Close()

	domain, err := verglas.NewDomain[fr.Element](ctx, 2, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer domain.Close()
	scalars := []fr.Element{fr.NewElement(5), fr.NewElement(3)}
	if err := domain.NTT(ctx, scalars, scalars, nil); err != nil {
		log.Fatal(err)
	}

	_, _, g, _ := bn254.Generators()
	var sum bn254.G1Affine
	if err := verglas.MSM(ctx, &sum, scalars, []bn254.G1Affine{g, g}, nil); err != nil {
		log.Fatal(err)
	}
	fmt.Println(fr.Vector(scalars), sum.IsInSubGroup()) // [8,2] true
}
