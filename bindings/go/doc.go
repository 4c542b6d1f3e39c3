// Package verglas runs the heavy mathematics of zero-knowledge provers on a CUDA card or the CPU: multi-scalar
// multiplications, transforms, vectors, polynomials, hashes and Merkle trees.
//
// It links an installed copy of the C library, which it finds with pkg-config.
//
// # Elements and arrays
//
// The Go type of an element selects the field or the group. It is one of gnark-crypto's, one of this package's, or
// any other that implements [Element]. Slices of them are read and written where they lie: see [Array].
//
// As in math/big, outputs come before inputs. Nil options mean the defaults.
//
// # Goroutines and lifetimes
//
// Any goroutine may use any object at any time, and none needs to lock its thread. A call has finished with Go's
// memory when it returns. If all its arrays lie in buffers, it may return before the card has done the work,
// which is ordered on the context's stream.
//
// Objects may be closed in any order, more than once, and while calls use them. What has not been closed is
// released after it becomes unreachable; but the garbage collector does not see how much it holds, so close
// the large ones.
package verglas
