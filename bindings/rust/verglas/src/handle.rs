//! Calls into C, and the objects that they open.

use std::ffi::c_void;
use std::ptr;

use crate::{Element, Error, Result, sys};

/// Calls a function of the C interface, and checks its status.
///
/// The library checks handles, types, lengths and the bounds of buffers. What is left is the same at every
/// call, so it is argued once, here:
/// - An array comes from `View::as_raw`, or from `ViewMut::as_raw` if C writes it, on an argument that stays
///   borrowed during the call. C has finished with host slices when it returns, and `Usage` guards the rest.
/// - Any other pointer is made from a reference to what the header asks for, which lives through the call.
macro_rules! call {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        // SAFETY: see above.
        unsafe { $crate::Error::check($crate::sys::$function($($argument),*)) }
    }};
}

/// The same, for a function whose last argument takes its result.
macro_rules! get {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        let mut result = Default::default();
        $crate::handle::call!($function($($argument,)* &mut result)).map(|()| result)
    }};
}

/// The same, for a result that is a new handle.
macro_rules! open {
    ($($call:tt)*) => { $crate::handle::get!($($call)*).map($crate::handle::Handle::own) };
}

/// One of C's structs that can grow, with its size, these members, and zeros.
macro_rules! sized {
    ($name:ident { $($member:ident: $value:expr),* $(,)? }) => {{
        let size = size_of::<$crate::sys::$name>() as u32;
        let mut sized = $crate::sys::$name { size, ..Default::default() };
        $(sized.$member = $value;)*
        sized
    }};
}

/// Calls a function that fills such a struct.
macro_rules! describe {
    ($function:ident($object:expr) -> $name:ident) => {{
        let mut info =
            $crate::sys::$name { size: size_of::<$crate::sys::$name>() as u32, ..Default::default() };
        $crate::handle::call!($function($object, &mut info)).map(|()| info)
    }};
}

pub(crate) use {call, describe, get, open, sized};

/// Closes its object when dropped.
#[derive(Debug)]
pub(crate) struct Handle(sys::verglas_handle);

impl Handle {
    pub fn own(raw: sys::verglas_handle) -> Self {
        Self(raw)
    }

    pub fn raw(&self) -> sys::verglas_handle {
        self.0
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // It fails only if unsafe code has closed it already.
        let _: Result<(), Error> = call!(verglas_close(self.0));
    }
}

pub(crate) fn element<T: Element>(value: &T) -> *const c_void {
    ptr::from_ref(value).cast()
}

/// Null asks for C's default.
pub(crate) fn optional<T: Element>(value: &Option<T>) -> *const c_void {
    value.as_ref().map_or(ptr::null(), element)
}
