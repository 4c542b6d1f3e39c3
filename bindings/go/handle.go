package verglas

// #include "bridge.h"
import "C"

import (
	"runtime"
	"sync"
)

// A handle owns one of the library's. The library keeps the object alive for the calls that have started on it.
type handle struct {
	id      C.verglas_handle
	cleanup runtime.Cleanup

	mutex     sync.Mutex
	closed    bool
	borrowers int // Go code that is using the object's memory, and delays its release.
}

func newHandle(id C.verglas_handle) *handle {
	h := &handle{id: id}
	h.cleanup = runtime.AddCleanup(h, func(id C.verglas_handle) { _ = release(id) }, id)
	return h
}

func release(id C.verglas_handle) error { return errorOf(C.verglas_close(id)) }

func (h *handle) isClosed() bool {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.closed
}

func (h *handle) close() error {
	if h == nil {
		return nil
	}
	h.mutex.Lock()
	last := !h.closed && h.borrowers == 0
	h.closed = true
	h.mutex.Unlock()
	h.cleanup.Stop()
	defer runtime.KeepAlive(h) // Or the cleanup could be queued before it is stopped.
	if !last {
		return nil
	}
	return release(h.id)
}

// borrow keeps the object until giveBack, unless it has been closed.
func (h *handle) borrow() bool {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if !h.closed {
		h.borrowers++
	}
	return !h.closed
}

func (h *handle) giveBack() {
	h.mutex.Lock()
	h.borrowers--
	last := h.closed && h.borrowers == 0
	h.mutex.Unlock()
	if last {
		_ = release(h.id) // It fails only for a handle that is not open.
	}
}

// An object underlies each of the package's types that can be closed. They convert to it and do not embed it, so
// that the methods of a nil pointer can return errors.
type object struct {
	handle *handle
	size   int // The length, width or digest size, of the types that have one.
}

func (o *object) get() object {
	if o == nil {
		return object{}
	}
	return *o
}

func (o *object) close() error { return o.get().handle.close() }

// create runs a function that opens an object.
func create(size int, open func(c *call, id *C.verglas_handle) C.verglas_status) (*object, error) {
	var id C.verglas_handle
	if err := do(func(c *call) C.verglas_status { return open(c, &id) }); err != nil {
		return nil, err
	}
	return &object{newHandle(id), size}, nil
}
