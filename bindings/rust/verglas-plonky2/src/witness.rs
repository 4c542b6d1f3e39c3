//! Witnesses, and how each reaches the device.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use plonky2::iop::target::Target;
use verglas::{Buffer, Goldilocks};

use crate::{Error, ErrorKind, F, Result, stored};

/// Every wire's value, in host memory.
#[derive(Debug)]
pub struct Witness {
    pub(crate) values: Vec<Goldilocks>,
    /// On the device, the index of each wire's value. Without it, the values are the wires themselves.
    pub(crate) places: Option<Arc<Buffer<u64>>>,
    pub(crate) public_inputs: Vec<F>,
}

impl Witness {
    /// The values of the circuit's public inputs.
    pub fn public_inputs(&self) -> &[F] {
        &self.public_inputs
    }
}

/// As in Plonky2, a wire that nothing sets is zero.
pub(crate) fn or_zero(value: Option<F>) -> Goldilocks {
    value.map_or(Goldilocks::default(), stored)
}

pub(crate) fn public_inputs(targets: &[Target], value: impl Fn(Target) -> Option<F>) -> Result<Vec<F>> {
    let known = |(i, &target)| {
        value(target).ok_or_else(|| unsatisfied(format!("it is incomplete: public input {i} is never set")))
    };
    targets.iter().enumerate().map(known).collect()
}

pub(crate) fn unsatisfied(cause: impl Display) -> Error {
    Error::new(ErrorKind::Unsatisfied, format!("the witness: {cause}"))
}

/// Plonky2's generators panic at some inputs, such as a divisor of zero.
pub(crate) fn without_panics<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(unsatisfied(format!("a generator panicked: {}", text.unwrap_or("it gave no message"))))
    })
}
