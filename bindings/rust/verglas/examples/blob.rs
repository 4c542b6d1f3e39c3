//! Usage: blob trusted_setup.txt. Commits to a blob, loses half of its cells, and recovers them.

use std::env;
use std::error::Error;

use verglas::Context;
use verglas::ethereum::{BYTES_PER_BLOB, Setup, SetupOptions};

fn main() -> Result<(), Box<dyn Error>> {
    let ctx = Context::best()?;
    let setup = Setup::load(
        &ctx,
        env::args().nth(1).ok_or("usage: blob trusted_setup.txt")?,
        SetupOptions::default(),
    )?;
    let mut blob = vec![0; BYTES_PER_BLOB];
    blob[1..6].copy_from_slice(b"hello"); // Each 32 bytes must be below the modulus.

    let commitment = setup.blob_to_kzg_commitment(&ctx, &blob)?;
    let proof = setup.compute_blob_kzg_proof(&ctx, &blob, &commitment)?;
    assert!(setup.verify_blob_kzg_proof_batch(&ctx, &blob, &commitment, &proof)?);

    let cells = setup.compute_cells(&ctx, &blob)?;
    let second_half: Vec<_> = (64..128).collect();
    let (recovered, _proofs) =
        setup.recover_cells_and_kzg_proofs(&ctx, &second_half, &cells[BYTES_PER_BLOB..])?;
    println!("{}", str::from_utf8(&recovered[1..6])?);
    Ok(())
}
