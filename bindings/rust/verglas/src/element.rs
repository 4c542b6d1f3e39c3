//! The traits that let one function serve every field and group.

use std::fmt::Debug;
use std::hash::Hash;

use crate::{Plain, Result, Type};

/// What an array may hold.
///
/// # Safety
/// The type must have no padding, and every pattern of bits must be a safe value of it. Its size is checked
/// against the library's when it is used. If it is a [`Field`] or a [`Point`], the associated types must be
/// those of the library's type.
pub unsafe trait Element: Copy + Send + Sync + 'static {
    /// The library's type with this layout. It fails for a field or a curve that was left out of the build.
    fn library_type() -> Result<Type>;
}

/// A field element or a point, whose numbers may be in Montgomery form.
pub trait Stored: Element {
    /// Integers of the same size: little-endian words, in arrays of coefficients and of coordinates.
    type Words: Words;
}

/// A prime field, or an extension of one.
pub trait Field: Stored {
    /// The prime field under it, which may be itself.
    type Prime: PrimeField + Subfield<Self>;
}

/// A field that is no extension. Domains, cosets and hashes lie in one.
pub trait PrimeField: Field<Prime = Self> {}

impl<F: Field<Prime = F>> PrimeField for F {}

/// `F` itself, or the prime field under it.
pub trait Subfield<F>: Element {}

impl<F: Field> Subfield<F> for F {}

/// A point of a prime-order group, in any coordinates.
pub trait Point: Stored {
    /// The field of its scalars.
    type Scalar: PrimeField;
    /// The same group's points in affine coordinates, where infinity is (0, 0).
    type Affine: AffinePoint<Scalar = Self::Scalar>;
}

/// A point in affine coordinates.
pub trait AffinePoint: Point<Affine = Self> {}

impl<P: Point<Affine = P>> AffinePoint for P {}

/// What multiplies a point: an element of `F`, or a [`Plain`] integer of any value, which acts modulo its
/// order.
pub trait Scalar<F>: Element {}

impl<F: PrimeField> Scalar<F> for F {}
impl<F: PrimeField> Scalar<F> for Plain<F> {}

/// Unsigned integers, and arrays of them.
pub trait Words: Copy + Debug + Eq + Hash + Send + Sync + 'static + sealed::Sealed {
    /// All zeros.
    const ZERO: Self;
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for u32 {}
    impl Sealed for u64 {}
    impl<W: Sealed, const N: usize> Sealed for [W; N] {}
}

impl Words for u32 {
    const ZERO: Self = 0;
}

impl Words for u64 {
    const ZERO: Self = 0;
}

impl<W: Words, const N: usize> Words for [W; N] {
    const ZERO: Self = [W::ZERO; N];
}

// SAFETY: it is an integer.
unsafe impl Element for u8 {
    fn library_type() -> Result<Type> {
        Type::named("u8")
    }
}

// SAFETY: it is an integer.
unsafe impl Element for u64 {
    fn library_type() -> Result<Type> {
        Type::named("u64")
    }
}

/// Zero in every field, and infinity in every group.
pub(crate) fn zero<T: Element>() -> T {
    // SAFETY: every pattern of bits is an Element.
    unsafe { std::mem::zeroed() }
}

pub(crate) fn zeros<T: Element>(len: usize) -> Result<Vec<T>> {
    let mut vector = crate::error::reserved(len)?;
    vector.resize(len, zero());
    Ok(vector)
}

/// Implements the field traits for a type that has the layout of the library's field of that name.
#[allow(unused_macros, reason = "features choose the fields")]
macro_rules! named_field {
    (@prime $field:ty) => {
        impl $crate::Field for $field {
            type Prime = Self;
        }
    };
    (@prime $field:ty, $prime:ty) => {
        impl $crate::Field for $field {
            type Prime = $prime;
        }

        impl $crate::Subfield<$field> for $prime {}
    };
    ($field:ty, $name:literal, $words:ty $(, over $prime:ty)?) => {
        const _: () = assert!(size_of::<$field>() == size_of::<$words>());
        const _: () = assert!(align_of::<$field>() == align_of::<$words>());

        // SAFETY: it is a transparent wrapper of these words.
        unsafe impl $crate::Element for $field {
            fn library_type() -> $crate::Result<$crate::Type> {
                $crate::Type::named($name)
            }
        }

        impl $crate::Stored for $field {
            type Words = $words;
        }

        $crate::element::named_field!(@prime $field $(, $prime)?);
    };
}

#[allow(unused_imports, reason = "features choose the fields")]
pub(crate) use named_field;
