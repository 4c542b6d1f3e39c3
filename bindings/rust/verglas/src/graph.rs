//! Sequences of calls: recorded once and replayed, or rehearsed for the memory that they need.

use std::ffi::c_void;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fmt, mem, ptr, thread};

use crate::handle::{Handle, call, get, open};
use crate::usage::{Reach, Usage};
use crate::{Context, Device, Error, Result, sys};

/// Memory that recorded calls use, and whether they write it.
type Uses = Vec<(Usage, bool)>;

/// What becomes of the calls on a context that does not run them.
#[derive(Debug)]
pub(crate) enum Capture {
    Recording(Mutex<Uses>),
    Rehearsal,
}

impl Capture {
    pub fn note(&self, usage: &Usage, writes: bool) -> Result<()> {
        let Some(mut uses) = self.uses() else { return Ok(()) };
        if usage.host_borrows {
            return Err(Error::invalid(
                "a graph cannot use a PinnedBuffer, which may be borrowed during a replay",
            ));
        }
        match uses.iter_mut().find(|(known, _)| known.is(usage)) {
            Some((_, written)) => *written |= writes,
            None => uses.push((usage.clone(), writes)),
        }
        Ok(())
    }

    fn uses(&self) -> Option<MutexGuard<'_, Uses>> {
        let Self::Recording(uses) = self else { return None };
        Some(uses.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

type Calls<'a, S> = Box<dyn FnMut(&Context, &mut S) -> Result<()> + Send + 'a>;

enum Replay<'a, S> {
    OnCard(Handle, Uses),
    OnCpu(Calls<'a, S>),
}

/// Calls on buffers, which a card launches as one CUDA graph.
///
/// It owns the buffers `S` that the calls write or that change between replays, and lends them out in between.
/// Change what they hold, and not which buffers they are: a card goes on using those that it recorded.
pub struct Graph<'a, S> {
    ctx: Context,
    buffers: S,
    replay: Replay<'a, S>,
}

impl<'a, S> Graph<'a, S> {
    /// Records the calls that `calls` makes on the context that it is given, and does none of the work. A call
    /// that takes host memory or waits for the device is refused.
    ///
    /// The CPU has no launches to save, so there each replay runs `calls`, which must make the same calls each
    /// time.
    pub fn record(
        ctx: &Context,
        mut buffers: S,
        mut calls: impl FnMut(&Context, &mut S) -> Result<()> + Send + 'a,
    ) -> Result<Self> {
        let replay = if ctx.device() == Device::Cpu {
            Replay::OnCpu(Box::new(calls))
        } else {
            let capture = Arc::new(Capture::Recording(Mutex::default()));
            let handle = lend(&capture, &mut |recorder| calls(recorder, &mut buffers), |function, user| {
                open!(verglas_graph_create(ctx.as_raw(), function, user))
            })?;
            Replay::OnCard(handle, capture.uses().map(|mut uses| mem::take(&mut *uses)).unwrap_or_default())
        };
        Ok(Self { ctx: ctx.clone(), buffers, replay })
    }

    /// Does the work on what the buffers hold now, in stream order on the graph's context. What the calls took
    /// by value, such as a coset, is as it was.
    pub fn replay(&mut self) -> Result<()> {
        match &mut self.replay {
            Replay::OnCpu(calls) => calls(&self.ctx, &mut self.buffers),
            Replay::OnCard(handle, uses) => {
                for (usage, writes) in uses.iter() {
                    let order = if *writes { Usage::write } else { Usage::read };
                    order(usage, &self.ctx, Reach::Part)?;
                }
                call!(verglas_graph_replay(handle.raw()))
            }
        }
    }

    /// For reading results.
    pub fn buffers(&self) -> &S {
        &self.buffers
    }

    /// For writing inputs.
    pub fn buffers_mut(&mut self) -> &mut S {
        &mut self.buffers
    }

    /// Gives them back.
    pub fn into_buffers(self) -> S {
        self.buffers
    }
}

impl<S: fmt::Debug> fmt::Debug for Graph<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Graph").field("buffers", &self.buffers).finish_non_exhaustive()
    }
}

/// The most bytes of a card's memory that `calls` would have allocated at once, on the context that it is
/// given.
///
/// It allocates none and computes nothing, so buffers of any size may be made for the question's sake, and what
/// the calls return or write on the host means nothing. The CPU is refused.
pub fn memory_needed(ctx: &Context, mut calls: impl FnMut(&Context) -> Result<()>) -> Result<usize> {
    let ask = |function, user| get!(verglas_memory_needed(ctx.as_raw(), function, user));
    lend(&Arc::new(Capture::Rehearsal), &mut calls, ask).map(|bytes| bytes as usize)
}

/// Lets `run` pass the calls to C. Their own failure comes before that of `run`, which it may have caused.
fn lend<T>(
    capture: &Arc<Capture>,
    calls: &mut dyn FnMut(&Context) -> Result<()>,
    run: impl FnOnce(sys::verglas_calls, *mut c_void) -> Result<T>,
) -> Result<T> {
    unsafe extern "C" fn enter(user: *mut c_void, lent: sys::verglas_context) -> sys::verglas_status {
        // SAFETY: it is the pointer below, which C uses only during `run`.
        let guarded = unsafe { &mut *user.cast::<&mut dyn FnMut(sys::verglas_context)>() };
        guarded(lent);
        ptr::null_mut()
    }

    let mut outcome: thread::Result<Result<()>> = Ok(Ok(()));
    let mut guarded: &mut dyn FnMut(sys::verglas_context) = &mut |lent| {
        outcome =
            panic::catch_unwind(AssertUnwindSafe(|| calls(&Context::capturing(lent, capture.clone())?)));
    };
    let result = run(Some(enter), (&raw mut guarded).cast());
    outcome.unwrap_or_else(|cause| panic::resume_unwind(cause)).and(result)
}
