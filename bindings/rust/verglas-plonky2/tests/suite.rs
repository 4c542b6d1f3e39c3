//! Our proofs against Plonky2's own verifier and prover, on the CPU and on a card if there is one.

mod circuits;

use std::sync::Mutex;

use circuits::{Built, F};
use plonky2::field::types::Field;
use plonky2::fri::reduction_strategies::FriReductionStrategy;
use plonky2::iop::generator::generate_partial_witness;
use plonky2::iop::target::Target;
use plonky2::iop::witness::{PartialWitness, WitnessWrite};
use plonky2::plonk::circuit_builder::CircuitBuilder;
use plonky2::plonk::circuit_data::CircuitConfig;
use plonky2::plonk::config::{KeccakGoldilocksConfig as Keccak, PoseidonGoldilocksConfig as Poseidon};
use plonky2::plonk::proof::ProofWithPublicInputs;
use plonky2::plonk::prover::prove_with_partition_witness;
use plonky2::util::timing::TimingTree;
use verglas_plonky2::{Config, Context, ContextOptions, ErrorKind, ProveOptions, Prover, Result};

/// `VERGLAS_REQUIRE_GPU=1` insists on a card.
fn devices() -> Vec<Context> {
    let card = Context::new("cuda");
    assert!(card.is_ok() || std::env::var("VERGLAS_REQUIRE_GPU").is_err(), "{card:?}");
    [Context::new("cpu").unwrap()].into_iter().chain(card).collect()
}

/// The usual configuration with less grinding, which is all that the smallest proofs would spend their time on.
fn standard() -> CircuitConfig {
    let mut config = CircuitConfig::standard_recursion_config();
    config.fri_config.proof_of_work_bits = 6;
    config.security_bits = 90;
    config
}

/// Twice on each device: the first witness is recorded, and the second replayed.
fn verified<C: Config>(built: &Built<C>) -> ProofWithPublicInputs<F, C, 2> {
    let mut proofs = Vec::new();
    for ctx in devices() {
        let prover = Prover::new(&ctx, &built.circuit).unwrap();
        proofs.extend([(); 2].map(|()| prover.prove(built.inputs.clone()).unwrap()));
    }
    for proof in &proofs {
        built.circuit.verify(proof.clone()).unwrap();
    }
    proofs.pop().unwrap()
}

fn assert_equals_the_stock_proof<C: Config>(built: &Built<C>) {
    let (data, common) = (&built.circuit.prover_only, &built.circuit.common);
    let witness = generate_partial_witness(built.inputs.clone(), data, common).unwrap();
    let stock =
        prove_with_partition_witness(data, common, witness.clone(), &mut TimingTree::default()).unwrap();
    for ctx in devices() {
        let prover = Prover::new(&ctx, &built.circuit).unwrap();
        let options =
            ProveOptions { nonce: Some(stock.proof.opening_proof.pow_witness), ..Default::default() };
        let ours = prover.prove_witness(&prover.adopt_witness(witness.clone()).unwrap(), options).unwrap();
        assert!(ours.to_bytes() == stock.to_bytes());
    }
    verified(built);
}

#[track_caller]
fn assert_fails<T: std::fmt::Debug>(result: Result<T>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
}

#[test]
fn the_smallest_circuits() {
    let empty =
        Built::<Poseidon> { circuit: CircuitBuilder::new(standard()).build(), inputs: PartialWitness::new() };
    assert_equals_the_stock_proof(&empty);
    assert_equals_the_stock_proof(&circuits::fibonacci::<Poseidon>(standard(), 1));
    assert_equals_the_stock_proof(&circuits::fibonacci::<Keccak>(standard(), 1));
}

#[test]
fn lookups_and_custom_gates_with_either_hash() {
    assert_equals_the_stock_proof(&circuits::lookups::<Poseidon>(standard()));
    assert_equals_the_stock_proof(&circuits::lookups::<Keccak>(standard()));
    assert_equals_the_stock_proof(&circuits::custom_gate::<Poseidon>(standard(), F::ZERO));
    assert_equals_the_stock_proof(&circuits::custom_gate::<Keccak>(standard(), F::ZERO));
}

#[test]
fn other_configurations() {
    let changes: [fn(&mut CircuitConfig); 6] = [
        |config| config.num_challenges = 1,
        |config| (config.num_challenges, config.fri_config.cap_height) = (3, 0),
        |config| (config.max_quotient_degree_factor, config.fri_config.rate_bits) = (11, 4),
        |config| (config.num_routed_wires, config.num_constants, config.fri_config.rate_bits) = (37, 4, 5),
        |config| config.fri_config.reduction_strategy = FriReductionStrategy::Fixed(vec![1, 2]),
        |config| {
            (config.num_wires, config.use_base_arithmetic_gate) = (234, false);
            (config.fri_config.reduction_strategy, config.fri_config.cap_height) =
                (FriReductionStrategy::MinSize(None), 1);
        },
    ];
    for change in changes {
        let mut config = standard();
        change(&mut config);
        assert_equals_the_stock_proof(&circuits::lookups::<Poseidon>(config.clone()));
        assert_equals_the_stock_proof(&circuits::gadgets::<Poseidon>(config));
    }
}

#[test]
fn zero_knowledge_proofs_verify_and_differ() {
    let config = CircuitConfig { zero_knowledge: true, ..standard() };
    let built = circuits::lookups::<Poseidon>(config.clone());
    assert!(verified(&built).proof.wires_cap != verified(&built).proof.wires_cap);
    verified(&circuits::fibonacci::<Keccak>(config, 10));
}

#[test]
fn recursion_two_levels_deep() {
    let leaf = circuits::fibonacci::<Poseidon>(standard(), 20_000);
    let first = circuits::verifier(standard(), &leaf.circuit, &verified(&leaf));
    assert_equals_the_stock_proof(&first);
    let second = circuits::verifier(standard(), &first.circuit, &verified(&first));
    assert_eq!(verified(&second).public_inputs, verified(&leaf).public_inputs);
}

#[test]
fn a_schedule_serves_other_values_and_gives_way_to_other_targets() {
    let mut builder = CircuitBuilder::<F, 2>::new(standard());
    let [x, y, spare] = builder.add_virtual_target_arr();
    let product = builder.mul(x, y);
    builder.register_public_input(product);
    let circuit = builder.build::<Poseidon>();
    for ctx in devices() {
        let prover = Prover::new(&ctx, &circuit).unwrap();
        let prove = |values: &[(Target, u64)]| {
            let mut inputs = PartialWitness::new();
            values.iter().for_each(|&(target, value)| {
                inputs.set_target(target, F::from_canonical_u64(value)).unwrap()
            });
            let proof = prover.prove(inputs)?;
            circuit.verify(proof.clone()).unwrap();
            Ok(proof.public_inputs[0].0)
        };
        assert_eq!(prove(&[(x, 2), (y, 3)]), Ok(6));
        assert_eq!(prove(&[(x, 4), (y, 5)]), Ok(20));
        assert_eq!(prove(&[(x, 4), (y, 5), (product, 20), (spare, 1)]), Ok(20));
        assert_fails(prove(&[(x, 4), (y, 5), (product, 21)]), ErrorKind::Unsatisfied, "set twice");
        assert_fails(prove(&[(x, 4)]), ErrorKind::Unsatisfied, &format!("{y:?} is never set"));
        assert_fails(
            prove(&[(Target::VirtualTarget { index: 1 << 40 }, 0)]),
            ErrorKind::InvalidArgument,
            "not a target",
        );
        std::thread::scope(|scope| {
            for value in 1..5 {
                scope.spawn(move || assert_eq!(prove(&[(x, value), (y, 7)]), Ok(7 * value)));
            }
        });
    }
}

#[test]
fn unsatisfied_witnesses_name_the_cause() {
    for ctx in devices() {
        let wrong = circuits::custom_gate::<Poseidon>(standard(), F::ONE);
        let proof = Prover::new(&ctx, &wrong.circuit).unwrap().prove(wrong.inputs);
        assert_fails(proof, ErrorKind::Unsatisfied, "row 0, which is CubeGate");

        let Built { circuit, mut inputs } = circuits::lookups::<Poseidon>(standard());
        let prover = Prover::new(&ctx, &circuit).unwrap();
        let mut witness =
            generate_partial_witness(inputs.clone(), &circuit.prover_only, &circuit.common).unwrap();
        let (_, unused_output) = circuit.prover_only.lut_to_lookups[1][0];
        let class = witness.representative_map[unused_output.index(witness.num_wires, witness.degree)];
        witness.values[class] = Some(F::NEG_ONE);
        let proof = prover.prove_witness(&prover.adopt_witness(witness).unwrap(), ProveOptions::default());
        assert_fails(proof, ErrorKind::Unsatisfied, "a lookup in table 1");
        inputs.target_values.values_mut().for_each(|value| *value = F::from_canonical_u64(999));
        assert_fails(prover.prove(inputs), ErrorKind::Unsatisfied, "LookupGenerator refuses");

        let Built { circuit, mut inputs } = circuits::gadgets::<Poseidon>(standard());
        inputs.target_values.values_mut().for_each(|value| *value = F::ZERO);
        assert_fails(
            Prover::new(&ctx, &circuit).unwrap().prove(inputs),
            ErrorKind::Unsatisfied,
            "invert zero",
        );
    }
}

#[test]
fn too_little_memory_and_an_unsupported_rate_are_errors() {
    let mut built = circuits::fibonacci::<Poseidon>(standard(), 1000);
    for device in devices().iter().map(|ctx| ctx.device().to_string()) {
        let options = ContextOptions { memory_budget: (700 << 10).try_into().ok(), ..Default::default() };
        let ctx = Context::with_options(&device, options).unwrap();
        let proof = Prover::new(&ctx, &built.circuit).unwrap().prove(built.inputs.clone());
        assert_fails(proof, ErrorKind::OutOfMemory, "bytes");
    }
    built.circuit.common.fri_params.config.rate_bits = 2;
    assert_fails(
        Prover::new(&devices()[0], &built.circuit).map(drop),
        ErrorKind::InvalidArgument,
        "quotient degree factor",
    );
}

struct Lines(Mutex<Vec<String>>);

impl log::Log for Lines {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().ends_with("timing")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            let line = record.args().to_string();
            let (depth, name) = (line.matches("| ").count(), line.split_once("s to ").unwrap().1);
            self.0.lock().unwrap().push(format!("{depth} {name}"));
        }
    }

    fn flush(&self) {}
}

#[test]
fn stages_have_the_stock_provers_names_and_order() {
    static LINES: Lines = Lines(Mutex::new(Vec::new()));
    log::set_logger(&LINES).unwrap();
    log::set_max_level(log::LevelFilter::Debug);
    let Built { circuit, inputs } = circuits::custom_gate::<Poseidon>(standard(), F::ZERO);
    let lines = |prove: &dyn Fn(&mut TimingTree)| {
        let mut timing = TimingTree::default();
        prove(&mut timing);
        timing.print();
        std::mem::take(&mut *LINES.0.lock().unwrap())
    };
    let mut stock = lines(&|timing| {
        plonky2::plonk::prover::prove(&circuit.prover_only, &circuit.common, inputs.clone(), timing).unwrap();
    });
    let prover = Prover::new(&devices()[0], &circuit).unwrap();
    let mut ours = lines(&|timing| drop(prover.prove_with_timing(inputs.clone(), timing).unwrap()));
    assert!(ours.contains(&"2 evaluate CubeGate on the CPU".into()), "{ours:?}");
    ours.retain(|line| !line.contains("on the CPU") && !line.contains("check the gates"));
    stock.retain(|line| !line.contains("transpose") && !line.contains("compute wire polynomials"));
    assert_eq!(ours, stock);
}

#[test]
#[ignore = "it takes a minute without a card"]
fn the_reference_circuit() {
    assert_equals_the_stock_proof(&circuits::fibonacci::<Poseidon>(
        CircuitConfig::standard_recursion_config(),
        999_999,
    ));
}
