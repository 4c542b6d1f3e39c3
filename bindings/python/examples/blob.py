"""Usage: blob.py trusted_setup.txt. Commits to a blob, proves it and verifies the proof."""

import sys

import verglas as vg

setup = vg.ethereum.Setup(vg.Context(), sys.argv[1], cell_proofs=False)
blob = b"\0hello".ljust(131072, b"\0")  # Each 32 bytes must be below the modulus.
commitment = setup.blob_to_kzg_commitment(blob)
proof = setup.compute_blob_kzg_proof(blob, commitment)
print(commitment.hex(), setup.verify_blob_kzg_proof_batch(blob, commitment, proof))
