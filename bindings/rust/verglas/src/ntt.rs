//! Transforms of field elements and of points.

use std::sync::Arc;

use crate::handle::{Handle, call, element, open, optional, sized};
use crate::types::raw_type;
use crate::view::{read, single, write};
use crate::{Context, Field, Input, Output, Point, PrimeField, Result, sys};

/// Whose roots of unity to use. Ecosystems differ, and so do their transforms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u32)]
pub enum RootPreset {
    /// As in arkworks, Plonky3, gnark-crypto and Ethereum's KZG.
    #[default]
    Standard = sys::VERGLAS_ROOT_STANDARD,
    /// As in snarkjs, and in ICICLE 2 on BN254 and BLS12-381.
    Snarkjs = sys::VERGLAS_ROOT_SNARKJS,
    /// As in halo2curves and pasta_curves.
    Halo2 = sys::VERGLAS_ROOT_HALO2,
    /// As in Plonky2.
    Plonky2 = sys::VERGLAS_ROOT_PLONKY2,
}

/// A preset's root of order `size`, a power of two.
pub fn root_of_unity<F: PrimeField>(size: usize, preset: RootPreset) -> Result<F> {
    single(|root: &mut [F; 1]| {
        call!(verglas_root_of_unity(raw_type::<F>()?, size as u64, preset as u32, root.as_mut_ptr().cast()))
    })
}

/// Which sides of a transform are in bit-reversed order. The two mixed orders are the fastest in place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum Order {
    /// Neither.
    #[default]
    Natural = sys::VERGLAS_NATURAL,
    /// The output.
    ToBitReversed = sys::VERGLAS_TO_BIT_REVERSED,
    /// The input.
    FromBitReversed = sys::VERGLAS_FROM_BIT_REVERSED,
    /// Both.
    BitReversed = sys::VERGLAS_BIT_REVERSED,
}

/// How an array stands for a polynomial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// From the constant up.
    Coefficients,
    /// At the powers of a root of unity.
    Evaluations,
}

/// The choices of an NTT or an ECNTT.
#[derive(Clone, Copy, Debug)]
pub struct NttOptions<F> {
    /// Natural by default.
    pub order: Order,
    /// The evaluations are at `coset · root^k`. By default it is 1.
    pub coset: Option<F>,
}

impl<F> Default for NttOptions<F> {
    fn default() -> Self {
        Self { order: Order::Natural, coset: None }
    }
}

/// The choices of a low-degree extension.
#[derive(Clone, Copy, Debug)]
pub struct LdeOptions<F> {
    /// By default the output is bit-reversed, as Plonky2's and Plonky3's trees read it.
    pub order: Order,
    /// The output is at `coset · root^k`. By default it is the field's generator.
    pub coset: Option<F>,
    /// Coefficients by default. Evaluations are at the roots of unity of the input's length.
    pub input: Form,
}

impl<F> Default for LdeOptions<F> {
    fn default() -> Self {
        Self { order: Order::ToBitReversed, coset: None, input: Form::Coefficients }
    }
}

/// The tables of one root of unity on one device, for every power-of-two length up to its size.
///
/// It is immutable. Clones share the tables, and any context on that device may use them. Its transforms take
/// batches, over `F` or an extension of it.
#[derive(Clone, Debug)]
pub struct Domain<F> {
    handle: Arc<Handle>,
    size: usize,
    root: F,
}

/// Declares a transform from an input to an output, and its twin that works in place.
macro_rules! transform {
    (
        $(#[$doc:meta])*
        $name:ident, $in_place:ident: $function:ident, inverse = $inverse:literal, $input:path, $($output:tt)+
    ) => {
        $(#[$doc])*
        pub fn $name<T: $input>(
            &self,
            ctx: &Context,
            input: impl Input<Item = T>,
            mut output: impl Output<$($output)+>,
            options: NttOptions<F>,
        ) -> Result<()> {
            let (input, output) = (read(ctx, &input)?, write(ctx, &mut output)?);
            let raw = sized!(verglas_ntt_options { order: options.order as u32, inverse: $inverse.into() });
            call!($function(ctx.as_raw(), self.as_raw(), input, output, optional(&options.coset), &raw))
        }

        #[doc = concat!("[`", stringify!($name), "`](Self::", stringify!($name), ") in one array.")]
        pub fn $in_place(
            &self,
            ctx: &Context,
            mut array: impl Output<Item: $input>,
            options: NttOptions<F>,
        ) -> Result<()> {
            let array = write(ctx, &mut array)?;
            let raw = sized!(verglas_ntt_options { order: options.order as u32, inverse: $inverse.into() });
            call!($function(ctx.as_raw(), self.as_raw(), array, array, optional(&options.coset), &raw))
        }
    };
}

impl<F: PrimeField> Domain<F> {
    /// With the standard root.
    pub fn new(ctx: &Context, size: usize) -> Result<Self> {
        Self::with_root(ctx, size, root_of_unity(size, RootPreset::Standard)?)
    }

    /// With any root of order exactly `size`, such as one from [`root_of_unity`].
    pub fn with_root(ctx: &Context, size: usize, root: F) -> Result<Self> {
        let handle =
            open!(verglas_domain_create(ctx.as_raw(), raw_type::<F>()?, size as u64, element(&root)))?;
        Ok(Self { handle: Arc::new(handle), size, root })
    }

    /// Its longest transform.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The root of order [`size`](Self::size). A transform of length n uses its power `size / n`.
    pub fn root(&self) -> F {
        self.root
    }

    /// Its handle in the C interface, which stays this domain's to close.
    pub fn as_raw(&self) -> sys::verglas_domain {
        self.handle.raw()
    }

    transform! {
        /// `output[k] = Σ input[i] (coset · root^k)^i`, for each vector.
        ntt, ntt_in_place: verglas_ntt, inverse = false, Field<Prime = F>, Item = T
    }
    transform! {
        /// Undoes [`ntt`](Self::ntt), scaling included.
        inverse_ntt, inverse_ntt_in_place: verglas_ntt, inverse = true, Field<Prime = F>, Item = T
    }
    transform! {
        /// [`ntt`](Self::ntt) for points of the group, in any coordinates on each side.
        ecntt, ecntt_in_place: verglas_ecntt, inverse = false,
        Point<Scalar = F>, Item: Point<Affine = T::Affine>
    }
    transform! {
        /// Undoes [`ecntt`](Self::ecntt), scaling included.
        inverse_ecntt, inverse_ecntt_in_place: verglas_ecntt, inverse = true,
        Point<Scalar = F>, Item: Point<Affine = T::Affine>
    }

    /// Evaluates each polynomial of a batch on a coset as long as the output's vectors.
    pub fn lde<T: Field<Prime = F>>(
        &self,
        ctx: &Context,
        input: impl Input<Item = T>,
        mut output: impl Output<Item = T>,
        options: LdeOptions<F>,
    ) -> Result<()> {
        let raw = sized!(verglas_lde_options {
            input_bit_reversed: matches!(options.order, Order::FromBitReversed | Order::BitReversed).into(),
            output_natural: matches!(options.order, Order::FromBitReversed | Order::Natural).into(),
            from_evaluations: (options.input == Form::Evaluations).into(),
        });
        let (input, output) = (read(ctx, &input)?, write(ctx, &mut output)?);
        call!(verglas_lde(ctx.as_raw(), self.as_raw(), input, output, optional(&options.coset), &raw))
    }

    /// `product = a b mod (x^n - 1)`, where n is the product's length, a power of two.
    pub fn convolve<T: Field<Prime = F>>(
        &self,
        ctx: &Context,
        a: impl Input<Item = T>,
        b: impl Input<Item = T>,
        mut product: impl Output<Item = T>,
    ) -> Result<()> {
        call!(verglas_convolve(
            ctx.as_raw(),
            self.as_raw(),
            read(ctx, &a)?,
            read(ctx, &b)?,
            write(ctx, &mut product)?
        ))
    }
}
