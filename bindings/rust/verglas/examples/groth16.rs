//! Usage: groth16 circuit.zkey witness.wtns. Prints a BN254 proof and its public inputs, as snarkjs would write them.

use std::error::Error;
use std::{env, fs};

use verglas::groth16::{Prover, ProverOptions, inputs_to_json};
use verglas::{Affine, Context, bn254};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, zkey, wtns] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: groth16 circuit.zkey witness.wtns".into());
    };
    let ctx = Context::best()?;
    let prover = Prover::<Affine<bn254::G1>, Affine<bn254::G2>>::load(&ctx, zkey, ProverOptions::default())?;
    let (proof, public_inputs) = prover.prove(&ctx, &prover.read_witness(&fs::read(wtns)?)?)?;
    println!("{:#}\n{:#}", proof.to_json()?, inputs_to_json(&public_inputs)?);
    Ok(())
}
