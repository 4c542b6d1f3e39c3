//! Merkle trees over the rows of matrices. A tree stays on its device, and openings are verified on the host.

use std::marker::PhantomData;
use std::slice;
use std::sync::Arc;

use crate::context::Stream;
use crate::error::{narrow, positive};
use crate::handle::{Handle, describe, get, open, sized};
use crate::hash::{Hasher, Matrices, Messages, Symbol};
use crate::usage::{Reach, Usage};
use crate::view::read;
use crate::{Array, Context, Element, ReadOnlyBuffer, Result, sys};

/// What stands in for missing nodes when the leaves are not a power of the arity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum MerklePadding {
    /// Each level is filled to a multiple of the arity with digests of zeros, as in Plonky3.
    #[default]
    ZeroDigests = sys::VERGLAS_ZERO_DIGESTS,
    /// The leaves' digests go on with zeros, as in Ethereum's SSZ.
    ZeroSubtrees = sys::VERGLAS_ZERO_SUBTREES,
    /// The leaves go on with rows of zeros.
    ZeroLeaves = sys::VERGLAS_ZERO_LEAVES,
}

/// The shape of a tree. By default it is binary, commits to its root and keeps every level.
#[derive(Clone, Copy, Debug)]
pub struct MerkleOptions {
    /// The children of a node.
    pub arity: usize,
    /// The commitment is the level this far below the root.
    pub cap_height: usize,
    /// What stands in for missing nodes.
    pub padding: MerklePadding,
    /// Keeps only so many levels, from the cap down. Openings then rebuild the rest from the leaves.
    pub kept_levels: Option<usize>,
}

impl Default for MerkleOptions {
    fn default() -> Self {
        Self { arity: 2, cap_height: 0, padding: MerklePadding::default(), kept_levels: None }
    }
}

impl MerkleOptions {
    fn raw(self) -> Result<sys::verglas_merkle_options> {
        Ok(sized!(verglas_merkle_options {
            arity: positive(self.arity, "arity")?,
            cap_height: narrow(self.cap_height, "cap_height")?,
            padding: self.padding as u32,
            kept_levels: self.kept_levels.map_or(Ok(0), |levels| positive(levels, "kept_levels"))?,
        }))
    }
}

/// What proves one leaf.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening<I, D = I> {
    /// Of the leaf. A verifier must compare it with the one that it asked for.
    pub index: usize,
    /// One from each matrix. Elements of an extension appear as their coefficients.
    pub rows: Vec<Vec<I>>,
    /// Digests end to end, from the leaves up.
    pub siblings: Vec<D>,
}

/// An immutable tree of digests of `D`, over leaves of `I`. It keeps no leaves.
#[derive(Debug)]
pub struct MerkleTree<I, D = I> {
    handle: Handle,
    builder: Stream,
    usage: Usage,
    leaf_count: usize,
    path_length: usize,
    types: PhantomData<(I, D)>,
}

impl<I: Symbol, D: Element> MerkleTree<I, D> {
    /// Each vector of a batch is a leaf. Several [`Matrices`] of any heights combine as in Plonky3.
    pub fn new(
        ctx: &Context,
        hasher: &Hasher<I, D>,
        leaves: impl Messages<I>,
        options: MerkleOptions,
    ) -> Result<Self> {
        Self::with_hashers(ctx, hasher, hasher, leaves, options)
    }

    /// Leaves go through the first's `hash`, and children through the second's `compress`.
    pub fn with_hashers(
        ctx: &Context,
        leaf_hasher: &Hasher<I, D>,
        node_hasher: &Hasher<impl Symbol, D>,
        leaves: impl Messages<I>,
        options: MerkleOptions,
    ) -> Result<Self> {
        let batches = leaves.raw(ctx)?;
        let handle = open!(verglas_tree_create(
            ctx.as_raw(),
            leaf_hasher.as_raw(),
            node_hasher.as_raw(),
            batches.as_ptr(),
            batches.len() as u64,
            &options.raw()?,
        ))?;
        let info = describe!(verglas_tree_describe(handle.raw()) -> verglas_tree_info)?;
        Ok(Self {
            handle,
            builder: ctx.stream().clone(),
            usage: Usage::written_by(ctx.stream()),
            leaf_count: info.leaf_count as usize,
            path_length: info.path_length as usize,
            types: PhantomData,
        })
    }

    /// The height of its tallest matrix.
    pub fn leaf_count(&self) -> usize {
        self.leaf_count
    }

    /// The levels from the leaves' digests, which are level 0, up to the cap.
    pub fn path_length(&self) -> usize {
        self.path_length
    }

    /// The commitment, which by default is the root. It waits for the device.
    pub fn cap(&self, ctx: &Context) -> Result<Vec<D>> {
        self.usage.read(ctx, Reach::Whole)?;
        let raw = get!(verglas_tree_cap(ctx.as_raw(), self.handle.raw()))?;
        ReadOnlyBuffer::own(raw, Usage::default()).download(Context::host())
    }

    /// A kept level where it lies, without its padding.
    pub fn level(&self, level: usize) -> Result<ReadOnlyBuffer<D>> {
        let raw = get!(verglas_tree_level(self.handle.raw(), narrow(level, "the level")?))?;
        Ok(ReadOnlyBuffer::own(raw, Usage::written_by(&self.builder)))
    }

    /// `leaves` must hold what the tree was built from. It waits for the device.
    pub fn open(
        &self,
        ctx: &Context,
        leaves: impl Messages<I>,
        indices: &[usize],
    ) -> Result<Vec<Opening<I, D>>> {
        self.usage.read(ctx, Reach::Whole)?;
        let batches = leaves.raw(ctx)?;
        let wanted: Vec<u64> = indices.iter().map(|&index| index as u64).collect();
        let mut parts = vec![sys::verglas_array::default(); indices.len() * (batches.len() + 1)];
        let _storage = open!(verglas_tree_open(
            ctx.as_raw(),
            self.handle.raw(),
            batches.as_ptr(),
            batches.len() as u64,
            read(ctx, &&wanted)?,
            parts.as_mut_ptr(),
        ))?;
        let opening = |(&index, parts): (&usize, &[sys::verglas_array])| {
            let (rows, siblings) = parts.split_at(batches.len());
            // SAFETY: the parts have the hasher's types, and lie on the host while the storage is open.
            unsafe {
                Opening {
                    index,
                    rows: rows.iter().map(|row| to_vec(row)).collect(),
                    siblings: to_vec(&siblings[0]),
                }
            }
        };
        Ok(indices.iter().zip(parts.chunks(batches.len() + 1)).map(opening).collect())
    }

    /// Openings without their rows, from a tree that kept every level.
    pub fn open_siblings(&self, ctx: &Context, indices: &[usize]) -> Result<Vec<Opening<I, D>>> {
        self.open(ctx, &Matrices::new(), indices)
    }

    /// A verifier for this shape.
    pub fn verifier(&self) -> Result<MerkleVerifier<I, D>> {
        Ok(MerkleVerifier(Arc::new(open!(verglas_tree_verifier(self.handle.raw()))?), PhantomData))
    }
}

/// # Safety
/// The array must be contiguous and aligned elements of `T` on the host.
unsafe fn to_vec<T: Element>(array: &sys::verglas_array) -> Vec<T> {
    if array.length == 0 {
        return Vec::new();
    }
    // SAFETY: the caller's promise.
    unsafe { slice::from_raw_parts(array.data.cast(), array.length as usize) }.to_vec()
}

/// The size of one matrix of a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatrixShape {
    /// Its rows.
    pub height: usize,
    /// In elements of the hasher's input.
    pub width: usize,
}

/// Checks openings against one shape of tree. Take that from the protocol, and never from the proof.
#[derive(Clone, Debug)]
pub struct MerkleVerifier<I, D = I>(Arc<Handle>, PhantomData<(I, D)>);

impl<I: Symbol, D: Element> MerkleVerifier<I, D> {
    /// For a tree from [`MerkleTree::new`].
    pub fn new(hasher: &Hasher<I, D>, shapes: &[MatrixShape], options: MerkleOptions) -> Result<Self> {
        Self::with_hashers(hasher, hasher, shapes, options)
    }

    /// For a tree from [`MerkleTree::with_hashers`].
    pub fn with_hashers(
        leaf_hasher: &Hasher<I, D>,
        node_hasher: &Hasher<impl Symbol, D>,
        shapes: &[MatrixShape],
        options: MerkleOptions,
    ) -> Result<Self> {
        let raw = |shape: &MatrixShape| sys::verglas_matrix_shape {
            height: shape.height as u64,
            width: shape.width as u64,
        };
        let shapes: Vec<_> = shapes.iter().map(raw).collect();
        let handle = open!(verglas_verifier_create(
            leaf_hasher.as_raw(),
            node_hasher.as_raw(),
            shapes.as_ptr(),
            shapes.len() as u64,
            &options.raw()?,
        ))?;
        Ok(Self(Arc::new(handle), PhantomData))
    }

    /// False for a wrong row, sibling or index, and for any length that does not fit the shape.
    pub fn verify(&self, cap: &[D], opening: &Opening<I, D>) -> Result<bool> {
        let ctx = Context::host();
        let rows = opening.rows.iter().map(|row| read(ctx, &row)).collect::<Result<Vec<_>>>()?;
        let valid: u32 = get!(verglas_verify_opening(
            self.0.raw(),
            read(ctx, &cap)?,
            opening.index as u64,
            rows.as_ptr(),
            rows.len() as u64,
            read(ctx, &&opening.siblings)?,
        ))?;
        Ok(valid != 0)
    }
}
