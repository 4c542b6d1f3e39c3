//! Times Plonky3. It is a program of its own, because it chooses its vectors at compile time.
//! ../../README.md gives the arguments.

#[path = "../../src/job.rs"]
mod job;
mod lde;
mod merkle;

use p3_baby_bear::BabyBear;
use p3_goldilocks::Goldilocks;
use p3_monty_31::dft::RecursiveDft;

use job::{Job, Limbs};

// SAFETY: an element is its Montgomery word.
unsafe impl Limbs for BabyBear {}
// SAFETY: an element is its plain word.
unsafe impl Limbs for Goldilocks {}

fn main() -> job::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [field, inputs, outputs, jobs @ ..] = arguments.as_slice() else {
        return Err("usage: plonky3-runner FIELD INPUTS OUTPUTS JOB...".into());
    };
    for name in jobs {
        let job = Job::new(name, inputs.as_ref(), outputs.as_ref())?;
        match (job.work, field.as_str()) {
            ("lde", "babybear") => {
                lde::run::<BabyBear>(&job, Some(lde::extender::<_, RecursiveDft<_>>()))?;
            }
            ("lde", "goldilocks") => lde::run::<Goldilocks>(&job, None)?,
            ("merkle", "babybear") => merkle::babybear(&job)?,
            ("merkle", "goldilocks") => merkle::goldilocks(&job)?,
            (work, _) => return Err(format!("Plonky3 cannot run {work} on {field}").into()),
        }
    }
    Ok(())
}
