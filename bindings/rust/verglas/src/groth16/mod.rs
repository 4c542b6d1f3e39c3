//! Groth16 proofs from snarkjs's keys.
//!
//! `G1` and `G2` are the affine points of one curve. The feature `json` reads and writes snarkjs's JSON.

#[cfg(feature = "json")]
mod json;

use std::marker::PhantomData;
use std::path::Path;
use std::sync::Arc;

#[cfg(feature = "json")]
pub use json::{inputs_from_json, inputs_to_json};

use crate::element::{zero, zeros};
use crate::error::c_path;
use crate::handle::{Handle, call, describe, get, open, sized};
use crate::types::raw_type;
use crate::view::{read, write};
use crate::{AffinePoint, Context, Input, Plain, Result, Scalar, sys};

/// What snarkjs calls `pi_a`, `pi_b` and `pi_c`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Proof<G1, G2> {
    pub a: G1,
    pub b: G2,
    pub c: G1,
}

/// The points of a `verification_key.json`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct VerificationKey<G1, G2> {
    pub alpha: G1,
    pub beta: G2,
    pub gamma: G2,
    pub delta: G2,
    /// One for the constant 1, and one for each public input.
    pub ic: Vec<G1>,
}

/// How a [`Prover`] is loaded, and how it proves.
#[derive(Clone, Copy, Debug, Default)]
pub struct ProverOptions {
    /// The most that the key's points and their multiples may take. 0 suits a few proofs.
    pub max_bytes: Option<usize>,
    /// Trusts that the key's points lie in their groups.
    pub skip_validation: bool,
    /// Returns each proof unverified. Otherwise a bad one is [`Unsatisfied`](crate::ErrorKind::Unsatisfied).
    pub skip_verification: bool,
}

impl ProverOptions {
    fn raw(self) -> sys::verglas_groth16_options {
        sized!(verglas_groth16_options {
            skip_validation: self.skip_validation.into(),
            has_max_bytes: self.max_bytes.is_some().into(),
            max_bytes: self.max_bytes.unwrap_or(0) as u64,
        })
    }
}

/// A proving key on a device. It is immutable, and clones share the memory.
#[derive(Clone, Debug)]
pub struct Prover<G1, G2> {
    handle: Arc<Handle>,
    info: sys::verglas_groth16_info,
    skip_verification: bool,
    curve: PhantomData<(G1, G2)>,
}

impl<G1: AffinePoint, G2: AffinePoint<Scalar = G1::Scalar>> Prover<G1, G2> {
    /// Maps a `.zkey` file, and waits until the key is ready.
    pub fn load(ctx: &Context, zkey: impl AsRef<Path>, options: ProverOptions) -> Result<Self> {
        let (path, curve) = (c_path(zkey.as_ref())?, raw_type::<G1::Scalar>()?);
        Self::own(
            open!(verglas_groth16_prover_load(ctx.as_raw(), path.as_ptr(), curve, &options.raw()))?,
            options,
        )
    }

    /// The same from the file's contents.
    pub fn read(ctx: &Context, zkey: &[u8], options: ProverOptions) -> Result<Self> {
        let (bytes, curve) = (read(ctx, &zkey)?, raw_type::<G1::Scalar>()?);
        Self::own(open!(verglas_groth16_prover_read(ctx.as_raw(), bytes, curve, &options.raw()))?, options)
    }

    fn own(handle: Handle, options: ProverOptions) -> Result<Self> {
        let info = describe!(verglas_groth16_prover_describe(handle.raw()) -> verglas_groth16_info)?;
        Ok(Self {
            handle: Arc::new(handle),
            info,
            skip_verification: options.skip_verification,
            curve: PhantomData,
        })
    }

    /// The length of a witness, which starts with the constant 1.
    pub fn signals(&self) -> usize {
        self.info.signals as usize
    }

    /// From the contents of a `.wtns` file for this circuit.
    pub fn read_witness(&self, wtns: &[u8]) -> Result<Vec<Plain<G1::Scalar>>> {
        let (host, mut witness) = (Context::host(), zeros(self.signals())?);
        call!(verglas_groth16_witness_read(read(host, &wtns)?, write(host, &mut &mut witness)?))
            .map(|()| witness)
    }

    /// A proof, blinded by the operating system's generator, and its public inputs.
    #[allow(clippy::type_complexity, reason = "it is a pair")]
    pub fn prove(
        &self,
        ctx: &Context,
        witness: impl Input<Item: Scalar<G1::Scalar>>,
    ) -> Result<(Proof<G1, G2>, Vec<G1::Scalar>)> {
        let options =
            sized!(verglas_groth16_prove_options { skip_verification: self.skip_verification.into() });
        let (mut g1, mut g2, mut inputs) = ([zero(); 2], [zero()], zeros(self.info.public_inputs as usize)?);
        let outputs = [write(ctx, &mut &mut g1)?, write(ctx, &mut &mut g2)?, write(ctx, &mut &mut inputs)?];
        call!(verglas_groth16_prove(
            ctx.as_raw(),
            self.handle.raw(),
            read(ctx, &witness)?,
            &options,
            outputs[0],
            outputs[1],
            outputs[2]
        ))?;
        Ok((Proof { a: g1[0], b: g2[0], c: g1[1] }, inputs))
    }

    /// What a [`Verifier`] needs.
    pub fn verification_key(&self) -> Result<VerificationKey<G1, G2>> {
        let (host, mut ic, mut g2) =
            (Context::host(), zeros(self.info.public_inputs as usize + 2)?, [zero(); 3]);
        call!(verglas_groth16_verification_key(
            self.handle.raw(),
            write(host, &mut &mut ic)?,
            write(host, &mut &mut g2)?
        ))?;
        Ok(VerificationKey { alpha: ic.remove(0), beta: g2[0], gamma: g2[1], delta: g2[2], ic })
    }
}

/// Checks proofs on the calling thread.
#[derive(Clone, Debug)]
pub struct Verifier<G1, G2>(Arc<Handle>, PhantomData<(G1, G2)>);

impl<G1: AffinePoint, G2: AffinePoint<Scalar = G1::Scalar>> Verifier<G1, G2> {
    /// It fails if a point is outside its group.
    pub fn new(key: &VerificationKey<G1, G2>) -> Result<Self> {
        let (host, g1, g2) =
            (Context::host(), [&[key.alpha], &key.ic[..]].concat(), [key.beta, key.gamma, key.delta]);
        Ok(Self(
            Arc::new(open!(verglas_groth16_verifier_create(read(host, &&g1)?, read(host, &&g2)?))?),
            PhantomData,
        ))
    }

    /// The wrong number of inputs, one that is not below the modulus, or a point outside its group is an error.
    pub fn verify(&self, public_inputs: &[G1::Scalar], proof: &Proof<G1, G2>) -> Result<bool> {
        let (host, g1, g2) = (Context::host(), [proof.a, proof.c], [proof.b]);
        get!(verglas_groth16_verify(
            self.0.raw(),
            read(host, &public_inputs)?,
            read(host, &&g1)?,
            read(host, &&g2)?
        ))
        .map(|valid: u32| valid != 0)
    }
}
