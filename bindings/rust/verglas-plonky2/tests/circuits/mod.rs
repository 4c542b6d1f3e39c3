//! Circuits with their inputs, for the tests and the benchmark.

mod cube_gate;

use std::sync::Arc;

use plonky2::field::goldilocks_field::GoldilocksField;
use plonky2::field::types::Field;
use plonky2::hash::poseidon::PoseidonHash;
use plonky2::iop::target::Target;
use plonky2::iop::witness::{PartialWitness, WitnessWrite};
use plonky2::plonk::circuit_builder::CircuitBuilder;
use plonky2::plonk::circuit_data::{CircuitConfig, CircuitData};
use plonky2::plonk::config::PoseidonGoldilocksConfig;
use plonky2::plonk::proof::ProofWithPublicInputs;
use verglas_plonky2::Config;

pub type F = GoldilocksField;

pub struct Built<C: Config> {
    pub circuit: CircuitData<F, C, 2>,
    pub inputs: PartialWitness<F>,
}

fn built<C: Config>(
    builder: CircuitBuilder<F, 2>,
    values: impl IntoIterator<Item = (Target, u64)>,
) -> Built<C> {
    let target_values =
        values.into_iter().map(|(target, value)| (target, F::from_canonical_u64(value))).collect();
    Built { circuit: builder.build(), inputs: PartialWitness { target_values } }
}

pub fn fibonacci<C: Config>(config: CircuitConfig, additions: usize) -> Built<C> {
    let mut builder = CircuitBuilder::new(config);
    let first: [Target; 2] = builder.add_virtual_target_arr();
    let [_, last] = (0..additions).fold(first, |[a, b], _| [b, builder.add(a, b)]);
    builder.register_public_inputs(&[first[0], first[1], last]);
    built(builder, first.into_iter().zip([0, 1]))
}

/// Two tables that do not fill their rows. The second's outputs are used nowhere else.
pub fn lookups<C: Config>(config: CircuitConfig) -> Built<C> {
    let mut builder = CircuitBuilder::new(config);
    let squares = builder.add_lookup_table_from_pairs(Arc::new((0..200).map(|x| (x, x * x)).collect()));
    let halves = builder.add_lookup_table_from_pairs(Arc::new((3..40).rev().map(|x| (x, x / 2)).collect()));
    let xs = builder.add_virtual_targets(90);
    let outputs: Vec<_> = xs.iter().map(|&x| builder.add_lookup_from_index(x, squares)).collect();
    for &x in &xs[..7] {
        builder.add_lookup_from_index(x, halves);
    }
    let sum = builder.add_many(outputs);
    builder.register_public_input(sum);
    built(builder, xs.into_iter().zip((0..).map(|i| 5 + i * i % 31)))
}

/// Exponentiation, random access, base 4, a division and a hash.
pub fn gadgets<C: Config>(config: CircuitConfig) -> Built<C> {
    let mut builder = CircuitBuilder::new(config);
    let [x, exponent, index] = builder.add_virtual_target_arr();
    let power = builder.exp(x, exponent, 10);
    let mut list = builder.split_le_base::<4>(exponent, 7);
    list.push(builder.div(power, x));
    list.push(builder.random_access(index, list.clone()));
    let digest =
        (0..20).fold(list, |list, _| builder.hash_n_to_hash_no_pad::<PoseidonHash>(list).elements.into());
    builder.register_public_inputs(&digest);
    built(builder, [(x, 3), (exponent, 1000), (index, 7)])
}

/// Its gate's generator is off by `error`.
pub fn custom_gate<C: Config>(config: CircuitConfig, error: F) -> Built<C> {
    let mut builder = CircuitBuilder::new(config);
    let x = builder.add_virtual_target();
    let last = (0..100).fold(x, |input, i| {
        let row = builder.add_gate(cube_gate::CubeGate { error }, vec![F::from_canonical_u64(i)]);
        builder.connect(input, Target::wire(row, 0));
        Target::wire(row, 1)
    });
    builder.register_public_input(last);
    built(builder, [(x, 2)])
}

/// Verifies a proof, and has its public inputs.
pub fn verifier(
    config: CircuitConfig,
    inner: &CircuitData<F, PoseidonGoldilocksConfig, 2>,
    proof: &ProofWithPublicInputs<F, PoseidonGoldilocksConfig, 2>,
) -> Built<PoseidonGoldilocksConfig> {
    let mut builder = CircuitBuilder::new(config);
    let target = builder.add_virtual_proof_with_pis(&inner.common);
    let key = builder.constant_verifier_data(&inner.verifier_only);
    builder.verify_proof::<PoseidonGoldilocksConfig>(&target, &key, &inner.common);
    builder.register_public_inputs(&target.public_inputs);
    let mut inputs = PartialWitness::new();
    inputs.set_proof_with_pis_target(&target, proof).unwrap();
    Built { circuit: builder.build(), inputs }
}
