package verglas

// #include "bridge.h"
import "C"

import (
	"errors"
	"unsafe"
)

// A Polynomial over the field F is immutable, and lies on a device as coefficients or as evaluations. Work runs on
// the context that the receiver was made with.
//
// Domains and cosets lie in the prime field under F, which the functions that take them call P.
type Polynomial[F any] object

// A Coset is where evaluations are taken: at Shift root^i.
type Coset[P any] struct {
	Shift       *P // Nil for 1.
	BitReversed bool
}

func newPolynomial[F any](open func(c *call, id *C.verglas_handle) C.verglas_status) (*Polynomial[F], error) {
	p, err := create(0, open)
	return (*Polynomial[F])(p), err
}

func (p *Polynomial[F]) in(c *call) C.verglas_polynomial {
	return c.object("the polynomial", (*object)(p))
}

// arrayOf passes an array whose elements must be those of F.
func arrayOf[F any](c *call, name string, a Array) C.array {
	view := c.view(name, a)
	if nativeType[F](c, name) != view.element.id {
		c.refuse("the type of %s is %s, not %s", name, view.element.name, typeIn[F](c).name)
	}
	return c.array(name, view)
}

// FromCoefficients copies coefficients, from the constant up. A product builds a domain when it needs one.
func FromCoefficients[F any](ctx *Context, coefficients Array) (*Polynomial[F], error) {
	return newPolynomial[F](func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_polynomial_from_coefficients(c.context(ctx), 0, arrayOf[F](c, "the coefficients", coefficients), id)
	})
}

// FromCoefficientsIn is [FromCoefficients] with a domain for the polynomial's products.
func FromCoefficientsIn[F, P any](ctx *Context, domain *Domain[P], coefficients Array) (*Polynomial[F], error) {
	return newPolynomial[F](func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_polynomial_from_coefficients(c.context(ctx), domain.in(c),
			arrayOf[F](c, "the coefficients", coefficients), id)
	})
}

// FromEvaluations copies a polynomial's values, for a power-of-two length within the domain.
func FromEvaluations[F, P any](ctx *Context, domain *Domain[P], evaluations Array, at *Coset[P]) (*Polynomial[F], error) {
	at = orDefaults(at)
	return newPolynomial[F](func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_polynomial_from_evaluations(c.context(ctx), domain.in(c),
			arrayOf[F](c, "the evaluations", evaluations), element(c, at.Shift), flag(at.BitReversed), id)
	})
}

// Embed returns a polynomial over a prime field as one over its extension E.
func Embed[E, P any](p *Polynomial[P]) (*Polynomial[E], error) {
	return newPolynomial[E](func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_polynomial_embed(p.in(c), nativeType[E](c, "the extension"), id)
	})
}

// Close releases the polynomial.
func (p *Polynomial[F]) Close() error { return (*object)(p).close() }

// PolynomialInfo says how a polynomial is held.
type PolynomialInfo struct {
	Len           int // Of its elements. The degree is lower.
	AsEvaluations bool
}

// Info says how the polynomial is held.
func (p *Polynomial[F]) Info() (PolynomialInfo, error) {
	info := C.verglas_polynomial_info{size: C.sizeof_verglas_polynomial_info}
	err := do(func(c *call) C.verglas_status { return C.verglas_polynomial_describe(p.in(c), &info) })
	return PolynomialInfo{int(info.length), info.as_evaluations != 0}, err
}

// Elements returns its coefficients or evaluations where they lie, as a new read-only buffer.
func (p *Polynomial[F]) Elements() (*Buffer[F], error) {
	return adopt[F](func(c *call, array *C.array) C.verglas_status { return C.verglas_polynomial_elements(p.in(c), array) })
}

// Coefficients copies them into a new slice, from the constant up. The context is the polynomial's own.
func (p *Polynomial[F]) Coefficients(ctx *Context) ([]F, error) {
	q, err := p.ToCoefficients()
	if err != nil {
		return nil, err
	}
	defer q.Close()
	elements, err := q.Elements()
	if err != nil {
		return nil, err
	}
	defer elements.Close()
	return elements.Download(ctx)
}

// ToCoefficients returns the same polynomial, held as coefficients.
func (p *Polynomial[F]) ToCoefficients() (*Polynomial[F], error) {
	return newPolynomial[F](func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_polynomial_to_coefficients(p.in(c), id)
	})
}

// Degree is -1 for zero. It waits for the device.
func (p *Polynomial[F]) Degree() (int, error) {
	var degree C.int64_t
	err := do(func(c *call) C.verglas_status { return C.verglas_polynomial_degree(p.in(c), &degree) })
	return int(degree), err
}

// Slice has count of its coefficients, from first in steps of step. Steps of 2 give the even and odd parts.
func (p *Polynomial[F]) Slice(first, count, step int) (*Polynomial[F], error) {
	return newPolynomial[F](func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_polynomial_slice(p.in(c), c.count("the first index", first), c.count("the count", count),
			c.count("the step", step), id)
	})
}

// Add returns p + q.
func (p *Polynomial[F]) Add(q *Polynomial[F]) (*Polynomial[F], error) {
	return newPolynomial[F](func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_polynomial_add(p.in(c), q.in(c), id)
	})
}

// Subtract returns p - q.
func (p *Polynomial[F]) Subtract(q *Polynomial[F]) (*Polynomial[F], error) {
	return newPolynomial[F](func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_polynomial_subtract(p.in(c), q.in(c), id)
	})
}

// Multiply returns p q.
func (p *Polynomial[F]) Multiply(q *Polynomial[F]) (*Polynomial[F], error) {
	return newPolynomial[F](func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_polynomial_multiply(p.in(c), q.in(c), id)
	})
}

// AddElement returns p + x.
func (p *Polynomial[F]) AddElement(x F) (*Polynomial[F], error) {
	return newPolynomial[F](func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_polynomial_add_element(p.in(c), element(c, &x), id)
	})
}

// MultiplyElement returns x p.
func (p *Polynomial[F]) MultiplyElement(x F) (*Polynomial[F], error) {
	return newPolynomial[F](func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_polynomial_multiply_element(p.in(c), element(c, &x), id)
	})
}

// A Division is a quotient and a remainder.
type Division[F any] struct{ Quotient, Remainder *Polynomial[F] }

// Close closes both.
func (d Division[F]) Close() error { return errors.Join(d.Quotient.Close(), d.Remainder.Close()) }

func divide[F any](open func(c *call, quotient, remainder *C.verglas_handle) C.verglas_status) (Division[F], error) {
	var remainder C.verglas_handle
	quotient, err := newPolynomial[F](func(c *call, id *C.verglas_handle) C.verglas_status { return open(c, id, &remainder) })
	if err != nil {
		return Division[F]{}, err
	}
	return Division[F]{quotient, &Polynomial[F]{handle: newHandle(remainder)}}, nil
}

// Divide divides by q. It waits for the device.
func (p *Polynomial[F]) Divide(q *Polynomial[F]) (Division[F], error) {
	return divide[F](func(c *call, quotient, remainder *C.verglas_handle) C.verglas_status {
		return C.verglas_polynomial_divide(p.in(c), q.in(c), quotient, remainder)
	})
}

// DivideByLinear divides by x - z.
func (p *Polynomial[F]) DivideByLinear(z F) (Division[F], error) {
	return divide[F](func(c *call, quotient, remainder *C.verglas_handle) C.verglas_status {
		return C.verglas_polynomial_divide_by_linear(p.in(c), element(c, &z), quotient, remainder)
	})
}

// DivideByVanishing divides by x^n - 1.
func (p *Polynomial[F]) DivideByVanishing(n int) (Division[F], error) {
	return p.divideByVanishing(n, func(*call) unsafe.Pointer { return nil })
}

// DivideByCosetVanishing divides p by x^n - coset^n.
func DivideByCosetVanishing[F, P any](p *Polynomial[F], n int, coset P) (Division[F], error) {
	return p.divideByVanishing(n, func(c *call) unsafe.Pointer {
		if t := typeIn[P](c); t.id != typeIn[F](c).info.scalar {
			c.refuse("the coset is of %s, which is not the prime field under %s", t.name, typeIn[F](c).name)
		}
		return element(c, &coset)
	})
}

func (p *Polynomial[F]) divideByVanishing(n int, coset func(*call) unsafe.Pointer) (Division[F], error) {
	return divide[F](func(c *call, quotient, remainder *C.verglas_handle) C.verglas_status {
		return C.verglas_polynomial_divide_by_vanishing(p.in(c), c.count("n", n), coset(c), quotient, remainder)
	})
}

// At returns p(z), in linear time from either form.
func (p *Polynomial[F]) At(z F) (F, error) {
	var value F
	err := p.Evaluate(&value, Repeat(&z))
	return value, err
}

// Evaluate sets values[i] to p(points[i]). The values lie in F or an extension of it, and the points in that or its
// prime field.
func (p *Polynomial[F]) Evaluate(values, points Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_polynomial_evaluate(p.in(c), c.array("the points", points), c.array("the values", values))
	})
}

// EvaluateOn fills values with those of p. Their number is a power of two within the domain.
func EvaluateOn[F, P any](values Array, p *Polynomial[F], domain *Domain[P], at *Coset[P]) error {
	at = orDefaults(at)
	return do(func(c *call) C.verglas_status {
		return C.verglas_polynomial_evaluate_on(p.in(c), domain.in(c), element(c, at.Shift), flag(at.BitReversed),
			c.array("the values", values))
	})
}
