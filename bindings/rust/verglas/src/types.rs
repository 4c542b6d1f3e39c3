//! The library's table of element types.

use std::ffi::{CStr, c_void};
use std::sync::LazyLock;
use std::{fmt, slice};

use crate::error::c_string;
use crate::handle::{describe, get};
use crate::{Element, Error, Result, sys};

/// One of the element types that the library was built for.
#[derive(Clone, Copy)]
pub struct Type(&'static Description);

struct Description {
    raw: sys::verglas_type,
    name: &'static str,
    size: usize,
    two_adicity: u32,
    scalar: sys::verglas_type,
    modulus: Option<&'static [u8]>,
    generator: Option<&'static [u8]>,
}

static TABLE: LazyLock<Vec<Description>> = LazyLock::new(|| {
    // SAFETY: it takes no arguments.
    let count = unsafe { sys::verglas_type_count() };
    (1..=count).map(|raw| Description::of(raw).expect("every type up to the count exists")).collect()
});

impl Description {
    fn of(raw: sys::verglas_type) -> Result<Self> {
        let info = describe!(verglas_type_describe(raw) -> verglas_type_info)?;
        let bytes = |data: *const c_void, len: u32| {
            // SAFETY: the description's pointers are null, or to static memory of these lengths.
            (!data.is_null()).then(|| unsafe { slice::from_raw_parts(data.cast(), len as usize) })
        };
        Ok(Self {
            raw,
            // SAFETY: the name is static text.
            name: unsafe { CStr::from_ptr(info.name) }.to_str().expect("names are ASCII"),
            size: info.bytes as usize,
            two_adicity: info.two_adicity,
            scalar: info.scalar,
            modulus: bytes(info.modulus, info.word_bytes),
            generator: bytes(info.generator, info.bytes),
        })
    }
}

impl Type {
    /// Every type of this build.
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(Self)
    }

    /// Takes a name such as `bn254`, `babybear-ext4` or `bn254-g1/jacobian`.
    pub fn named(name: &str) -> Result<Self> {
        if let Some(found) = Self::all().find(|known| known.name() == name) {
            return Ok(found);
        }
        let name = c_string(name, "the type's name")?;
        let raw: u32 = get!(verglas_type_named(name.as_ptr()))?;
        Ok(Self(&TABLE[raw as usize - 1]))
    }

    /// The type of `T`.
    pub fn of<T: Element>() -> Result<Self> {
        T::library_type()?.sized(size_of::<T>())
    }

    /// Its name in the library.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The base-2 logarithm of the longest transform over a field, or over a point's scalars.
    pub fn two_adicity(self) -> u32 {
        self.0.two_adicity
    }

    /// The little-endian modulus of a field, or of a point's coordinates.
    pub fn modulus(self) -> Option<&'static [u8]> {
        self.0.modulus
    }

    /// The prime field under a field, or the scalars of a point.
    pub fn scalar(self) -> Option<Self> {
        TABLE.get((self.0.scalar as usize).checked_sub(1)?).map(Self)
    }

    /// Its number in the C interface.
    pub fn as_raw(self) -> sys::verglas_type {
        self.0.raw
    }

    /// As stored. Only prime fields and affine points have one.
    pub(crate) fn generator(self) -> Option<&'static [u8]> {
        self.0.generator
    }

    /// The type whose name is this one's, a slash and `suffix`.
    pub(crate) fn variant(self, suffix: &str) -> Result<Self> {
        let rest = |known: Self| known.name().strip_prefix(self.name())?.strip_prefix('/');
        Self::all()
            .find(|&known| rest(known) == Some(suffix))
            .ok_or_else(|| Error::invalid(format!("there is no type {self:?}/{suffix}")))
    }

    fn sized(self, size: usize) -> Result<Self> {
        if size != self.0.size {
            return Err(Error::invalid(format!(
                "{self:?} has {} bytes, and its Rust type {size}",
                self.0.size
            )));
        }
        Ok(self)
    }
}

impl PartialEq for Type {
    fn eq(&self, other: &Self) -> bool {
        self.as_raw() == other.as_raw()
    }
}

impl Eq for Type {}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

pub(crate) fn raw_type<T: Element>() -> Result<sys::verglas_type> {
    Type::of::<T>().map(Type::as_raw)
}
