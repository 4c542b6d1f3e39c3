//! KZG, blobs and Groth16, on arkworks' types and the published vectors.

use std::path::PathBuf;
use std::{env, fs};

use ark_bn254::{Fr, G1Affine, G2Affine};
use ark_ec::AffineRepr;
use serde_json::{Value, json};
use verglas::ethereum::{self, BYTES_PER_BLOB, BYTES_PER_CELL};
use verglas::groth16::{self, Proof, ProverOptions, VerificationKey, inputs_from_json, inputs_to_json};
use verglas::kzg::{self, Keep, SetupOptions, pairing_check};
use verglas::{Affine, AffinePoint, Array, Context, ErrorKind, Form, Result, bls12_381, repeat};

use crate::{device_tests, random, refused};

device_tests! {
    kzg_opens_and_verifies: commitments,
    blobs_and_cells: blobs,
    groth16_on_bn254: |ctx| proofs::<G1Affine, G2Affine>(ctx, "bn128_poseidon"),
    groth16_on_bls12_381: |ctx| proofs::<Affine<bls12_381::G1>, Affine<bls12_381::G2>>(ctx, "bls12381_multiplier"),
}

/// Absent vectors skip a test, unless `VERGLAS_REQUIRE_VECTORS=1`.
fn vector(file: &str) -> Option<PathBuf> {
    let folder = env::var("VERGLAS_VECTORS")
        .unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../../shared/vectors").into());
    let path = PathBuf::from(folder).join(file);
    assert!(path.exists() || env::var("VERGLAS_REQUIRE_VECTORS").is_err(), "there is no {}", path.display());
    path.exists().then_some(path)
}

fn commitments(ctx: &Context) -> Result<()> {
    let Some(ptau) = vector("groth16/ptau/bn128_08.ptau") else { return Ok(()) };
    let setup = kzg::Setup::<G1Affine, G2Affine>::load_ptau(ctx, ptau, 8, SetupOptions::default())?;
    let (verifier, (powers, _)) = (setup.verifier()?, setup.bases(ctx)?);
    let (g1, [g2, tau_g2]) = verifier.key();
    assert_eq!((g1, g2), (G1Affine::generator(), G2Affine::generator()));
    assert!(
        pairing_check(&[powers[1], -g1], &[g2, tau_g2])? && !pairing_check(&[powers[2], -g1], &[g2, tau_g2])?
    );

    let (f, [z, challenge]) = (random::<Fr>(ctx, 16, 1)?, [Fr::from(5), Fr::from(9)]);
    let (value, proof) = setup.open(ctx, &f[..8], Form::Coefficients, &z)?;
    let commitment = setup.commit(ctx, &f[..8], Form::Coefficients)?;
    assert_eq!(value, f[..8].iter().rev().fold(Fr::from(0), |sum, term| sum * z + term));
    assert!(verifier.verify(commitment, z, value, proof)? && !verifier.verify(commitment, z, z, proof)?);

    let options = SetupOptions { keep: Keep::Lagrange, ..Default::default() };
    let lagrange = kzg::Setup::new(ctx, &powers, &powers[..0], [g2, tau_g2], options)?;
    let (mut commitments, mut values) = ([g1; 2], [z; 2]);
    lagrange.commit_batch(ctx, f.rows(2), Form::Evaluations, &mut commitments)?;
    lagrange.evaluate(ctx, f.rows(2), Form::Evaluations, repeat(&z), &mut values)?;
    let folded = setup.open_folded(ctx, f.rows(2), Form::Evaluations, &z, &challenge)?;
    assert!(verifier.verify_folded(ctx, &commitments, &z, &values, &challenge, &folded)?);
    refused(kzg::Setup::new(ctx, &powers[..0], &powers, [g2, tau_g2], options), "a monomial basis");
    Ok(())
}

fn blobs(ctx: &Context) -> Result<()> {
    let Some(file) = vector("kzg/trusted_setup.txt") else { return Ok(()) };
    let options = ethereum::SetupOptions { max_bytes: Some(0), ..Default::default() };
    let setup = ethereum::Setup::load(ctx, file, options)?;
    let blobs: Vec<_> = (0..2 * BYTES_PER_BLOB).map(|i| (i * i % 113) as u8).collect();
    let commitments = setup.blob_to_kzg_commitment(ctx, &blobs)?;
    let proofs = setup.compute_blob_kzg_proof(ctx, &blobs, &commitments)?;
    assert!(setup.verify_blob_kzg_proof_batch(ctx, &blobs, &commitments, &proofs)?);
    let (openings, ys) = setup.compute_kzg_proof(ctx, &blobs, &blobs[..64])?;
    assert!(setup.verify_kzg_proof(&commitments[48..], &blobs[32..64], &ys[32..], &openings[48..])?);
    assert!(!setup.verify_kzg_proof(&commitments[48..], &blobs[32..64], &ys[..32], &openings[48..])?);

    let (cells, proofs) = setup.compute_cells_and_kzg_proofs(ctx, &blobs[..BYTES_PER_BLOB])?;
    assert!(setup.compute_cells(ctx, &blobs)?.starts_with(&cells));
    assert!(setup.verify_cell_kzg_proof_batch(
        ctx,
        &commitments[..48],
        &[1],
        &cells[BYTES_PER_CELL..][..BYTES_PER_CELL],
        &proofs[48..96]
    )?);
    let indices: Vec<_> = (28..128).collect();
    assert!(
        setup.recover_cells_and_kzg_proofs(ctx, &indices, &cells[28 * BYTES_PER_CELL..])? == (cells, proofs)
    );
    refused(setup.blob_to_kzg_commitment(ctx, &blobs[1..]), "131072 bytes each");
    refused(ethereum::Setup::parse(ctx, "4096 65", options), "truncated");
    Ok(())
}

fn proofs<G1, G2>(ctx: &Context, circuit: &str) -> Result<()>
where
    G1: AffinePoint<Scalar: PartialEq + std::fmt::Debug> + PartialEq + std::fmt::Debug,
    G2: AffinePoint<Scalar = G1::Scalar> + PartialEq + std::fmt::Debug,
{
    let Some(folder) = vector(&format!("groth16/{circuit}")) else { return Ok(()) };
    let bytes = |name| fs::read(folder.join(name)).unwrap();
    let file = |name| serde_json::from_slice::<Value>(&bytes(name)).unwrap();
    let prover = groth16::Prover::<G1, G2>::load(ctx, folder.join("circuit.zkey"), ProverOptions::default())?;
    let key = VerificationKey::from_json(&file("verification_key.json"))?;
    assert_eq!(prover.verification_key()?, key);

    let mut witness = prover.read_witness(&bytes("witness.wtns"))?;
    let (ours, inputs) = prover.prove(ctx, &witness)?;
    let (verifier, theirs) = (groth16::Verifier::new(&key)?, Proof::from_json(&file("proof.json"))?);
    assert_eq!((inputs_to_json(&inputs)?, theirs.to_json()?), (file("public.json"), file("proof.json")));
    assert_eq!(inputs_from_json::<G1::Scalar>(&file("public.json"))?, inputs);
    assert!(verifier.verify(&inputs, &ours)? && verifier.verify(&inputs, &theirs)?);
    assert!(!verifier.verify(&inputs, &Proof { a: theirs.a, ..ours })?);
    refused(inputs_from_json::<G1::Scalar>(&json!(["9".repeat(78)])), "below the modulus");
    refused(Proof::<G1, G2>::from_json(&json!({ "curve": "pallas" })), "the curve is \"pallas\"");

    witness[1] = witness[0];
    assert_eq!(prover.prove(ctx, &witness).unwrap_err().kind(), ErrorKind::Unsatisfied);
    let trusting = ProverOptions { skip_verification: true, skip_validation: true, max_bytes: Some(0) };
    let (proof, inputs) =
        groth16::Prover::read(ctx, &bytes("circuit.zkey"), trusting)?.prove(ctx, &witness)?;
    assert!(!verifier.verify(&inputs, &proof)?);
    Ok(())
}
