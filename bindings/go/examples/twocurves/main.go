// Twocurves runs an MSM on Pallas and on Vesta, with no module but Verglas's.
package main

import (
	"errors"
	"fmt"
	"log"

	"verglas.invalid/verglas"
)

// checkSum checks that 2 G + 3 G is 5 G.
func checkSum[G verglas.Group, F interface {
	~[4]uint64
	verglas.Element
}](ctx *verglas.Context) error {
	generator, err := verglas.Generator[verglas.Affine[G]]()
	if err != nil {
		return err
	}
	points := []verglas.Affine[G]{generator, generator}
	scalars := []verglas.Plain[F]{{Numbers: F{2}}, {Numbers: F{3}}}
	var sum, product verglas.Affine[G]
	if err := verglas.MSM(ctx, &sum, scalars, points, nil); err != nil {
		return err
	}
	if err := verglas.MultiplyPoints(ctx, &product, &verglas.Plain[F]{Numbers: F{5}}, &generator); err != nil {
		return err
	}
	if sum != product || sum == (verglas.Affine[G]{}) {
		return errors.New("2 G + 3 G is not 5 G")
	}
	fmt.Println("2 G + 3 G equals 5 G in", sum.VerglasType())
	return nil
}

func run() error {
	ctx, err := verglas.NewContext("", nil)
	if err != nil {
		return err
	}
	defer ctx.Close()
	return errors.Join(checkSum[verglas.PallasG1, verglas.PallasFr](ctx), checkSum[verglas.VestaG1, verglas.VestaFr](ctx))
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}
