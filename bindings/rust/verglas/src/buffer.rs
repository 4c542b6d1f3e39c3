//! Owned arrays, and copies between any two places.

use std::marker::PhantomData;
use std::ptr::NonNull;
use std::slice;

use crate::handle::{Handle, call, describe, open};
use crate::usage::Usage;
use crate::view::{Place, read, write};
use crate::{Array, ArrayMut, Context, Element, Input, Output, Result, Stored, View, ViewMut, sys};

/// Elements in one of the library's buffers. The library frees that only after its last work on it.
#[derive(Debug)]
struct Storage {
    _owner: Handle,
    raw: sys::verglas_array,
    usage: Usage,
}

// SAFETY: it owns Elements, which are Send and Sync, and any thread may use a handle.
unsafe impl Send for Storage {}
// SAFETY: likewise.
unsafe impl Sync for Storage {}

impl Storage {
    /// The caller must fill it before anyone else sees it.
    fn uninitialised(ctx: &Context, len: usize, element_size: usize, memory: u32) -> Result<Self> {
        let bytes = len.saturating_mul(element_size) as u64;
        let owner = open!(verglas_buffer_create(ctx.as_raw(), bytes, memory))?;
        let info = describe!(verglas_buffer_describe(owner.raw()) -> verglas_buffer_info)?;
        let raw = sys::verglas_array {
            data: info.data,
            owner: owner.raw(),
            length: len as u64,
            ..Default::default()
        };
        let mut usage = Usage::default();
        usage.host_borrows = memory == sys::VERGLAS_PINNED;
        Ok(Self { _owner: owner, raw, usage })
    }

    fn place(&self) -> Place<'_> {
        Place::new(self.raw, Some(&self.usage))
    }
}

macro_rules! buffer {
    ($(#[$doc:meta])* $name:ident $(in $memory:ident)?) => {
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $name<T>(Storage, PhantomData<T>);

        impl<T: Element> $name<T> {
            /// How many elements it has.
            pub fn len(&self) -> usize {
                self.0.raw.length as usize
            }

            /// Whether it has none.
            pub fn is_empty(&self) -> bool {
                self.len() == 0
            }
        }

        impl<T: Element> Array for $name<T> {
            type Item = T;

            fn view(&self) -> View<'_, T> {
                View::at(self.0.place())
            }
        }

        $(
            impl<T: Element> $name<T> {
                /// Holds `len` zeros, or points at infinity.
                pub fn zeroed(ctx: &Context, len: usize) -> Result<Self> {
                    let mut buffer = Self::uninitialised(ctx, len)?;
                    fill_zero(ctx, &mut buffer)?;
                    Ok(buffer)
                }

                /// Holds a copy of any array.
                pub fn copy_of(ctx: &Context, source: impl Input<Item = T>) -> Result<Self> {
                    let source = source.as_input();
                    let mut buffer = Self::uninitialised(ctx, source.len())?;
                    copy(ctx, source, &mut buffer)?;
                    Ok(buffer)
                }

                fn uninitialised(ctx: &Context, len: usize) -> Result<Self> {
                    Ok(Self(Storage::uninitialised(ctx, len, size_of::<T>(), sys::$memory)?, PhantomData))
                }
            }

            impl<T: Element> ArrayMut for $name<T> {
                fn view_mut(&mut self) -> ViewMut<'_, T> {
                    ViewMut::at(self.0.place())
                }
            }
        )?
    };
}

buffer! {
    /// An array on a context's device, counted against its budget.
    ///
    /// Any context on that device may use it. One that reads it is ordered after those that wrote it, and one
    /// that writes it after all that used it. It may be dropped at any time, before or after its context.
    Buffer in VERGLAS_DEVICE
}

buffer! {
    /// A host array that a card copies at full speed, and in stream order.
    ///
    /// It orders contexts as a [`Buffer`] does. The host sees its elements only through a slice that waits
    /// for the streams first, and that keeps conflicting calls from compiling while it lives.
    PinnedBuffer in VERGLAS_PINNED
}

buffer! {
    /// The elements of a polynomial or a tree, where they lie. It keeps them alive.
    ReadOnlyBuffer
}

impl<T: Element> PinnedBuffer<T> {
    /// Waits for the streams that write it.
    pub fn as_slice(&self) -> Result<&[T]> {
        self.0.usage.finish_writes()?;
        // SAFETY: it is initialised host memory. No stream is writing it, and none can start during this
        // borrow.
        Ok(unsafe { slice::from_raw_parts(self.data(), self.len()) })
    }

    /// Waits for the streams that read or write it.
    pub fn as_mut_slice(&mut self) -> Result<&mut [T]> {
        self.0.usage.finish()?;
        // SAFETY: it is initialised host memory. No stream is using it, and none can start during this
        // borrow.
        Ok(unsafe { slice::from_raw_parts_mut(self.data(), self.len()) })
    }

    fn data(&self) -> *mut T {
        const { assert!(align_of::<T>() <= 64, "the library aligns buffers to 64 bytes") };
        NonNull::new(self.0.raw.data.cast()).unwrap_or(NonNull::dangling()).as_ptr()
    }
}

impl<T: Element> ReadOnlyBuffer<T> {
    /// Takes over the owner of an array that the library returned.
    pub(crate) fn own(raw: sys::verglas_array, usage: Usage) -> Self {
        Self(Storage { _owner: Handle::own(raw.owner), raw, usage }, PhantomData)
    }
}

/// Copies between two arrays of one length, each on the host or on the context's device.
pub fn copy<T: Element>(
    ctx: &Context,
    from: impl Input<Item = T>,
    mut to: impl Output<Item = T>,
) -> Result<()> {
    call!(verglas_copy(ctx.as_raw(), read(ctx, &from)?, write(ctx, &mut to)?))
}

/// Writes zero in any field, or infinity in any group.
pub fn fill_zero(ctx: &Context, mut array: impl Output) -> Result<()> {
    call!(verglas_fill_zero(ctx.as_raw(), write(ctx, &mut array)?))
}

/// Writes the field elements, or distinct points, that `seed` names on every device. Never use them for
/// secrets.
pub fn fill_random(ctx: &Context, seed: u64, mut array: impl Output<Item: Stored>) -> Result<()> {
    call!(verglas_fill_random(ctx.as_raw(), seed, write(ctx, &mut array)?))
}
