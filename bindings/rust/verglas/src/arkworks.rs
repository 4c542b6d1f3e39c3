//! arkworks 0.6's types as elements, with no copy.
//!
//! | Type | Is |
//! |---|---|
//! | `Fp<MontBackend<_, N>, N>`, such as `ark_bn254::Fr` | A [`PrimeField`](crate::PrimeField) |
//! | `short_weierstrass::Affine`, such as `G1Affine` | An [`AffinePoint`](crate::AffinePoint) |
//! | `short_weierstrass::Projective`, such as `G1Projective` | A [`Point`] in Jacobian coordinates |
//!
//! A field is recognised by its modulus, and a group by its moduli and its generator, so any crate's
//! declaration serves. One that the library was not built for gives an error. arkworks promises no layouts,
//! so each is asserted when it is compiled.

use std::mem::offset_of;
use std::{any, ptr, slice};

use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ff::{AdditiveGroup, BigInt, Fp, Fp2, Fp2Config, MontBackend, MontConfig};

use crate::{Element, Error, Field, Plain, Point, PrimeField, Result, Stored, Type};

type Prime<C, const N: usize> = Fp<MontBackend<C, N>, N>;

/// Integers as the scalars of `F`, with no copy. They may have any value.
pub fn plain<F: Stored<Words = [u64; N]>, const N: usize>(integers: &[BigInt<N>]) -> &[Plain<F>] {
    const { assert!(same_size::<BigInt<N>, Plain<F>>()) };
    // SAFETY: both are the same N words and nothing else.
    unsafe { slice::from_raw_parts(integers.as_ptr().cast(), integers.len()) }
}

const fn same_size<A, B>() -> bool {
    size_of::<A>() == size_of::<B>() && align_of::<A>() == align_of::<B>()
}

fn bytes_of<T: Element>(value: &T) -> &[u8] {
    // SAFETY: an Element has no padding.
    unsafe { slice::from_raw_parts(ptr::from_ref(value).cast(), size_of::<T>()) }
}

/// Whether a type's modulus is these little-endian words.
fn has_modulus(kind: Type, words: &[u64]) -> bool {
    kind.modulus()
        .is_some_and(|bytes| bytes.iter().copied().eq(words.iter().flat_map(|word| word.to_le_bytes())))
}

fn find<T>(is_it: impl Fn(Type) -> bool) -> Result<Type> {
    Type::all().find(|&kind| is_it(kind)).ok_or_else(|| {
        let name = any::type_name::<T>();
        Error::invalid(format!("{name} is not a type in this build: is its curve's feature enabled?"))
    })
}

// SAFETY: the assertion shows that it is N words and nothing else. arkworks itself lets safe code choose
// them.
unsafe impl<C: MontConfig<N>, const N: usize> Element for Prime<C, N> {
    fn library_type() -> Result<Type> {
        const { assert!(same_size::<Self, [u64; N]>()) };
        // The library's fields of one word are not in arkworks' Montgomery form.
        find::<Self>(|kind| N > 1 && kind.scalar() == Some(kind) && has_modulus(kind, &C::MODULUS.0))
    }
}

impl<C: MontConfig<N>, const N: usize> Stored for Prime<C, N> {
    type Words = [u64; N];
}

impl<C: MontConfig<N>, const N: usize> Field for Prime<C, N> {
    type Prime = Self;
}

/// The field of a point's coordinates: a prime field in Montgomery form, or a quadratic extension of one.
pub trait Coordinate: ark_ff::Field + sealed::Layout {}

impl<F: ark_ff::Field + sealed::Layout> Coordinate for F {}

mod sealed {
    pub trait Layout {
        type Words: crate::Words;
        /// It is those words, in order, and nothing else.
        const IS_WORDS: bool;
    }
}

impl<C: MontConfig<N>, const N: usize> sealed::Layout for Prime<C, N> {
    type Words = [u64; N];
    const IS_WORDS: bool = same_size::<Self, Self::Words>();
}

impl<C: Fp2Config<Fp: Coordinate>> sealed::Layout for Fp2<C> {
    type Words = [<C::Fp as sealed::Layout>::Words; 2];
    const IS_WORDS: bool =
        <C::Fp as sealed::Layout>::IS_WORDS && same_size::<Self, Self::Words>() && offset_of!(Self, c0) == 0;
}

/// A curve whose affine points are two coordinates, with (0, 0) for infinity. All of arkworks' own are.
pub trait Curve: SWCurveConfig<ZeroFlag = (), BaseField: Coordinate, ScalarField: PrimeField> {}

impl<C: SWCurveConfig<ZeroFlag = (), BaseField: Coordinate, ScalarField: PrimeField>> Curve for C {}

type WordsOf<C> = <<C as ark_ec::CurveConfig>::BaseField as sealed::Layout>::Words;

// SAFETY: the assertions show that it is x and then y, and the search compares the scalar fields.
unsafe impl<C: Curve> Element for Affine<C> {
    fn library_type() -> Result<Type> {
        const { assert!(<C::BaseField as sealed::Layout>::IS_WORDS) };
        const { assert!(same_size::<Self, [WordsOf<C>; 2]>() && offset_of!(Self, x) == 0) };
        let scalar = Type::of::<C::ScalarField>()?;
        // With a = 0, one point fixes b.
        find::<Self>(|kind| {
            kind.generator() == Some(bytes_of(&C::GENERATOR))
                && kind.scalar() == Some(scalar)
                && has_modulus(kind, <C::BaseField as ark_ff::Field>::characteristic())
                && C::COEFF_A == C::BaseField::ZERO
        })
    }
}

impl<C: Curve> Stored for Affine<C> {
    type Words = [WordsOf<C>; 2];
}

impl<C: Curve> Point for Affine<C> {
    type Scalar = C::ScalarField;
    type Affine = Self;
}

// SAFETY: the assertion shows that it is x, y and then z.
unsafe impl<C: Curve> Element for Projective<C> {
    fn library_type() -> Result<Type> {
        const {
            assert!(same_size::<Self, [WordsOf<C>; 3]>());
            assert!(offset_of!(Self, x) == 0 && offset_of!(Self, y) == size_of::<WordsOf<C>>());
        };
        Affine::<C>::library_type()?.variant("jacobian")
    }
}

impl<C: Curve> Stored for Projective<C> {
    type Words = [WordsOf<C>; 3];
}

impl<C: Curve> Point for Projective<C> {
    type Scalar = C::ScalarField;
    type Affine = Affine<C>;
}
