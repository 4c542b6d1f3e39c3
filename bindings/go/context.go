package verglas

// #include "bridge.h"
import "C"

// Version is that of the installed library, as "major.minor.patch".
func Version() string { return C.GoString(C.verglas_version()) }

// A Device is the CPU or a card.
type Device struct {
	Card              int // -1 for the CPU.
	Model             string
	Processors        int // Multiprocessors, or the hardware threads that this process may use.
	ComputeCapability int // 90 for 9.0; 0 for the CPU.
	MemoryBytes       uint64
}

// Devices lists the CPU, and then the cards that the library has code for.
func Devices() ([]Device, error) {
	var count C.uint32_t
	if err := errorOf(C.verglas_device_count(&count)); err != nil {
		return nil, err
	}
	devices := make([]Device, count)
	for i := range count {
		info := C.verglas_device_info{size: C.sizeof_verglas_device_info}
		if err := errorOf(C.verglas_device_describe(i, &info)); err != nil {
			return nil, err
		}
		devices[i] = Device{
			Card:              int(info.card),
			Model:             C.GoString(&info.model[0]),
			Processors:        int(info.processors),
			ComputeCapability: int(info.compute_capability),
			MemoryBytes:       uint64(info.memory_bytes),
		}
	}
	return devices, nil
}

// RequireCUDA returns nil if there is a card to run on, and otherwise says why not.
func RequireCUDA() error { return errorOf(C.verglas_require_cuda()) }

// A Context is a device, with a stream of work and a pool of memory.
type Context object

// ContextOptions are the options of [NewContext].
type ContextOptions struct {
	MaxThreads   int    // 0 for all.
	MemoryBudget uint64 // In bytes; 0 for no limit.
	// If HasStream is set, work runs on Stream, a cudaStream_t that outlives all that is made through the context.
	HasStream bool
	Stream    uintptr
}

// NewContext opens "cpu", "cuda" or "cuda:N", and never falls back to the CPU. An empty name picks the best device.
func NewContext(device string, options *ContextOptions) (*Context, error) {
	options = orDefaults(options)
	ctx, err := create(0, func(c *call, id *C.verglas_handle) C.verglas_status {
		var name *C.char
		if device != "" {
			name = c.text("the device", device)
		}
		return C.verglas_context_create(name, &C.verglas_context_options{
			size:          C.sizeof_verglas_context_options,
			max_threads:   c.small("MaxThreads", options.MaxThreads),
			memory_budget: C.uint64_t(options.MemoryBudget),
			has_stream:    C.uint64_t(flag(options.HasStream)),
			stream:        C.uint64_t(options.Stream),
		}, id)
	})
	return (*Context)(ctx), err
}

// Close releases the context. What was made through it stays usable.
func (ctx *Context) Close() error { return (*object)(ctx).close() }

// Fork returns a context with a stream of its own, on the same pool and budget.
func (ctx *Context) Fork() (*Context, error) {
	fork, err := create(0, func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_context_fork(c.context(ctx), id)
	})
	return (*Context)(fork), err
}

// WaitFor makes later work on ctx start after all that other has been given so far.
func (ctx *Context) WaitFor(other *Context) error {
	return do(func(c *call) C.verglas_status { return C.verglas_context_wait_for(c.context(ctx), c.context(other)) })
}

// Synchronize returns when the context's work is done.
func (ctx *Context) Synchronize() error {
	return do(func(c *call) C.verglas_status { return C.verglas_context_synchronize(c.context(ctx)) })
}

// ContextInfo describes a context. Memory is in bytes.
type ContextInfo struct {
	Card         int // -1 for the CPU.
	Stream       uintptr
	MaxThreads   int
	MemoryBudget uint64 // 0 for no limit.
	MemoryInUse  uint64
	PeakMemory   uint64
}

// Info describes the context as it is now.
func (ctx *Context) Info() (ContextInfo, error) {
	info := C.verglas_context_info{size: C.sizeof_verglas_context_info}
	err := do(func(c *call) C.verglas_status { return C.verglas_context_describe(c.context(ctx), &info) })
	return ContextInfo{
		Card:         int(info.card),
		Stream:       uintptr(info.stream),
		MaxThreads:   int(info.max_threads),
		MemoryBudget: uint64(info.memory_budget),
		MemoryInUse:  uint64(info.memory_in_use),
		PeakMemory:   uint64(info.peak_memory),
	}, err
}
