//! Hashes of many messages at once, permutations, sponges and proofs of work.
//!
//! Hashers and permutations are immutable, and their clones share the tables. Each serves the contexts on the
//! device that it was built for, and always the CPU.

mod messages;
mod options;

use std::ffi::CStr;
use std::marker::PhantomData;
use std::ptr;
use std::sync::Arc;

pub use messages::{Matrices, Message, Messages, Symbol};
pub use options::*;

use crate::element::zeros;
use crate::error::{c_string, narrow, positive};
use crate::handle::{Handle, call, describe, get, open, optional, sized};
use crate::types::raw_type;
use crate::usage::{Reach, Usage};
use crate::view::{read, write};
use crate::{Array, Context, Element, Error, Input, Output, PrimeField, Result, Type, sys};

/// The names that [`Hasher::new`] takes for messages of `I`: its sponges, and then the byte hashes.
pub fn presets<I: Symbol>() -> Result<Vec<&'static str>> {
    let mut names = Vec::new();
    loop {
        let mut name = ptr::null();
        call!(verglas_hash_preset(raw_type::<I>()?, names.len() as u32, &mut name))?;
        if name.is_null() {
            return Ok(names);
        }
        // SAFETY: it is static text.
        names.push(unsafe { CStr::from_ptr(name) }.to_str().expect("names are ASCII"));
    }
}

/// A hash from messages of `I` to digests of `D`: a sponge as `Hasher<F>`, or a byte hash as `Hasher<u8>` or
/// `Hasher<F, u8>`.
#[derive(Clone, Debug)]
pub struct Hasher<I, D = I> {
    handle: Arc<Handle>,
    digest_size: usize,
    types: PhantomData<(I, D)>,
}

impl<I: Symbol, D: Element> Hasher<I, D> {
    /// One of the [`presets`].
    pub fn new(ctx: &Context, preset: &str) -> Result<Self> {
        Self::create(ctx, preset, 0)
    }

    /// A preset that has several widths, such as `poseidon-circom`, for messages of `inputs` elements.
    pub fn with_inputs(ctx: &Context, preset: &str, inputs: usize) -> Result<Self> {
        Self::create(ctx, preset, positive::<i32>(inputs, "the number of inputs")?.cast_unsigned())
    }

    fn create(ctx: &Context, preset: &str, inputs: u32) -> Result<Self> {
        let preset = c_string(preset, "the preset")?;
        Self::own(open!(verglas_hasher_create(ctx.as_raw(), raw_type::<I>()?, preset.as_ptr(), inputs))?)
    }

    fn own(handle: Handle) -> Result<Self> {
        let info = describe!(verglas_hasher_describe(handle.raw()) -> verglas_hasher_info)?;
        let expected = Type::of::<D>()?;
        if info.digest != expected.as_raw() {
            let found = if info.digest == raw_type::<u8>()? { Type::of::<u8>()? } else { Type::of::<I>()? };
            return Err(Error::invalid(format!("this hash has digests of {found:?}, not of {expected:?}")));
        }
        Ok(Self { handle: Arc::new(handle), digest_size: info.digest_size as usize, types: PhantomData })
    }

    /// In elements of `D`.
    pub fn digest_size(&self) -> usize {
        self.digest_size
    }

    /// The digest of one message, on the CPU, for transcripts and verifiers.
    pub fn hash(&self, message: &[impl Message<Symbol = I>]) -> Result<Vec<D>> {
        let mut digest = zeros(self.digest_size)?;
        self.hash_batch(Context::host(), message, &mut digest)?;
        Ok(digest)
    }

    /// One digest after another. With several batches, message i is their vectors i end to end.
    pub fn hash_batch(
        &self,
        ctx: &Context,
        messages: impl Messages<I>,
        mut digests: impl Output<Item = D>,
    ) -> Result<()> {
        let batches = messages.raw(ctx)?;
        call!(verglas_hash(
            ctx.as_raw(),
            self.as_raw(),
            batches.as_ptr(),
            batches.len() as u64,
            write(ctx, &mut digests)?
        ))
    }

    /// The parent of some digests, on the CPU.
    pub fn compress(&self, children: &[D]) -> Result<Vec<D>> {
        let mut parent = zeros(self.digest_size)?;
        self.compress_batch(Context::host(), children, &mut parent)?;
        Ok(parent)
    }

    /// The parent of each vector of digests in a batch.
    pub fn compress_batch(
        &self,
        ctx: &Context,
        children: impl Input<Item = D>,
        mut parents: impl Output<Item = D>,
    ) -> Result<()> {
        call!(verglas_compress(ctx.as_raw(), self.as_raw(), read(ctx, &children)?, write(ctx, &mut parents)?))
    }

    /// Its handle in the C interface, which stays this hasher's to close.
    pub fn as_raw(&self) -> sys::verglas_hasher {
        self.handle.raw()
    }
}

impl<I: Symbol> Hasher<I, u8> {
    /// A byte hash with your own options.
    pub fn bytes(ctx: &Context, algorithm: ByteHash, options: ByteHashOptions<'_>) -> Result<Self> {
        let raw = sized!(verglas_byte_hash_options {
            digest_size: options.digest_size.map_or(Ok(0), |size| positive(size, "digest_size"))?,
            encoding: options.encoding as u32,
            keep_short_leaves: options.keep_short_leaves.into(),
        });
        let (prefix, len) = (options.prefix.as_ptr(), options.prefix.len() as u64);
        Self::own(open!(verglas_byte_hasher_create(
            ctx.as_raw(),
            raw_type::<I>()?,
            algorithm as u32,
            prefix,
            len,
            &raw
        ))?)
    }

    /// The least nonce that solves a puzzle when it is hashed after the challenge. It waits for the device.
    pub fn grind(&self, ctx: &Context, challenge: &[u8], puzzle: BytePuzzle) -> Result<u64> {
        let puzzle = sized!(verglas_puzzle {
            bits: narrow(puzzle.bits, "bits")?,
            trailing: (puzzle.zeros == Zeros::Trailing).into(),
            nonce_big_endian: puzzle.nonce_big_endian.into(),
            digest_little_endian: puzzle.digest_little_endian.into(),
        });
        get!(verglas_hasher_grind(ctx.as_raw(), self.as_raw(), read(ctx, &challenge)?, &puzzle))
    }
}

impl<F: PrimeField> Hasher<F> {
    /// A sponge over any permutation.
    pub fn sponge(ctx: &Context, permutation: &Permutation<F>, options: SpongeOptions<F>) -> Result<Self> {
        let raw = sized!(verglas_sponge_options {
            rate: narrow(options.rate, "rate")?,
            rate_offset: narrow(options.rate_offset, "rate_offset")?,
            digest_size: positive(options.digest_size, "digest_size")?,
            digest_offset: narrow(options.digest_offset, "digest_offset")?,
            add: (options.absorption == Absorption::Add).into(),
            padding: options.padding as u32,
            keep_short_leaves: options.keep_short_leaves.into(),
        });
        let permutation = permutation.handle.raw();
        Self::own(open!(verglas_sponge_hasher_create(
            ctx.as_raw(),
            permutation,
            &raw,
            optional(&options.tag)
        ))?)
    }

    /// The permutation under it.
    pub fn permutation(&self) -> Result<Permutation<F>> {
        Permutation::own(open!(verglas_hasher_permutation(self.as_raw()))?)
    }
}

/// A permutation of states of `F`, from [`Hasher::permutation`] or from [`poseidon`](crate::poseidon).
#[derive(Clone, Debug)]
pub struct Permutation<F> {
    handle: Arc<Handle>,
    width: usize,
    field: PhantomData<F>,
}

impl<F: PrimeField> Permutation<F> {
    pub(crate) fn own(handle: Handle) -> Result<Self> {
        let width: u32 = get!(verglas_permutation_width(handle.raw()))?;
        Ok(Self { handle: Arc::new(handle), width: width as usize, field: PhantomData })
    }

    /// The elements of a state.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Permutes each vector of a batch.
    pub fn permute(
        &self,
        ctx: &Context,
        input: impl Input<Item = F>,
        mut output: impl Output<Item = F>,
    ) -> Result<()> {
        call!(verglas_permute(ctx.as_raw(), self.handle.raw(), read(ctx, &input)?, write(ctx, &mut output)?))
    }

    /// [`permute`](Self::permute) in one array.
    pub fn permute_in_place(&self, ctx: &Context, mut states: impl Output<Item = F>) -> Result<()> {
        let states = write(ctx, &mut states)?;
        call!(verglas_permute(ctx.as_raw(), self.handle.raw(), states, states))
    }

    /// The least nonce that solves a puzzle in this state. It waits for the device.
    pub fn grind(&self, ctx: &Context, state: &[F], puzzle: PermutationPuzzle) -> Result<u64> {
        let puzzle = sized!(verglas_puzzle {
            bits: narrow(puzzle.bits, "bits")?,
            trailing: (puzzle.zeros == Zeros::Trailing).into(),
            nonce_index: narrow(puzzle.nonce_index, "nonce_index")?,
            response_index: narrow(puzzle.response_index, "response_index")?,
        });
        get!(verglas_permutation_grind(ctx.as_raw(), self.handle.raw(), state.view().as_raw(ctx)?, &puzzle))
    }
}

/// States on a device that absorb and squeeze in step, a vector of a batch each.
#[derive(Debug)]
pub struct Sponges<F> {
    handle: Handle,
    usage: Usage,
    field: PhantomData<F>,
}

impl<F: PrimeField> Sponges<F> {
    /// `count` new states of a hasher.
    pub fn new(ctx: &Context, hasher: &Hasher<F>, count: usize) -> Result<Self> {
        let handle = open!(verglas_sponges_create(ctx.as_raw(), hasher.as_raw(), count as u64))?;
        Ok(Self { handle, usage: Usage::written_by(ctx.stream()), field: PhantomData })
    }

    /// How the messages are cut into calls makes no difference.
    pub fn absorb(&mut self, ctx: &Context, messages: impl Input<Item: Message<Symbol = F>>) -> Result<()> {
        self.usage.write(ctx, Reach::Whole)?;
        call!(verglas_sponges_absorb(ctx.as_raw(), self.handle.raw(), read(ctx, &messages)?))
    }

    /// Vectors of any length, which begin with the digests.
    pub fn squeeze(&mut self, ctx: &Context, mut outputs: impl Output<Item = F>) -> Result<()> {
        self.usage.write(ctx, Reach::Whole)?;
        call!(verglas_sponges_squeeze(ctx.as_raw(), self.handle.raw(), write(ctx, &mut outputs)?))
    }
}
