package verglas

// #include "bridge.h"
import "C"

import (
	"math/big"
	"reflect"
	"slices"
	"sync"
	"unsafe"
)

// An Element is a type that lies in memory exactly as one of the library's does. Implement it to pass your own
// types without a copy. They must have the right size and alignment, and hold no pointers.
//
// gnark-crypto's types, byte, int and uint64 are known without it.
type Element interface {
	// VerglasType names the library's type, such as "bn254", "babybear-ext4" or "bn254-g1/jacobian".
	VerglasType() string
}

// A form is how a Go type differs from the library's type of the same size.
type form int

const (
	native form = iota
	// scaled numbers are in Montgomery form, where the library's are not.
	scaled
	// A tower holds a quartic extension's coefficients in the order 0, 2, 1, 3.
	tower
)

// An elementType ties a Go type to one of the library's.
type elementType struct {
	goType  reflect.Type
	name    string
	id      C.verglas_type
	info    C.verglas_type_info
	form    form
	modulus *big.Int // Nil for bytes and indices.
}

var elementTypes sync.Map // From reflect.Type to *elementType.

func typeOf[T any]() (*elementType, error) { return typeFor(reflect.TypeFor[T]()) }

func typeFor(goType reflect.Type) (*elementType, error) {
	if known, ok := elementTypes.Load(goType); ok {
		return known.(*elementType), nil
	}
	t, err := identify(goType)
	if err != nil {
		return nil, err
	}
	known, _ := elementTypes.LoadOrStore(goType, t)
	return known.(*elementType), nil
}

func identify(goType reflect.Type) (*elementType, error) {
	if !holdsOnlyIntegers(goType) {
		return nil, invalid("%v is not an element: it holds more than integers", goType)
	}
	if element, ok := reflect.New(goType).Interface().(Element); ok {
		return bind(goType, element.VerglasType())
	}
	switch goType {
	case reflect.TypeFor[byte](), reflect.TypeFor[Flaw]():
		return bind(goType, "u8")
	case reflect.TypeFor[int](), reflect.TypeFor[uint64]():
		return bind(goType, "u64")
	}
	if name := gnarkName(goType); name != "" {
		return bindGnark(goType, name)
	}
	return nil, invalid("%v, of the package %q, is not an element that Verglas knows: see Element", goType, goType.PkgPath())
}

func holdsOnlyIntegers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return holdsOnlyIntegers(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if !holdsOnlyIntegers(t.Field(i).Type) {
				return false
			}
		}
		return true
	}
	return reflect.Int <= t.Kind() && t.Kind() <= reflect.Uint64
}

func bind(goType reflect.Type, name string) (*elementType, error) {
	var id C.verglas_type
	if err := do(func(c *call) C.verglas_status { return C.verglas_type_named(c.text("the type", name), &id) }); err != nil {
		return nil, err
	}
	t, err := describe(id)
	if err != nil {
		return nil, err
	}
	if goType.Size() != uintptr(t.info.bytes) || goType.Align() < int(t.info.alignment) {
		return nil, invalid("%v has %d bytes aligned to %d, but %s has %d aligned to %d",
			goType, goType.Size(), goType.Align(), name, t.info.bytes, t.info.alignment)
	}
	t.goType = goType
	return t, nil
}

func describe(id C.verglas_type) (*elementType, error) {
	info := C.verglas_type_info{size: C.sizeof_verglas_type_info}
	if err := errorOf(C.verglas_type_describe(id, &info)); err != nil {
		return nil, err
	}
	t := &elementType{name: C.GoString(info.name), id: id, info: info}
	if info.modulus != nil {
		t.modulus = littleEndian(unsafe.Slice((*byte)(info.modulus), info.word_bytes))
	}
	return t, nil
}

// TypeNames lists the types of the installed library, which may have been built for some fields only.
func TypeNames() []string {
	var names []string
	for id := C.verglas_type(1); ; id++ {
		t, err := describe(id)
		if err != nil {
			return names
		}
		names = append(names, t.name)
	}
}

func littleEndian(bytes []byte) *big.Int {
	reversed := slices.Clone(bytes)
	slices.Reverse(reversed)
	return new(big.Int).SetBytes(reversed)
}

// factor is what a number is multiplied by when it is stored in a form.
func (t *elementType) factor(f form) *big.Int {
	if t.info.montgomery == 0 && f != scaled {
		return big.NewInt(1)
	}
	r := new(big.Int).Lsh(big.NewInt(1), 8*uint(t.info.word_bytes))
	return r.Mod(r, t.modulus)
}

// words cuts an element into its numbers, in the library's order.
func (t *elementType) words(stored []byte, f form) [][]byte {
	words := slices.Collect(slices.Chunk(stored, int(t.info.word_bytes)))
	if f == tower {
		words[1], words[2] = words[2], words[1]
	}
	return words
}

func (t *elementType) decode(stored []byte, f form) []*big.Int {
	var numbers []*big.Int
	inverse := new(big.Int).ModInverse(t.factor(f), t.modulus)
	for _, word := range t.words(stored, f) {
		number := littleEndian(word)
		if t.info.plain == 0 {
			number.Mul(number, inverse).Mod(number, t.modulus)
		}
		numbers = append(numbers, number)
	}
	return numbers
}

// encode takes a number for each word. Plain ones must fit.
func (t *elementType) encode(stored []byte, f form, numbers []*big.Int) {
	for i, word := range t.words(stored, f) {
		number := new(big.Int).Mul(numbers[i], t.factor(f))
		if t.info.plain == 0 {
			number.Mod(number, t.modulus)
		}
		slices.Reverse(number.FillBytes(word))
	}
}

// reform changes the form of one element, in place.
func (t *elementType) reform(stored []byte, from, to form) {
	if from != to {
		t.encode(stored, to, t.decode(stored, from))
	}
}
