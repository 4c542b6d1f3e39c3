// The comparisons with gnark-crypto are a module apart, so that Verglas's own depends on nothing.
module verglas.invalid/verglas/gnark

go 1.26.8

require (
	github.com/consensys/gnark-crypto v0.22.0
	verglas.invalid/verglas v0.0.0
)

require (
	github.com/bits-and-blooms/bitset v1.25.0 // indirect
	golang.org/x/crypto v0.57.0 // indirect
	golang.org/x/sys v0.48.0 // indirect
)

replace verglas.invalid/verglas => ../
