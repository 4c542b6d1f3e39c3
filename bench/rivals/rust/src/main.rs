//! Times arkworks or blst. The first argument names the library; ../README.md gives the rest.

mod arkworks;
mod blst;
mod job;

use job::Job;

fn main() -> job::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [library, curve, inputs, outputs, jobs @ ..] = arguments.as_slice() else {
        return Err("usage: rust-runner arkworks|blst CURVE INPUTS OUTPUTS JOB...".into());
    };
    let run = match (library.as_str(), curve.as_str()) {
        ("arkworks", "bn254") => arkworks::run::<ark_bn254::g1::Config, ark_bn254::g2::Config>,
        ("arkworks", "bls12-381") => {
            arkworks::run::<ark_bls12_381::g1::Config, ark_bls12_381::g2::Config>
        }
        ("blst", "bls12-381") => blst::run,
        _ => return Err(format!("cannot run {library} on {curve}").into()),
    };
    for name in jobs {
        run(&Job::new(name, inputs.as_ref(), outputs.as_ref())?)?;
    }
    Ok(())
}
