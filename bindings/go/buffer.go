package verglas

// #include "bridge.h"
import "C"

import (
	"math"
	"unsafe"
)

// A Buffer holds elements outside Go's heap: on a context's device, or in pinned memory. It is an [Array].
type Buffer[T any] struct{ elements View }

// NewBuffer allocates uninitialised elements on the context's device.
func NewBuffer[T any](ctx *Context, length int) (*Buffer[T], error) {
	return allocate[T](ctx, length, C.VERGLAS_DEVICE)
}

// NewPinnedBuffer allocates uninitialised host memory that a card copies at full speed, in stream order.
func NewPinnedBuffer[T any](ctx *Context, length int) (*Buffer[T], error) {
	return allocate[T](ctx, length, C.VERGLAS_PINNED)
}

func allocate[T any](ctx *Context, length int, memory C.uint32_t) (*Buffer[T], error) {
	var t *elementType
	buffer, err := create(length, func(c *call, id *C.verglas_handle) C.verglas_status {
		t = typeIn[T](c)
		if length > math.MaxInt/int(t.info.bytes) {
			c.refuse("%d elements of %s are more than can be addressed", length, t.name)
		}
		return C.verglas_buffer_create(c.context(ctx), c.count("the length", length)*C.uint64_t(t.info.bytes), memory, id)
	})
	if err != nil {
		return nil, err
	}
	return &Buffer[T]{ownedView(buffer.handle, t, length)}, nil
}

// adopt runs a function that returns an array in a new buffer.
func adopt[T any](open func(c *call, array *C.array) C.verglas_status) (*Buffer[T], error) {
	var t *elementType
	var array C.array
	if err := do(func(c *call) C.verglas_status { t = typeIn[T](c); return open(c, &array) }); err != nil {
		return nil, err
	}
	view := ownedView(newHandle(array.owner), t, int(array.length))
	view.array.offset, view.array.stride = array.offset, max(array.stride, 1)
	return &Buffer[T]{view}, nil
}

// Upload copies a slice into a new buffer on the context's device.
func Upload[T any](ctx *Context, elements []T) (*Buffer[T], error) {
	buffer, err := NewBuffer[T](ctx, len(elements))
	if err != nil {
		return nil, err
	}
	if err := Copy(ctx, buffer, elements); err != nil {
		buffer.Close()
		return nil, err
	}
	return buffer, nil
}

// Download copies the buffer into a new slice.
func (b *Buffer[T]) Download(ctx *Context) ([]T, error) {
	elements := make([]T, b.Len())
	if err := Copy(ctx, elements, b); err != nil {
		return nil, err
	}
	return elements, nil
}

func (b *Buffer[T]) view() View {
	if b == nil {
		return View{}
	}
	return b.elements
}

// Len is the number of elements.
func (b *Buffer[T]) Len() int { return b.view().Len() }

// Close releases the memory, which is reused only after the library's last work on it.
func (b *Buffer[T]) Close() error { return b.view().owner.close() }

func (b *Buffer[T]) describe() (C.verglas_buffer_info, error) {
	info := C.verglas_buffer_info{size: C.sizeof_verglas_buffer_info}
	err := do(func(c *call) C.verglas_status {
		return C.verglas_buffer_describe(c.handle("the buffer", b.view().owner), &info)
	})
	return info, err
}

// UnsafePointer returns the address of the first element, for your own kernels, and its card, or -1 for the host.
// It is valid while the buffer is open and reachable.
func (b *Buffer[T]) UnsafePointer() (data unsafe.Pointer, card int, err error) {
	info, err := b.describe()
	if err != nil {
		return nil, 0, err
	}
	if b.elements.array.stride != 1 {
		return nil, 0, invalid("the buffer's elements are not contiguous")
	}
	return unsafe.Add(info.data, b.elements.array.offset), int(info.card), nil
}

// Borrow waits for the context's work, and then lends use the elements of a pinned buffer, or of a CPU context's.
// The slice must not outlive that call. It stays valid until then, even if the buffer is closed.
func (b *Buffer[T]) Borrow(ctx *Context, use func(elements []T) error) error {
	info, err := b.describe()
	switch {
	case err != nil:
		return err
	case use == nil:
		return invalid("the function is nil")
	case info.memory == C.VERGLAS_DEVICE:
		return invalid("the buffer is on card %d, and not on the host", info.card)
	case info.read_only != 0:
		return invalid("the buffer is read-only")
	case !b.elements.owner.borrow():
		return invalid("the buffer has been closed")
	}
	defer b.elements.owner.giveBack()
	if err := ctx.Synchronize(); err != nil {
		return err
	}
	return use(unsafe.Slice((*T)(info.data), b.Len()))
}

// Copy copies between arrays of one type and length that do not overlap.
func Copy(ctx *Context, to, from Array) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_copy(c.context(ctx), c.linear("the source", from), c.linear("the target", to))
	})
}

// FillZero writes zero in every field, and infinity in every group.
func FillZero(ctx *Context, a Array) error {
	return do(func(c *call) C.verglas_status { return C.verglas_fill_zero(c.context(ctx), c.linear("the array", a)) })
}

// FillRandom writes the field elements, or the distinct points, that seed names on every device. They are
// predictable: never use them for secrets.
func FillRandom(ctx *Context, a Array, seed uint64) error {
	return do(func(c *call) C.verglas_status {
		return C.verglas_fill_random(c.context(ctx), C.uint64_t(seed), c.array("the array", a))
	})
}
