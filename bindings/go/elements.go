package verglas

import (
	"math/big"
	"unsafe"
)

// A Group is one of this package's groups, such as [PallasG1].
type Group interface {
	comparable
	group() string
}

// An Affine point is (X, Y). The zero value of every kind of point is infinity.
type Affine[G Group] struct{ X, Y G }

// A Jacobian point is (X / Z², Y / Z³).
type Jacobian[G Group] struct{ X, Y, Z G }

// An XYZZ point is (X / ZZ, Y / ZZZ).
type XYZZ[G Group] struct{ X, Y, ZZ, ZZZ G }

// A Homogeneous point is (X / Z, Y / Z).
type Homogeneous[G Group] struct{ X, Y, Z G }

// Plain holds the numbers of a T as little-endian integers of any value, never in Montgomery form. [Convert] goes
// both ways, and scalars may be plain wherever they multiply points.
type Plain[T Element] struct{ Numbers T }

func (p Affine[G]) VerglasType() string      { return p.X.group() }
func (p Jacobian[G]) VerglasType() string    { return p.X.group() + "/jacobian" }
func (p XYZZ[G]) VerglasType() string        { return p.X.group() + "/xyzz" }
func (p Homogeneous[G]) VerglasType() string { return p.X.group() + "/homogeneous" }
func (p Plain[T]) VerglasType() string       { return p.Numbers.VerglasType() + "/plain" }

// modularType is that of a field's elements or of points.
func modularType[T any]() (*elementType, error) {
	t, err := typeOf[T]()
	if err == nil && t.modulus == nil {
		return nil, invalid("%v is neither a field's element nor a point", t.goType)
	}
	return t, err
}

// Modulus returns the characteristic of the field T, or of the coordinates of the point T.
func Modulus[T any]() (*big.Int, error) {
	t, err := modularType[T]()
	if err != nil {
		return nil, err
	}
	return new(big.Int).Set(t.modulus), nil
}

// Generator returns the generator of the group of the affine point T, or of the prime field T's nonzero elements.
func Generator[T any]() (T, error) {
	var x T
	t, err := typeOf[T]()
	if err != nil {
		return x, err
	}
	if t.info.generator == nil {
		return x, invalid("%s is neither a prime field nor an affine point, so it has no generator", t.name)
	}
	copy(bytesOf(&x), unsafe.Slice((*byte)(t.info.generator), t.info.bytes))
	t.reform(bytesOf(&x), native, t.form)
	return x, nil
}

// FromIntegers makes an element from its value, its coefficients or its coordinates. They are reduced, unless T is
// [Plain], when they must fit. It does not check that a point is on its curve.
func FromIntegers[T any](numbers ...*big.Int) (T, error) {
	var x T
	t, err := modularType[T]()
	if err != nil {
		return x, err
	}
	if wanted := int(t.info.bytes / t.info.word_bytes); len(numbers) != wanted {
		return x, invalid("%s is made of %d integers, not %d", t.name, wanted, len(numbers))
	}
	for i, number := range numbers {
		if number == nil {
			return x, invalid("integer %d is nil", i)
		}
		if t.info.plain != 0 && (number.Sign() < 0 || number.BitLen() > 8*int(t.info.word_bytes)) {
			return x, invalid("integer %d does not fit %s", i, t.name)
		}
	}
	t.encode(bytesOf(&x), t.form, numbers)
	return x, nil
}

// Integers is the inverse of [FromIntegers].
func Integers[T any](x T) ([]*big.Int, error) {
	t, err := modularType[T]()
	if err != nil {
		return nil, err
	}
	return t.decode(bytesOf(&x), t.form), nil
}
