//! Pairings and KZG commitments, on BN254, BLS12-381 and BLS12-377.
//!
//! `G1` and `G2` are the affine points of one curve. Commitments are not hiding.

use std::marker::PhantomData;
use std::path::Path;
use std::sync::Arc;

use crate::element::{zero, zeros};
use crate::error::c_path;
use crate::handle::{Handle, call, describe, element, get, open, optional, sized};
use crate::types::raw_type;
use crate::view::{read, single, write};
use crate::{AffinePoint, Context, Form, Input, Output, Result, repeat, sys};

/// Whether the product of the pairings of `g1[i]` and `g2[i]` is 1. A point outside its group is an error.
pub fn pairing_check<G1: AffinePoint, G2: AffinePoint<Scalar = G1::Scalar>>(
    g1: &[G1],
    g2: &[G2],
) -> Result<bool> {
    let host = Context::host();
    get!(verglas_pairing_check(read(host, &g1)?, read(host, &g2)?)).map(|is_one: u32| is_one != 0)
}

/// Which bases a setup holds. One that was not given is computed from the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum Keep {
    /// Those that it was given.
    #[default]
    Given = sys::VERGLAS_KEEP_GIVEN,
    /// The powers of tau.
    Monomial = sys::VERGLAS_KEEP_MONOMIAL,
    /// The Lagrange basis of the domain.
    Lagrange = sys::VERGLAS_KEEP_LAGRANGE,
    /// Both.
    Both = sys::VERGLAS_KEEP_BOTH,
}

/// How a [`Setup`] is built.
#[derive(Clone, Copy, Debug)]
pub struct SetupOptions<F> {
    /// Which bases it holds.
    pub keep: Keep,
    /// By default, the number of Lagrange points, or else the most that the powers cover.
    pub domain_size: Option<usize>,
    /// The domain's root. By default it is the standard one.
    pub root: Option<F>,
    /// The Lagrange basis, and all evaluations, are in bit-reversed order.
    pub bit_reversed: bool,
    /// The most that the points and their multiples may take.
    pub max_bytes: Option<usize>,
    /// Checks that the points are what they are given as. It is on by default.
    pub validate: bool,
}

impl<F> Default for SetupOptions<F> {
    fn default() -> Self {
        Self {
            keep: Keep::Given,
            domain_size: None,
            root: None,
            bit_reversed: false,
            max_bytes: None,
            validate: true,
        }
    }
}

impl<F> SetupOptions<F> {
    fn raw(&self) -> Result<sys::verglas_kzg_options> {
        Ok(sized!(verglas_kzg_options {
            keep: self.keep as u32,
            domain_size: self
                .domain_size
                .map_or(Ok(0), |size| crate::error::positive(size, "domain_size"))?,
            bit_reversed: self.bit_reversed.into(),
            skip_validation: (!self.validate).into(),
            has_max_bytes: self.max_bytes.is_some().into(),
            max_bytes: self.max_bytes.unwrap_or(0) as u64,
        }))
    }
}

fn raw_form(form: Form) -> u32 {
    if form == Form::Evaluations { sys::VERGLAS_EVALUATIONS } else { sys::VERGLAS_COEFFICIENTS }
}

/// A prover's bases on a device. It is immutable, and clones share the memory.
///
/// Its methods take a batch of polynomials in either form, whichever bases it holds.
#[derive(Clone, Debug)]
pub struct Setup<G1, G2>(Arc<Handle>, PhantomData<(G1, G2)>);

impl<G1: AffinePoint, G2: AffinePoint<Scalar = G1::Scalar>> Setup<G1, G2> {
    /// Either basis may be empty. `g2` is the generator, and tau times it.
    pub fn new(
        ctx: &Context,
        monomial: impl Input<Item = G1>,
        lagrange: impl Input<Item = G1>,
        g2: [G2; 2],
        options: SetupOptions<G1::Scalar>,
    ) -> Result<Self> {
        let (monomial, lagrange, g2) = (read(ctx, &monomial)?, read(ctx, &lagrange)?, &g2);
        open!(verglas_kzg_setup_create(
            ctx.as_raw(),
            monomial,
            lagrange,
            read(ctx, &g2)?,
            optional(&options.root),
            &options.raw()?
        ))
        .map(Self::own)
    }

    /// The first `powers` of one of snarkjs's `.ptau` files.
    pub fn load_ptau(
        ctx: &Context,
        path: impl AsRef<Path>,
        powers: usize,
        options: SetupOptions<G1::Scalar>,
    ) -> Result<Self> {
        let (path, curve, root) =
            (c_path(path.as_ref())?, raw_type::<G1::Scalar>()?, optional(&options.root));
        open!(verglas_kzg_setup_load_ptau(
            ctx.as_raw(),
            path.as_ptr(),
            curve,
            powers as u64,
            root,
            &options.raw()?
        ))
        .map(Self::own)
    }

    fn own(handle: Handle) -> Self {
        Self(Arc::new(handle), PhantomData)
    }

    fn list<P: AffinePoint>(&self, ctx: &Context, list: u32, len: u64) -> Result<Vec<P>> {
        let mut points = zeros(len as usize)?;
        call!(verglas_kzg_setup_points(ctx.as_raw(), self.0.raw(), list, write(ctx, &mut &mut points)?))
            .map(|()| points)
    }

    /// Copies of the monomial basis and the Lagrange basis. One that it lacks is empty.
    pub fn bases(&self, ctx: &Context) -> Result<(Vec<G1>, Vec<G1>)> {
        let info = describe!(verglas_kzg_setup_describe(self.0.raw()) -> verglas_kzg_info)?;
        Ok((
            self.list(ctx, sys::VERGLAS_KZG_MONOMIAL, info.monomial)?,
            self.list(ctx, sys::VERGLAS_KZG_LAGRANGE, info.lagrange)?,
        ))
    }

    /// What checks its proofs.
    pub fn verifier(&self) -> Result<Verifier<G1, G2>> {
        let g2: Vec<G2> = self.list(Context::host(), sys::VERGLAS_KZG_G2, 2)?;
        Verifier::new(self.list(Context::host(), sys::VERGLAS_KZG_G1, 1)?[0], [g2[0], g2[1]])
    }

    /// The commitment to one polynomial.
    pub fn commit(&self, ctx: &Context, polynomial: impl Input<Item = G1::Scalar>, form: Form) -> Result<G1> {
        single(|commitment| self.commit_batch(ctx, polynomial, form, commitment))
    }

    /// One commitment for each polynomial.
    pub fn commit_batch(
        &self,
        ctx: &Context,
        polynomials: impl Input<Item = G1::Scalar>,
        form: Form,
        mut commitments: impl Output<Item = G1>,
    ) -> Result<()> {
        call!(verglas_kzg_commit(
            ctx.as_raw(),
            self.0.raw(),
            read(ctx, &polynomials)?,
            raw_form(form),
            write(ctx, &mut commitments)?
        ))
    }

    /// The value of one polynomial at a point, which may lie in the domain, and the proof of it.
    pub fn open(
        &self,
        ctx: &Context,
        polynomial: impl Input<Item = G1::Scalar>,
        form: Form,
        point: &G1::Scalar,
    ) -> Result<(G1::Scalar, G1)> {
        let mut value = [zero()];
        let proof = single(|proof| self.open_batch(ctx, polynomial, form, repeat(point), &mut value, proof))?;
        Ok((value[0], proof))
    }

    /// Opens each polynomial at its point. One polynomial, or a [`repeat`]ed point, stands at every index.
    pub fn open_batch(
        &self,
        ctx: &Context,
        polynomials: impl Input<Item = G1::Scalar>,
        form: Form,
        points: impl Input<Item = G1::Scalar>,
        mut values: impl Output<Item = G1::Scalar>,
        mut proofs: impl Output<Item = G1>,
    ) -> Result<()> {
        let (polynomials, points) = (read(ctx, &polynomials)?, read(ctx, &points)?);
        let (values, proofs) = (write(ctx, &mut values)?, write(ctx, &mut proofs)?);
        call!(verglas_kzg_open(
            ctx.as_raw(),
            self.0.raw(),
            polynomials,
            raw_form(form),
            points,
            values,
            proofs
        ))
    }

    /// The values of [`open_batch`](Self::open_batch), with no proofs.
    pub fn evaluate(
        &self,
        ctx: &Context,
        polynomials: impl Input<Item = G1::Scalar>,
        form: Form,
        points: impl Input<Item = G1::Scalar>,
        mut values: impl Output<Item = G1::Scalar>,
    ) -> Result<()> {
        let (polynomials, points) = (read(ctx, &polynomials)?, read(ctx, &points)?);
        call!(verglas_kzg_evaluate(
            ctx.as_raw(),
            self.0.raw(),
            polynomials,
            raw_form(form),
            points,
            write(ctx, &mut values)?
        ))
    }

    /// One proof for all the polynomials at a point. Draw the challenge after their commitments and values are fixed.
    pub fn open_folded(
        &self,
        ctx: &Context,
        polynomials: impl Input<Item = G1::Scalar>,
        form: Form,
        point: &G1::Scalar,
        challenge: &G1::Scalar,
    ) -> Result<G1> {
        let (batch, point, challenge) = (read(ctx, &polynomials)?, element(point), element(challenge));
        single(|mut proof| {
            call!(verglas_kzg_open_folded(
                ctx.as_raw(),
                self.0.raw(),
                batch,
                raw_form(form),
                point,
                challenge,
                write(ctx, &mut proof)?
            ))
        })
    }
}

/// Checks openings. A point outside G1, or an element that is not below the modulus, is an error.
#[derive(Clone, Debug)]
pub struct Verifier<G1, G2> {
    handle: Arc<Handle>,
    key: (G1, [G2; 2]),
}

impl<G1: AffinePoint, G2: AffinePoint<Scalar = G1::Scalar>> Verifier<G1, G2> {
    /// From the setup's generator in G1, and in G2 its generator and tau times that.
    pub fn new(g1: G1, g2: [G2; 2]) -> Result<Self> {
        let host = Context::host();
        let handle = open!(verglas_kzg_verifier_create(read(host, &&[g1])?, read(host, &&g2)?))?;
        Ok(Self { handle: Arc::new(handle), key: (g1, g2) })
    }

    /// What it was made from.
    pub fn key(&self) -> (G1, [G2; 2]) {
        self.key
    }

    /// Whether the committed polynomial has `value` at `point`.
    pub fn verify(&self, commitment: G1, point: G1::Scalar, value: G1::Scalar, proof: G1) -> Result<bool> {
        self.verify_batch(Context::host(), &[commitment], &[point], &[value], &[proof])
    }

    /// Whether every opening holds, for two pairings in all.
    pub fn verify_batch(
        &self,
        ctx: &Context,
        commitments: impl Input<Item = G1>,
        points: impl Input<Item = G1::Scalar>,
        values: impl Input<Item = G1::Scalar>,
        proofs: impl Input<Item = G1>,
    ) -> Result<bool> {
        let (commitments, points) = (read(ctx, &commitments)?, read(ctx, &points)?);
        get!(verglas_kzg_verify(
            ctx.as_raw(),
            self.handle.raw(),
            commitments,
            points,
            read(ctx, &values)?,
            read(ctx, &proofs)?
        ))
        .map(|valid: u32| valid != 0)
    }

    /// Checks a proof of [`Setup::open_folded`].
    pub fn verify_folded(
        &self,
        ctx: &Context,
        commitments: impl Input<Item = G1>,
        point: &G1::Scalar,
        values: impl Input<Item = G1::Scalar>,
        challenge: &G1::Scalar,
        proof: &G1,
    ) -> Result<bool> {
        let (commitments, values) = (read(ctx, &commitments)?, read(ctx, &values)?);
        let (point, challenge, proof) = (element(point), element(challenge), element(proof));
        get!(verglas_kzg_verify_folded(
            ctx.as_raw(),
            self.handle.raw(),
            commitments,
            point,
            values,
            challenge,
            proof
        ))
        .map(|valid: u32| valid != 0)
    }
}
