package verglas

// #include "bridge.h"
import "C"

import (
	"math"
	"reflect"
	"unsafe"
)

// An Array is a run of elements, which is never copied to be passed. It is one of:
//   - a slice, such as a []fr.Element, an fr.Vector or a []bn254.G1Affine;
//   - a pointer to one element;
//   - a [*Buffer];
//   - a [View] of any of those;
//   - [*Bases], as the points of an [MSM].
//
// Anything else is an error. An argument that is called a batch may hold several vectors: see [Rows] and [Columns].
type Array any

// A View is part of an array, or an arrangement of it. It keeps the array reachable. If it was made from bad
// arguments, the call that it is given to returns the error.
type View struct {
	array   C.array // Without its type and its owner.
	element *elementType
	owner   *handle
	err     error
}

// Len is the number of elements in all its vectors together.
func (v View) Len() int { return int(v.array.length) }

// A holder is a *Buffer or *Bases, perhaps a nil one.
type holder interface{ view() View }

func viewOf(name string, a Array) View {
	var view View
	switch a := a.(type) {
	case nil:
	case View:
		view = a
	case holder:
		view = a.view()
	default:
		view = hostView(name, reflect.ValueOf(a))
	}
	if view.element == nil && view.err == nil {
		view.err = invalid("%s is nil", name)
	}
	return view
}

func hostView(name string, a reflect.Value) (view View) {
	switch {
	case a.Kind() == reflect.Slice:
		view.array.length = C.uint64_t(a.Len())
	case a.Kind() != reflect.Pointer:
		return failed("%s is a %v, and not a slice, a pointer, a buffer or a view", name, a.Type())
	case a.IsNil():
		return View{}
	default:
		view.array.length = 1
	}
	view.element, view.err = typeFor(a.Type().Elem())
	view.array.stride = 1
	if view.array.length != 0 {
		view.array.data = (*C.uint8_t)(a.UnsafePointer())
	}
	return view
}

func failed(format string, arguments ...any) View { return View{err: invalid(format, arguments...)} }

// vectorOf is an array that has not been arranged yet.
func vectorOf(a Array) View {
	view := viewOf("the array", a)
	if view.array.vectors != 0 || view.array.layout != C.VERGLAS_ROWS {
		return failed("the array is already a batch, or repeated")
	}
	return view
}

// Slice is a[low:high], for any array that is one vector.
func Slice(a Array, low, high int) View {
	view := vectorOf(a)
	if view.err != nil {
		return view
	}
	if low < 0 || low > high || high > view.Len() {
		return failed("the slice [%d:%d] is not within an array of %d", low, high, view.Len())
	}
	if low < high {
		view.array.offset += C.uint64_t(low) * view.array.stride * C.uint64_t(view.element.info.bytes)
	}
	view.array.length = C.uint64_t(high - low)
	return view
}

// Strided is a[0], a[step], a[2*step] and so on.
func Strided(a Array, step int) View {
	view := vectorOf(a)
	if view.err != nil {
		return view
	}
	if step < 1 {
		return failed("the step is %d, which is not positive", step)
	}
	if view.Len() > 1 {
		view.array.length = C.uint64_t((view.Len()-1)/step + 1)
	}
	if view.Len() > 1 {
		view.array.stride *= C.uint64_t(step)
	}
	return view
}

// Rows is a batch of count vectors that follow one another.
func Rows(a Array, count int) View { return batch(a, count, C.VERGLAS_ROWS) }

// Columns is a batch of the columns of a row-major matrix that has count of them.
func Columns(a Array, count int) View { return batch(a, count, C.VERGLAS_COLUMNS) }

func batch(a Array, count int, layout C.uint32_t) View {
	view := vectorOf(a)
	if view.err != nil {
		return view
	}
	if count < 1 || view.Len()%count != 0 {
		return failed("%d elements do not divide into %d vectors", view.Len(), count)
	}
	view.array.vectors, view.array.layout = C.uint64_t(count), layout
	return view
}

// Repeat is an operand with the one element of a, such as &x, at every index.
func Repeat(a Array) View {
	view := vectorOf(a)
	if view.err == nil && view.Len() != 1 {
		return failed("one element can be repeated, but not %d", view.Len())
	}
	view.array.layout = C.VERGLAS_REPEATED
	return view
}

// As reads an array's memory as elements of T, which must have the same size. It lets [Convert] work in place.
func As[T any](a Array) View {
	view := viewOf("the array", a)
	if view.err != nil {
		return view
	}
	t, err := typeOf[T]()
	if err != nil {
		return View{err: err}
	}
	if t.info.bytes != view.element.info.bytes {
		return failed("%v and %v differ in size", t.goType, view.element.goType)
	}
	view.element = t
	return view
}

// DeviceView is memory of your own on a card. It must be aligned to 16 bytes, and outlive the work on it.
func DeviceView[T any](card int, data unsafe.Pointer, length int) View {
	t, err := typeOf[T]()
	if err != nil {
		return View{err: err}
	}
	if card < 0 || card > math.MaxInt32 || length < 0 || length > math.MaxInt/int(t.info.bytes) {
		return failed("there cannot be %d elements on card %d", length, card)
	}
	return View{element: t, array: C.array{
		data: (*C.uint8_t)(data), length: C.uint64_t(length), stride: 1, memory: C.VERGLAS_DEVICE, card: C.int32_t(card),
	}}
}

// ownedView is the elements of a buffer or of bases.
func ownedView(owner *handle, element *elementType, length int) View {
	return View{owner: owner, element: element, array: C.array{length: C.uint64_t(length), stride: 1}}
}
