package verglas

// #include "bridge.h"
import "C"

import (
	"errors"
	"fmt"
)

// Every error of this package wraps one of these, for [errors.Is].
var (
	// ErrInvalidArgument is for a call that can never succeed with its arguments.
	ErrInvalidArgument = errors.New("verglas: invalid argument")
	// ErrOutOfMemory leaves the context usable.
	ErrOutOfMemory = errors.New("verglas: out of memory")
	// ErrDeviceUnavailable means no driver, no such card, no code for it, or a build without CUDA.
	ErrDeviceUnavailable = errors.New("verglas: device unavailable")
	// ErrDeviceFailure is a fault that the CUDA runtime reported.
	ErrDeviceFailure = errors.New("verglas: device failure")
	// ErrSystemFailure means that the operating system refused something, such as a thread.
	ErrSystemFailure = errors.New("verglas: system failure")
	// ErrUnsatisfied means that no valid proof came of the witness.
	ErrUnsatisfied = errors.New("verglas: unsatisfied")
)

// errorOf consumes a status.
func errorOf(status C.verglas_status) error {
	if status == nil {
		return nil
	}
	defer C.verglas_status_free(status)
	kind := ErrSystemFailure
	switch C.verglas_status_code(status) {
	case C.VERGLAS_INVALID_ARGUMENT:
		kind = ErrInvalidArgument
	case C.VERGLAS_OUT_OF_MEMORY:
		kind = ErrOutOfMemory
	case C.VERGLAS_DEVICE_UNAVAILABLE:
		kind = ErrDeviceUnavailable
	case C.VERGLAS_DEVICE_FAILURE:
		kind = ErrDeviceFailure
	case C.VERGLAS_UNSATISFIED:
		kind = ErrUnsatisfied
	}
	return fmt.Errorf("%w: %s", kind, C.GoString(C.verglas_status_message(status)))
}

func invalid(format string, arguments ...any) error {
	return fmt.Errorf("%w: %s", ErrInvalidArgument, fmt.Sprintf(format, arguments...))
}
