package verglas

// #include "bridge.h"
// verglas_status verglasGoCalls(void* user, verglas_context ctx);
import "C"

import (
	"runtime/cgo"
	"unsafe"
)

// Calls makes calls on the context that it is given, which serves only until it returns.
type Calls func(ctx *Context) error

// A Graph is a sequence of calls that a card launches as one CUDA graph.
type Graph struct {
	recorded *object // Its context, on the CPU.
	calls    Calls   // On the CPU alone.
}

// NewGraph records calls on buffers, and does none of the work. A call that takes a slice or waits for the device
// is refused. The graph keeps the buffers and tables that it uses; memory of your own must outlive it.
//
// The CPU has no launches to save, so there each replay runs calls, which must make the same calls each time.
func NewGraph(ctx *Context, calls Calls) (*Graph, error) {
	info, err := ctx.Info()
	if err != nil {
		return nil, err
	}
	if info.Card < 0 && calls != nil {
		own, err := ctx.Fork()
		if err != nil {
			return nil, err
		}
		return &Graph{(*object)(own), calls}, nil
	}
	var recorded *object
	err = lend(calls, func(function C.verglas_calls, user unsafe.Pointer) (err error) {
		recorded, err = create(0, func(c *call, id *C.verglas_handle) C.verglas_status {
			return C.verglas_graph_create(c.context(ctx), function, user, id)
		})
		return err
	})
	if err != nil {
		_ = recorded.close() // It holds the calls before the one that failed.
		return nil, err
	}
	return &Graph{recorded: recorded}, nil
}

// Replay does the work on what the buffers hold now, in stream order on the graph's context. What the calls took
// by value, such as a coset, is as it was.
func (g *Graph) Replay() error {
	g = orDefaults(g)
	if g.calls != nil && !g.recorded.handle.isClosed() {
		return g.calls((*Context)(g.recorded))
	}
	return do(func(c *call) C.verglas_status { return C.verglas_graph_replay(c.object("the graph", g.recorded)) })
}

// Close releases the graph. Replays that have been started finish.
func (g *Graph) Close() error { return orDefaults(g).recorded.close() }

// MemoryNeeded returns the most of a card's memory that calls would have allocated at once, in bytes. It allocates
// none and computes nothing, so buffers of any size may be made for the question's sake, and what the calls return
// or write on the host means nothing. The CPU is refused.
func MemoryNeeded(ctx *Context, calls Calls) (uint64, error) {
	var bytes C.uint64_t
	err := lend(calls, func(function C.verglas_calls, user unsafe.Pointer) error {
		return do(func(c *call) C.verglas_status {
			return C.verglas_memory_needed(c.context(ctx), function, user, &bytes)
		})
	})
	if err != nil {
		return 0, err
	}
	return uint64(bytes), nil
}

// A callback carries Calls into C, and their outcome back. A panic must not unwind through C's frames.
type callback struct {
	calls    Calls
	err      error
	panicked any
}

// lend lets use pass calls to C. Their own failure comes before that of use, which it may have caused.
func lend(calls Calls, use func(function C.verglas_calls, user unsafe.Pointer) error) error {
	if calls == nil {
		return invalid("the function is nil")
	}
	lent := &callback{calls: calls}
	user := cgo.NewHandle(lent)
	defer user.Delete()
	err := use(C.verglas_calls(C.verglasGoCalls), unsafe.Pointer(&user))
	if lent.panicked != nil {
		panic(lent.panicked)
	}
	if lent.err != nil {
		return lent.err
	}
	return err
}

//export verglasGoCalls
func verglasGoCalls(user unsafe.Pointer, id C.verglas_context) C.verglas_status {
	lent := (*cgo.Handle)(user).Value().(*callback)
	defer func() { lent.panicked = recover() }()
	lent.err = lent.calls(&Context{handle: &handle{id: id}})
	return nil
}
