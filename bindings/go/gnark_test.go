package verglas

import (
	"errors"
	"reflect"
	"testing"
)

const babyBearModulus = 1<<31 - 1<<27 + 1

type (
	montgomery [1]uint32
	canonical  [1]uint32
	silent     [1]uint32
)

func (x *montgomery) SetInt64(v int64) { x[0] = uint32((v + babyBearModulus) << 32 % babyBearModulus) }
func (x *canonical) SetInt64(v int64)  { x[0] = uint32((v + babyBearModulus) % babyBearModulus) }

// These stand for a release of gnark-crypto that has changed a type.
func TestStoredFormsAreChecked(t *testing.T) {
	for _, c := range []struct {
		value any
		name  string
		want  error
	}{
		{montgomery{}, "babybear", nil},
		{montgomery{}, "koalabear", ErrInvalidArgument},
		{montgomery{}, "goldilocks", ErrInvalidArgument},
		{canonical{}, "babybear", ErrInvalidArgument},
		{silent{}, "babybear", ErrInvalidArgument},
	} {
		if _, err := bindGnark(reflect.TypeOf(c.value), c.name); !errors.Is(err, c.want) {
			t.Errorf("%T as %s: got %v, want %v", c.value, c.name, err, c.want)
		}
	}
}
