package verglas

// #include "bridge.h"
import "C"

import (
	"math/big"
	"reflect"
	"strings"
	"unsafe"
)

// gnark-crypto's types are recognised by name, so that this module does not depend on it. Before one is first
// used, its size, its modulus and its stored form are checked against the library's.
const gnarkModule = "github.com/consensys/gnark-crypto/"

var gnarkFields = map[string]string{
	"ecc/bls12-377/fp.Element":       "bw6-761",
	"ecc/bls12-377/fr.Element":       "bls12-377",
	"ecc/bls12-381/fr.Element":       "bls12-381",
	"ecc/bn254/fp.Element":           "grumpkin",
	"ecc/bn254/fr.Element":           "bn254",
	"ecc/bw6-761/fr.Element":         "bw6-761",
	"ecc/grumpkin/fp.Element":        "bn254",
	"ecc/grumpkin/fr.Element":        "grumpkin",
	"ecc/stark-curve/fp.Element":     "stark252",
	"field/babybear.Element":         "babybear",
	"field/babybear/extensions.E4":   "babybear-ext4",
	"field/goldilocks.Element":       "goldilocks",
	"field/goldilocks/extensions.E2": "goldilocks-ext2",
	"field/koalabear.Element":        "koalabear",
	"field/koalabear/extensions.E4":  "koalabear-ext4",
}

var gnarkPoints = map[string]string{
	"G1Affine": "-g1",
	"G1Jac":    "-g1/jacobian",
	"G2Affine": "-g2",
	"G2Jac":    "-g2/jacobian",
}

// gnarkName is the library's name for a type of gnark-crypto's, or empty.
func gnarkName(goType reflect.Type) string {
	path, ok := strings.CutPrefix(goType.PkgPath(), gnarkModule)
	if !ok {
		return ""
	}
	if group, ok := gnarkPoints[goType.Name()]; ok {
		return strings.TrimPrefix(path, "ecc/") + group
	}
	return gnarkFields[path+"."+goType.Name()]
}

func bindGnark(goType reflect.Type, name string) (*elementType, error) {
	t, err := bind(goType, name)
	if err != nil {
		return nil, err
	}
	switch {
	case t.info.montgomery == 0:
		t.form = scaled
	case t.info.kind == C.VERGLAS_KIND_FIELD && t.info.degree == 4:
		t.form = tower
	}
	// The stored form of -1 depends on both the modulus and the factor.
	minusOne := gnarkMinusOne(goType)
	if minusOne == nil || new(big.Int).Add(minusOne, t.factor(t.form)).Cmp(t.modulus) != 0 {
		return nil, invalid("this version of gnark-crypto does not store %v as Verglas expects of %s", goType, name)
	}
	return t, nil
}

// gnarkMinusOne is how the prime field inside a type stores -1, or nil if it does not say.
func gnarkMinusOne(goType reflect.Type) *big.Int {
	for goType.Kind() == reflect.Struct {
		goType = goType.Field(0).Type
	}
	x := reflect.New(goType)
	set := x.MethodByName("SetInt64")
	if !set.IsValid() || set.Type().NumIn() != 1 || set.Type().In(0) != reflect.TypeFor[int64]() {
		return nil
	}
	set.Call([]reflect.Value{reflect.ValueOf(int64(-1))})
	return littleEndian(unsafe.Slice((*byte)(x.UnsafePointer()), goType.Size()))
}
