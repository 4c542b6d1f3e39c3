//! Points in the library's own layouts, and the plain integers that stored numbers stand for.

use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::{fmt, slice};

use crate::element::zero;
use crate::handle::call;
use crate::view::{read, single, write};
use crate::{Context, Element, Error, Input, Output, Point, PrimeField, Result, Stored, Type, Words};

/// A prime-order group on a curve, such as `bn254::G1`.
///
/// # Safety
/// `Scalar` must be the scalar field of the group that `NAME` names.
pub unsafe trait Group: Copy + Debug + Eq + Hash + Send + Sync + 'static {
    /// The library's name for its affine points.
    const NAME: &'static str;
    /// The field of its scalars.
    type Scalar: PrimeField;
    /// A coordinate, in Montgomery form.
    type Coordinate: Words;
}

macro_rules! point {
    ($(#[$doc:meta])* $name:ident { $($coordinate:ident),+ } $($suffix:literal)?) => {
        $(#[$doc])*
        ///
        /// The default is infinity, and `==` compares the coordinates as they are stored.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(C)]
        pub struct $name<G: Group> {
            $(
                /// In Montgomery form.
                pub $coordinate: G::Coordinate,
            )+
        }

        impl<G: Group> Default for $name<G> {
            fn default() -> Self {
                zero()
            }
        }

        // SAFETY: it is integers of one type, side by side.
        unsafe impl<G: Group> Element for $name<G> {
            fn library_type() -> Result<Type> {
                Type::named(G::NAME)$(?.variant($suffix))?
            }
        }

        impl<G: Group> Stored for $name<G> {
            type Words = [G::Coordinate; [$(stringify!($coordinate)),+].len()];
        }

        impl<G: Group> Point for $name<G> {
            type Scalar = G::Scalar;
            type Affine = Affine<G>;
        }
    };
}

point! {
    /// The point (x, y), or infinity as (0, 0).
    Affine { x, y }
}
point! {
    /// The point (x/z², y/z³).
    Jacobian { x, y, z } "jacobian"
}
point! {
    /// The point (x/zz, y/zzz).
    Xyzz { x, y, zz, zzz } "xyzz"
}
point! {
    /// The point (x/z, y/z).
    Homogeneous { x, y, z } "homogeneous"
}

/// The generator of an affine point's group, or of a prime field's nonzero elements.
pub fn generator<T: Stored>() -> Result<T> {
    let kind = Type::of::<T>()?;
    let bytes = kind.generator().ok_or_else(|| Error::invalid(format!("{kind:?} has no generator")))?;
    // SAFETY: `Type::of` has checked the size, and every pattern of bits is an Element.
    Ok(unsafe { bytes.as_ptr().cast::<T>().read_unaligned() })
}

/// The numbers of a `T` as plain little-endian integers, of any value.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Plain<T: Stored>(pub T::Words);

impl<T: Stored> Plain<T> {
    /// The numbers of one value, each below the modulus. For many, use [`to_plain`].
    pub fn of(value: &T) -> Result<Self> {
        single(|plain| to_plain(Context::host(), slice::from_ref(value), plain))
    }

    /// The value that these numbers stand for. It does not check that coordinates are those of a point.
    pub fn reduce(&self) -> Result<T> {
        single(|value| from_plain(Context::host(), slice::from_ref(self), value))
    }
}

// SAFETY: it is integers.
unsafe impl<T: Stored> Element for Plain<T> {
    fn library_type() -> Result<Type> {
        T::library_type()?.variant("plain")
    }
}

impl<T: Stored> Default for Plain<T> {
    fn default() -> Self {
        zero()
    }
}

impl<T: Stored> PartialEq for Plain<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T: Stored> Eq for Plain<T> {}

impl<T: Stored> Hash for Plain<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T: Stored> Debug for Plain<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Plain").field(&self.0).finish()
    }
}

/// Writes the numbers of field elements or points as integers below the modulus.
pub fn to_plain<T: Stored>(
    ctx: &Context,
    from: impl Input<Item = T>,
    mut to: impl Output<Item = Plain<T>>,
) -> Result<()> {
    call!(verglas_convert(ctx.as_raw(), read(ctx, &from)?, write(ctx, &mut to)?))
}

/// Reduces integers of any value to field elements, or to the coordinates of points.
pub fn from_plain<T: Stored>(
    ctx: &Context,
    from: impl Input<Item = Plain<T>>,
    mut to: impl Output<Item = T>,
) -> Result<()> {
    call!(verglas_convert(ctx.as_raw(), read(ctx, &from)?, write(ctx, &mut to)?))
}
