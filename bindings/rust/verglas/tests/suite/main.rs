//! One program for all the tests, since each would take long to link.

mod arkworks;
mod hashes;
mod native;
mod plonky3;
mod provers;
mod runtime;

use std::fmt::Debug;

use verglas::{Context, ErrorKind, Result, Stored};

/// Runs a test on the CPU, and on a card if there is one. `VERGLAS_REQUIRE_GPU=1` insists on a card.
fn on_each_device(test: fn(&Context) -> Result<()>) {
    test(&Context::new("cpu").unwrap()).expect("on the CPU");
    match Context::new("cuda") {
        Ok(card) => test(&card).expect("on the card"),
        Err(error) => {
            let required = std::env::var("VERGLAS_REQUIRE_GPU").is_ok_and(|value| value == "1");
            assert!(!required && error.kind() == ErrorKind::DeviceUnavailable, "{error}");
        }
    }
}

/// Declares tests that run on each device: `name: function`.
macro_rules! device_tests {
    ($($name:ident: $test:expr,)+) => {$(
        #[test]
        fn $name() {
            crate::on_each_device($test);
        }
    )+};
}
use device_tests;

fn random<T: Stored + Default>(ctx: &Context, len: usize, seed: u64) -> Result<Vec<T>> {
    let mut values = vec![T::default(); len];
    verglas::fill_random(ctx, seed, &mut values)?;
    Ok(values)
}

#[track_caller]
fn refused<T: Debug>(result: Result<T>, words: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidArgument, "{error}");
    assert!(error.to_string().contains(words), "{error}");
}
