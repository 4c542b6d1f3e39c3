use std::ffi::{CStr, c_void};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::{fmt, ptr};

use crate::error::{c_string, narrow};
use crate::graph::Capture;
use crate::handle::{Handle, call, describe, get, open, sized};
use crate::{Result, sys};

/// The library's version, as "major.minor.patch".
pub fn version() -> &'static str {
    // SAFETY: it returns static text.
    unsafe { CStr::from_ptr(sys::verglas_version()) }.to_str().expect("versions are ASCII")
}

/// Where work runs. It prints as [`Context::new`] takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Device {
    /// The host's processors.
    Cpu,
    /// A card, by its CUDA index.
    Cuda(u32),
}

impl Device {
    fn from_card(card: i32) -> Self {
        u32::try_from(card).map_or(Self::Cpu, Self::Cuda)
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cpu => f.write_str("cpu"),
            Self::Cuda(card) => write!(f, "cuda:{card}"),
        }
    }
}

/// A device that this build can use.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeviceInfo {
    /// Which one it is.
    pub device: Device,
    /// Its maker's name for it.
    pub model: String,
    /// Multiprocessors, or the hardware threads that this process may use.
    pub processors: usize,
    /// 90 for 9.0, and 0 for the CPU.
    pub compute_capability: u32,
    /// All its memory.
    pub memory_bytes: usize,
}

/// The CPU, and then the cards that this build has code for.
pub fn devices() -> Result<Vec<DeviceInfo>> {
    let describe = |index| {
        // SAFETY: it holds only integers.
        let mut info: sys::verglas_device_info = unsafe { std::mem::zeroed() };
        info.size = size_of_val(&info) as u32;
        call!(verglas_device_describe(index, &mut info))?;
        Ok(DeviceInfo {
            device: Device::from_card(info.card),
            // SAFETY: the library ends it with a null.
            model: unsafe { CStr::from_ptr(info.model.as_ptr()) }.to_string_lossy().into_owned(),
            processors: info.processors as usize,
            compute_capability: info.compute_capability as u32,
            memory_bytes: info.memory_bytes as usize,
        })
    };
    (0..get!(verglas_device_count())?).map(describe).collect()
}

/// Succeeds if [`devices`] lists a card, and otherwise says why it does not.
pub fn require_cuda() -> Result<()> {
    call!(verglas_require_cuda())
}

/// The limits of a [`Context`]. By default there are none.
#[derive(Clone, Copy, Debug, Default)]
pub struct ContextOptions {
    /// The most bytes allocated at once through the context and its forks: buffers, tables and scratch.
    pub memory_budget: Option<NonZeroUsize>,
    /// The most CPU threads that one call uses, the caller's included.
    pub max_threads: Option<NonZeroUsize>,
}

/// The bytes of a context and its forks together.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MemoryUse {
    /// Allocated now.
    pub in_use: usize,
    /// The most that ever were.
    pub peak: usize,
    /// The most that may be.
    pub budget: Option<NonZeroUsize>,
}

/// A stream of work on one device, with a memory pool and a budget. Clones share them, and any thread may use
/// one.
///
/// A call whose arrays are all buffers returns at once, and its work runs in order on the stream. A call has
/// finished with host slices when it returns. Dropping the last clone waits for the stream.
#[derive(Clone, Debug)]
pub struct Context(Arc<Owner>);

#[derive(Debug)]
struct Owner {
    handle: Handle,
    device: Device,
    stream: Stream,
    capture: Option<Arc<Capture>>,
}

/// Names a context's work so far, without keeping the context alive.
#[derive(Clone, Debug)]
pub(crate) struct Stream {
    context: sys::verglas_context,
    /// Set once it has finished and can be given no more, which is before its handle closes.
    retired: Arc<AtomicBool>,
}

impl Stream {
    pub fn is(&self, other: &Self) -> bool {
        self.context == other.context
    }

    pub fn is_retired(&self) -> bool {
        self.retired.load(Ordering::Acquire)
    }

    /// Later work on `next` starts after its work so far.
    pub fn precede(&self, next: &Self) -> Result<()> {
        self.unless_retired(call!(verglas_context_wait_for(next.context, self.context)))
    }

    pub fn synchronize(&self) -> Result<()> {
        self.unless_retired(call!(verglas_context_synchronize(self.context)))
    }

    /// Another thread may close the context at any time, and then there is nothing to wait for.
    fn unless_retired(&self, waited: Result<()>) -> Result<()> {
        if self.is_retired() { Ok(()) } else { waited }
    }
}

impl Drop for Owner {
    fn drop(&mut self) {
        // A stream that has failed runs nothing more, so it is finished too.
        let _ = self.stream.synchronize();
        self.stream.retired.store(true, Ordering::Release);
    }
}

impl Context {
    /// Works on the card with the most multiprocessors, or on the CPU if there is none.
    pub fn best() -> Result<Self> {
        Self::own(open!(verglas_context_create(ptr::null(), ptr::null()))?, None)
    }

    /// Works on `"cpu"`, `"cuda"` or `"cuda:N"`. It never falls back to the CPU.
    pub fn new(device: &str) -> Result<Self> {
        Self::with_options(device, ContextOptions::default())
    }

    /// The same, within limits.
    pub fn with_options(device: &str, options: ContextOptions) -> Result<Self> {
        Self::create(device, options, None)
    }

    /// Works on a `cudaStream_t` of yours.
    ///
    /// # Safety
    /// The stream must be on that card, and outlive the context and all that is made through it.
    pub unsafe fn on_stream(device: &str, stream: *mut c_void, options: ContextOptions) -> Result<Self> {
        Self::create(device, options, Some(stream))
    }

    fn create(device: &str, options: ContextOptions, stream: Option<*mut c_void>) -> Result<Self> {
        let device = c_string(device, "the device")?;
        let options = sized!(verglas_context_options {
            max_threads: narrow(options.max_threads.map_or(0, NonZeroUsize::get), "max_threads")?,
            memory_budget: options.memory_budget.map_or(0, NonZeroUsize::get) as u64,
            has_stream: stream.is_some().into(),
            stream: stream.map_or(0, |stream| stream.expose_provenance() as u64),
        });
        Self::own(open!(verglas_context_create(device.as_ptr(), &options))?, None)
    }

    fn own(handle: Handle, capture: Option<Arc<Capture>>) -> Result<Self> {
        let info = describe!(verglas_context_describe(handle.raw()) -> verglas_context_info)?;
        // A stream that runs nothing is never waited for.
        let stream = Stream { context: handle.raw(), retired: Arc::new(capture.is_some().into()) };
        Ok(Self(Arc::new(Owner { handle, device: Device::from_card(info.card), stream, capture })))
    }

    /// Another handle on a context that the library lends to a function.
    pub(crate) fn capturing(lent: sys::verglas_context, capture: Arc<Capture>) -> Result<Self> {
        Self::own(open!(verglas_context_fork(lent))?, Some(capture))
    }

    /// Set if its calls are recorded or rehearsed, and not run.
    pub(crate) fn capture(&self) -> Option<&Capture> {
        self.0.capture.as_deref()
    }

    /// Serves work on single values.
    pub(crate) fn host() -> &'static Self {
        static HOST: LazyLock<Context> =
            LazyLock::new(|| Context::new("cpu").expect("there is always a CPU"));
        &HOST
    }

    /// A context with a stream of its own, on the same pool and budget.
    pub fn fork(&self) -> Result<Self> {
        Self::own(open!(verglas_context_fork(self.as_raw()))?, self.0.capture.clone())
    }

    /// Later work here starts after all that `other` has been given so far. Buffers arrange this themselves.
    pub fn wait_for(&self, other: &Self) -> Result<()> {
        call!(verglas_context_wait_for(self.as_raw(), other.as_raw()))
    }

    /// Blocks until the work so far has finished.
    pub fn synchronize(&self) -> Result<()> {
        call!(verglas_context_synchronize(self.as_raw()))
    }

    /// Where its work runs.
    pub fn device(&self) -> Device {
        self.0.device
    }

    /// The bytes that count against its budget.
    pub fn memory(&self) -> Result<MemoryUse> {
        let info = describe!(verglas_context_describe(self.as_raw()) -> verglas_context_info)?;
        Ok(MemoryUse {
            in_use: info.memory_in_use as usize,
            peak: info.peak_memory as usize,
            budget: NonZeroUsize::new(info.memory_budget as usize),
        })
    }

    /// Its `cudaStream_t`, or null on the CPU.
    pub fn cuda_stream(&self) -> Result<*mut c_void> {
        let info = describe!(verglas_context_describe(self.as_raw()) -> verglas_context_info)?;
        Ok(ptr::with_exposed_provenance_mut(info.stream as usize))
    }

    /// Its handle in the C interface, which stays this context's to close.
    pub fn as_raw(&self) -> sys::verglas_context {
        self.0.handle.raw()
    }

    pub(crate) fn stream(&self) -> &Stream {
        &self.0.stream
    }
}
