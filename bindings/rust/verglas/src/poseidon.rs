//! Poseidon and Poseidon2 with your own parameters. The usual ones are [presets](crate::hash::presets).
//!
//! Parameters that cannot work are refused, but their security is not judged.

use crate::element::zeros;
use crate::error::{narrow, positive};
use crate::handle::{call, open};
use crate::hash::Permutation;
use crate::view::{read, write};
use crate::{Context, Error, PrimeField, Result, sys};

/// The size of a permutation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The elements of a state.
    pub width: usize,
    /// Of the S-box. It is at least 3, and shares no factor with p - 1.
    pub exponent: usize,
    /// Half come before the partial rounds, and half after.
    pub full_rounds: usize,
    /// Their S-box is on element 0.
    pub partial_rounds: usize,
}

impl Shape {
    /// The library has tighter limits. This one bounds what is allocated before it is asked.
    const LIMIT: usize = 1023;

    fn raw(self) -> Result<sys::verglas_poseidon_shape> {
        if self.width.max(self.full_rounds).max(self.partial_rounds) > Self::LIMIT {
            return Err(Error::invalid(format!(
                "{self:?} has a width or a number of rounds above {}",
                Self::LIMIT
            )));
        }
        Ok(sys::verglas_poseidon_shape {
            width: self.width as i32,
            exponent: narrow(self.exponent, "the exponent")?,
            full_rounds: self.full_rounds as i32,
            partial_rounds: self.partial_rounds as i32,
        })
    }
}

/// Whose use of the Grain generator to follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum GrainFlavour {
    /// The authors' script, without its search for subspace trails.
    #[default]
    Authors = sys::VERGLAS_GRAIN_AUTHORS,
    /// Filecoin's Neptune.
    Filecoin = sys::VERGLAS_GRAIN_FILECOIN,
}

/// How constants are drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct GrainOptions {
    /// By default, as the authors do.
    pub flavour: GrainFlavour,
    /// The bits of each draw. By default, those of the modulus.
    pub field_bits: Option<usize>,
}

/// As in the paper, a round adds its constants, applies the S-boxes, and multiplies by the matrix.
#[derive(Clone, Debug)]
pub struct Poseidon<F> {
    /// With a width from 2 to 17.
    pub shape: Shape,
    /// `width` for every round, the partial ones too.
    pub round_constants: Vec<F>,
    /// Row-major, and invertible. The state is a column on its right.
    pub mds: Vec<F>,
}

impl<F: PrimeField> Poseidon<F> {
    /// Draws the constants and the matrix from the Grain generator.
    pub fn grain(shape: Shape, options: GrainOptions) -> Result<Self> {
        let (ctx, raw) = (Context::host(), shape.raw()?);
        let mut round_constants = zeros(shape.width * (shape.full_rounds + shape.partial_rounds))?;
        let mut mds = zeros(shape.width * shape.width)?;
        call!(verglas_poseidon_grain(
            raw,
            options.flavour as u32,
            options.field_bits.map_or(Ok(0), |bits| positive(bits, "field_bits"))?,
            write(ctx, &mut &mut round_constants)?,
            write(ctx, &mut &mut mds)?,
        ))?;
        Ok(Self { shape, round_constants, mds })
    }

    /// Builds its tables on a device.
    pub fn permutation(&self, ctx: &Context) -> Result<Permutation<F>> {
        let (constants, mds) = (read(ctx, &&self.round_constants)?, read(ctx, &&self.mds)?);
        Permutation::own(open!(verglas_poseidon_create(ctx.as_raw(), self.shape.raw()?, constants, mds))?)
    }
}

/// The form of Filecoin's Neptune and of ICICLE 2. Here the state is a row, on the left of each matrix.
#[derive(Clone, Debug)]
pub struct OptimisedPoseidon<F> {
    /// With a width from 2 to 17.
    pub shape: Shape,
    /// `width` that are added first, then one that is added after each S-box, but for those of the last
    /// round.
    pub round_constants: Vec<F>,
    /// Row-major.
    pub mds: Vec<F>,
    /// Replaces `mds` in the last full round before the partial ones.
    pub pre_sparse_matrix: Vec<F>,
    /// For each partial round, the first column and then the rest of the first row.
    pub sparse_matrices: Vec<F>,
}

impl<F: PrimeField> OptimisedPoseidon<F> {
    /// Takes the exponent on trust, so the map may not be a permutation. It is for matching hashes that
    /// exist.
    pub fn unchecked_permutation(&self, ctx: &Context) -> Result<Permutation<F>> {
        Permutation::own(open!(verglas_unchecked_poseidon_from_optimised(
            ctx.as_raw(),
            self.shape.raw()?,
            read(ctx, &&self.round_constants)?,
            read(ctx, &&self.mds)?,
            read(ctx, &&self.pre_sparse_matrix)?,
            read(ctx, &&self.sparse_matrices)?,
        ))?)
    }
}

/// The 4 x 4 block of Poseidon2's external layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Poseidon2Block {
    /// `[5 7 1 3; 4 6 1 1; 1 3 5 7; 1 1 4 6]`
    Authors = sys::VERGLAS_POSEIDON2_AUTHORS,
    /// `[2 3 1 1; 1 2 3 1; 1 1 2 3; 3 1 1 2]`
    Plonky3 = sys::VERGLAS_POSEIDON2_PLONKY3,
}

/// The parameters of Poseidon2.
#[derive(Clone, Debug)]
pub struct Poseidon2<F> {
    /// With a width of 2, 3, 4, 8, 12, 16, 20 or 24.
    pub shape: Shape,
    /// Of the external layer.
    pub block: Poseidon2Block,
    /// One for each S-box, in the order of the rounds.
    pub round_constants: Vec<F>,
    /// The internal layer takes `x[i]` to `diagonal[i] x[i]` plus the sum of x. It must be invertible.
    pub diagonal: Vec<F>,
}

impl<F: PrimeField> Poseidon2<F> {
    /// Draws the round constants from the Grain generator, as the authors' script does.
    pub fn grain(shape: Shape, block: Poseidon2Block, diagonal: Vec<F>) -> Result<Self> {
        let raw = shape.raw()?;
        let mut round_constants = zeros(shape.width * shape.full_rounds + shape.partial_rounds)?;
        call!(verglas_poseidon2_grain(raw, write(Context::host(), &mut &mut round_constants)?))?;
        Ok(Self { shape, block, round_constants, diagonal })
    }

    /// Builds its tables on a device.
    pub fn permutation(&self, ctx: &Context) -> Result<Permutation<F>> {
        let (constants, diagonal) = (read(ctx, &&self.round_constants)?, read(ctx, &&self.diagonal)?);
        let (shape, block) = (self.shape.raw()?, self.block as u32);
        Permutation::own(open!(verglas_poseidon2_create(ctx.as_raw(), shape, block, constants, diagonal))?)
    }
}
