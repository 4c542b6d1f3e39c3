use std::ffi::{CStr, CString};
use std::fmt;
use std::path::Path;

use crate::sys;

/// What went wrong, in general.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The call can never succeed with these arguments.
    InvalidArgument,
    /// The budget or the device has too little room. The context stays usable.
    OutOfMemory,
    /// No driver, no such card, no code for it, or a build without CUDA.
    DeviceUnavailable,
    /// The CUDA runtime reported a fault.
    DeviceFailure,
    /// The operating system refused something, such as a thread.
    SystemFailure,
    /// No valid proof came of the witness.
    Unsatisfied,
}

/// A failure, whose message names the argument and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What every call that can fail returns.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// What went wrong, in general.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// For code that builds on this crate, and reports its failures in the same way.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidArgument, message)
    }

    /// Turns the status of a call to [`sys`] into a result.
    ///
    /// # Safety
    /// `status` must come from the library. This frees it.
    pub unsafe fn check(status: sys::verglas_status) -> Result<()> {
        if status.is_null() {
            return Ok(());
        }
        // SAFETY: the status is live, and its message is copied before it is freed.
        let (code, message) = unsafe {
            let code = sys::verglas_status_code(status);
            let message = CStr::from_ptr(sys::verglas_status_message(status)).to_string_lossy().into_owned();
            sys::verglas_status_free(status);
            (code, message)
        };
        let kind = match code.cast_unsigned() {
            sys::VERGLAS_INVALID_ARGUMENT => ErrorKind::InvalidArgument,
            sys::VERGLAS_OUT_OF_MEMORY => ErrorKind::OutOfMemory,
            sys::VERGLAS_DEVICE_UNAVAILABLE => ErrorKind::DeviceUnavailable,
            sys::VERGLAS_DEVICE_FAILURE => ErrorKind::DeviceFailure,
            sys::VERGLAS_UNSATISFIED => ErrorKind::Unsatisfied,
            _ => ErrorKind::SystemFailure,
        };
        Err(Self { kind, message })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

pub(crate) fn c_string(text: &str, argument: &str) -> Result<CString> {
    CString::new(text).map_err(|_| Error::invalid(format!("{argument} contains a null byte")))
}

pub(crate) fn c_path(path: &Path) -> Result<CString> {
    CString::new(path.as_os_str().as_encoded_bytes())
        .map_err(|_| Error::invalid("the path contains a null byte"))
}

/// A count as the narrower integer that C takes.
pub(crate) fn narrow<T: TryFrom<usize>>(count: usize, argument: &str) -> Result<T> {
    T::try_from(count).map_err(|_| Error::invalid(format!("{argument} is {count}, which is too large")))
}

/// The same, where C would take zero for a default.
pub(crate) fn positive<T: TryFrom<usize>>(count: usize, argument: &str) -> Result<T> {
    if count == 0 {
        return Err(Error::invalid(format!("{argument} must be at least 1")));
    }
    narrow(count, argument)
}

/// An empty vector with room for `len` elements.
pub(crate) fn reserved<T>(len: usize) -> Result<Vec<T>> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(len).map_err(|_| Error {
        kind: ErrorKind::OutOfMemory,
        message: format!("out of memory: the host cannot hold {len} elements of {} bytes", size_of::<T>()),
    })?;
    Ok(vector)
}
