#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod circuit;
mod gates;
mod prover;
mod schedule;
mod tape;
mod witness;

use plonky2::field::goldilocks_field::GoldilocksField;
use plonky2::plonk::config::{GenericConfig, KeccakGoldilocksConfig, PoseidonGoldilocksConfig};
use verglas::sys;

pub use prover::{ProveOptions, Prover};
pub use verglas::{Context, ContextOptions, Error, ErrorKind, Result};
pub use witness::Witness;

type F = GoldilocksField;
const D: usize = 2;

/// `PoseidonGoldilocksConfig` or `KeccakGoldilocksConfig`.
pub trait Config: GenericConfig<2, F = GoldilocksField> + sealed::Hash {}

impl Config for PoseidonGoldilocksConfig {}
impl Config for KeccakGoldilocksConfig {}

mod sealed {
    pub trait Hash {
        const HASH: u32;
    }
}

impl sealed::Hash for PoseidonGoldilocksConfig {
    const HASH: u32 = sys::VERGLAS_PLONKY2_POSEIDON_CONFIG;
}

impl sealed::Hash for KeccakGoldilocksConfig {
    const HASH: u32 = sys::VERGLAS_PLONKY2_KECCAK_CONFIG;
}

fn stored(element: F) -> verglas::Goldilocks {
    verglas::Goldilocks::from_stored(element.0)
}

/// A count as C takes it. One that does not fit becomes one that the library refuses.
fn narrow(count: usize) -> u32 {
    count.try_into().unwrap_or(u32::MAX)
}
