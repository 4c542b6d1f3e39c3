package verglas

// #include "bridge.h"
import "C"

// The sizes of EIP-4844 and EIP-7594. A point is a commitment or a proof.
const (
	BytesPerElement = C.VERGLAS_BYTES_PER_ELEMENT
	BytesPerPoint   = C.VERGLAS_BYTES_PER_POINT
	BytesPerCell    = C.VERGLAS_BYTES_PER_CELL
	BytesPerBlob    = C.VERGLAS_BYTES_PER_BLOB
	CellsPerBlob    = C.VERGLAS_CELLS_PER_BLOB
)

// A TrustedSetup holds Ethereum's ceremony on a device, and has the functions of EIP-4844 and EIP-7594 for methods.
//
// An argument or a result is its items end to end, so a call takes one blob or a batch. A wrong length, an element
// that is not below the modulus, or a point outside G1 is an error.
type TrustedSetup object

// TrustedSetupOptions are the options of a [TrustedSetup].
type TrustedSetupOptions struct {
	SkipCellProofs bool   // Leaves out the table that proving cells needs, which is slow to build on a CPU.
	MaxBytes       uint64 // As in [BasesOptions].
}

func (o *TrustedSetupOptions) raw() *C.verglas_ethereum_options {
	return &C.verglas_ethereum_options{
		size: C.sizeof_verglas_ethereum_options, skip_cell_proofs: flag(o.SkipCellProofs),
		has_max_bytes: C.uint64_t(flag(o.MaxBytes != 0)), max_bytes: C.uint64_t(o.MaxBytes),
	}
}

// LoadTrustedSetup reads and checks trusted_setup.txt.
func LoadTrustedSetup(ctx *Context, path string, options *TrustedSetupOptions) (*TrustedSetup, error) {
	setup, err := create(0, func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_ethereum_setup_load(c.context(ctx), c.text("the path", path), orDefaults(options).raw(), id)
	})
	return (*TrustedSetup)(setup), err
}

// ParseTrustedSetup does the same with the file's contents.
func ParseTrustedSetup(ctx *Context, text []byte, options *TrustedSetupOptions) (*TrustedSetup, error) {
	setup, err := create(0, func(c *call, id *C.verglas_handle) C.verglas_status {
		return C.verglas_ethereum_setup_parse(c.context(ctx), c.array("the text", text), orDefaults(options).raw(), id)
	})
	return (*TrustedSetup)(setup), err
}

// Close releases the points.
func (s *TrustedSetup) Close() error { return (*object)(s).close() }

func (s *TrustedSetup) in(c *call) C.verglas_handle { return c.object("the setup", (*object)(s)) }

// results returns what fill writes: so many items of each of two sizes.
func results(items, first, second int, fill func(c *call, a, b C.array) C.verglas_status) ([]byte, []byte, error) {
	a, b := make([]byte, items*first), make([]byte, items*second)
	if err := do(func(c *call) C.verglas_status { return fill(c, c.array("a result", a), c.array("a result", b)) }); err != nil {
		return nil, nil, err
	}
	return a, b, nil
}

// BlobToKZGCommitment returns each blob's commitment.
func (s *TrustedSetup) BlobToKZGCommitment(ctx *Context, blobs []byte) ([]byte, error) {
	commitments, _, err := results(len(blobs)/BytesPerBlob, BytesPerPoint, 0, func(c *call, out, _ C.array) C.verglas_status {
		return C.verglas_blob_to_kzg_commitment(c.context(ctx), s.in(c), c.array("the blobs", blobs), out)
	})
	return commitments, err
}

// ComputeKZGProof opens each blob at its own z.
func (s *TrustedSetup) ComputeKZGProof(ctx *Context, blobs, zs []byte) (proofs, ys []byte, err error) {
	return results(len(blobs)/BytesPerBlob, BytesPerPoint, BytesPerElement, func(c *call, a, b C.array) C.verglas_status {
		return C.verglas_compute_kzg_proof(c.context(ctx), s.in(c), c.array("the blobs", blobs), c.array("the zs", zs), a, b)
	})
}

// ComputeBlobKZGProof returns each blob's proof. It does not check that the commitments are those of the blobs.
func (s *TrustedSetup) ComputeBlobKZGProof(ctx *Context, blobs, commitments []byte) ([]byte, error) {
	proofs, _, err := results(len(blobs)/BytesPerBlob, BytesPerPoint, 0, func(c *call, out, _ C.array) C.verglas_status {
		return C.verglas_compute_blob_kzg_proof(c.context(ctx), s.in(c), c.array("the blobs", blobs),
			c.array("the commitments", commitments), out)
	})
	return proofs, err
}

// VerifyKZGProof reports whether the committed blob has the value y at z.
func (s *TrustedSetup) VerifyKZGProof(commitment, z, y, proof []byte) (bool, error) {
	return verdict(func(c *call, holds *C.uint32_t) C.verglas_status {
		return C.verglas_verify_kzg_proof(s.in(c), c.array("the commitment", commitment), c.array("z", z), c.array("y", y),
			c.array("the proof", proof), holds)
	})
}

// VerifyBlobKZGProofBatch reports whether every blob's proof holds, for one blob or any number.
func (s *TrustedSetup) VerifyBlobKZGProofBatch(ctx *Context, blobs, commitments, proofs []byte) (bool, error) {
	return verdict(func(c *call, holds *C.uint32_t) C.verglas_status {
		return C.verglas_verify_blob_kzg_proof_batch(c.context(ctx), s.in(c), c.array("the blobs", blobs),
			c.array("the commitments", commitments), c.array("the proofs", proofs), holds)
	})
}

// ComputeCells returns the cells of one blob after another.
func (s *TrustedSetup) ComputeCells(ctx *Context, blobs []byte) ([]byte, error) {
	cells, _, err := results(len(blobs)/BytesPerBlob*CellsPerBlob, BytesPerCell, 0, func(c *call, out, _ C.array) C.verglas_status {
		return C.verglas_compute_cells(c.context(ctx), s.in(c), c.array("the blobs", blobs), out)
	})
	return cells, err
}

// ComputeCellsAndKZGProofs returns those, and the proof of each.
func (s *TrustedSetup) ComputeCellsAndKZGProofs(ctx *Context, blobs []byte) (cells, proofs []byte, err error) {
	return results(len(blobs)/BytesPerBlob*CellsPerBlob, BytesPerCell, BytesPerPoint, func(c *call, a, b C.array) C.verglas_status {
		return C.verglas_compute_cells_and_kzg_proofs(c.context(ctx), s.in(c), c.array("the blobs", blobs), a, b)
	})
}

// RecoverCellsAndKZGProofs does the same from half of the cells or more, whose indices rise. In a batch, every blob has
// those same cells.
func (s *TrustedSetup) RecoverCellsAndKZGProofs(ctx *Context, cellIndices []uint64, known []byte) (cells, proofs []byte, err error) {
	blobs := len(known) / BytesPerCell / max(len(cellIndices), CellsPerBlob/2)
	return results(blobs*CellsPerBlob, BytesPerCell, BytesPerPoint, func(c *call, a, b C.array) C.verglas_status {
		return C.verglas_recover_cells_and_kzg_proofs(c.context(ctx), s.in(c), c.array("the cell indices", cellIndices),
			c.array("the known cells", known), a, b)
	})
}

// VerifyCellKZGProofBatch reports whether every cell's proof holds. Each cell has its own commitment and index.
func (s *TrustedSetup) VerifyCellKZGProofBatch(ctx *Context, commitments []byte, cellIndices []uint64, cells, proofs []byte) (bool, error) {
	return verdict(func(c *call, holds *C.uint32_t) C.verglas_status {
		return C.verglas_verify_cell_kzg_proof_batch(c.context(ctx), s.in(c), c.array("the commitments", commitments),
			c.array("the cell indices", cellIndices), c.array("the cells", cells), c.array("the proofs", proofs), holds)
	})
}
