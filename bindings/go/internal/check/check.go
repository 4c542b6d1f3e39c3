// Package check holds what the tests of both modules share.
package check

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"verglas.invalid/verglas"
)

// Must unwraps a result that a test needs in order to go on.
func Must[T any](value T, err error) T {
	OK(err)
	return value
}

// OK is Must for an error alone.
func OK(err error) {
	if err != nil {
		panic(err)
	}
}

// Equal fails the test unless two values are the same, bit for bit.
func Equal(t testing.TB, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %.300s, want %.300s", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

// Refused fails the test unless err is an invalid argument whose message holds cause.
func Refused(t testing.TB, err error, cause string) {
	t.Helper()
	if !errors.Is(err, verglas.ErrInvalidArgument) || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an invalid argument that says %q", err, cause)
	}
}

// Context opens a device for one test. Without a card, "cuda" skips the test, or fails it if VERGLAS_REQUIRE_GPU=1.
func Context(t testing.TB, device string) *verglas.Context {
	t.Helper()
	ctx, err := verglas.NewContext(device, nil)
	if errors.Is(err, verglas.ErrDeviceUnavailable) && os.Getenv("VERGLAS_REQUIRE_GPU") != "1" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { OK(ctx.Close()) })
	return ctx
}

// OnBackends runs a test on the CPU and on CUDA.
func OnBackends(t *testing.T, test func(*testing.T, *verglas.Context)) {
	for _, device := range []string{"cpu", "cuda"} {
		t.Run(device, func(t *testing.T) { test(t, Context(t, device)) })
	}
}

// Random returns the elements that a seed names.
func Random[T any](ctx *verglas.Context, count int, seed uint64) []T {
	elements := make([]T, count)
	OK(verglas.FillRandom(ctx, elements, seed))
	return elements
}

// Filled returns the count elements that fill writes.
func Filled[T any](count int, fill func(out []T) error) []T {
	out := make([]T, count)
	OK(fill(out))
	return out
}
