//! Times Plonky2's own prover and ours in one run, verifies every proof, and prints their stages side by side.
//!
//! Usage: benchmark [DEVICE [RESULTS.json]]. The file has the shape of Google Benchmark's.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/circuits/mod.rs"]
mod circuits;

use std::sync::Mutex;
use std::time::Instant;
use std::{env, fs, mem};

use anyhow::Result;
use circuits::{Built, F};
use plonky2::iop::generator::generate_partial_witness;
use plonky2::plonk::circuit_data::CircuitConfig;
use plonky2::plonk::config::PoseidonGoldilocksConfig as C;
use plonky2::plonk::proof::ProofWithPublicInputs;
use plonky2::plonk::prover::prove;
use plonky2::util::timing::TimingTree;
use serde_json::json;
use verglas_plonky2::{Context, ProveOptions, Prover};

type Proof = ProofWithPublicInputs<F, C, 2>;

/// A `TimingTree` shows its times only in the log. This keeps the outermost stages.
struct Stages(Mutex<Vec<(String, f64)>>);

static STAGES: Stages = Stages(Mutex::new(Vec::new()));

impl log::Log for Stages {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        let line = record.args().to_string();
        let stage = line.strip_prefix("| ").and_then(|rest| rest.split_once("s to "));
        if let Some((Ok(seconds), name)) = stage.map(|(seconds, name)| (seconds.parse::<f64>(), name)) {
            self.0.lock().unwrap().push((name.into(), 1e3 * seconds));
        }
    }

    fn flush(&self) {}
}

fn stages(prove: impl FnOnce(&mut TimingTree) -> Result<Proof>) -> Result<Vec<(String, f64)>> {
    let mut timing = TimingTree::default();
    prove(&mut timing)?;
    timing.print();
    Ok(mem::take(&mut STAGES.0.lock().unwrap()))
}

/// In milliseconds. The first run is only a warm-up.
fn median(built: &Built<C>, runs: usize, prove: impl Fn() -> Result<Proof>) -> Result<f64> {
    let mut times = Vec::new();
    for _ in 0..=runs {
        let start = Instant::now();
        let proof = prove()?;
        times.push(1e3 * start.elapsed().as_secs_f64());
        built.circuit.verify(proof)?;
    }
    times[1..].sort_by(f64::total_cmp);
    Ok(times[1 + runs / 2])
}

/// Returns a proof, and adds each case's time to `results`.
fn compare(ctx: &Context, name: &str, built: &Built<C>, results: &mut Vec<(String, f64)>) -> Result<Proof> {
    let (data, common, inputs) = (&built.circuit.prover_only, &built.circuit.common, &built.inputs);
    let prover = Prover::new(ctx, &built.circuit)?;
    let start = Instant::now();
    let proof = prover.prove(inputs.clone())?;
    let first = 1e3 * start.elapsed().as_secs_f64();
    let ours = median(built, 5, || Ok(prover.prove(inputs.clone())?))?;
    let witness = prover.adopt_witness(generate_partial_witness(inputs.clone(), data, common)?)?;
    let from_witness = median(built, 5, || Ok(prover.prove_witness(&witness, ProveOptions::default())?))?;
    let stock = median(built, 3, || built.circuit.prove(inputs.clone()))?;
    results.extend([(name.into(), ours), (format!("{name}/from-witness"), from_witness)]);

    println!(
        "\n{name}: 2^{} rows, on {}\n\n| Stage | Plonky2 | Verglas |\n|---|---:|---:|",
        common.degree_bits(),
        ctx.device()
    );
    let theirs = stages(|timing| prove(data, common, inputs.clone(), timing))?;
    for (stage, time) in stages(|timing| Ok(prover.prove_with_timing(inputs.clone(), timing)?))? {
        let other = theirs
            .iter()
            .find(|(known, _)| *known == stage)
            .map_or(String::new(), |(_, time)| format!("{time:.1}"));
        println!("| {stage} | {other} | {time:.1} |");
    }
    println!("| **Inputs to proof** | {stock:.1} | {ours:.1} |\n| From the witness | | {from_witness:.1} |");
    println!("| The first proof | | {first:.1} |\n\nPlonky2's time over ours: {:.2}", stock / ours);
    Ok(proof)
}

fn main() -> Result<()> {
    let mut arguments = env::args().skip(1);
    let ctx = arguments.next().map_or_else(Context::best, |device| Context::new(&device))?;
    let config = CircuitConfig::standard_recursion_config();
    let fibonacci = circuits::fibonacci(config.clone(), 999_999);
    log::set_logger(&STAGES).map_err(anyhow::Error::msg)?;
    log::set_max_level(log::LevelFilter::Debug);

    let mut results = Vec::new();
    let proof = compare(&ctx, "plonky2/fibonacci/16", &fibonacci, &mut results)?;
    compare(
        &ctx,
        "plonky2/recursion",
        &circuits::verifier(config, &fibonacci.circuit, &proof),
        &mut results,
    )?;
    if let Some(file) = arguments.next() {
        let case =
            |(name, time)| json!({ "name": name, "run_name": name, "real_time": time, "time_unit": "ms" });
        fs::write(
            file,
            json!({ "benchmarks": results.into_iter().map(case).collect::<Vec<_>>() }).to_string(),
        )?;
    }
    Ok(())
}
