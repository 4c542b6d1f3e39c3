use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ec::{CurveGroup, VariableBaseMSM};
use ark_ff::{FftField, Fp, Fp2, Fp2Config, FpConfig};
use ark_poly::{EvaluationDomain, Radix2EvaluationDomain};

use crate::job::{Job, Limbs, Result, measure, timed};

// SAFETY: an element is its Montgomery limbs.
unsafe impl<P: FpConfig<N>, const N: usize> Limbs for Fp<P, N> {}
// SAFETY: two elements.
unsafe impl<P: Fp2Config<Fp: Limbs>> Limbs for Fp2<P> {}
// SAFETY: two coordinates and an empty flag.
unsafe impl<P: SWCurveConfig<BaseField: Limbs, ZeroFlag = ()>> Limbs for Affine<P> {}

pub trait Group: SWCurveConfig<BaseField: Limbs, ScalarField: Limbs, ZeroFlag = ()> {}
impl<P: SWCurveConfig<BaseField: Limbs, ScalarField: Limbs, ZeroFlag = ()>> Group for P {}

pub fn run<G1: Group, G2: Group>(job: &Job) -> Result<()> {
    match job.work {
        "g1" => msm::<G1>(job),
        "g2" => msm::<G2>(job),
        "natural" => ntt::<G1::ScalarField>(job),
        work => Err(format!("arkworks cannot run {work}").into()),
    }
}

fn msm<G: Group>(job: &Job) -> Result<()> {
    let (points, scalars) = (
        job.read(job.work, job.size)?,
        job.read("scalars", job.size)?,
    );
    let mut sum = Projective::<G>::default();
    measure(|| timed(|| sum = Projective::msm_unchecked(&points, &scalars)));
    job.write(&[sum.into_affine()])
}

fn ntt<F: FftField + Limbs>(job: &Job) -> Result<()> {
    let domain = Radix2EvaluationDomain::<F>::new(job.size).ok_or("no domain of this size")?;
    let mut values: Vec<F> = job.read("scalars", job.size)?;
    let mut scratch = values.clone();
    measure(|| timed(|| domain.fft_in_place(&mut scratch)));
    domain.fft_in_place(&mut values);
    job.write(&values)
}
