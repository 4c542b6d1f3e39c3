//! Ethereum's blobs and cells: EIP-4844 and EIP-7594, byte for byte and under the specification's names.
//!
//! An argument or a result is its items end to end, so a call takes one blob or a batch. A wrong length, an element
//! that is not below the modulus, or a point outside G1 is an error.

use std::path::Path;
use std::sync::Arc;

use crate::element::zeros;
use crate::error::c_path;
use crate::handle::{Handle, call, get, open, sized};
use crate::view::{read, write};
use crate::{Context, Input, Result, sys};

/// The bytes of a field element.
pub const BYTES_PER_ELEMENT: usize = sys::VERGLAS_BYTES_PER_ELEMENT as usize;
/// The bytes of a commitment or a proof.
pub const BYTES_PER_POINT: usize = sys::VERGLAS_BYTES_PER_POINT as usize;
/// The bytes of a cell.
pub const BYTES_PER_CELL: usize = sys::VERGLAS_BYTES_PER_CELL as usize;
/// The bytes of a blob.
pub const BYTES_PER_BLOB: usize = sys::VERGLAS_BYTES_PER_BLOB as usize;
/// The cells of an extended blob.
pub const CELLS_PER_BLOB: usize = sys::VERGLAS_CELLS_PER_BLOB as usize;

/// How a [`Setup`] is loaded.
#[derive(Clone, Copy, Debug, Default)]
pub struct SetupOptions {
    /// Leaves out the table that proving cells needs, which is most of the time that loading takes on a CPU.
    pub skip_cell_proofs: bool,
    /// The most that the points and their multiples may take.
    pub max_bytes: Option<usize>,
}

impl SetupOptions {
    fn raw(self) -> sys::verglas_ethereum_options {
        sized!(verglas_ethereum_options {
            skip_cell_proofs: self.skip_cell_proofs.into(),
            has_max_bytes: self.max_bytes.is_some().into(),
            max_bytes: self.max_bytes.unwrap_or(0) as u64,
        })
    }
}

/// The ceremony's points on a device. It is immutable, and clones share the memory.
#[derive(Clone, Debug)]
pub struct Setup(Arc<Handle>);

fn count(blobs: &impl Input) -> usize {
    blobs.as_input().len() / BYTES_PER_BLOB
}

/// The two results that `fill` writes, with so many bytes each. The second may have none.
fn results(
    ctx: &Context,
    lengths: [usize; 2],
    fill: impl FnOnce(sys::verglas_array, sys::verglas_array) -> Result<()>,
) -> Result<(Vec<u8>, Vec<u8>)> {
    let (mut first, mut second) = (zeros(lengths[0])?, zeros(lengths[1])?);
    fill(write(ctx, &mut &mut first)?, write(ctx, &mut &mut second)?)?;
    Ok((first, second))
}

fn cells_and_proofs(blobs: usize) -> [usize; 2] {
    [BYTES_PER_CELL, BYTES_PER_POINT].map(|each| blobs.saturating_mul(CELLS_PER_BLOB * each))
}

impl Setup {
    /// From `trusted_setup.txt`, which it checks.
    pub fn load(ctx: &Context, path: impl AsRef<Path>, options: SetupOptions) -> Result<Self> {
        let path = c_path(path.as_ref())?;
        open!(verglas_ethereum_setup_load(ctx.as_raw(), path.as_ptr(), &options.raw()))
            .map(Arc::new)
            .map(Self)
    }

    /// The same from the file's contents.
    pub fn parse(ctx: &Context, text: &str, options: SetupOptions) -> Result<Self> {
        open!(verglas_ethereum_setup_parse(ctx.as_raw(), read(ctx, &text.as_bytes())?, &options.raw()))
            .map(Arc::new)
            .map(Self)
    }

    /// Each blob's commitment.
    pub fn blob_to_kzg_commitment(&self, ctx: &Context, blobs: impl Input<Item = u8>) -> Result<Vec<u8>> {
        let fill = |out, _| {
            call!(verglas_blob_to_kzg_commitment(ctx.as_raw(), self.0.raw(), read(ctx, &blobs)?, out))
        };
        Ok(results(ctx, [count(&blobs) * BYTES_PER_POINT, 0], fill)?.0)
    }

    /// The proofs, and the values, of each blob at its own z.
    pub fn compute_kzg_proof(
        &self,
        ctx: &Context,
        blobs: impl Input<Item = u8>,
        zs: &[u8],
    ) -> Result<(Vec<u8>, Vec<u8>)> {
        results(ctx, [BYTES_PER_POINT, BYTES_PER_ELEMENT].map(|each| count(&blobs) * each), |proofs, ys| {
            call!(verglas_compute_kzg_proof(
                ctx.as_raw(),
                self.0.raw(),
                read(ctx, &blobs)?,
                read(ctx, &zs)?,
                proofs,
                ys
            ))
        })
    }

    /// Each blob's proof. It does not check that the commitments are those of the blobs.
    pub fn compute_blob_kzg_proof(
        &self,
        ctx: &Context,
        blobs: impl Input<Item = u8>,
        commitments: &[u8],
    ) -> Result<Vec<u8>> {
        let (all, commitments) = (read(ctx, &blobs)?, read(ctx, &commitments)?);
        let fill =
            |out, _| call!(verglas_compute_blob_kzg_proof(ctx.as_raw(), self.0.raw(), all, commitments, out));
        Ok(results(ctx, [count(&blobs) * BYTES_PER_POINT, 0], fill)?.0)
    }

    /// Whether the committed blob has the value y at z.
    pub fn verify_kzg_proof(&self, commitment: &[u8], z: &[u8], y: &[u8], proof: &[u8]) -> Result<bool> {
        let [commitment, z, y, proof] = [commitment, z, y, proof].map(|bytes| read(Context::host(), &bytes));
        get!(verglas_verify_kzg_proof(self.0.raw(), commitment?, z?, y?, proof?)).map(|valid: u32| valid != 0)
    }

    /// Whether every blob's proof holds, for one blob or any number.
    pub fn verify_blob_kzg_proof_batch(
        &self,
        ctx: &Context,
        blobs: impl Input<Item = u8>,
        commitments: &[u8],
        proofs: &[u8],
    ) -> Result<bool> {
        let (blobs, commitments, proofs) =
            (read(ctx, &blobs)?, read(ctx, &commitments)?, read(ctx, &proofs)?);
        get!(verglas_verify_blob_kzg_proof_batch(ctx.as_raw(), self.0.raw(), blobs, commitments, proofs))
            .map(|valid: u32| valid != 0)
    }

    /// The cells of one blob after another.
    pub fn compute_cells(&self, ctx: &Context, blobs: impl Input<Item = u8>) -> Result<Vec<u8>> {
        let fill = |out, _| call!(verglas_compute_cells(ctx.as_raw(), self.0.raw(), read(ctx, &blobs)?, out));
        Ok(results(ctx, [cells_and_proofs(count(&blobs))[0], 0], fill)?.0)
    }

    /// Those, and the proof of each.
    pub fn compute_cells_and_kzg_proofs(
        &self,
        ctx: &Context,
        blobs: impl Input<Item = u8>,
    ) -> Result<(Vec<u8>, Vec<u8>)> {
        results(ctx, cells_and_proofs(count(&blobs)), |cells, proofs| {
            call!(verglas_compute_cells_and_kzg_proofs(
                ctx.as_raw(),
                self.0.raw(),
                read(ctx, &blobs)?,
                cells,
                proofs
            ))
        })
    }

    /// The same from half of the cells or more, whose indices rise. In a batch, every blob has those same cells.
    pub fn recover_cells_and_kzg_proofs(
        &self,
        ctx: &Context,
        cell_indices: &[u64],
        known: impl Input<Item = u8>,
    ) -> Result<(Vec<u8>, Vec<u8>)> {
        let blobs = known.as_input().len() / (cell_indices.len().max(CELLS_PER_BLOB / 2) * BYTES_PER_CELL);
        let (indices, known) = (read(ctx, &cell_indices)?, read(ctx, &known)?);
        results(ctx, cells_and_proofs(blobs), |cells, proofs| {
            call!(verglas_recover_cells_and_kzg_proofs(
                ctx.as_raw(),
                self.0.raw(),
                indices,
                known,
                cells,
                proofs
            ))
        })
    }

    /// Whether every cell's proof holds. Each cell has its own commitment and index.
    pub fn verify_cell_kzg_proof_batch(
        &self,
        ctx: &Context,
        commitments: &[u8],
        cell_indices: &[u64],
        cells: &[u8],
        proofs: &[u8],
    ) -> Result<bool> {
        let [commitments, cells, proofs] = [commitments, cells, proofs].map(|bytes| read(ctx, &bytes));
        let indices = read(ctx, &cell_indices)?;
        get!(verglas_verify_cell_kzg_proof_batch(
            ctx.as_raw(),
            self.0.raw(),
            commitments?,
            indices,
            cells?,
            proofs?
        ))
        .map(|valid: u32| valid != 0)
    }
}
