package verglas

// #cgo pkg-config: verglas
// #include "bridge.h"
import "C"

import (
	"math"
	"runtime"
	"strings"
	"unsafe"
)

// A call turns Go's arguments into C's, and holds what they refer to until the C function has returned. Its
// methods do not return from a bad argument: they unwind to do, before C has been entered.
type call struct {
	pinner  runtime.Pinner
	handles []*handle
	blocks  []unsafe.Pointer // From C's allocator.
	form    *elementType     // That of the first linear array.
}

type refusal struct{ err error }

func do(work func(c *call) C.verglas_status) (err error) {
	var c call
	defer func() {
		for _, block := range c.blocks {
			C.free(block)
		}
		c.pinner.Unpin()
		runtime.KeepAlive(c.handles)
		switch cause := recover().(type) {
		case nil:
		case refusal:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	return errorOf(work(&c))
}

func (c *call) check(err error) {
	if err != nil {
		panic(refusal{err})
	}
}

func (c *call) refuse(format string, arguments ...any) { c.check(invalid(format, arguments...)) }

func (c *call) handle(name string, h *handle) C.verglas_handle {
	if h == nil {
		c.refuse("%s is nil", name)
	}
	if h.isClosed() {
		c.refuse("%s has been closed", name)
	}
	c.handles = append(c.handles, h)
	return h.id
}

func (c *call) object(name string, o *object) C.verglas_handle { return c.handle(name, o.get().handle) }

func (c *call) context(ctx *Context) C.verglas_handle { return c.object("the context", (*object)(ctx)) }

func (c *call) count(name string, n int) C.uint64_t {
	if n < 0 {
		c.refuse("%s is %d, which is negative", name, n)
	}
	return C.uint64_t(n)
}

func (c *call) small(name string, n int) C.int32_t {
	if n < 0 || n > math.MaxInt32 {
		c.refuse("%s is %d, which is out of range", name, n)
	}
	return C.int32_t(n)
}

func (c *call) text(name, text string) *C.char {
	if strings.ContainsRune(text, 0) {
		c.refuse("%s, %q, holds a null character", name, text)
	}
	copied := C.CString(text)
	c.blocks = append(c.blocks, unsafe.Pointer(copied))
	return copied
}

// array passes elements that must be in the library's own form.
func (c *call) array(name string, a Array) C.array {
	view := c.view(name, a)
	c.requireNative(name, view.element)
	return c.raw(name, view)
}

// linear passes elements to a map that is linear over the prime field. Such a map commutes with a change of form,
// so any form will do, provided that all the arrays have it.
func (c *call) linear(name string, a Array) C.array {
	view := c.view(name, a)
	if c.form == nil {
		c.form = view.element
	} else if c.form.form != view.element.form {
		c.refuse("%v and %v are stored in different forms: see Convert", c.form.goType, view.element.goType)
	}
	return c.raw(name, view)
}

// arrays passes a list of them. That lies in C's memory, which may point to Go's because raw pins it.
func (c *call) arrays(name string, list []Array) *C.array {
	if len(list) == 0 {
		return nil
	}
	block := C.calloc(C.size_t(len(list)), C.sizeof_array)
	if block == nil {
		c.check(ErrOutOfMemory)
	}
	c.blocks = append(c.blocks, block)
	passed := unsafe.Slice((*C.array)(block), len(list))
	for i, a := range list {
		passed[i] = c.array(name, a)
	}
	return &passed[0]
}

func (c *call) view(name string, a Array) View {
	view := viewOf(name, a)
	c.check(view.err)
	return view
}

func (c *call) requireNative(name string, element *elementType) {
	if element.form != native {
		c.refuse("%s: %v is stored in another form than the library's %s, so only linear operations take it: "+
			"see Convert", name, element.goType, element.name)
	}
}

func (c *call) raw(name string, view View) C.array {
	array := view.array
	array._type = view.element.id
	if view.owner != nil {
		array.owner = c.handle("the owner of "+name, view.owner)
	} else if array.data != nil && array.memory == C.VERGLAS_HOST {
		c.pinner.Pin(array.data)
	}
	return array
}

func typeIn[T any](c *call) *elementType {
	element, err := typeOf[T]()
	c.check(err)
	return element
}

func nativeType[T any](c *call, name string) C.verglas_type {
	element := typeIn[T](c)
	c.requireNative(name, element)
	return element.id
}

// element passes a copy of *x in the library's own form, or null for nil.
func element[T any](c *call, x *T) unsafe.Pointer {
	if x == nil {
		return nil
	}
	t := typeIn[T](c)
	copied := new(T)
	*copied = *x
	t.reform(bytesOf(copied), t.form, native)
	return unsafe.Pointer(copied)
}

func bytesOf[T any](x *T) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(x)), unsafe.Sizeof(*x)) }

func firstByte(bytes []byte) *C.uint8_t { return (*C.uint8_t)(unsafe.SliceData(bytes)) }

func flag(set bool) C.uint32_t {
	if set {
		return 1
	}
	return 0
}

func orDefaults[T any](options *T) *T {
	if options == nil {
		return new(T)
	}
	return options
}
