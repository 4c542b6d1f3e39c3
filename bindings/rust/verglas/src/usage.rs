//! Extends Rust's rule of one writer or many readers from calls to the work that they leave on streams.
//!
//! Borrows keep conflicting calls apart, so when one begins, all that it conflicts with is on some stream
//! already. The memory itself remembers which. No guard has to be dropped, so `mem::forget` can only leak.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::context::Stream;
use crate::{Context, Result};

/// How much of the memory a borrow covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    Whole,
    /// Another thread may be calling with another part, so this borrow can vouch for no other stream.
    Part,
}

#[derive(Debug)]
struct User {
    stream: Stream,
    wrote: bool,
    /// It is ordered after every write so far.
    current: bool,
}

/// The streams that may still be working on one piece of memory. Clones share the record.
#[derive(Clone, Debug, Default)]
pub(crate) struct Usage {
    users: Arc<Mutex<Vec<User>>>,
    /// The host can hold references to the memory.
    pub host_borrows: bool,
}

impl Usage {
    pub fn written_by(stream: &Stream) -> Self {
        let writer = User { stream: stream.clone(), wrote: true, current: true };
        Self { users: Arc::new(Mutex::new(vec![writer])), host_borrows: false }
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.users, &other.users)
    }

    /// Orders `ctx` after the writes so far, and records that it is about to read.
    pub fn read(&self, ctx: &Context, reach: Reach) -> Result<()> {
        if let Some(capture) = ctx.capture() {
            return capture.note(self, false);
        }
        self.read_after(ctx.stream(), reach, |earlier| earlier.precede(ctx.stream()))
    }

    /// Orders `ctx` after all use so far, and records that it is about to write.
    pub fn write(&self, ctx: &Context, reach: Reach) -> Result<()> {
        if let Some(capture) = ctx.capture() {
            return capture.note(self, true);
        }
        self.write_after(ctx.stream(), reach, |earlier| earlier.precede(ctx.stream()))
    }

    /// Blocks until the host may read. The caller holds a shared borrow of the whole.
    pub fn finish_writes(&self) -> Result<()> {
        for user in self.users().iter_mut().filter(|user| user.wrote) {
            user.stream.synchronize()?;
            user.wrote = false;
        }
        Ok(())
    }

    /// Blocks until the host may write.
    pub fn finish(&mut self) -> Result<()> {
        let mut users = self.users();
        users.iter().try_for_each(|user| user.stream.synchronize())?;
        users.clear();
        Ok(())
    }

    fn read_after(
        &self,
        stream: &Stream,
        reach: Reach,
        wait: impl FnMut(&Stream) -> Result<()>,
    ) -> Result<()> {
        let mut users = self.users();
        let own = position(&mut users, stream);
        if !users[own].current {
            let writers = users.iter().filter(|user| user.wrote && !user.stream.is(stream));
            writers.map(|user| &user.stream).try_for_each(wait)?;
            users[own].current = reach == Reach::Whole;
        }
        Ok(())
    }

    fn write_after(
        &self,
        stream: &Stream,
        reach: Reach,
        wait: impl FnMut(&Stream) -> Result<()>,
    ) -> Result<()> {
        let mut users = self.users();
        users.iter().map(|user| &user.stream).filter(|other| !other.is(stream)).try_for_each(wait)?;
        match reach {
            Reach::Whole => users.clear(),
            Reach::Part => users.iter_mut().for_each(|user| user.current = false),
        }
        let own = position(&mut users, stream);
        users[own].wrote = true;
        users[own].current = reach == Reach::Whole;
        Ok(())
    }

    fn users(&self) -> MutexGuard<'_, Vec<User>> {
        let mut users = self.users.lock().unwrap_or_else(PoisonError::into_inner);
        users.retain(|user| !user.stream.is_retired());
        users
    }
}

/// Adds the stream if it is new.
fn position(users: &mut Vec<User>, stream: &Stream) -> usize {
    users.iter().position(|user| user.stream.is(stream)).unwrap_or_else(|| {
        users.push(User { stream: stream.clone(), wrote: false, current: false });
        users.len() - 1
    })
}

#[cfg(test)]
mod tests {
    use super::Reach::{Part, Whole};
    use super::*;

    const READ: bool = false;
    const WRITE: bool = true;

    /// Each step is a context, what it does, and the contexts that it must wait for.
    fn expect(steps: &[(usize, bool, Reach, &[usize])]) {
        let contexts = [(); 3].map(|()| Context::new("cpu").unwrap());
        let usage = Usage::written_by(contexts[0].stream());
        for (step, &(who, writes, reach, expected)) in steps.iter().enumerate() {
            let mut waited = Vec::new();
            let wait = |earlier: &Stream| {
                waited.extend(contexts.iter().position(|ctx| ctx.stream().is(earlier)));
                Ok(())
            };
            let stream = contexts[who].stream();
            if writes {
                usage.write_after(stream, reach, wait)
            } else {
                usage.read_after(stream, reach, wait)
            }
            .unwrap();
            assert_eq!(waited, expected, "step {step}");
        }
    }

    #[test]
    fn one_stream_never_waits() {
        expect(&[(0, READ, Whole, &[]), (0, WRITE, Part, &[]), (0, READ, Part, &[]), (0, WRITE, Whole, &[])]);
    }

    #[test]
    fn readers_wait_once_for_the_writer_and_never_for_each_other() {
        expect(&[
            (1, READ, Whole, &[0]),
            (2, READ, Whole, &[0]),
            (1, READ, Whole, &[]),
            (0, READ, Whole, &[]),
        ]);
    }

    #[test]
    fn a_writer_waits_for_all_and_then_stands_for_them() {
        expect(&[
            (1, READ, Whole, &[0]),
            (2, WRITE, Whole, &[0, 1]),
            (1, READ, Whole, &[2]),
            (0, WRITE, Whole, &[2, 1]),
        ]);
    }

    #[test]
    fn a_part_vouches_for_no_other_stream() {
        expect(&[
            (1, WRITE, Part, &[0]),
            (2, READ, Part, &[0, 1]),
            (2, READ, Whole, &[0, 1]),
            (0, WRITE, Part, &[1, 2]),
            (2, READ, Whole, &[0, 1]),
            (0, READ, Whole, &[1]),
        ]);
    }

    #[test]
    fn the_host_reads_after_writers_and_writes_after_all() {
        let [writer, reader] = [(); 2].map(|()| Context::new("cpu").unwrap());
        let mut usage = Usage::written_by(writer.stream());
        usage.read(&reader, Whole).unwrap();
        usage.finish_writes().unwrap();
        assert_eq!(usage.users().iter().map(|user| user.wrote).collect::<Vec<_>>(), [false, false]);
        usage.finish().unwrap();
        assert!(usage.users().is_empty());
    }

    #[test]
    fn dropped_contexts_are_forgotten() {
        let ctx = Context::new("cpu").unwrap();
        let usage = Usage::written_by(ctx.stream());
        let dropped = ctx.fork().unwrap().stream().clone();
        dropped.precede(ctx.stream()).unwrap();
        for _ in 0..10 {
            usage.read(&ctx.fork().unwrap(), Whole).unwrap();
        }
        assert_eq!(usage.users().len(), 1);
    }
}
