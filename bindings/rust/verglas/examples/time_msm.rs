//! Times a resident MSM on BN254, as verglas-bench's msm/bn254/g1/20 does.
//!
//! Usage: time_msm [DEVICE [LOG_LENGTH]]

use std::error::Error;
use std::time::Instant;

use verglas::bn254::{Fr, G1};
use verglas::points::{FixedBase, FixedBaseOptions};
use verglas::{Affine, Buffer, Context, fill_random, generator, msm, vec};

const RUNS: usize = 11;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let ctx = arguments.next().map_or_else(Context::best, |device| Context::new(&device))?;
    let log_length: u32 = arguments.next().map_or(Ok(20), |text| text.parse())?;
    let len = 1usize.checked_shl(log_length).ok_or("the length is too large")?;

    // The points' logarithms are known, so the sum can be checked without an MSM.
    let (mut scalars, mut logarithms) = (Buffer::<Fr>::zeroed(&ctx, len)?, Buffer::<Fr>::zeroed(&ctx, len)?);
    fill_random(&ctx, 1, &mut scalars)?;
    fill_random(&ctx, 2, &mut logarithms)?;
    let mut points = Buffer::<Affine<G1>>::zeroed(&ctx, len)?;
    let mut expected = [Affine::default()];
    let base =
        FixedBase::new(&ctx, generator()?, FixedBaseOptions { expected_scalars: len, max_bytes: None })?;
    base.mul(&ctx, &logarithms, &mut points)?;
    base.mul(&ctx, &[vec::inner_product(&ctx, &scalars, &logarithms)?], &mut expected)?;

    let mut times = Vec::new();
    for _ in 0..=RUNS {
        let start = Instant::now();
        let sum = msm(&ctx, &scalars, &points)?;
        times.push(start.elapsed().as_secs_f64() * 1e3);
        if sum != expected[0] {
            return Err("the sum is wrong".into());
        }
    }
    let warm = &mut times[1..];
    warm.sort_by(f64::total_cmp);
    println!(
        "msm/bn254/g1/{log_length} on {}: median {:.3} ms, least {:.3} ms",
        ctx.device(),
        warm[RUNS / 2],
        warm[0]
    );
    Ok(())
}
