//! Usage: groth16-runner N. Prints the milliseconds of five BN254 proofs over a domain of 2^N, as a JSON array.
//!
//! The circuit has the shape of that in testkit/groth16_circuit.hpp. Its matrices and witness are ready beforehand.

use std::env;
use std::error::Error;
use std::time::Instant;

use ark_bn254::{Bn254, Fr};
use ark_ff::{One, UniformRand};
use ark_groth16::{Groth16, prepare_verifying_key};
use ark_relations::gr1cs::{
    self, ConstraintSynthesizer, ConstraintSystemRef, LinearCombination, Matrix,
};
use ark_std::rand::Rng;

/// The constant 1 and one public input. arkworks adds a row for each.
const INPUTS: usize = 2;

struct Circuit {
    witness: Vec<Fr>,
    matrices: [Matrix<Fr>; 3],
}

impl Circuit {
    fn random(size: usize, random: &mut impl Rng) -> Self {
        let mut witness: Vec<_> = (0..size).map(|_| Fr::rand(random)).collect();
        witness[0] = Fr::one();
        let [a, b]: [Matrix<Fr>; 2] = [(); 2].map(|()| {
            let row = |i| {
                [i, random.gen_range(0..size), random.gen_range(0..size)]
                    .map(|at| (Fr::rand(random), at))
                    .to_vec()
            };
            (INPUTS..size).map(row).collect()
        });
        let value = |row: &[(Fr, usize)]| {
            row.iter()
                .map(|&(factor, at)| factor * witness[at])
                .sum::<Fr>()
        };
        let c = a
            .iter()
            .zip(&b)
            .map(|(a, b)| vec![(value(a) * value(b), 0)])
            .collect();
        Self {
            witness,
            matrices: [a, b, c],
        }
    }
}

impl ConstraintSynthesizer<Fr> for &Circuit {
    fn generate_constraints(self, system: ConstraintSystemRef<Fr>) -> gr1cs::Result<()> {
        let mut variables = vec![
            gr1cs::Variable::One,
            system.new_input_variable(|| Ok(self.witness[1]))?,
        ];
        for &value in &self.witness[INPUTS..] {
            variables.push(system.new_witness_variable(|| Ok(value))?);
        }
        for row in 0..self.matrices[0].len() {
            let sum = |matrix: usize| {
                LinearCombination(
                    self.matrices[matrix][row]
                        .iter()
                        .map(|&(factor, at)| (factor, variables[at]))
                        .collect(),
                )
            };
            system.enforce_r1cs_constraint(|| sum(0), || sum(1), || sum(2))?;
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let size = 1
        << env::args()
            .nth(1)
            .ok_or("usage: groth16-runner N")?
            .parse::<u8>()?;
    let random = &mut ark_std::test_rng();
    let circuit = Circuit::random(size, random);
    let key = Groth16::<Bn254>::generate_random_parameters_with_reduction(&circuit, random)?;
    let Circuit { witness, matrices } = &circuit;
    let mut times = Vec::new();
    for _ in 0..6 {
        let (r, s, start) = (Fr::rand(random), Fr::rand(random), Instant::now());
        let proof = Groth16::<Bn254>::create_proof_with_reduction_and_matrices(
            &key,
            r,
            s,
            matrices,
            INPUTS,
            size - INPUTS,
            witness,
        )?;
        times.push(1e3 * start.elapsed().as_secs_f64());
        if !Groth16::<Bn254>::verify_proof(
            &prepare_verifying_key(&key.vk),
            &proof,
            &witness[1..INPUTS],
        )? {
            return Err("the proof does not verify".into());
        }
    }
    println!("{:?}", &times[1..]);
    Ok(())
}
