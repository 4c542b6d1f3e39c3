use ark_bls12_381::Fr;
use ark_ff::{BigInteger, PrimeField};
use blst::{MultiPoint, blst_p1_affine, blst_p1_to_affine, blst_p2_affine, blst_p2_to_affine};

use crate::job::{Job, Limbs, Result, measure, timed};

// SAFETY: C structs of limbs.
unsafe impl Limbs for blst_p1_affine {}
// SAFETY: as above.
unsafe impl Limbs for blst_p2_affine {}

pub fn run(job: &Job) -> Result<()> {
    match job.work {
        "g1" => msm(job, blst_p1_to_affine),
        "g2" => msm(job, blst_p2_to_affine),
        work => Err(format!("blst cannot run {work}").into()),
    }
}

fn msm<Affine: Limbs, Jacobian: Default>(
    job: &Job,
    to_affine: unsafe extern "C" fn(*mut Affine, *const Jacobian),
) -> Result<()>
where
    [Affine]: MultiPoint<Output = Jacobian>,
{
    let points: Vec<Affine> = job.read(job.work, job.size)?;
    // blst takes plain integers only; the conversion is not timed.
    let scalars: Vec<u8> = job
        .read::<Fr>("scalars", job.size)?
        .iter()
        .flat_map(|scalar| scalar.into_bigint().to_bytes_le())
        .collect();
    let mut sum = Jacobian::default();
    measure(|| timed(|| sum = points.mult(&scalars, Fr::MODULUS_BIT_SIZE as usize)));
    let mut result = Affine::default();
    // SAFETY: both pointers come from references.
    unsafe { to_affine(&mut result, &sum) };
    job.write(&[result])
}
